//! Random points, rectangles and transforms, most of which meet a given area.

use std::f32::consts::TAU;

use super::library::*;
use crate::dice::Dice;

fn edges(rect: Rect) -> [[i64; 2]; 2] {
    [[rect.left(), rect.right()], [rect.top(), rect.bottom()]].map(|ends| ends.map(i64::from))
}

fn saturate(value: i64) -> i32 {
    value.clamp(i32::MIN.into(), i32::MAX.into()) as i32
}

pub fn translation(dice: &mut Dice) -> Point {
    let reach = dice.pick(&[9, 900]);
    match dice.one_in(12) {
        true => Point::new(dice.extreme(), dice.extreme()),
        false => Point::new(dice.i32(-reach..=reach), dice.i32(-reach..=reach)),
    }
}

fn point_around(dice: &mut Dice, area: Rect, reach: i64) -> Point {
    let [x, y] = edges(area).map(|[start, end]| saturate(dice.i64(start - reach..=end + reach)));
    Point::new(x, y)
}

pub fn point_near(dice: &mut Dice, area: Rect) -> Point {
    let near = point_around(dice, area, 3);
    let [x, y] = [near.x, near.y].map(|near| if dice.one_in(30) { dice.extreme() } else { near });
    Point::new(x, y)
}

pub fn rect_near(dice: &mut Dice, area: Rect) -> Rect {
    let [[left, right], [top, bottom]] = edges(area).map(|[start, end]| {
        let (middle, reach) = (dice.i64(start..=end), 2 + (end - start) / 3);
        [start - reach..=middle, middle + 1..=end + reach]
            .map(|range| if dice.one_in(50) { dice.extreme() } else { saturate(dice.i64(range)) })
    });
    Rect::from_edges(left, top, right, bottom)
}

pub fn offset_onto(dice: &mut Dice, moved: Rect, area: Rect) -> Point {
    let [x, y] = [0, 1].map(|axis| {
        let ([from, to], [start, end]) = (edges(moved)[axis], edges(area)[axis]);
        match dice.u32(..60) {
            0 => dice.extreme(),
            1..25 => saturate(dice.i64(start - to..=end - from)),
            _ => saturate(start - from + dice.i64(-1..=1)),
        }
    });
    Point::new(x, y)
}

/// A tangle, or a ring that is convex or a star.
pub fn polygon(dice: &mut Dice, area: Rect) -> Vec<Point> {
    let most = dice.pick(&[4, 8, 40, 300]);
    let (count, reach) = (dice.u32(3..=most), dice.pick(&[0, 3, 3, 50, 40_000, 1 << 32]));
    let (center, dent) = (point_around(dice, area, 0), dice.pick(&[0.0, 0.7]));
    let (is_ring, has_strays) = (dice.one_in(3), dice.one_in(4));
    let corner = |number| {
        if has_strays && dice.one_in(5) {
            return point_near(dice, area);
        }
        if !is_ring {
            return point_around(dice, area, reach);
        }
        let (sin, cos) = (TAU * number as f32 / count as f32).sin_cos();
        let radius = 0.6 * (1.0 - dent * dice.f32());
        let [x, y] = [(center.x, cos, area.width()), (center.y, sin, area.height())]
            .map(|(at, along, side)| at.saturating_add((along * radius * side as f32) as i32));
        Point::new(x, y)
    };
    (0..count).map(corner).collect()
}

fn factor(dice: &mut Dice) -> f32 {
    let size = match dice.u32(..20) {
        0 => dice.between(-17.0, 24.0).exp2(),
        1..5 => dice.pick(&[0.25, 0.5, 1.0, 2.0, 4.0]),
        5..9 => dice.pick(&[3.0, 5.0, 1.5, 0.75, 1.0 / 3.0, 1.1, 0.999_99]),
        _ => dice.number(0.3, 4.0),
    };
    if dice.one_in(5) { -size } else { size }
}

/// Puts some point of `sprite` on some point of `area`.
pub fn transform(dice: &mut Dice, sprite: Rect, area: Rect) -> Transform {
    let [across, down] = [factor(dice), factor(dice)];
    let scale = dice.pick(&[(1.0, 1.0), (across, across), (across, down)]);
    let degrees = match dice.u32(..10) {
        0..4 => 0.0,
        4..7 => dice.pick(&[90.0, 180.0, 270.0]),
        7 => dice.pick(&[45.0, 30.0, 0.001, 89.999]),
        _ => dice.number(0.0, 360.0),
    };
    let shear = if dice.one_in(12) { dice.between(-2.0, 2.0) } else { 0.0 };
    let grain = dice.pick(&[1.0, 1.0, 2.0, 256.0, 65_536.0]);
    let [pivot, place] = [sprite, area].map(|rect| {
        let [x, y] = edges(rect).map(|[start, end]| {
            start as f32 + (dice.between(0.0, (end - start) as f32) * grain).round() / grain
        });
        (x, y)
    });
    dice.noted("place, degrees, scale, shear, pivot", |_| (place, degrees, scale, shear, pivot));
    let turned = Transform::at(place).rotate(Angle::degrees(degrees)).scale(scale);
    (turned * Transform::from_columns([[1.0, 0.0], [shear, 1.0], [0.0, 0.0]])).pivot(pivot)
}

/// The pixels of a drawn sprite that must be the release's. That rounded the steps of an upright
/// one, and so could gain or lose a row or column whose centres lie on its edge.
pub fn beyond_doubt(transform: Transform, sprite: Rect) -> Rect {
    let [[a, b], [c, d], _] = transform.to_columns();
    let is_upright = (b == 0.0 && c == 0.0) || (a == 0.0 && d == 0.0);
    let corners = [(sprite.left(), sprite.top()), (sprite.right(), sprite.bottom())];
    let ([first, last], whole) = (corners.map(|at| transform.apply(at)), transform.bounds(sprite));
    let is_far = corners.iter().any(|(x, y)| x.unsigned_abs().max(y.unsigned_abs()) > 1 << 24);
    let margin = |edge: f32, scale: f32| {
        let is_rounded = scale.abs().log2().fract() != 0.0;
        // An `f32` cannot tell where in its pixel a far edge lies.
        let is_on_centers = (edge.rem_euclid(1.0) - 0.5).abs() < 1e-3
            || is_far
            || edge.abs() > 1e4
            || scale.abs() > 1e3;
        i32::from(is_upright && is_rounded && is_on_centers)
    };
    let [across, down] =
        [[first.x, last.x, a + c], [first.y, last.y, b + d]].map(|[start, end, scale]| {
            [start.min(end), start.max(end)].map(|edge| margin(edge, scale))
        });
    let or_endless = |edge: i32, margin: i32, end: i32| {
        if margin == 0 { end } else { edge.saturating_add(margin) }
    };
    Rect::from_edges(
        or_endless(whole.left(), across[0], i32::MIN),
        or_endless(whole.top(), down[0], i32::MIN),
        or_endless(whole.right(), -across[1], i32::MAX),
        or_endless(whole.bottom(), -down[1], i32::MAX),
    )
}
