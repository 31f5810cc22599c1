//! Repeatable chance: hashes, smooth noise and cobbles.

use glam::{IVec2, Vec2, ivec2, vec2};

use super::ease;

/// A number from 0 to 1 that depends on both keys, with no pattern to it.
pub(crate) fn random(a: i32, b: i32) -> f32 {
    let mut bits = (a as u32).wrapping_mul(0x9E37_79B1) ^ (b as u32).wrapping_mul(0x85EB_CA77);
    for _ in 0..2 {
        bits = (bits ^ (bits >> 15)).wrapping_add(0x68E3_1DA4).wrapping_mul(0x2C1B_3C6D);
    }
    (bits >> 8) as f32 / (1 << 24) as f32
}

/// Noise from 0 to 1 whose bumps are about one unit apart.
pub(crate) fn smooth(point: Vec2) -> f32 {
    let (corner, within) = (point.floor().as_ivec2(), point - point.floor());
    let (across, down) = (ease(0.0, 1.0, within.x), ease(0.0, 1.0, within.y));
    let row = |y| random(corner.x, y) * (1.0 - across) + random(corner.x + 1, y) * across;
    row(corner.y) * (1.0 - down) + row(corner.y + 1) * down
}

/// Noise from about -0.5 to 0.5 with detail at four sizes.
pub(crate) fn rough(point: Vec2) -> f32 {
    let octave = |scale: f32| (smooth((point + 17.3) * scale) - 0.5) / scale;
    [1.0, 2.1, 4.3, 8.7].map(octave).iter().sum::<f32>() * 0.65
}

/// The stone that a point lies on, in a paving of stones about one unit wide.
pub(crate) struct Cobble {
    /// From 0 to 1, and the same all over the stone.
    pub(crate) tone: f32,
    pub(crate) from_centre: f32,
    /// The distance to the nearest joint.
    pub(crate) inset: f32,
    /// The direction of that joint.
    pub(crate) outward: Vec2,
}

pub(crate) fn cobble(point: Vec2) -> Cobble {
    let seed = |cell: IVec2| {
        cell.as_vec2() + 0.1 + 0.8 * vec2(random(cell.x, cell.y), random(cell.y + 99, cell.x))
    };
    let home = point.floor().as_ivec2();
    let mut seeds: [Vec2; 9] =
        std::array::from_fn(|i| seed(home + ivec2(i as i32 % 3 - 1, i as i32 / 3 - 1)));
    seeds.sort_by(|a, b| a.distance_squared(point).total_cmp(&b.distance_squared(point)));
    let [own, others @ ..] = seeds;
    let joints = others.map(|other| {
        let outward = (other - own).normalize();
        ((own.midpoint(other) - point).dot(outward), outward)
    });
    let (inset, outward) =
        joints.into_iter().fold(joints[0], |best, next| if next.0 < best.0 { next } else { best });
    Cobble {
        tone: random((own.x * 64.0) as i32, (own.y * 64.0) as i32),
        from_centre: own.distance(point),
        inset,
        outward,
    }
}
