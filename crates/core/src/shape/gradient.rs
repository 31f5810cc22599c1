//! Colours that change along a line, or outwards from a point.

use crate::kernels::{Chunk, Progress, Span, Stride};
use crate::pipeline::Shader;
use crate::{Address, Blend, Color, PixelFormat, Point, Vec2};

/// A linear or radial gradient, to [fill a shape](crate::Raster::fill_shape) with.
///
/// Each stop is a place from 0 to 1 and its colour. They go in order: one that lies before an
/// earlier one moves up to it, and makes a sharp step. Colours are mixed premultiplied, as in CSS,
/// and a 16-bit target dithers them.
///
/// ```
/// # use rasterbob_core::*;
/// let mut screen = Surface::<Xrgb8888>::new((2, 1))?;
/// let stops = [(0.0, Color::BLACK), (1.0, Color::rgb(200, 0, 0))];
/// screen.fill_shape(screen.visible(), Gradient::linear((0, 0), (2, 0), &stops));
/// assert_eq!([0, 1].map(|x| screen.get((x, 0)).unwrap().r), [50, 150]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Gradient<'a> {
    pub(super) stops: &'a [(f32, Color)],
    origin: Vec2,
    /// The progress that a pixel makes on each axis.
    slope: Vec2,
    is_radial: bool,
    address: Address,
    pub(super) blend: Blend,
}

impl<'a> Gradient<'a> {
    /// From 0 at one point to 1 at another.
    pub fn linear(from: impl Into<Vec2>, to: impl Into<Vec2>, stops: &'a [(f32, Color)]) -> Self {
        let origin = from.into();
        let along = to.into() - origin;
        let slope = along / (along.x * along.x + along.y * along.y);
        Self { stops, origin, slope, is_radial: false, address: Address::Clamp, blend: Blend::Over }
    }

    /// From 0 at a centre to 1 on a circle round it.
    pub fn radial(center: impl Into<Vec2>, radius: f32, stops: &'a [(f32, Color)]) -> Self {
        let center = center.into();
        Self {
            slope: Vec2::new(1.0, 1.0) / radius,
            is_radial: true,
            ..Self::linear(center, center, stops)
        }
    }

    /// Sets what lies before 0 and past 1. The default is [`Address::Clamp`].
    pub const fn address(self, address: Address) -> Self {
        Self { address, ..self }
    }

    /// Sets how it meets the target. The default is [`Blend::Over`].
    pub const fn blend(self, blend: Blend) -> Self {
        Self { blend, ..self }
    }
}

/// Gives pixels of the format `to.working()`.
pub(super) struct GradientShader<'a> {
    pub(super) gradient: &'a Gradient<'a>,
    pub(super) to: PixelFormat,
    pub(super) progress: Progress,
}

impl Shader for GradientShader<'_> {
    fn shade(
        &mut self,
        (spans, corner): (&[Span], Point),
        pixels: &mut Chunk<u32>,
        coverage: &mut [u8],
    ) {
        let Gradient { stops, origin, slope, is_radial, address, .. } = *self.gradient;
        let mut strides = spans.iter().map(|span| {
            let Point { x, y } = span.at(corner);
            let down = (y as f32 - (origin.y - 0.5)) * slope.y;
            Stride { x, len: span.len as usize, of_row: if is_radial { down * down } else { down } }
        });
        let [least, most] =
            self.progress.measure(&mut strides, [origin.x - 0.5, slope.x], is_radial, address);
        let stored = |color: Color| u32::from_le_bytes(self.to.working_color(color).0);
        let Some(&(first, mut from)) = stops.first() else { return };
        let (mut start, count) = (if first > 0.0 { first.min(1.0) } else { 0.0 }, coverage.len());
        pixels[..count].fill(stored(from));
        for (number, &(end, to)) in stops.iter().enumerate().skip(1) {
            let end = end.max(start).min(1.0);
            // The next leg colours all that reach this one's end.
            if start <= most && (least < end || number + 1 == stops.len()) {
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
