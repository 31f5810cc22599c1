//! The cave's stone: dripstone columns in the haze, and the roof and ground in front.

use glam::{Vec2, vec2};
use libm::powf;

use super::pigment::Pigment;
use super::plan::{FALLS_COLUMN, air, daylight, floor_row, lamplight};
use crate::paint::noise::{cobble, random, rough, smooth};
use crate::paint::shape::{ellipse, turn};
use crate::paint::{Rgb, bell, ease, gradient, rgb};

/// Four ranks of columns, each nearer, darker and more widely spaced than the last.
pub(super) fn distance(point: Vec2) -> Pigment {
    let light = daylight(point);
    let mut pigment = Pigment::Plain(air(point.x, light + 0.1 * rough(point / vec2(90.0, 50.0))));
    let mist = 0.2 * ease(270.0, 410.0, point.y);
    let ranks = [(47.0, 0.84), (83.0, 0.68), (139.0, 0.52), (213.0, 0.36)];
    for (rank, (spacing, clarity)) in (0..).zip(ranks) {
        let home = (point.x / spacing) as i32;
        for column in home - 1..=home + 1 {
            let chance = |key: i32| random(column, 10 * rank + key);
            let middle = (column as f32 + 0.2 + 0.6 * chance(0)) * spacing;
            // A stalactite and a stalagmite, which meet unless the waist is negative.
            let from_waist = (point.y - 215.0 - 80.0 * chance(1)).abs() / 190.0;
            let waist = 0.07 - 0.26 * chance(2);
            let radius = spacing * (waist + 0.16 * from_waist + 0.42 * powf(from_waist, 2.6));
            let aside = point.x - middle;
            if aside.abs() > radius + 16.0 {
                continue;
            }
            let bulges = rough(vec2(middle + aside / 50.0, point.y / 22.0));
            let radius = radius + bulges * (radius * 0.9).clamp(0.0, spacing * 0.11);
            let side = aside / radius.max(1.0);
            let flutes = rough(vec2(middle + side * 3.5, point.y / 60.0));
            let toward_light = (320.0 - middle.rem_euclid(640.0)).signum() * side;
            let relief = 0.16 * ease(0.3, 1.0, toward_light + flutes) + 0.2 * flutes + 0.1 * bulges;
            let brightness = light * (clarity + relief * (1.5 - clarity)) + mist * (1.0 - light);
            pigment.fill(aside.abs() - radius, air(point.x, brightness));
        }
    }
    pigment
}

pub(super) fn roof_row(x: f32) -> f32 {
    let tooth = (x / 37.0).floor();
    let from_tip = (x / 37.0 - tooth - 0.5).abs() * 2.0;
    let length = 8.0 + 70.0 * powf(random(tooth as i32, 7), 2.5);
    let vault = 62.0 - 40.0 * bell(x.rem_euclid(640.0) - 320.0, 190.0);
    vault + 34.0 * rough(vec2(x / 70.0, 0.0)) + length * powf(1.0 - from_tip, 1.6)
}

pub(super) fn foreground(pigment: &mut Pigment, point: Vec2) {
    let jag = rough(point / 15.0);
    let into_roof = roof_row(point.x + 5.0 * jag) - point.y;
    if into_roof > -1.0 {
        let light = 0.1 + 0.26 * ease(30.0, 0.0, into_roof);
        pigment.fill(-into_roof, stone(point, vec2(20.0, 42.0), light));
    }

    let depth = point.y - floor_row(point.x).round();
    let arch = ellipse(point - vec2(FALLS_COLUMN, 486.0), vec2(255.0, 128.0)) + 12.0 * jag;
    if depth >= 0.0 && arch > -1.0 {
        let light = 0.1 + 0.42 * ease(125.0, -10.0, depth) + 0.16 * ease(9.0, 0.0, arch);
        let moss = 6.0
            + 13.0 * powf(smooth(vec2(point.x / 5.0, 0.0)), 2.0) * smooth(point / 31.0)
            + 5.0 * jag;
        let shade = 0.5 + 0.5 * ease(0.0, 8.0, depth - moss);
        pigment.fill(-arch, stone(point, vec2(46.0, 27.0), light * shade));
        let green =
            gradient(&[0x2c9440, 0x17603a, 0x0c3830], depth / 15.0 + 0.6 * rough(point / 3.0));
        pigment.fill(depth - moss - 2.0, green);
        if (point.x - FALLS_COLUMN).abs() > 284.0 {
            buried_gems(pigment, point);
        }
    }
}

fn buried_gems(pigment: &mut Pigment, point: Vec2) {
    const SPACING: f32 = 52.0;
    let cell = (point / SPACING).floor();
    let chance = |key: i32| random(cell.x as i32, cell.y as i32 + 20 * key);
    let centre = ((cell + 0.3 + 0.4 * vec2(chance(0), chance(1))) * SPACING).round();
    if chance(2) < 0.62 || centre.y < floor_row(centre.x) + 32.0 {
        return;
    }
    pigment.brighten(rgb(0x38a8f0) * 0.32 * bell(point.distance(centre), 8.0));
    let local = turn(point - centre, 2.0 * chance(3) - 1.0);
    if local.abs().dot(vec2(1.7, 1.0)) < 3.5 + 3.5 * chance(4) {
        *pigment = Pigment::Cycling(8.0 * chance(5) + local.signum().dot(vec2(1.0, 0.5)));
    }
}

/// Boulders of about `size`, bevelled and lit from above.
fn stone(point: Vec2, size: Vec2, light: f32) -> Rgb {
    let warp = vec2(rough(point / 40.0), rough(point / 40.0 + 9.0));
    let boulder = cobble(point / size + 0.35 * warp);
    let bevel = ease(0.24, 0.06, boulder.inset) * boulder.outward.dot(vec2(-0.35, -0.9));
    let joint = 0.3 + 0.7 * ease(0.01, 0.07, boulder.inset);
    let relief = (0.62 + 0.3 * boulder.tone + 0.38 * bevel + 0.3 * rough(point / 7.0)) * joint;
    let grey = rgb(0x8c88a0) * light * relief;
    air(point.x, light * relief).lerp(grey, 0.4) + lamplight(point) * light * relief * 1.1
}
