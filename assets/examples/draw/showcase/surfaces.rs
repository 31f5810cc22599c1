//! The floor, the crate and the panel.

use glam::{Vec2, Vec2Swizzles, vec2};

use crate::file::Picture;
use crate::paint::noise::{random, rough};
use crate::paint::shape::{circle, rounded_box};
use crate::paint::{Ink, Rgb, bell, ease, gradient, repeat, rgb, supersample};

const BRASS: [u32; 3] = [0x70441c, 0xd8a048, 0xfff0b0];

/// Four marble slabs, with a brass stud wherever they meet.
pub(crate) fn floor() -> Picture {
    Picture::Opaque(supersample(128, 128, |point| {
        let slab = (point / 64.0).as_ivec2();
        let stops = if slab.x == slab.y {
            [0x505880, 0xa0a8c8, 0xd8dcf0]
        } else {
            [0x0c1030, 0x242c64, 0x4c5ca0]
        };
        let vein =
            bell(repeat((point.x + 0.6 * point.y) / 44.0 + 1.5 * rough(point / 30.0), 1.0), 0.06);
        let from_corner = point.map(|along| repeat(along, 64.0));
        let to_joint = from_corner.abs().min_element();
        let facing =
            if from_corner.x.abs() < from_corner.y.abs() { from_corner.x } else { from_corner.y };
        let bevel = 0.35 * facing.signum() * ease(3.5, 2.0, to_joint);
        let mut ink =
            Ink::solid(gradient(&stops, 0.58 + 0.4 * rough(point / 16.0) + 0.2 * vein + bevel));
        ink.fill(to_joint - 1.0, rgb(0x0c0c20));
        let stud = from_corner.abs().element_sum() - 9.0;
        ink.fill(stud - 1.5, rgb(0x0c0c20));
        ink.fill(stud, gradient(&BRASS, 0.55 - from_corner.signum().dot(vec2(0.14, 0.26))));
        ink
    }))
}

/// Planks behind a braced frame with iron corners.
pub(crate) fn wooden_crate() -> Picture {
    Picture::Opaque(supersample(64, 64, |point| {
        let centred = point - 32.0;
        let plank = (point.x - 8.0) / 12.0;
        let gap = 0.35 * ease(0.1, 0.03, repeat(plank, 1.0).abs());
        let mut ink = Ink::solid(wood(point.yx(), plank as i32, 0.44 - gap));

        let diagonal = vec2(centred.x - centred.y, centred.x + centred.y) / 2.0_f32.sqrt();
        board(&mut ink, diagonal, 4.5, 7);
        board(&mut ink, vec2(centred.y, repeat(centred.x - 28.0, 56.0)), 4.0, 8);
        board(&mut ink, vec2(centred.x, repeat(centred.y - 28.0, 56.0)), 4.0, 9);

        let in_corner = 32.0 - centred.abs();
        let plate = (in_corner.max_element() - 14.0).max(in_corner.min_element() - 8.0);
        ink.fill(plate - 0.8, rgb(0x241c20));
        let shine = 0.45 + 0.4 * ease(-1.6, -0.4, plate) + 0.3 * rough(point / 4.0);
        ink.fill(plate, gradient(&[0x303444, 0x687088, 0xb8c0d0], shine));
        ink.fill(circle(in_corner - 4.0, 2.3), rgb(0x242430));
        ink.fill(circle(in_corner - 4.0, 1.5), rgb(0xd8e0ec));
        ink
    }))
}

/// A board along the x axis, and its shadow.
fn board(ink: &mut Ink, point: Vec2, half_width: f32, key: i32) {
    let edge = point.y.abs() - half_width;
    ink.glaze(rgb(0x201008), 0.7 * bell(edge, 2.2));
    ink.fill(edge, wood(point, key, 0.68 - 0.25 * point.y.signum() * ease(-1.6, -0.6, edge)));
}

fn wood(point: Vec2, key: i32, light: f32) -> Rgb {
    let grain = rough(point / vec2(26.0, 1.8) + 9.0 * key as f32);
    gradient(
        &[0x30180c, 0x80481c, 0xc08840, 0xf0cc88],
        light + 0.36 * grain + 0.12 * (random(key, 0) - 0.5),
    )
}

/// Dark glass in a brass frame. Only the 8x8 corners vary along the edge, so the rest may stretch.
pub(crate) fn panel() -> Picture {
    Picture::Translucent(supersample(24, 24, |point| {
        let centred = point - 12.0;
        let edge = rounded_box(centred, Vec2::splat(12.0), 6.5);
        let mut ink = Ink::default();
        if edge < -4.0 {
            ink.glaze(rgb(0x101434), 0.75);
            ink.glaze(rgb(0x7080e0), 0.3 * ease(-6.5, -4.0, edge));
        }
        let outward =
            (centred - centred.clamp(Vec2::splat(-5.5), Vec2::splat(5.5))).normalize_or_zero();
        ink.fill((edge + 2.0).abs() - 2.0, rgb(0x140c1c));
        let light = 0.62 - 0.22 * outward.dot(vec2(0.5, 1.0)) + 0.15 * (edge + 2.0);
        ink.fill((edge + 2.0).abs() - 1.0, gradient(&BRASS, light));
        ink
    }))
}
