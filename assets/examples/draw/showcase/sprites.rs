//! Eight sprites in polished silver, so that a tint gives them any colour.

use std::f32::consts::TAU;

use glam::{Vec2, vec2};
use libm::{atan2f, cosf};

use crate::file::Picture;
use crate::paint::shape::{circle, ellipse, line, polygon, rounded_box, turn};
use crate::paint::{Ink, Rgb, bell, ease, gradient, repeat, rgb, supersample};

const OUTLINE: Rgb = rgb(0x24263c);
const OUTLINE_WIDTH: f32 = 1.6;
const TOWARD_LIGHT: Vec2 = vec2(-0.6, -0.8);

pub(crate) fn sheet() -> Picture {
    let sprites = [gem, star, ship, planet, heart, bolt, gear, bubble];
    Picture::Translucent(supersample(64 * sprites.len(), 64, |point| {
        let mut ink = Ink::default();
        sprites[point.x as usize / 64](&mut ink, point % 64.0 - 32.0);
        ink
    }))
}

fn silver(light: f32) -> Rgb {
    gradient(&[0x484c6c, 0x9498b4, 0xd8dcec, 0xffffff], light)
}

fn outlined(ink: &mut Ink, distance: f32, light: f32) {
    ink.fill(distance - OUTLINE_WIDTH, OUTLINE);
    ink.fill(distance, silver(light));
}

/// Paints an outlined shape whose edge is rounded over `bevel` pixels.
fn embossed(ink: &mut Ink, point: Vec2, bevel: f32, light: f32, shape: impl Fn(Vec2) -> f32) {
    let distance = shape(point);
    let facing =
        (shape(point + TOWARD_LIGHT * 0.5) - shape(point - TOWARD_LIGHT * 0.5)).clamp(-1.0, 1.0);
    let relief = 0.45 * facing * ease(-bevel, 0.0, distance);
    outlined(ink, distance, light + relief + point.dot(TOWARD_LIGHT) / 170.0);
}

fn mirror(point: Vec2) -> Vec2 {
    vec2(point.x.abs(), point.y)
}

fn gem(ink: &mut Ink, point: Vec2) {
    let edge =
        polygon(point, &[(-16.0, -22.0), (16.0, -22.0), (27.0, -7.0), (0.0, 26.0), (-27.0, -7.0)]);
    outlined(ink, edge, 1.0);
    // Each facet of the right half, and its light there and on the left.
    let facets = [
        ([(0.0, -22.0), (11.0, -7.0), (-11.0, -7.0)], 0.85, 0.85),
        ([(0.0, -22.0), (16.0, -22.0), (11.0, -7.0)], 0.58, 0.97),
        ([(16.0, -22.0), (27.0, -7.0), (11.0, -7.0)], 0.4, 0.72),
        ([(11.0, -7.0), (27.0, -7.0), (0.0, 26.0)], 0.12, 0.4),
        ([(-11.0, -7.0), (11.0, -7.0), (0.0, 26.0)], 0.55, 0.55),
    ];
    for (corners, right, left) in facets {
        let light = if point.x > 0.0 { right } else { left } + (point.y + 7.0).abs() / 130.0 - 0.06;
        ink.fill(polygon(mirror(point), &corners) + 0.45, silver(light));
    }
}

fn star(ink: &mut Ink, point: Vec2) {
    let point = point - vec2(0.0, 1.5);
    let bearing = atan2f(point.x, -point.y);
    let aside = repeat(bearing, TAU / 5.0);
    let on_arm = mirror(turn(point, aside - bearing));
    let edge = polygon(on_arm, &[(0.0, -27.5), (7.6, -10.5), (0.0, 9.0), (-7.6, -10.5)]) - 0.8;
    let slope = turn(vec2(aside.signum(), -0.4), bearing - aside);
    outlined(
        ink,
        edge,
        0.66 + 0.36 * slope.dot(TOWARD_LIGHT) + 0.25 * ease(-1.8, 0.0, edge)
            - point.length() / 200.0,
    );
}

fn ship(ink: &mut Ink, point: Vec2) {
    let flame = ellipse(point - vec2(0.0, 19.0), vec2(6.0, 11.5));
    ink.glaze(Rgb::ONE, ease(0.0, -3.0, flame));
    let wing = [(4.0, -6.0), (24.0, 11.0), (24.0, 20.0), (4.0, 14.0)];
    embossed(ink, point, 2.5, 0.55, |at| polygon(mirror(at), &wing));
    embossed(ink, point, 2.0, 0.8, |at| line(mirror(at), vec2(24.0, 3.0), vec2(24.0, 21.0)) - 2.2);
    embossed(ink, point, 2.0, 0.3, |at| rounded_box(at - vec2(0.0, 16.0), vec2(6.0, 4.0), 1.5));
    embossed(ink, point, 7.0, 0.8, |at| {
        circle(mirror(at) - vec2(-36.0, 3.0), 46.0).max(at.y - 15.0)
    });
    embossed(ink, point, 3.5, 0.15, |at| ellipse(at - vec2(0.0, -6.0), vec2(3.6, 7.0)));
}

fn planet(ink: &mut Ink, point: Vec2) {
    let tilted = turn(point, 0.55);
    let orbit = (tilted / vec2(29.0, 10.0)).length();
    let ring =
        ellipse(tilted, vec2(29.0, 10.0)).max(-ellipse(tilted + vec2(0.0, 0.8), vec2(21.0, 5.0)));
    let ring_light = 0.8 - 0.4 * bell(orbit - 0.8, 0.05) - point.x / 130.0;
    outlined(ink, ring * 1.5, ring_light);
    let bands = 0.11 * cosf(0.8 * (tilted.y + tilted.x * tilted.x / 90.0));
    outlined(ink, circle(point, 18.5), 1.1 - point.distance(TOWARD_LIGHT * 10.0) / 30.0 + bands);
    if tilted.y > 0.0 {
        outlined(ink, ring * 1.5, ring_light);
    }
}

fn heart(ink: &mut Ink, point: Vec2) {
    embossed(ink, point, 10.0, 0.68, |at| {
        let lobe = circle(mirror(at) - vec2(12.0, -9.0), 14.5);
        lobe.min(
            polygon(
                at,
                &[
                    (0.0, -14.0),
                    (12.0, -18.0),
                    (21.6, 0.3),
                    (0.0, 24.0),
                    (-21.6, 0.3),
                    (-12.0, -18.0),
                ],
            ) - 1.0,
        )
    });
    ink.fill(ellipse(turn(point - vec2(-15.0, -13.0), 0.8), vec2(6.0, 3.0)), Rgb::ONE);
}

fn bolt(ink: &mut Ink, point: Vec2) {
    let corners = [
        (-4.0, -26.0),
        (15.0, -26.0),
        (5.0, -7.0),
        (18.0, -7.0),
        (-10.0, 27.0),
        (-3.0, 4.0),
        (-16.0, 4.0),
    ];
    embossed(ink, point, 4.5, 0.74, |at| polygon(at, &corners) - 1.0);
}

fn gear(ink: &mut Ink, point: Vec2) {
    embossed(ink, point, 3.5, 0.68, |at| {
        let bearing = atan2f(at.y, at.x);
        let on_tooth = turn(at, repeat(bearing, TAU / 8.0) - bearing) - vec2(21.0, 0.0);
        rounded_box(on_tooth, vec2(6.5, 4.6), 1.8).min(circle(at, 20.5)).max(-circle(at, 9.0))
    });
    embossed(ink, point, 2.0, 0.75, |at| circle(at, 9.5).abs() - 2.2);
}

fn bubble(ink: &mut Ink, point: Vec2) {
    let edge = circle(point, 27.5);
    if edge < 0.0 {
        ink.glaze(silver(0.8), 0.16 + 0.6 * bell(edge, 6.0));
        ink.glaze(
            Rgb::ONE,
            0.7 * bell(edge + 5.5, 2.0) * ease(10.0, 23.0, -point.dot(TOWARD_LIGHT)),
        );
    }
    ink.fill(edge.abs() - 0.9, Rgb::ONE);
    ink.fill(ellipse(turn(point - TOWARD_LIGHT * 17.0, 0.64), vec2(8.0, 4.0)), Rgb::ONE);
    ink.fill(circle(point - vec2(-19.0, -3.0), 2.0), Rgb::ONE);
}
