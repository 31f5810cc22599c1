//! Running a shader over spans, a chunk at a time, and compositing what it gives.

use core::ops::Range;

use crate::Point;
use crate::composite::{Blitter, Span, SpanPainter, Target};
use crate::simd::{CHUNK, Chunk, Scratch};

/// Spans of at most a [`CHUNK`] of pixels in all.
#[derive(Clone, Copy)]
pub(crate) struct SpanChunk<'a> {
    pub(crate) spans: &'a [Span],
    /// The point that the spans are counted from.
    pub(crate) corner: Point,
    pub(crate) count: usize,
}

impl SpanChunk<'_> {
    /// Each span's first pixel, and its range in the chunk.
    #[inline(always)]
    pub(super) fn runs(self) -> impl Iterator<Item = (Point, Range<usize>)> {
        self.spans.iter().scan(0, move |end, span| {
            *end += span.len as usize;
            Some((span.at(self.corner), *end - span.len as usize..*end))
        })
    }
}

pub(crate) trait Shader {
    /// Whether the shader is transparent beyond some edge, and so scales coverage.
    fn has_clear_surround(&self) -> bool {
        false
    }

    /// Gives each pixel its source, one after another. With a clear surround, `coverage` has a byte
    /// for each.
    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, coverage: &mut [u8]);
}

/// Joins a shader to a blitter.
pub(crate) struct ShaderPainter<'a> {
    shader: &'a mut dyn Shader,
    blitter: &'a Blitter<'a>,
    /// The blitter for spans with no coverage of their own, unless they must be given some.
    interior: Option<Blitter<'a>>,
    pixels: Scratch<Chunk<u32>, 1>,
}

impl<'a> ShaderPainter<'a> {
    /// The blitter takes coverage if any can come: from the rasterizer, the shader or the mask.
    #[inline(always)]
    pub(crate) fn new(
        shader: &'a mut dyn Shader,
        blitter: &'a Blitter<'a>,
        target: &Target<'_>,
    ) -> Self {
        let interior = match () {
            () if shader.has_clear_surround() => None,
            () if blitter.takes_coverage() && !target.is_masked() => blitter.uncovered(),
            () => Some(*blitter),
        };
        Self { shader, blitter, interior, pixels: Scratch::new() }
    }
}

impl SpanPainter for ShaderPainter<'_> {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        let (pixels, mut buffer) = (self.pixels.first_or_zero(), Scratch::<u8, CHUNK>::new());
        for_each_chunk(spans, target.visible().origin(), |chunk, first| {
            let (blitter, covered) = match (&self.interior, coverage) {
                (Some(interior), None) => (interior, &mut [][..]),
                _ => (self.blitter, buffer.buffer(chunk.count)),
            };
            match coverage {
                Some([whole, _]) => covered.copy_from_slice(&whole[first..][..chunk.count]),
                // With AVX-512, glibc takes a hundred nanoseconds to fill nothing at a dangling address.
                None if covered.is_empty() => {}
                None => covered.fill(255),
            }
            self.shader.shade(chunk, pixels, covered);
            target.paint_spans(blitter, chunk.spans, pixels.bytes(), covered);
        });
    }
}

/// Cuts spans into chunks, and gives `each` every one and the number of pixels before it.
#[inline(always)]
pub(super) fn for_each_chunk(
    spans: &[Span],
    corner: Point,
    mut each: impl FnMut(SpanChunk<'_>, usize),
) {
    let (mut chunk, mut first, mut count) = (Scratch::<Span, { CHUNK / 4 }>::new(), 0, 0);
    for (number, &(mut span)) in spans.iter().enumerate() {
        while span.len > 0 {
            let len = span.len.min((CHUNK - count) as u32);
            chunk.push(Span { len, ..span });
            (span.x, span.len, count) = (span.x + len as u16, span.len - len, count + len as usize);
            if count == CHUNK || chunk.is_full() || (span.len == 0 && number + 1 == spans.len()) {
                each(SpanChunk { spans: &chunk, corner, count }, first);
                chunk.clear();
                (first, count) = (first + count, 0);
            }
        }
    }
}
