//! Stretching, turning and triangles: for each pixel, find its texel.

use rasterbob_core::{Filter, Rect, SimdLevel, Size, Transform};

use super::color::{lerp, over};
use super::{Pixel, pixel};
use crate::{Corner, Draw, Image, Work, art};

/// Along one axis, the texels on either side of a position, and the second's weight in 256ths.
#[inline(always)]
fn pair(position: f32, side: u32) -> (u32, u32, u32) {
    let fixed = ((position * 256.0 - 127.5) as i32).min((side as i32 - 1) * 256).max(0) as u32;
    (fixed >> 8, (fixed + 255) >> 8, fixed & 255)
}

/// The colour at a position in texels, with the edges repeated.
#[inline(always)]
pub(super) fn bilinear(texels: &[u32], size: Size, x: f32, y: f32) -> u32 {
    bilinear_of(|index| texels[index], size, x, y)
}

/// The same, where `color` reads the texel at an index.
#[inline(always)]
pub(super) fn bilinear_of(color: impl Fn(usize) -> u32, size: Size, x: f32, y: f32) -> u32 {
    let ((left, right, across), (top, bottom, down)) = (pair(x, size.width), pair(y, size.height));
    let texel = |x: u32, y: u32| color((y * size.width + x) as usize);
    let upper = lerp(texel(left, top), texel(right, top), across);
    lerp(upper, lerp(texel(left, bottom), texel(right, bottom), across), down)
}

/// Calls `draw` with each visible pixel of `area`, and the position of its centre.
#[inline(always)]
pub(super) fn each_pixel<P: Pixel>(
    target: &mut Image,
    area: Rect,
    mut draw: impl FnMut(&mut P, f32, f32),
) {
    let screen = Rect::from(target.size());
    let (area, pixels) = (area.intersect(screen), target.pixels_mut());
    for y in area.rows() {
        let row = &mut pixels[(y * screen.right() + area.left()) as usize..];
        for (x, pixel) in area.columns().zip(row) {
            draw(pixel, x as f32 + 0.5, y as f32 + 0.5);
        }
    }
}

pub(super) fn stretch<P: Pixel>(source: &Image, level: SimdLevel) -> Draw<'_> {
    compiled!(level, |target, _| {
        let (from, to) = (source.size(), target.size());
        let step = (from.width << 16).div_ceil(to.width);
        for (y, row) in (0..).zip(target.pixels_mut::<P>().chunks_exact_mut(to.width as usize)) {
            let source_y = (2 * y + 1) * from.height / (2 * to.height);
            let texels = &source.pixels::<P>()[(source_y * from.width) as usize..];
            let mut position = step / 2;
            for pixel in row {
                *pixel = texels[(position >> 16) as usize];
                position += step;
            }
        }
    })
}

pub(super) fn stretch_bilinear(source: &Image, level: SimdLevel) -> Draw<'_> {
    let (texels, from) = (source.pixels(), source.size());
    compiled!(level, |target, _| {
        let to = target.size();
        let across = from.width as f32 / to.width as f32;
        let down = from.height as f32 / to.height as f32;
        each_pixel(
            target,
            to.into(),
            #[inline(always)]
            |pixel, x, y| {
                *pixel = bilinear(texels, from, x * across, y * down);
            },
        );
    })
}

pub(super) fn rotate<P: Pixel>(work: &Work, level: SimdLevel) -> Draw<'_> {
    let (source, transform) = work.placement().expect("a turned sprite has a place");
    let (image, size) = (&source.image, source.image.size());
    if source.filter == Filter::Bilinear {
        let texels = image.pixels();
        return turned(
            size,
            transform,
            level,
            #[inline(always)]
            move |pixel: &mut u32, x, y| {
                *pixel = over(bilinear(texels, size, x, y), *pixel);
            },
        );
    }
    let (texels, key) = (image.pixels::<P>(), pixel::<P>(image.format(), art::KEY));
    turned(
        size,
        transform,
        level,
        #[inline(always)]
        move |pixel: &mut P, x, y| {
            let texel = texels[(y as u32 * size.width + x as u32) as usize];
            if texel != key {
                *pixel = texel;
            }
        },
    )
}

/// Calls `draw` with each pixel that falls inside the sprite, and where it falls.
fn turned<'a, P: Pixel>(
    size: Size,
    transform: Transform,
    level: SimdLevel,
    draw: impl Fn(&mut P, f32, f32) + Send + 'a,
) -> Draw<'a> {
    let [across, down, origin] = transform.inverse().expect("a turn can be undone").to_columns();
    compiled!(level, |target, _| {
        each_pixel(
            target,
            transform.bounds(size.into()),
            #[inline(always)]
            |pixel, x, y| {
                let u = origin[0] + y * down[0] + x * across[0];
                let v = origin[1] + y * down[1] + x * across[1];
                if (0.0..size.width as f32).contains(&u) && (0.0..size.height as f32).contains(&v) {
                    draw(pixel, u, v);
                }
            },
        );
    })
}

/// Tests each pixel of a triangle's box by its barycentric weights.
pub(super) fn triangles(work: &Work, level: SimdLevel) -> Draw<'_> {
    /// Keeps rounding from opening gaps between triangles.
    const OUTSIDE: f32 = -1e-5;
    let (source, indices) = work.triangles().expect("the job is a mesh");
    let (texels, size) = (source.image.pixels(), source.image.size());
    compiled!(level, |target, frame| {
        let corners = work.corners(frame);
        for triangle in indices.as_chunks::<3>().0 {
            let [a, b, c] = triangle.map(|index| corners[index as usize]);
            let [ab, ac]: [Corner; 2] = [b, c].map(|to| std::array::from_fn(|i| to[i] - a[i]));
            let scale = 1.0 / (ab[0] * ac[1] - ab[1] * ac[0]);
            let [left, top] = [0, 1].map(|i| a[i].min(b[i]).min(c[i]) as i32);
            let [right, bottom] = [0, 1].map(|i| (a[i].max(b[i]).max(c[i]) + 0.5) as i32);
            let area = Rect::from_edges(left, top, right, bottom);
            each_pixel(
                target,
                area,
                #[inline(always)]
                |pixel, x, y| {
                    let (x, y) = (x - a[0], y - a[1]);
                    let (s, t) = ((x * ac[1] - y * ac[0]) * scale, (y * ab[0] - x * ab[1]) * scale);
                    if s > OUTSIDE && t > OUTSIDE && 1.0 - s - t > OUTSIDE {
                        let (u, v) = (a[2] + s * ab[2] + t * ac[2], a[3] + s * ab[3] + t * ac[3]);
                        *pixel =
                            bilinear(texels, size, u * size.width as f32, v * size.height as f32);
                    }
                },
            );
        }
    })
}
