//! The gradient shader: each pixel's place along the stops, and then its colour between two of them.
//!
//! The general way colours a chunk of places with one segment after another. A linear or radial
//! gradient of a few stops has a fetcher instead, which gives the same bytes.

mod fetchers;
mod field;
mod ramp;

use fearless_simd::prelude::*;

pub(crate) use fetchers::with_gradient_fetcher;
pub(crate) use field::Field;

use self::ramp::{Ramp, colors, premultiplied};
use super::fetcher::fetch_chunk;
use super::painter::{Shader, SpanChunk};
use crate::simd::{Chunk, Lanes, Supported, vectors};
use crate::{Gradient, PixelFormat};

pub(crate) struct GradientShader<'a> {
    pub(crate) gradient: &'a Gradient<'a>,
    pub(crate) field: &'a Field,
    /// Of the pixels that it gives: a premultiplied one.
    pub(crate) format: PixelFormat,
}

impl Shader for GradientShader<'_> {
    fn has_clear_surround(&self) -> bool {
        self.field.has_clear_surround()
    }

    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, coverage: &mut [u8]) {
        let (mut places, ramp) = (Chunk::<f32>::default(), Ramp::new(self.gradient, self.format));
        fetch_chunk(self.field, chunk, bytemuck::must_cast_slice_mut(&mut places));
        let places = &places;
        dispatch!(Supported::current(), simd => color(simd, ramp, places, chunk.count, pixels));
        if self.has_clear_surround() {
            for (coverage, place) in coverage.iter_mut().zip(places.iter()) {
                *coverage = if place.is_nan() { 0 } else { *coverage };
            }
        }
    }
}

/// Colours the first `count` places.
#[inline(always)]
fn color<S: Lanes>(
    simd: S,
    ramp: Ramp<'_>,
    places: &Chunk<f32>,
    count: usize,
    pixels: &mut Chunk<u32>,
) {
    let mut max = S::f32s::splat(simd, 0.0);
    let mut min = S::f32s::splat(simd, 1.0);
    for at in vectors::<S>(count) {
        let places: S::f32s = places.load(simd, at);
        (min, max) = (places.max_precise(-1.0).min(min), places.max_precise(max));
    }
    let (min, max) = (min.reduce_min(), max.reduce_max());
    let (mut segments, mut is_first) = (ramp.segments().peekable(), true);
    while let Some(segment) = segments.next() {
        if !is_first && segment.start > max {
            break;
        } else if segments.peek().is_some_and(|next| next.start <= min) {
            continue;
        }
        let segment = segment.splat(simd);
        for at in vectors::<S>(count) {
            let places: S::f32s = places.load(simd, at);
            let new: S::u32s = colors(simd, segment, places).bitcast();
            let old = if is_first { new } else { pixels.load(simd, at) };
            pixels.store::<S, S::u32s>(at, places.simd_ge(segment.start).select(new, old));
        }
        is_first = false;
    }
    for at in vectors::<S>(if ramp.is_straight { count } else { 0 }) {
        let straight = pixels.load::<S, S::u32s>(simd, at).bitcast();
        pixels.store::<S, S::u32s>(at, premultiplied(simd, straight).bitcast());
    }
}
