//! The lie of the cave and its light, which all that is in it follows.

use glam::{Vec2, vec2};

use crate::paint::{Rgb, bell, ease, gradient, rgb};

pub(super) const PAGE_WIDTH: usize = 640;
pub(super) const HEIGHT: usize = 480;
pub(super) const FALLS_COLUMN: f32 = 960.0;

/// The floor's row at every 160th column. It is level at each of them, and so where pages meet.
const FLOOR_ROWS: [f32; 13] =
    [330.0, 350.0, 378.0, 384.0, 364.0, 340.0, 322.0, 340.0, 364.0, 388.0, 392.0, 372.0, 352.0];
/// Where the lanterns hang.
pub(super) const LANTERNS: [Vec2; 4] =
    [vec2(590.0, 262.0), vec2(770.0, 232.0), vec2(1165.0, 240.0), vec2(1850.0, 255.0)];
pub(super) const FLAME: Rgb = rgb(0xffa040);

pub(super) fn floor_row(x: f32) -> f32 {
    let span = ((x / 160.0) as usize).min(FLOOR_ROWS.len() - 2);
    let along = ease(0.0, 1.0, x / 160.0 - span as f32);
    FLOOR_ROWS[span] + (FLOOR_ROWS[span + 1] - FLOOR_ROWS[span]) * along
}

/// The colour of the air, from darkness at 0 to its brightest at 1.
pub(super) fn air(x: f32, brightness: f32) -> Rgb {
    let grove = gradient(&[0x03080f, 0x082c38, 0x146468, 0x48b09c, 0xc0f4c8], brightness);
    let falls = gradient(&[0x040614, 0x0c2050, 0x1c509c, 0x50a0e0, 0xc0f0ff], brightness);
    let hall = gradient(&[0x080414, 0x28124c, 0x602888, 0xc05cb8, 0xffc8d8], brightness);
    grove.lerp(falls, ease(480.0, 800.0, x)).lerp(hall, ease(1120.0, 1440.0, x))
}

/// How much daylight reaches a point, from 0 to 1. Each page is brightest in its middle.
pub(super) fn daylight(point: Vec2) -> f32 {
    let from_middle = point.x.rem_euclid(PAGE_WIDTH as f32) - 320.0;
    (0.44 + 0.44 * bell(from_middle, 190.0)) * (0.3 + 0.7 * bell(point.y - 255.0, 170.0))
}

pub(super) fn lamplight(point: Vec2) -> Rgb {
    FLAME * LANTERNS.iter().map(|lantern| bell(lantern.distance(point), 135.0)).sum::<f32>()
}
