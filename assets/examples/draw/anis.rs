//! The anis texture: overlapping rows of petals. Across is the angle, and down is away from the centre.

use std::f32::consts::PI;

use glam::Vec2;
use libm::{cosf, sinf};

use crate::file::Picture;
use crate::paint::{Ink, Rgb, bell, ease, gradient, palette, repeat, supersample};

const SIZE: usize = 256;
const PETAL_WIDTH: f32 = 32.0;
const ROW_HEIGHT: f32 = 32.0;
const TIP_LENGTH: f32 = 30.0;
const GOLD: [u32; 4] = [0x4a2008, 0xc07a1c, 0xffd76a, 0xfffbe0];
/// Each row's colours, from the shade at its root to its tip.
const ROWS: [[u32; 4]; 8] = [
    [0x1c0418, 0x8a1030, 0xf0502a, 0xffc060],
    [0x18041e, 0x70104a, 0xe02c6c, 0xffa0a0],
    [0x100424, 0x48127a, 0xa838c8, 0xf8a8f0],
    [0x060628, 0x201c88, 0x5058e8, 0xb0c0ff],
    [0x020a24, 0x0a3c84, 0x1498e0, 0xa0f0ff],
    [0x02101c, 0x06545e, 0x14c0a4, 0xc0ffd8],
    [0x06120e, 0x2a6028, 0x90c030, 0xf4ff9c],
    [0x1c0810, 0x8c3810, 0xf49a1c, 0xfff090],
];

pub(crate) fn texture() -> Picture {
    let painting = supersample(SIZE, SIZE, |point| Ink::solid(petals(point)));
    let colors = palette::choose(painting.cells.iter().map(|ink| ink.color()), 256);
    // Not dithered: far from the centre a texel is many pixels wide.
    Picture::IndexedBmp(painting.map(|_, ink| palette::nearest(&colors, ink.color()) as u8), colors)
}

/// How far `point` lies from the middle of a petal in `row`, from -1 to 1.
fn across(point: Vec2, row: i32) -> f32 {
    repeat(point.x + row as f32 * PETAL_WIDTH / 2.0, PETAL_WIDTH) / (PETAL_WIDTH / 2.0)
}

/// How far `point` lies past the edge of `row`, whose petals end in pointed arches.
fn past_edge(point: Vec2, row: i32) -> f32 {
    let side = across(point, row).abs();
    let arch = 0.62 * cosf(side * PI / 2.0) + 0.38 * (1.0 - side) * (1.0 - side);
    point.y - row as f32 * ROW_HEIGHT - TIP_LENGTH * arch
}

fn petals(point: Vec2) -> Rgb {
    let band = (point.y / ROW_HEIGHT).floor() as i32;
    let row = if past_edge(point, band) < 0.0 { band } else { band + 1 };
    let (inset, clear_of_last_row) = (-past_edge(point, row), past_edge(point, row - 1));
    let side = across(point, row);

    let toward_tip = clear_of_last_row / (clear_of_last_row + inset);
    let fold = 0.09 * sinf(side * PI) + 0.1 * bell(side, 0.3);
    let ripples = 0.045 * cosf(inset * 0.95);
    let shadow = 0.35 + 0.65 * ease(0.0, 9.0, clear_of_last_row);
    let light = (0.24 + 0.7 * toward_tip + fold + ripples) * shadow;
    let groove = 1.0 - 0.55 * bell(inset - 4.4, 1.2);
    let enamel = gradient(&ROWS[row as usize % ROWS.len()], light * groove);

    let rim = gradient(&GOLD, 0.2 + (0.7 + 0.15 * sinf(side * PI)) * bell(inset - 2.0, 1.7));
    rim.lerp(enamel, ease(3.2, 4.2, inset))
}
