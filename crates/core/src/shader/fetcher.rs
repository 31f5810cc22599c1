//! Fetchers: shaders that work in whole vectors of 32-bit pixels.
//!
//! One loop runs a fetcher along spans, and notes where each vector goes. The later steps are short
//! loops over a batch of vectors: a single long one would run out of registers, and wait on its own
//! results. The last blends over a 32-bit target or, for other compositing, fills a blitter's chunk.

use fearless_simd::prelude::*;

use super::painter::{Shader, SpanChunk};
use super::rects::RowShader;
use crate::Rect;
use crate::composite::{Block, Slot, SourceOver, Span, SpanPainter, Target};
use crate::simd::{Chunk, IS_SMALL, Lanes, Scratch, Supported, prefetch};

/// The most pixels in a narrow vector: as many as most partly covered spans have.
pub(super) const NARROW: usize = 8;

/// The most vectors in a batch. More of AVX-512's would pass the stack's limit.
const BATCH: usize = if IS_SMALL { 4 } else { 48 };

/// A value for each vector of a batch.
pub(super) type Batch<T> = Scratch<T, BATCH>;

/// A pixel's value must depend on its position alone, and not on its lane or its span.
pub(super) trait Fetcher: Copy {
    /// What some spans begin with, one in each lane.
    type Starts<S: Lanes>;
    /// How far a span has got.
    type Cursor<S: Lanes>;
    /// What the loop along spans finds for a vector of pixels.
    type Found<S: Lanes>: Copy;

    /// Whether it needs vectors of at most [`NARROW`] pixels.
    const IS_NARROW: bool = false;

    /// Whether wider vectors would be right for these spans, and quicker.
    #[inline(always)]
    fn suits_wide(&self, _: &Sink<'_>) -> bool {
        !Self::IS_NARROW
    }

    /// Takes the columns and rows of the spans' first pixels. Those that are used lie in the area that
    /// the fetcher was made for.
    fn starts<S: Lanes>(&self, simd: S, at: [S::i32s; 2]) -> Self::Starts<S>;

    fn begin<S: Lanes>(&self, simd: S, starts: &Self::Starts<S>, lane: usize) -> Self::Cursor<S>;

    /// Goes on by a vector. Lanes past the end of the span are not used.
    fn next<S: Lanes>(&self, simd: S, cursor: &mut Self::Cursor<S>) -> Self::Found<S>;

    /// Turns what was found into pixels: in place, or in `spare`, which is empty.
    fn finish<'a, S: Lanes>(
        &self,
        simd: S,
        found: &'a mut [Self::Found<S>],
        spare: &'a mut Batch<S::u8s>,
    ) -> &'a mut [S::u8s];

    /// As [`SpanFetcher::rows`].
    fn rows(&self, _area: Rect) -> Option<&dyn RowShader> {
        None
    }
}

/// Where the pixels of some spans go.
pub(crate) struct Sink<'a> {
    block: Block<'a>,
    /// A byte for each pixel, or nothing.
    coverage: &'a [u8],
    /// Without one, the spans' pixels are stored one after another.
    over: Option<&'a SourceOver>,
}

impl Sink<'_> {
    /// Whether work that is done once for each span is likely to cost little.
    #[inline(always)]
    pub(super) fn has_long_spans(&self) -> bool {
        let spans = self.block.spans;
        self.coverage.is_empty() && spans.get(spans.len() / 2).is_some_and(|span| span.len >= 48)
    }
}

/// A [`Fetcher`] of any kind, at the current level.
pub(crate) trait SpanFetcher {
    fn fetch(&self, sink: &mut Sink<'_>);

    /// A quicker way to paint rectangles within an area, if there is one.
    fn rows(&self, _area: Rect) -> Option<&dyn RowShader> {
        None
    }
}

impl<F: Fetcher> SpanFetcher for F {
    fn fetch(&self, sink: &mut Sink<'_>) {
        let level = Supported::current();
        // Partly covered spans would leave half of a wider vector unused.
        let is_wide = sink.coverage.is_empty() && self.suits_wide(sink);
        let level = if is_wide { level } else { level.narrow() };
        dispatch!(level, simd => fetch_batches(simd, self, sink));
    }

    fn rows(&self, area: Rect) -> Option<&dyn RowShader> {
        Fetcher::rows(self, area)
    }
}

#[inline]
pub(super) fn fetch_chunk(
    fetcher: &dyn SpanFetcher,
    chunk: SpanChunk<'_>,
    pixels: &mut Chunk<u32>,
) {
    let pixels = pixels.bytes_mut();
    let block = Block { spans: chunk.spans, at: chunk.corner, ..Block::packed(pixels, 0, 0, 4) };
    fetcher.fetch(&mut Sink { block, coverage: &[], over: None });
}

impl Shader for &dyn SpanFetcher {
    fn shade(&mut self, chunk: SpanChunk<'_>, pixels: &mut Chunk<u32>, _: &mut [u8]) {
        fetch_chunk(*self, chunk, pixels);
    }
}

/// Blends a fetcher's pixels over the target, with no blitter.
pub(crate) struct FetchPainter<'a> {
    pub(crate) fetcher: &'a dyn SpanFetcher,
    pub(crate) over: SourceOver,
}

impl SpanPainter for FetchPainter<'_> {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        self.fetcher.fetch(&mut Sink {
            block: Block { spans, ..target.corner() },
            coverage: coverage.map_or(&[], |[whole, _]| whole),
            over: Some(&self.over),
        });
    }
}

#[inline(always)]
fn fetch_batches<S: Lanes, F: Fetcher>(simd: S, fetcher: &F, sink: &mut Sink<'_>) {
    if const { F::IS_NARROW && S::u32s::LEN > NARROW } {
        unreachable!("the level was narrowed");
    }
    let (mut found, mut slots, mut spare) = (Batch::new(), Batch::new(), Batch::new());
    let (mut spans, mut done, mut packed) = (sink.block.spans, 0, 0);
    while !spans.is_empty() {
        (spans, done) = find(simd, fetcher, &sink.block, (spans, done), (&mut found, &mut slots));
        spare.clear();
        let pixels = fetcher.finish(simd, &mut found, &mut spare);
        if let Some(over) = sink.over {
            over.paint(simd, (pixels, &slots), &mut sink.coverage, &mut sink.block);
            continue;
        }
        // A chunk has space for the rest of the last vector.
        for (&pixels, slot) in pixels.iter().zip(slots.iter()) {
            simd.store(pixels, &mut sink.block.bytes[packed..packed + S::BYTES]);
            packed += 4 * slot.rest().min(S::u32s::LEN);
        }
    }
}

/// Fills a batch from some spans, but for the pixels of the first that are `done`. Returns what is
/// left in the same way.
#[inline(always)]
fn find<'a, S: Lanes, F: Fetcher>(
    simd: S,
    &fetcher: &F,
    block: &Block<'_>,
    (mut spans, mut done): (&'a [Span], usize),
    (found, slots): (&mut Batch<F::Found<S>>, &mut Batch<Slot>),
) -> (&'a [Span], usize) {
    let (&Block { first, pitch, at: corner, .. }, lanes) = (block, S::u32s::LEN);
    let (target, mut batch) = (block.bytes.as_ptr(), found.refill_with(slots));
    while !spans.is_empty() {
        let group = &spans[..spans.len().min(lanes)];
        let [x, y, lens] = in_lanes(simd, spans, done);
        let (starts, offsets) = (
            fetcher.starts(simd, [x + corner.x, y + corner.y]),
            y * pitch + (x << 2) + first as i32,
        );
        for lane in 0..group.len() {
            if batch.space() == 0 {
                return (&spans[lane..], 0);
            }
            let mut cursor = fetcher.begin(simd, &starts, lane);
            let mut slot = Slot::new(offsets[lane] as u32, lens[lane] as u32);
            // Most spans are one vector. Each is in another row, which the hardware cannot foresee.
            if slot.rest() <= lanes {
                prefetch(target.wrapping_add(slot.start()));
                batch.push(fetcher.next(simd, &mut cursor), slot);
                continue;
            }
            let (count, space) = (slot.rest().div_ceil(lanes), batch.space());
            for _ in 0..count.min(space) {
                batch.push(fetcher.next(simd, &mut cursor), slot);
                slot = slot.after(lanes);
            }
            if count > space {
                return (&spans[lane..], group[lane].len as usize - slot.rest());
            }
        }
        (spans, done) = (&spans[group.len()..], 0);
    }
    (spans, 0)
}

/// The column, row and length of the first spans, less some pixels of the very first.
#[inline(always)]
fn in_lanes<S: Lanes>(simd: S, spans: &[Span], done: usize) -> [S::i32s; 3] {
    let bytes: &[u8] = bytemuck::must_cast_slice(spans);
    let first: S::i32s = simd.load_lanes(bytes).bitcast();
    let second: S::i32s = simd.load_lanes(&bytes[bytes.len().min(S::BYTES)..]).bitcast();
    let (places, lens) = first.deinterleave(second);
    let done =
        pattern!(simd, lane => if lane < 4 { 255 } else { 0 }).bitcast::<S::i32s>() & done as i32;
    [(places & 0xffff) + done, places >> 16, lens - done]
}
