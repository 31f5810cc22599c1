//! Fetchers: shaders that go from a position to a vector of pixels in registers.
//!
//! One loop runs them along spans. It blends each vector over a 32-bit target at once or, for any
//! other compositing, stores it in a chunk for a blitter.

use fearless_simd::prelude::*;

use super::painter::{Shader, SpanChunk};
use crate::Point;
use crate::composite::{Block, SourceOver, Span, SpanPainter, Target};
use crate::simd::{Chunk, Lanes, Supported, prefetch};

/// The most pixels in a narrow vector: as many as most partly covered spans have.
pub(super) const NARROW: usize = 8;

/// A pixel's value must depend on its position alone, and not on its lane or its span.
pub(super) trait Fetcher: Copy {
    /// How far a span has got.
    type Cursor<S: Lanes>;

    /// Whether it needs vectors of at most [`NARROW`] pixels.
    const IS_NARROW: bool = false;

    /// Begins a span at a pixel of the area that the fetcher was made for.
    fn start<S: Lanes>(&self, simd: S, at: Point) -> Self::Cursor<S>;

    /// The next 32-bit pixels. Those past the end of the span are not used.
    fn next<S: Lanes>(&self, simd: S, cursor: &mut Self::Cursor<S>) -> S::u8s;
}

/// Where the pixels of some spans go.
pub(crate) struct Sink<'a> {
    block: Block<'a>,
    /// Whether the spans lie one after another in the block, and not each in its place.
    is_packed: bool,
    /// A byte for each pixel, or nothing.
    coverage: &'a [u8],
    over: SourceOver,
}

/// A [`Fetcher`] of any kind, at the current level.
pub(crate) trait SpanFetcher {
    fn fetch(&self, sink: &mut Sink<'_>);
}

impl<F: Fetcher> SpanFetcher for F {
    fn fetch(&self, sink: &mut Sink<'_>) {
        match sink.coverage {
            [] => fetch_at_level::<F, false>(self, sink),
            _ => fetch_at_level::<F, true>(self, sink),
        }
    }
}

#[inline(always)]
fn fetch_at_level<F: Fetcher, const IS_COVERED: bool>(fetcher: &F, sink: &mut Sink<'_>) {
    #[inline(always)]
    fn fetch<S: Lanes, F: Fetcher, const IS_COVERED: bool>(
        simd: S,
        fetcher: &F,
        sink: &mut Sink<'_>,
    ) {
        if const { S::u32s::LEN > NARROW && (IS_COVERED || F::IS_NARROW) } {
            fetch_with::<_, F, IS_COVERED>(simd.narrower(), fetcher, sink);
        } else {
            fetch_with::<_, F, IS_COVERED>(simd, fetcher, sink);
        }
    }
    dispatch!(Supported::current(), simd => fetch::<_, F, IS_COVERED>(simd, fetcher, sink));
}

#[inline(never)]
fn fetch_with<S: Lanes, F: Fetcher, const IS_COVERED: bool>(
    simd: S,
    fetcher: &F,
    sink: &mut Sink<'_>,
) {
    simd.enable(
        #[inline(always)]
        move || {
            if IS_COVERED {
                fetch_covered(simd, *fetcher, sink)
            } else {
                fetch_whole(simd, *fetcher, sink)
            }
        },
    );
}

/// Writes a chunk's pixels one after another.
#[inline]
pub(super) fn fetch_chunk(fetcher: &dyn SpanFetcher, chunk: SpanChunk<'_>, pixels: &mut [u8]) {
    let block = Block { spans: chunk.spans, at: chunk.corner, ..Block::packed(pixels, 0, 0, 4) };
    fetcher.fetch(&mut Sink { block, is_packed: true, coverage: &[], over: SourceOver::COPY });
}

impl Shader for &dyn SpanFetcher {
    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, _: &mut [u8]) {
        fetch_chunk(*self, chunk, pixels.bytes_mut());
    }
}

/// Paints a fetcher's pixels with no chunk in between.
pub(crate) struct FusedPainter<'a> {
    pub(crate) fetcher: &'a dyn SpanFetcher,
    pub(crate) over: SourceOver,
}

impl SpanPainter for FusedPainter<'_> {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        self.fetcher.fetch(&mut Sink {
            block: Block { spans, ..target.corner() },
            is_packed: false,
            coverage: coverage.map_or(&[], |[whole, _]| whole),
            over: self.over,
        });
    }
}

#[inline(always)]
fn fetch_whole<S: Lanes>(simd: S, fetcher: impl Fetcher, sink: &mut Sink<'_>) {
    let (mut block, is_packed, over, mut end) =
        (sink.block.reborrow(), sink.is_packed, sink.over, 0);
    let pitch = block.pitch as isize;
    for &span in block.spans {
        let mut cursor = fetcher.start(simd, span.at(block.at));
        let row = match is_packed {
            // A chunk has space for the rest of the last vector.
            true => &mut block.bytes[end..][..(4 * span.len as usize).next_multiple_of(S::BYTES)],
            false => block.span(span, 4),
        };
        end += 4 * span.len as usize;
        for target in row.chunks_mut(S::BYTES) {
            prefetch(target.as_ptr().wrapping_offset(pitch));
            over.paint(simd, fetcher.next(simd, &mut cursor), target);
        }
    }
}

#[inline(always)]
fn fetch_covered<S: Lanes>(simd: S, fetcher: impl Fetcher, sink: &mut Sink<'_>) {
    let (mut block, mut coverage, over) = (sink.block.reborrow(), sink.coverage, sink.over);
    for &span in block.spans {
        let mut cursor = fetcher.start(simd, span.at(block.at));
        for target in block.span(span, 4).chunks_mut(S::BYTES) {
            let source = fetcher.next(simd, &mut cursor);
            if target.len() == S::BYTES {
                over.paint_covered(simd, source, &coverage[..S::u32s::LEN], target);
            } else {
                over.paint_covered(simd, source, coverage, target);
            }
            coverage = &coverage[target.len() / 4..];
        }
    }
}
