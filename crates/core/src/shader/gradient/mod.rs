//! The gradient shader: each pixel's place along the stops, and then its colour between two of them.

mod field;
mod ramp;

use fearless_simd::prelude::*;

use self::field::{Field, Kind, Row, Starts};
use self::ramp::Ramp;
use super::fetcher::{Batch, Fetcher, Sink, SpanFetcher, fetch_chunk};
use super::painter::{Shader, SpanChunk};
use super::rects::RowShader;
use crate::composite::{Blitter, Rows, Span, Target};
use crate::simd::{CHUNK, Chunk, IS_SMALL, Lanes, enter};
use crate::{Gradient, PixelFormat, Point, Rect};

pub(crate) struct GradientShader<'a> {
    field: Field,
    ramp: Ramp<'a>,
}

impl<'a> GradientShader<'a> {
    /// Gives `paint` a shader of pixels in a premultiplied format, unless the gradient draws nothing.
    /// Returning it would copy it.
    #[inline(always)]
    pub(crate) fn with(
        gradient: &'a Gradient<'a>,
        format: PixelFormat,
        paint: impl FnOnce(&mut Self),
    ) {
        if let Some(field) = Field::new(gradient).filter(|_| !gradient.stops.is_empty()) {
            let mut shader = Self { field, ramp: Ramp::new(gradient, format) };
            shader.ramp.prepare();
            paint(&mut shader);
        }
    }

    #[inline(always)]
    pub(crate) fn is_opaque(&self) -> bool {
        self.ramp.is_opaque() && !self.has_clear_surround()
    }
}

/// Pixels that have no place are clear.
impl SpanFetcher for GradientShader<'_> {
    fn fetch(&self, sink: &mut Sink<'_>) {
        let (field, ramp) = (&self.field, Some(&self.ramp));
        match field.kind {
            _ if IS_SMALL => Along::<ANY> { field, ramp }.fetch(sink),
            _ if field.is_vertical() && sink.has_long_spans() => Vertical(self).fetch(sink),
            Kind::Linear => Along::<LINEAR> { field, ramp }.fetch(sink),
            Kind::Radial => Along::<RADIAL> { field, ramp }.fetch(sink),
            Kind::Focal(_) | Kind::Conic => Along::<ANY> { field, ramp }.fetch(sink),
        }
    }

    fn rows(&self, _: Rect) -> Option<&dyn RowShader> {
        (!IS_SMALL && self.field.is_horizontal()).then_some(self)
    }
}

/// A horizontal gradient repeats one row.
impl RowShader for GradientShader<'_> {
    fn blit(&self, rect: Rect, blitter: &Blitter<'_>, target: &mut Target<'_>) {
        let mut pixels = Chunk::default();
        for x in rect.columns().step_by(CHUNK) {
            let count = CHUNK.min(rect.right().abs_diff(x) as usize);
            let (spans, corner) =
                (&[Span { x: 0, y: 0, len: count as u32 }], Point::new(x, rect.top()));
            fetch_chunk(self, SpanChunk { spans, corner, count }, &mut pixels);
            let strip = Rect::new(x, rect.top(), count as u32, rect.height());
            blitter.paint(&mut target.job(Rows::new(pixels.bytes(), 0), strip));
        }
    }
}

impl Shader for GradientShader<'_> {
    fn has_clear_surround(&self) -> bool {
        self.field.has_clear_surround()
    }

    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, coverage: &mut [u8]) {
        if self.has_clear_surround() {
            fetch_chunk(&Along::<ANY> { field: &self.field, ramp: None }, chunk, pixels);
            for (coverage, &place) in coverage.iter_mut().zip(pixels.iter()) {
                *coverage = if f32::from_bits(place).is_nan() { 0 } else { *coverage };
            }
        }
        fetch_chunk(self, chunk, pixels);
    }
}

// The kinds of field that have a loop of their own.
const ANY: u8 = 0;
const LINEAR: u8 = 1;
const RADIAL: u8 = 2;

/// Finds each pixel's place in a field of a known kind, or of any. Without a ramp, the bits of the
/// place are the pixel.
#[derive(Clone, Copy)]
struct Along<'a, const KIND: u8> {
    field: &'a Field,
    ramp: Option<&'a Ramp<'a>>,
}

impl<const KIND: u8> Fetcher for Along<'_, KIND> {
    type Starts<S: Lanes> = Starts<S>;
    type Cursor<S: Lanes> = Row<S>;
    type Found<S: Lanes> = S::f32s;

    #[inline(always)]
    fn starts<S: Lanes>(&self, _: S, at: [S::i32s; 2]) -> Starts<S> {
        self.field.starts(at)
    }

    #[inline(always)]
    fn begin<S: Lanes>(&self, simd: S, starts: &Starts<S>, lane: usize) -> Row<S> {
        self.field.row(simd, starts, lane)
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, row: &mut Row<S>) -> S::f32s {
        let kind = match KIND {
            LINEAR => Kind::Linear,
            RADIAL => Kind::Radial,
            _ => self.field.kind,
        };
        self.field.places(simd, kind, row)
    }

    #[inline(always)]
    fn finish<'a, S: Lanes>(
        &self,
        simd: S,
        places: &'a mut [S::f32s],
        pixels: &'a mut Batch<S::u8s>,
    ) -> &'a mut [S::u8s] {
        color(simd, self.field, self.ramp, places, pixels);
        pixels
    }
}

/// A linear gradient that has one colour for each row.
#[derive(Clone, Copy)]
struct Vertical<'a>(&'a GradientShader<'a>);

impl Fetcher for Vertical<'_> {
    type Starts<S: Lanes> = Starts<S>;
    type Cursor<S: Lanes> = S::u8s;
    type Found<S: Lanes> = S::u8s;

    #[inline(always)]
    fn starts<S: Lanes>(&self, _: S, at: [S::i32s; 2]) -> Starts<S> {
        self.0.field.starts(at)
    }

    #[inline(always)]
    fn begin<S: Lanes>(&self, simd: S, starts: &Starts<S>, lane: usize) -> S::u8s {
        let (GradientShader { field, ramp }, mut pixels) = (self.0, Batch::new());
        let places = field.places(simd, Kind::Linear, &mut field.row(simd, starts, lane));
        color(simd, field, Some(ramp), &mut [places], &mut pixels);
        pixels[0]
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, _: S, color: &mut S::u8s) -> S::u8s {
        *color
    }

    #[inline(always)]
    fn finish<'a, S: Lanes>(
        &self,
        _: S,
        pixels: &'a mut [S::u8s],
        _: &'a mut Batch<S::u8s>,
    ) -> &'a mut [S::u8s] {
        pixels
    }
}

/// Applies the tile mode to places, and adds their colours to an empty batch.
#[inline(always)]
fn color<S: Lanes>(
    simd: S,
    field: &Field,
    ramp: Option<&Ramp<'_>>,
    places: &mut [S::f32s],
    pixels: &mut Batch<S::u8s>,
) {
    enter(
        simd,
        #[inline(always)]
        move || {
            field.fold(simd, places);
            let Some(ramp) = ramp else {
                return pixels.extend(places.iter().map(
                    #[inline(always)]
                    |places| places.bitcast(),
                ));
            };
            ramp.color(simd, places, pixels);
            if field.has_clear_surround() {
                for (pixels, places) in pixels.iter_mut().zip(places) {
                    *pixels =
                        places.is_nan().select(S::u32s::splat(simd, 0), pixels.bitcast()).bitcast();
                }
            }
        },
    );
}
