//! The cave, three pages wide, painted from back to front: a mushroom grove, a waterfall and a crystal hall.

use glam::{Vec2, vec2};

use super::pigment::Pigment;
use super::plan::{FLAME, LANTERNS, air, floor_row};
use super::{flora, rock, water};
use crate::paint::shape::{circle, rounded_box};
use crate::paint::{Rgb, bell, ease, gradient, noise, rgb};

const FLOOR_THICKNESS: f32 = 3.0;

pub(super) fn paint(point: Vec2) -> Pigment {
    let below_floor = point.y - floor_row(point.x).round();
    if (0.0..FLOOR_THICKNESS).contains(&below_floor) {
        return Pigment::Floor;
    }
    let mut pigment = rock::distance(point);
    pigment.brighten(air(point.x, 0.9) * sunbeams(point));
    water::paint(&mut pigment, point);
    flora::glow_worms(&mut pigment, point);
    flora::mushrooms(&mut pigment, point);
    flora::crystals(&mut pigment, point);
    for lantern in LANTERNS {
        hang_lantern(&mut pigment, point - lantern);
    }
    flora::grass(&mut pigment, point);
    rock::foreground(&mut pigment, point);
    pigment
}

fn sunbeams(point: Vec2) -> f32 {
    let across = point.x - 0.42 * point.y;
    let shafts = ease(0.35, 0.9, noise::smooth(vec2(across / 17.0, 3.0)));
    0.34 * shafts
        * (bell(across - 250.0, 85.0) + bell(across - 1490.0, 70.0))
        * ease(430.0, 60.0, point.y)
}

fn hang_lantern(pigment: &mut Pigment, point: Vec2) {
    const IRON: Rgb = rgb(0x1c1014);
    pigment.brighten(FLAME * (0.3 * bell(point.length(), 62.0) + 0.6 * bell(point.length(), 22.0)));
    let link_width = if point.y.rem_euclid(6.0) < 3.0 { 1.4 } else { 0.6 };
    pigment.fill((point.x.abs() - link_width).max(point.y), IRON);
    pigment.fill(circle(point + vec2(0.0, 6.0), 9.0).max(point.y + 7.0), IRON);
    pigment.fill(rounded_box(point, vec2(7.5, 10.5), 2.0), IRON);
    let panes = rounded_box(point, vec2(5.5, 7.5), 1.0).max(0.3 - (point.x.abs() - 3.0).abs());
    pigment.fill(panes, gradient(&[0xfffbe0, 0xffd870, 0xf09030], point.length() / 9.0));
}
