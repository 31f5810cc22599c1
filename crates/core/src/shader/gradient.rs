//! The gradient shader: each pixel's position along the ramp, and then its colour between two stops.

use super::painter::{Shader, SpanChunk};
use super::ramp::{Progress, Stride};
use crate::simd::Chunk;
use crate::{Address, Color, Gradient, PixelFormat, Point};

/// Gives pixels of the format `to.working()`.
pub(crate) struct GradientShader<'a> {
    pub(crate) gradient: &'a Gradient<'a>,
    pub(crate) to: PixelFormat,
    pub(crate) progress: Progress,
}

impl Shader for GradientShader<'_> {
    fn has_clear_surround(&self) -> bool {
        self.gradient.address == Address::Transparent
    }

    fn shade(
        &mut self,
        SpanChunk { spans, corner, count }: SpanChunk<'_>,
        pixels: &mut Chunk<u32>,
        coverage: &mut [u8],
    ) {
        let Gradient { stops, origin, slope, is_radial, address, .. } = *self.gradient;
        let mut strides = spans.iter().map(|span| {
            let Point { x, y } = span.at(corner);
            let down = (y as f32 - (origin.y - 0.5)) * slope.y;
            Stride { x, len: span.len as usize, of_row: if is_radial { down * down } else { down } }
        });
        let [min, max] =
            self.progress.measure(&mut strides, [origin.x - 0.5, slope.x], is_radial, address);
        let stored = |color: Color| u32::from_le_bytes(self.to.working_color(color).0);
        let Some(&(first, mut from)) = stops.first() else { return };
        let mut start = if first > 0.0 { first.min(1.0) } else { 0.0 };
        pixels[..count].fill(stored(from));
        for (number, &(end, to)) in stops.iter().enumerate().skip(1) {
            let end = end.max(start).min(1.0);
            // The next segment colours all the pixels at or past this one's end.
            if start <= max && (min < end || number + 1 == stops.len()) {
                self.progress.color([(start, stored(from)), (end, stored(to))], count, pixels);
            }
            (start, from) = (end, to);
        }
        if address == Address::Transparent {
            for (coverage, along) in coverage.iter_mut().zip(self.progress.values()) {
                *coverage = if (0.0..=1.0).contains(along) { *coverage } else { 0 };
            }
        }
    }
}
