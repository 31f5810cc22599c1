//! Exact polar coordinates, a row at a time. `first` is the row's first pixel, from the centre.

use std::array;
use std::f64::consts::PI;

use rasterbob_core::SimdLevel;

/// The boundaries between the 128 sectors of a half turn, as cotangents.
///
/// A row crosses each once, so angles are runs between crossings and need no arctangent, whose
/// rounding would put some pixels of a large frame in the wrong sector.
pub(super) struct Sectors([f64; 128]);

impl Sectors {
    pub(super) fn new() -> Self {
        Self(array::from_fn(|boundary| match boundary {
            0 => f64::INFINITY,
            // Only these pass through pixels, so only they must be exact.
            32 => 1.0,
            64 => 0.0,
            96 => -1.0,
            _ => 1.0 / libm::tan(boundary as f64 * PI / 128.0),
        }))
    }

    /// Sets each offset to its angle.
    pub(super) fn fill(&self, [first_x, y]: [i64; 2], row: &mut [u16]) {
        let len = row.len() as i64;
        let column = |x: i64| x.saturating_sub(first_x).clamp(0, len) as usize;
        if y == 0 {
            let (left, right) = row.split_at_mut(column(0));
            left.fill(0);
            return right.fill(128);
        }
        // A pixel on a boundary belongs to the sector clockwise of it.
        let (height, first, last) = (y.abs() as f64, first_x as f64, len as f64);
        SimdLevel::current().vectorize(
            #[inline(always)]
            move || {
                let mut ends = [0; 128];
                for (end, cotangent) in ends.iter_mut().zip(&self.0) {
                    let crossing = height * cotangent;
                    let after = if y > 0 { crossing.floor() + 1.0 } else { crossing.ceil() };
                    *end =
                        ((after - first).clamp(0.0, last) + (1_u64 << 52) as f64).to_bits() as u32;
                }
                let mut start = 0;
                for (sector, &end) in ends.iter().enumerate().rev() {
                    let angle = if y > 0 { 128 + sector } else { 127 - sector } as u16;
                    // Most runs are short. Writing too much spares a branch, and the next one mends it.
                    match row[start..].first_chunk_mut::<32>() {
                        Some(padded) if end as usize <= start + 32 => *padded = [angle; 32],
                        _ => row[start..end as usize].fill(angle),
                    }
                    start = end as usize;
                }
            },
        );
    }
}

/// Adds each pixel's distance as `v`.
pub(super) fn add_distances([first_x, y]: [i64; 2], row: &mut [u16]) {
    /// Within this distance, squares fit 32-bit lanes.
    const NEAR: u128 = 46_000;
    let squared =
        |x: i64| u128::from(x.unsigned_abs()).pow(2) + u128::from(y.unsigned_abs()).pow(2);
    if squared(first_x).max(squared(first_x + row.len() as i64)) > NEAR.pow(2) {
        for (offset, x) in row.iter_mut().zip(first_x..) {
            let estimate = (x as f64 * x as f64 + y as f64 * y as f64).sqrt() as u64;
            let distance = estimate - u64::from(u128::from(estimate).pow(2) > squared(x));
            *offset |= (distance.max(1) as u16) << 8;
        }
        return;
    }
    let (first_x, y) = (first_x as i32, y as i32);
    SimdLevel::current().vectorize(
        #[inline(always)]
        move || {
            for (column, offset) in row.iter_mut().enumerate() {
                let x = first_x + column as i32;
                let squared = x * x + y * y;
                let nearest = round_small((squared as f32).sqrt());
                let distance = nearest - i32::from(nearest * nearest > squared);
                *offset |= (distance.max(1) as u16) << 8;
            }
        },
    );
}

/// The whole number nearest one from 0 to 2^22. Unlike `as`, which must saturate, it vectorises.
#[inline(always)]
fn round_small(value: f32) -> i32 {
    const ROUNDER: f32 = (1 << 23) as f32;
    ((value + ROUNDER).to_bits() - ROUNDER.to_bits()) as i32
}

/// Adds `focus` over each pixel's distance as `v`.
pub(super) fn add_depths(focus: f64, [first_x, y]: [i64; 2], row: &mut [u16]) {
    for (offset, x) in row.iter_mut().zip(first_x..) {
        let distance = (x as f64 * x as f64 + y as f64 * y as f64).sqrt().max(1.0);
        *offset |= ((focus / distance) as u32 as u16) << 8;
    }
}
