//! The cave, three pages wide, painted from back to front: a mushroom grove, a waterfall and a crystal hall.

use glam::{Vec2, vec2};

use super::{flora, rock, water};
use crate::paint::shape::{circle, rounded_box};
use crate::paint::{Rgb, bell, ease, gradient, noise, rgb};

pub(super) const PAGE_WIDTH: usize = 640;
pub(super) const HEIGHT: usize = 480;

/// The floor's row at every 160th column. It is level at each of them, and so where pages meet.
const FLOOR_ROWS: [f32; 13] =
    [330.0, 350.0, 378.0, 384.0, 364.0, 340.0, 322.0, 340.0, 364.0, 388.0, 392.0, 372.0, 352.0];
const FLOOR_THICKNESS: f32 = 3.0;
/// Where the lanterns hang.
const LANTERNS: [Vec2; 4] =
    [vec2(590.0, 262.0), vec2(770.0, 232.0), vec2(1165.0, 240.0), vec2(1850.0, 255.0)];
const FLAME: Rgb = rgb(0xffa040);

#[derive(Clone, Copy)]
pub(super) enum Pigment {
    Plain(Rgb),
    /// One of the cycling entries, which are one unit apart. Light moves toward higher values.
    Cycling(f32),
    Floor,
}

impl Pigment {
    pub(super) fn color(self) -> Option<Rgb> {
        if let Self::Plain(color) = self { Some(color) } else { None }
    }

    pub(super) fn brighten(&mut self, light: Rgb) {
        if let Self::Plain(color) = self {
            *color += light * (Rgb::ONE - *color);
        }
    }

    pub(super) fn fill(&mut self, distance: f32, color: Rgb) {
        let coverage = (0.5 - distance).clamp(0.0, 1.0);
        match self {
            Self::Plain(under) => *under = under.lerp(color, coverage),
            _ if distance < 0.0 => *self = Self::Plain(color),
            _ => {}
        }
    }
}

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
