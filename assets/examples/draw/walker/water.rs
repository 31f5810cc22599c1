//! The waterfalls, and the lake under the bridge.

use glam::{Vec2, vec2};

use super::pigment::Pigment;
use super::plan::{FALLS_COLUMN, air};
use crate::paint::noise::{random, rough, smooth};
use crate::paint::shape::ellipse;
use crate::paint::{bell, ease, gradient, rgb};

const LAKE_ROW: f32 = 418.0;
/// Each fall's distance from the middle of the page, and half its width.
const FALLS: [(f32, f32); 3] = [(0.0, 40.0), (-104.0, 7.0), (92.0, 12.0)];

pub(super) fn paint(pigment: &mut Pigment, point: Vec2) {
    let aside = point.x - FALLS_COLUMN;
    if aside.abs() > 300.0 {
        return;
    }
    if point.y >= LAKE_ROW {
        lake(pigment, vec2(aside, point.y - LAKE_ROW));
    }
    for (offset, half_width) in FALLS {
        fall(pigment, vec2(aside - offset, point.y), half_width);
    }
}

fn lake(pigment: &mut Pigment, point: Vec2) {
    let waves = rough(point / vec2(26.0, 2.5));
    let reflection = bell(point.x + 60.0 * waves, 85.0);
    let brightness = 0.42 + 0.32 * reflection + 0.2 * waves - point.y / 330.0;
    *pigment = Pigment::Plain(air(FALLS_COLUMN, brightness));
    if waves + 0.22 * reflection > 0.27 {
        *pigment = Pigment::Cycling((point * vec2(0.1, 0.5)).length());
    }
}

fn fall(pigment: &mut Pigment, point: Vec2, half_width: f32) {
    let spread = half_width * (0.72 + 0.5 * point.y / LAKE_ROW);
    let edge = point.x.abs() - spread + 5.0 * rough(point / vec2(5.0, 45.0));
    pigment.brighten(
        rgb(0x58b8ff)
            * 0.35
            * bell(edge.max(0.0), 6.0 + half_width * 0.6)
            * ease(440.0, 410.0, point.y),
    );
    if edge < 0.0 && point.y < LAKE_ROW + 3.0 {
        let strand = point.x / spread * half_width;
        let streak = smooth(vec2(strand / 2.6, point.y / 110.0));
        // Water speeds up as it falls, so its bands lengthen.
        let fallen = 3.4 * (point.y + 30.0).sqrt();
        *pigment = if streak > 0.36 {
            Pigment::Cycling(fallen + 9.0 * smooth(vec2(strand / 2.2, 5.0)))
        } else {
            Pigment::Plain(gradient(&[0x1c58b0, 0x3090e0], streak / 0.36))
        };
    }

    let from_foot = point - vec2(0.0, LAKE_ROW);
    let size = vec2(spread * 1.3 + 8.0, 6.0 + half_width * 0.3);
    pigment.brighten(rgb(0xc0f0ff) * 0.8 * bell((from_foot / size).length(), 1.7));
    let foam = ellipse(from_foot, size) + 16.0 * rough(point / 7.0);
    pigment.fill(foam.max(from_foot.y - 7.0), rgb(0xe0faff));
    let chance = random(point.x as i32, point.y as i32);
    if chance < 0.3 * ease(14.0, -2.0, foam) && from_foot.y < 8.0 {
        *pigment = Pigment::Cycling(from_foot.length() / 2.0);
    }
}
