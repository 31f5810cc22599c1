//! What grows in the cave: mushrooms, crystals, grass and the threads of glow-worms.

use glam::{Vec2, vec2};

use super::pigment::Pigment;
use super::plan::{air, floor_row};
use super::rock::roof_row;
use crate::paint::noise::{cobble, random, rough, smooth};
use crate::paint::shape::{ellipse, turn};
use crate::paint::{Rgb, bell, ease, gradient, repeat, rgb};

const GLOW: Rgb = rgb(0x48d0ff);
const CORAL: [u32; 4] = [0x380c30, 0xa02448, 0xf06048, 0xffc080];
const AMBER: [u32; 4] = [0x3c1420, 0xa84820, 0xf09c30, 0xffe898];
const AMETHYST: [u32; 5] = [0x1c0c44, 0x4c209c, 0x9448e0, 0xe090f8, 0xfff0ff];
const ICE: [u32; 5] = [0x0c1850, 0x1848a8, 0x2890e0, 0x78e0ff, 0xf0ffff];

/// Column, height, cap radius, lean and colours, from back to front.
const MUSHROOMS: [(f32, f32, f32, f32, [u32; 4]); 11] = [
    (150.0, 172.0, 72.0, 0.16, CORAL),
    (96.0, 78.0, 35.0, -0.22, AMBER),
    (212.0, 58.0, 25.0, 0.3, AMBER),
    (238.0, 24.0, 12.0, 0.3, CORAL),
    (470.0, 150.0, 56.0, -0.18, AMBER),
    (512.0, 76.0, 32.0, 0.22, CORAL),
    (408.0, 44.0, 21.0, -0.3, CORAL),
    (384.0, 20.0, 10.0, -0.2, AMBER),
    (690.0, 42.0, 19.0, 0.2, CORAL),
    (714.0, 20.0, 10.0, 0.3, AMBER),
    (1222.0, 24.0, 12.0, -0.2, CORAL),
];

/// Column, height of the tallest crystal, and colours. A negative height hangs from the roof.
const CLUSTERS: [(f32, f32, [u32; 5]); 8] = [
    (1610.0, 225.0, AMETHYST),
    (1420.0, 112.0, ICE),
    (1752.0, 96.0, ICE),
    (1316.0, 46.0, AMETHYST),
    (1890.0, 52.0, AMETHYST),
    (1540.0, 50.0, ICE),
    (1450.0, -105.0, AMETHYST),
    (1745.0, -115.0, ICE),
];

pub(super) fn mushrooms(pigment: &mut Pigment, point: Vec2) {
    for (column, height, radius, lean, colors) in MUSHROOMS {
        if (point.x - column).abs() > 3.5 * radius {
            continue;
        }
        let root = vec2(column, floor_row(column));
        let on_cap = turn(point - root - vec2(lean * height, -height), -lean * 0.9);
        pigment.brighten(rgb(colors[2]) * 0.3 * bell(on_cap.length(), radius * 1.25));

        let underside = ellipse(on_cap, vec2(0.97, 0.24) * radius);
        let gill = libm::atan2f(on_cap.y * 4.0, on_cap.x) * (1.5 + radius / 22.0);
        let gills = repeat(gill, 1.0).abs() * 0.6 + 0.65 * on_cap.length() / radius;
        pigment.fill(underside, gradient(&[0x5c2c38, 0xe09868, 0xfff0b8], gills));

        let up = (root.y - point.y) / height;
        let girth = radius * (0.14 + 0.13 * (1.0 - up) * (1.0 - up));
        let aside = point.x - column - lean * height * up * up;
        let fibres = rough(vec2(aside / girth * 3.0, point.y / 30.0));
        let light =
            (0.62 - 0.36 * aside / girth + 0.35 * fibres) * (0.45 + 0.55 * ease(1.0, 0.7, up));
        let stem = (aside.abs() - girth).max(-on_cap.y).max(point.y - root.y - 12.0);
        pigment.fill(stem, gradient(&[0x182838, 0x5c7478, 0xc0c8a8, 0xfff4d0], light));

        cap(pigment, on_cap, radius, column, &colors);
    }
}

fn cap(pigment: &mut Pigment, point: Vec2, radius: f32, seed: f32, colors: &[u32]) {
    let unit = point / vec2(radius, 0.66 * radius);
    let above_lip = -point.y - 0.07 * radius * (1.0 - unit.x * unit.x);
    let edge = ellipse(point, vec2(radius, 0.66 * radius)).max(-above_lip);
    if edge > 1.0 {
        return;
    }
    let bulge = (1.0 - unit.length_squared()).max(0.0).sqrt();
    let light = 0.2 - 0.24 * unit.x - 0.5 * unit.y + 0.25 * bulge + 0.12 * rough(point / 5.0);
    pigment.fill(edge, gradient(colors, light + 0.3 * ease(3.0, 0.0, above_lip)));
    let spot = cobble(unit / (1.0 + bulge) * (2.4 + radius / 24.0) + seed);
    let from_centre = spot.from_centre / (0.2 + 0.13 * spot.tone);
    if edge < -1.5 && from_centre < 1.0 {
        *pigment = Pigment::Cycling(3.0 + 3.0 * spot.tone + 1.6 * from_centre);
    }
}

pub(super) fn crystals(pigment: &mut Pigment, point: Vec2) {
    for (column, height, colors) in CLUSTERS {
        let size = height.abs();
        if (point.x - column).abs() > 1.7 * size {
            continue;
        }
        let root = if height > 0.0 { floor_row(column) + 10.0 } else { 16.0 };
        let local = vec2(point.x - column, (root - point.y) * height.signum());
        let from_heart = local.distance(vec2(0.0, 0.4 * size));
        pigment.brighten(rgb(colors[3]) * 0.4 * bell(from_heart, 0.65 * size));
        let fan = [
            (0.04, 1.0),
            (-0.36, 0.76),
            (0.42, 0.7),
            (-0.78, 0.5),
            (0.85, 0.46),
            (0.2, 0.42),
            (-0.25, 0.3),
        ];
        for (key, (tilt, share)) in (0..).zip(fan) {
            let chance = random(column as i32, key) - 0.5;
            let on_shard = turn(local - vec2(tilt * size * 0.16, 0.0), tilt + 0.2 * chance);
            shard(pigment, on_shard, size * share * (1.0 + 0.2 * chance), &colors);
        }
    }
}

/// A six-sided prism that rises along y. Light runs up its edges.
fn shard(pigment: &mut Pigment, point: Vec2, length: f32, colors: &[u32]) {
    let half_width = (2.5 + 0.085 * length) * (0.75 + 0.3 * point.y / length);
    let shoulder = length - 1.7 * half_width;
    let taper = ((length - point.y) / (length - shoulder)).min(1.0);
    let edge = (point.x.abs() - half_width * taper).max(-point.y - 12.0);
    if edge > 1.0 || taper <= 0.0 {
        return;
    }
    let side = point.x / (half_width * taper);
    let facet = match side {
        ..-0.42 => 0.52,
        ..0.42 => 0.3 - 0.12 * side,
        _ => 0.06,
    };
    let flaws = ease(0.55, 0.8, smooth(vec2((point.y + 1.5 * point.x) / 9.0, length)));
    let tip = if point.y > shoulder { 0.17 } else { 0.1 * flaws };
    pigment.fill(edge, gradient(colors, facet + tip + 0.34 * point.y / length));
    pigment.fill((edge + 0.3).abs() - 0.3, rgb(colors[1]));
    if (side + 0.42).abs() * half_width * taper < 0.5 + length / 260.0 && edge < 0.0 {
        *pigment = Pigment::Cycling(point.y / 7.0);
    }
}

pub(super) fn glow_worms(pigment: &mut Pigment, point: Vec2) {
    let thread = (point.x / 23.0) as i32;
    let column = (thread as f32 * 23.0 + 8.0 + 7.0 * random(thread, 1)).round();
    if random(thread, 2) < 0.45 || (830.0..1800.0).contains(&column) {
        return;
    }
    let end = (roof_row(column) + 20.0 + 85.0 * random(thread, 3)).round();
    let from_drop = point.distance(vec2(column, end));
    pigment.brighten(GLOW * 0.6 * bell(from_drop, 5.0));
    let on_thread = point.x == column && point.y < end;
    if from_drop < 1.6 || on_thread && (end - point.y) % 7.0 == 0.0 {
        *pigment = Pigment::Cycling((point.y - end) / 7.0 + thread as f32);
    } else if on_thread {
        pigment.brighten(GLOW * 0.25);
    }
}

pub(super) fn grass(pigment: &mut Pigment, point: Vec2) {
    let height = floor_row(point.x) - point.y;
    if !(-1.0..20.0).contains(&height) {
        return;
    }
    for (key, lean) in [(0, -0.03), (1, 0.035)] {
        let root = point.x + lean * height * height;
        let tuft = ease(0.35, 0.9, smooth(vec2(root / 13.0, 8.0)));
        let length = (3.0 + 14.0 * tuft) * random((root / 3.0).round() as i32, key);
        let blade = repeat(root, 3.0).abs() - 1.2 * (1.0 - height / length.max(0.1));
        let green = gradient(&[0x124c34, 0x58b858], height / 12.0).lerp(air(point.x, 0.3), 0.2);
        pigment.fill(blade, green);
    }
}
