//! A fill with a border of another colour. The two are mixed by coverage, and composited once, so
//! no seam shows.

use super::painter::{Shader, SpanChunk, for_each_chunk};
use crate::composite::{Blitter, Job, Output, Rows, Span, SpanPainter, Target};
use crate::few::Few;
use crate::paint::{Brush, Compositing};
use crate::simd::{CHUNK, Chunk, Scratch};
use crate::{Blend, Color, PixelFormat};

pub(crate) struct Border<'a> {
    pub(crate) color: Color,
    /// The blend mode and dithering apply to fill and border together.
    pub(crate) compositing: Compositing<'a>,
    /// What paints the middle, if that needs no shader.
    pub(crate) middle: Option<Brush>,
}

pub(crate) struct BorderPainter<'a> {
    shader: &'a mut dyn Shader,
    /// Paints the shader's pixels on a clear chunk.
    inner: &'a Blitter<'a>,
    /// Paints that chunk on the target.
    outer: Blitter<'static>,
    /// As a pixel of the chunk.
    color: [u8; 4],
    middle: Option<Brush>,
    pixels: Scratch<Chunk<u32>, 1>,
}

impl<'a> BorderPainter<'a> {
    /// What the inner blitter is prepared for. The chunk keeps the colours that the target can.
    pub(crate) fn inner<'c>(
        compositing: &Compositing<'c>,
        to: PixelFormat,
    ) -> (Compositing<'c>, Output) {
        let format = if to.is_straight() { PixelFormat::Rgba8888 } else { to.working() };
        (
            Compositing { blend: Blend::Over, dithered: false, ..*compositing },
            Output::plain(format).covered(),
        )
    }

    #[inline(always)]
    pub(crate) fn new(
        shader: &'a mut dyn Shader,
        inner: &'a Blitter<'a>,
        border: &Border<'_>,
        output: Output,
    ) -> Self {
        let (
            [_, mixed],
            &Border { color, compositing: Compositing { blend, dithered, .. }, middle },
        ) = (inner.formats(), border);
        let outer = Blitter::of_colors(
            mixed,
            None,
            &Compositing { dithered, ..Compositing::of(blend) },
            output.covered(),
        );
        Self {
            shader,
            inner,
            outer,
            color: mixed.encode(color).to_le_bytes(),
            middle,
            pixels: Scratch::new(),
        }
    }
}

impl SpanPainter for BorderPainter<'_> {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        if let (Some(middle), None) = (&mut self.middle, coverage) {
            return middle.paint_spans(spans, None, target);
        }
        for_each_chunk(spans, target.visible().origin(), |chunk, first| {
            let (pixels, mut shown, full) =
                (self.pixels.first_or_zero(), [255; CHUNK], &[255; CHUNK][..chunk.count]);
            let [whole, inside] = coverage.map_or([full; 2], |planes| {
                planes.mapped(|plane| plane.get(first..first + chunk.count).unwrap_or(full))
            });
            self.shader.shade(chunk, pixels, &mut shown[..chunk.count]);
            let mut mixed = Scratch::<[u8; 4], CHUNK>::new();
            let mixed = mixed.buffer(chunk.count);
            let row = Job::row(pixels.bytes(), mixed.as_flattened_mut(), chunk.count);
            self.inner.paint(&mut Job { coverage: Rows::new(&shown, 0), ..row });
            mix(mixed, self.color, [whole, inside], target.format().is_straight());
            target.paint_spans(&self.outer, chunk.spans, mixed.as_flattened(), whole);
        });
    }
}

/// Weighs each pixel against the border's colour, by their shares of its coverage.
fn mix(mixed: &mut [[u8; 4]], border: [u8; 4], [whole, inside]: [&[u8]; 2], is_straight: bool) {
    for (pixel, (&whole, &inside)) in mixed.iter_mut().zip(whole.iter().zip(inside)) {
        if inside == 0 {
            *pixel = border;
        } else if inside < whole {
            let shares = [inside, whole - inside].mapped(u32::from);
            *pixel = [0, 1, 2, 3].mapped(|c| {
                // A straight colour counts for as much as its alpha.
                let [own, other] = match is_straight && c < 3 {
                    true => [shares[0] * u32::from(pixel[3]), shares[1] * u32::from(border[3])],
                    false => shares,
                };
                let sum = u32::from(pixel[c]) * own + u32::from(border[c]) * other;
                ((sum + (own + other) / 2) / (own + other).max(1)) as u8
            });
        }
    }
}

/// A solid colour, as pixels of `Rgba8888`.
impl Shader for Color {
    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, _: &mut [u8]) {
        pixels[..chunk.count].fill(u32::from_le_bytes((*self).into()));
    }
}
