//! What a shape's spans are painted with: one colour, or colours that a shader works out.

use crate::composite::{Blitter, Brush, Job, Rows, Span};
use crate::few::Few;
use crate::paint::Source;
use crate::simd::{CHUNK, Chunk, Scratch};
use crate::surface::Target;
use crate::{Blend, Color, PixelFormat, Point};

pub(crate) trait SpanPainter {
    /// `coverage` has two bytes for each pixel, span after span: that of the whole shape and, if
    /// the painter has a border, that of the part inside it. Without any, both are full.
    fn paint(&mut self, spans: &[Span], coverage: Option<[&[u8]; 2]>, target: &mut Target<'_>);
}

pub(crate) struct SolidPainter(pub(crate) Brush);

impl SpanPainter for SolidPainter {
    fn paint(&mut self, spans: &[Span], coverage: Option<[&[u8]; 2]>, target: &mut Target<'_>) {
        match coverage {
            Some([coverage, _]) => Blitter::covered(self.0, target.format()).paint_spans(
                spans,
                [&[], coverage],
                target,
            ),
            None => Blitter::solid(self.0, target.format()).paint_spans(spans, [&[]; 2], target),
        }
    }
}

pub(crate) trait Shader {
    /// Works out the pixels of some spans, which are counted from a place, and may take from their
    /// coverage. There are as many as bytes of that, and at most a chunk.
    fn shade(&mut self, spans: (&[Span], Point), pixels: &mut Chunk<u32>, coverage: &mut [u8]);
}

pub(crate) struct Shaded<'a> {
    shader: &'a mut dyn Shader,
    blitter: &'a Blitter<'a>,
    /// Its colour as a pixel of the [`mixed_format`], and what paints the colours that are mixed with it.
    border: Option<([u8; 4], &'a Blitter<'a>)>,
    pixels: Chunk<u32>,
}

/// The format in which a fill and its border meet. It keeps the colours that the target can.
fn mixed_format(to: PixelFormat) -> PixelFormat {
    if to.is_straight() { PixelFormat::Rgba8888 } else { to.working() }
}

impl Shaded<'_> {
    /// The look and the target format to resolve a shader's blitter for. With a border, it paints
    /// a clear chunk, which then meets the target in the look's own way.
    pub(crate) fn inner_paint<'a>(
        paint: &Source<'a>,
        to: PixelFormat,
        border: Option<Color>,
    ) -> (Source<'a>, PixelFormat) {
        let mut paint = *paint;
        let effects = paint.effects_mut();
        effects.is_covered = true;
        if border.is_none() {
            return (paint, to);
        }
        effects.mask = None;
        (Source { blend: Blend::Over, dithered: false, ..paint }, mixed_format(to))
    }

    /// `blitter` is resolved for the [`inner_paint`](Self::inner_paint) of the same three values.
    #[inline(never)]
    pub(crate) fn lend(
        shader: &mut dyn Shader,
        blitter: &Blitter<'_>,
        (paint, to, border): (&Source<'_>, PixelFormat, Option<Color>),
        draw: &mut dyn FnMut(&mut dyn SpanPainter),
    ) {
        let outer = border.map(|color| {
            let (mut paint, _) =
                Self::inner_paint(&Source { tint: Color::WHITE, ..*paint }, to, None);
            paint.effects_mut().flash = Color::TRANSPARENT;
            let mixed = mixed_format(to);
            (mixed.encode(color).to_le_bytes(), Blitter::of_colors(mixed, &paint, to))
        });
        let border = outer.as_ref().map(|(color, blitter)| (*color, blitter));
        draw(&mut Shaded { shader, blitter, border, pixels: Chunk::default() });
    }

    fn paint_chunk(
        &mut self,
        spans: &[Span],
        [whole, inside]: [&[u8]; 2],
        target: &mut Target<'_>,
    ) {
        let (mut coverage, placed) = ([255; CHUNK], (spans, target.visible().origin()));
        let coverage = &mut coverage[..whole.len()];
        if self.border.is_none() {
            coverage.copy_from_slice(whole);
        }
        self.shader.shade(placed, &mut self.pixels, coverage);
        match self.border {
            None => self.blitter.paint_spans(spans, [self.pixels.bytes(), coverage], target),
            Some(border) => self.paint_bordered(border, spans, [whole, inside, coverage], target),
        }
    }

    #[inline(never)]
    fn paint_bordered(
        &self,
        (border, outer): ([u8; 4], &Blitter<'_>),
        spans: &[Span],
        [whole, inside, shown]: [&[u8]; 3],
        target: &mut Target<'_>,
    ) {
        let mut mixed = Scratch::<[u8; 4], CHUNK>::new();
        let mixed = mixed.buffer(whole.len());
        let row = Job::row(self.pixels.bytes(), mixed.as_flattened_mut(), whole.len());
        self.blitter.paint(&mut Job { coverage: Rows::new(shown, 0), ..row });
        let is_straight = target.format().is_straight();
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
        outer.paint_spans(spans, [mixed.as_flattened(), whole], target);
    }
}

impl SpanPainter for Shaded<'_> {
    fn paint(&mut self, spans: &[Span], coverage: Option<[&[u8]; 2]>, target: &mut Target<'_>) {
        let (mut chunk, mut first, mut count) = (Scratch::<Span, { CHUNK / 8 }>::new(), 0, 0);
        for (number, &(mut span)) in spans.iter().enumerate() {
            while span.len > 0 {
                let len = span.len.min((CHUNK - count) as u32);
                chunk.push(Span { len, ..span });
                (span.x, span.len, count) =
                    (span.x + len as u16, span.len - len, count + len as usize);
                if count == CHUNK || chunk.is_full() || (span.len == 0 && number + 1 == spans.len())
                {
                    let full = &[255; CHUNK][..count];
                    let coverage = coverage.map_or([full; 2], |planes| {
                        planes.mapped(|plane| plane.get(first..first + count).unwrap_or(full))
                    });
                    self.paint_chunk(&chunk, coverage, target);
                    chunk.clear();
                    (first, count) = (first + count, 0);
                }
            }
        }
    }
}
