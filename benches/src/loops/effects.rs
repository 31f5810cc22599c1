//! Anis and the vortex, straight from their formulas.

use std::f64::consts::PI;

use rasterbob_core::{SimdLevel, Size};

use super::sample::{bilinear, each_pixel};
use crate::{Draw, Image, Work};

#[inline(always)]
fn polar_table(Size { width, height }: Size) -> Vec<u16> {
    /// Keeps the axes and diagonals from being rounded to just under their whole numbers.
    const NUDGE: f64 = 1e-11;
    let mut table = Vec::with_capacity((width * height) as usize);
    for row in 0..height {
        let y = f64::from(row) - f64::from(height / 2);
        for column in 0..width {
            let x = f64::from(column) - f64::from(width / 2);
            let u = ((y.atan2(x) + PI) * 128.0 / PI + NUDGE) as u32;
            let v = (x * x + y * y).sqrt().max(1.0) as u32;
            table.push(u16::from_le_bytes([u as u8, v as u8]));
        }
    }
    table
}

pub(super) fn anis_table(level: SimdLevel) -> Draw<'static> {
    compiled!(level, |target, frame| {
        let table = polar_table(target.size());
        Work::show_table(target, &table, frame);
    })
}

pub(super) fn anis(texture: &Image, size: Size, level: SimdLevel) -> Draw<'_> {
    let table = polar_table(size);
    let texels: &[u8; 1 << 16] = texture.pixels().try_into().expect("the texture is 256x256");
    compiled!(level, |target, frame| {
        let shift = Work::anis_shift(frame);
        for (pixel, offset) in target.pixels_mut().iter_mut().zip(&table) {
            *pixel = texels[usize::from(offset.wrapping_add(shift))];
        }
    })
}

pub(super) fn vortex(picture: &Image, level: SimdLevel) -> Draw<'_> {
    let (texels, size) = (picture.pixels(), picture.size());
    let (width, height) = (size.width as f32, size.height as f32);
    compiled!(level, |target, frame| {
        let angle = Work::vortex_angle(frame);
        each_pixel(
            target,
            size.into(),
            #[inline(always)]
            |pixel, x, y| {
                let (u, v) = Work::swirl(x / width, y / height, angle);
                *pixel = bilinear(texels, size, u * width, v * height);
            },
        );
    })
}
