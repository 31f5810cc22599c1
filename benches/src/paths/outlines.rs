//! Generated outlines. Each fills the unit square, and none crosses itself.

use std::f32::consts::TAU;

use fastrand::Rng;
use rasterbob_core::{Angle, Segment, Vec2};

use super::drawing::polygon;

const MIDDLE: Vec2 = Vec2::new(0.5, 0.5);

/// Points at even angles round a centre, at the distance that `radius` gives for each, in radians.
pub(super) fn polar(center: Vec2, count: usize, mut radius: impl FnMut(f32) -> f32) -> Vec<Vec2> {
    let point = |number| {
        let angle = TAU * number as f32 / count as f32;
        center + Angle::radians(angle).direction() * radius(angle)
    };
    (0..count).map(point).collect()
}

/// A closed Catmull-Rom spline: one cubic for each point.
fn cubics(points: &[Vec2]) -> Vec<Segment> {
    let curve = |number: usize| {
        let [before, from, to, after] =
            [points.len() - 1, 0, 1, 2].map(|step| points[(number + step) % points.len()]);
        Segment::CubicTo(from + (to - before) / 6.0, to - (after - from) / 6.0, to)
    };
    let curves = (0..points.len()).map(curve);
    [Segment::MoveTo(points[0])].into_iter().chain(curves).chain([Segment::Close]).collect()
}

/// A closed quadratic B-spline, as in TrueType: one curve for each point.
fn quads(points: &[Vec2]) -> Vec<Segment> {
    let after = |number: usize| (points[number] + points[(number + 1) % points.len()]) / 2.0;
    let curves = (0..points.len()).map(|number| Segment::QuadTo(points[number], after(number)));
    let start = Segment::MoveTo(after(points.len() - 1));
    [start].into_iter().chain(curves).chain([Segment::Close]).collect()
}

fn hole(center: Vec2, count: usize, radius: impl FnMut(f32) -> f32) -> Vec<Vec2> {
    polar(center, count, radius).into_iter().rev().collect()
}

/// Nine petals round six holes: 150 cubics.
pub(super) fn flower() -> Vec<Segment> {
    let petals = polar(MIDDLE, 90, |angle| 0.39 + 0.1 * (9.0 * angle).cos());
    let holes = polar(MIDDLE, 6, |_| 0.17).into_iter();
    let holes = holes.map(|at| hole(at, 10, |angle| 0.055 + 0.015 * (2.0 * angle).sin()));
    [petals].into_iter().chain(holes).flat_map(|points| cubics(&points)).collect()
}

/// A toothed leaf with 25 holes: 260 quadratics.
pub(super) fn leaf() -> Vec<Segment> {
    let edge = |angle: f32| 0.42 + 0.05 * (2.0 * angle).sin() + 0.04 * (15.0 * angle).cos();
    let rings = [(1, 0.0), (8, 0.14), (16, 0.27)].into_iter();
    let centers = rings.flat_map(|(count, radius)| polar(MIDDLE, count, |_| radius));
    let holes = centers.map(|at| hole(at, 8, |angle| 0.035 + 0.012 * (angle + at.x * 9.0).cos()));
    [polar(MIDDLE, 60, edge)].into_iter().chain(holes).flat_map(|points| quads(&points)).collect()
}

/// A spiral ribbon with a spiny back: 400 cubics.
pub(super) fn serpent() -> Vec<Segment> {
    const BACK: usize = 300;
    const BELLY: usize = 100;
    let at = |along: f32, out: f32| {
        let radius = 0.06 + 0.37 * along + out * (0.3 + 0.7 * along);
        MIDDLE + Angle::radians(2.5 * TAU * along).direction() * radius
    };
    let spines = [0.03, 0.04, 0.075, 0.035, 0.03];
    let back = (0..BACK).map(|step| at(step as f32 / BACK as f32, spines[step % spines.len()]));
    let belly = (0..BELLY).rev().map(|step| at(step as f32 / BELLY as f32, -0.04));
    cubics(&Vec::from_iter(back.chain(belly)))
}

/// A fractal coast of about this radius, with detail down to the spacing of its corners.
pub(super) fn island(center: Vec2, radius: f32, corners: usize, random: &mut Rng) -> Vec<Vec2> {
    let frequencies = (1..).map(|octave| 1.7_f32.powi(octave).round());
    let frequencies = frequencies.take_while(|&frequency| frequency < corners as f32 / 2.0);
    let waves: Vec<_> = frequencies.map(|frequency| (frequency, random.f32() * TAU)).collect();
    polar(center, corners, |angle| {
        let wave = |&(frequency, phase): &(f32, f32)| {
            (frequency * angle + phase).sin() * 0.2 * frequency.powf(-0.7)
        };
        radius * (1.0 + waves.iter().map(wave).sum::<f32>())
    })
}

/// Continents and islands: 1,100 lines.
pub(super) fn map() -> Vec<Segment> {
    const LANDS: [((f32, f32), f32, usize); 8] = [
        ((0.2, 0.25), 0.15, 220),
        ((0.27, 0.68), 0.11, 140),
        ((0.7, 0.28), 0.21, 330),
        ((0.57, 0.72), 0.11, 160),
        ((0.86, 0.78), 0.09, 120),
        ((0.4, 0.07), 0.05, 60),
        ((0.08, 0.9), 0.04, 40),
        ((0.72, 0.94), 0.03, 30),
    ];
    let mut random = Rng::with_seed(7);
    let coasts = LANDS.map(|(at, radius, corners)| island(at.into(), radius, corners, &mut random));
    coasts.into_iter().flat_map(polygon).collect()
}
