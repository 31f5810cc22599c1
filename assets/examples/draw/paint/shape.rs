//! Flat shapes as signed distances: negative inside, and centred on the origin.

use glam::Vec2;

pub(crate) fn circle(point: Vec2, radius: f32) -> f32 {
    point.length() - radius
}

/// Exact on the edge, and an underestimate elsewhere.
pub(crate) fn ellipse(point: Vec2, radii: Vec2) -> f32 {
    ((point / radii).length() - 1.0) * radii.min_element()
}

pub(crate) fn rounded_box(point: Vec2, half_size: Vec2, radius: f32) -> f32 {
    let beyond = point.abs() - half_size + radius;
    beyond.max(Vec2::ZERO).length() + beyond.max_element().min(0.0) - radius
}

pub(crate) fn line(point: Vec2, from: Vec2, to: Vec2) -> f32 {
    let along = ((point - from).dot(to - from) / from.distance_squared(to)).clamp(0.0, 1.0);
    point.distance(from.lerp(to, along))
}

pub(crate) fn polygon(point: Vec2, corners: &[(f32, f32)]) -> f32 {
    let (mut distance, mut inside) = (f32::MAX, false);
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let (from, to) = (Vec2::from(from), Vec2::from(to));
        distance = distance.min(line(point, from, to));
        inside ^= (from.y > point.y) != (to.y > point.y)
            && point.x < from.x + (point.y - from.y) / (to.y - from.y) * (to.x - from.x);
    }
    if inside { -distance } else { distance }
}

/// Turns a point about the origin, clockwise on screen.
pub(crate) fn turn(point: Vec2, radians: f32) -> Vec2 {
    Vec2::new(libm::cosf(radians), libm::sinf(radians)).rotate(point)
}
