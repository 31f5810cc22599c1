//! The one loop over a job's rows or spans, and over the vectors of each.
//!
//! Most kernels want `for_each_vector`, or `for_each_run` to go through rows themselves. The other
//! loops trade code for speed. Those that are given a size take only a rectangle, and no spans.

#![allow(unsafe_code, reason = "rows are checked once, outside the vector loop")]

use fearless_simd::prelude::*;
use fearless_simd::u8x16;

use super::cursor::{Cursor, rows_ahead};
use super::kernel::Params;
use super::rows::{Block, Job, Rows, Span};
use crate::Point;
use crate::simd::{LINE, Lanes, UNROLLS, prefetch};

/// How many bytes ahead a single long row is prefetched.
const STREAM: usize = 1024;

/// How a kernel goes through a job.
#[derive(Clone, Copy)]
pub(super) struct RowLayout {
    /// The bytes that a pixel takes in the source, the coverage and the target. Any but the last may be 0.
    pub(super) sizes: [usize; 3],
    pub(super) order: RowOrder,
}

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum RowOrder {
    /// Rows with nothing between them may come as one.
    Any,
    /// [`Run::at`] is right.
    Placed,
    /// Each source row is read from its end.
    Mirrored,
}

impl RowLayout {
    #[inline(always)]
    pub(super) const fn new(source: usize, target: usize) -> Self {
        Self { sizes: [source, 0, target], order: RowOrder::Any }
    }
}

/// Some pixels of one row.
pub(crate) struct Run<'a> {
    pub(super) source: &'a [u8],
    pub(super) coverage: &'a [u8],
    pub(super) target: &'a mut [u8],
    pub(super) count: usize,
    pub(super) at: Point,
    /// Whether an early-out test is worth its cost, as in the middle of a long row.
    pub(super) may_skip: bool,
}

/// What a scalar kernel does with each row or span.
pub(super) type ScalarRow = fn(&Params<'_>, Run<'_>);

impl Run<'_> {
    /// # Safety
    /// The pixels are among this run's, which `layout` made.
    #[inline(always)]
    unsafe fn part(&mut self, layout: RowLayout, first: usize, count: usize) -> Run<'_> {
        let read =
            if layout.order == RowOrder::Mirrored { self.count - first - count } else { first };
        let bytes = |first: usize, size: usize| first * size..(first + count) * size;
        // SAFETY: as the caller promises.
        unsafe {
            Run {
                source: self.source.get_unchecked(bytes(read, layout.sizes[0])),
                coverage: self.coverage.get_unchecked(bytes(first, layout.sizes[1])),
                target: self.target.get_unchecked_mut(bytes(first, layout.sizes[2])),
                count,
                at: Point::new(self.at.x.wrapping_add(first as i32), self.at.y),
                may_skip: self.may_skip,
            }
        }
    }

    /// # Safety
    /// `layout` made this run, and it has at least `lanes` pixels.
    #[inline(always)]
    #[allow(clippy::needless_range_loop, reason = "adaptors would be compiled for each kernel")]
    unsafe fn in_vectors<R: Copy>(
        &mut self,
        (layout, lanes, ahead): (RowLayout, usize, [usize; 2]),
        work_out: &impl Fn(&Run<'_>) -> Option<R>,
        store: &impl Fn(R, Run<'_>),
    ) {
        let (last, size) = (self.count - lanes, layout.sizes[2]);
        // In a long row the ends overlap the middle, whose stores then cross no cache line.
        let is_aligned = size.is_power_of_two() && self.count * size >= 512;
        let misplaced =
            (self.target.as_ptr().addr() / size) & if is_aligned { lanes - 1 } else { 0 };
        let source_ahead = self.source.as_ptr().wrapping_add(ahead[0]);
        let target_ahead = self.target.as_ptr().wrapping_add(ahead[1]);
        // SAFETY: no vector starts after `last`.
        unsafe {
            let (firsts, mut ends) = ([0, last], [None, None]);
            for end in 0..2 {
                if end == 0 || last > 0 {
                    ends[end] = work_out(&self.part(layout, firsts[end], lanes));
                }
            }
            let mut first = lanes - misplaced;
            // Those that dither or have coverage are long enough as they are.
            while UNROLLS
                && layout.order == RowOrder::Any
                && layout.sizes[1] == 0
                && first + 3 * lanes < last
            {
                let mut four = self.part(layout, first, 4 * lanes);
                macro_rules! each_of {
                    ($($number:literal)*) => {$(
                        let vector = Run { may_skip: true, ..four.part(layout, $number * lanes, lanes) };
                        if let Some(pixels) = work_out(&vector) {
                            store(pixels, vector);
                        }
                    )*};
                }
                each_of!(0 1 2 3);
                first += 4 * lanes;
            }
            while first < last {
                // Prefetching narrow pixels costs more than it saves.
                let mut line = 0;
                while line < lanes * 4 {
                    if layout.sizes[0] == 4 {
                        prefetch(source_ahead.wrapping_add(first * 4 + line));
                    }
                    if size == 4 {
                        prefetch(target_ahead.wrapping_add(first * 4 + line));
                    }
                    line += LINE;
                }
                let vector = Run { may_skip: true, ..self.part(layout, first, lanes) };
                if let Some(pixels) = work_out(&vector) {
                    store(pixels, vector);
                }
                first += lanes;
            }
            for end in 0..2 {
                if let Some(pixels) = ends[end] {
                    store(pixels, self.part(layout, firsts[end], lanes));
                }
            }
        }
    }
}

impl Job<'_> {
    /// The rectangle's width and height, or those of one long row if that comes to the same.
    #[inline(always)]
    pub(super) fn joined(&self, layout: RowLayout) -> [usize; 2] {
        let Block { width, height, pitch, .. } = self.target;
        match layout.order == RowOrder::Any && pitch as usize == width * layout.sizes[2] {
            true => self.joined_if_packed(layout.sizes[0], layout.sizes[1]).into(),
            false => [width, height],
        }
    }

    #[cold]
    #[inline]
    fn joined_if_packed(&self, from: usize, covered: usize) -> (usize, usize) {
        let Block { width, height, .. } = self.target;
        let is_packed = |rows: Rows<'_>, size| size == 0 || rows.pitch as usize == width * size;
        match is_packed(self.source, from) && is_packed(self.coverage, covered) {
            true => (width.wrapping_mul(height), height.min(1)),
            false => (width, height),
        }
    }

    /// Calls `each` with every row of the rectangle.
    #[inline(always)]
    pub(super) fn for_each_row_of(
        &mut self,
        size: [usize; 2],
        layout: RowLayout,
        mut each: impl FnMut(Run<'_>),
    ) {
        if size[1] > 0 {
            let mut cursor = Cursor::new(self, size, layout);
            for _ in 0..cursor.height {
                // SAFETY: there are that many rows, and each is lent for one call only.
                each(unsafe { cursor.next() });
            }
        }
    }

    /// [`for_each_vector`](Self::for_each_vector) with two rows in each, for a rectangle that is at
    /// most half a vector of 32-bit pixels wide, and a level that [has masks](Lanes::HAS_MASKS).
    #[inline(always)]
    pub(super) fn for_each_pair_of_rows<S: Lanes>(
        &mut self,
        (simd, layout, lanes): (S, RowLayout, usize),
        work_out: impl Fn(&Run<'_>) -> Option<S::u8s>,
    ) {
        let (size @ [width, _], [from, covered, to]) =
            ([self.target.width, self.target.height], layout.sizes);
        assert!(width <= lanes / 2);
        let mut cursor = Cursor::new(self, size, layout);
        assert!(cursor.has_disjoint_rows());
        macro_rules! work_out {
            ($upper:ident, $lower:ident) => {{
                let source = simd.load_two(from, [$upper.source, $lower.source]);
                let coverage = simd.load_two(1, [$upper.coverage, $lower.coverage]);
                let mut target = simd.load_two(4, [$upper.target, $lower.target]);
                work_out(&Run {
                    source: &source.as_slice()[..lanes * from],
                    coverage: &coverage.as_slice()[..lanes * covered],
                    target: &mut target.as_mut_slice()[..lanes * to],
                    count: lanes,
                    ..$upper
                })
            }};
        }
        for _ in 0..cursor.height / 2 {
            // SAFETY: there are that many rows, and no two overlap in the target.
            let (upper, lower) = unsafe { (cursor.next(), cursor.next()) };
            if let Some(pixels) = work_out!(upper, lower) {
                simd.store_half(pixels, false, upper.target);
                simd.store_half(pixels, true, lower.target);
            }
        }
        if cursor.height % 2 == 1 {
            // SAFETY: one row is left.
            let last = unsafe { cursor.next() };
            if let Some(pixels) = work_out!(last, last) {
                simd.store_half(pixels, false, last.target);
            }
        }
    }

    /// [`for_each_vector`](Self::for_each_vector) for rows of four to eight 32-bit pixels, and
    /// vectors of eight. One vector holds a row's first four and its last four, so no load or store
    /// needs a mask.
    #[inline(always)]
    pub(super) fn for_each_folded_row<S: Lanes>(
        &mut self,
        (simd, layout): (S, RowLayout),
        work_out: impl Fn(&Run<'_>) -> Option<S::u8s>,
    ) {
        let (size @ [width, _], [from, covered, _]) =
            ([self.target.width, self.target.height], layout.sizes);
        assert!((4..=8).contains(&width));
        let starts = [0, width - 4];
        self.for_each_row_of(
            size,
            layout,
            #[inline(always)]
            |row| {
                macro_rules! fold {
                    ($pixels:expr) => {
                        simd.join_blocks(
                            #[inline(always)]
                            |half| u8x16::from_slice(simd, &$pixels[4 * starts[half]..][..16]),
                        )
                    };
                }
                let mut target = fold!(row.target);
                let (source, mut coverage) =
                    (if from == 0 { target } else { fold!(row.source) }, [[0; 4]; 2]);
                for (half, start) in coverage.iter_mut().zip(starts).filter(|_| covered > 0) {
                    half.copy_from_slice(&row.coverage[start..][..4]);
                }
                let folded = Run {
                    source: &source.as_slice()[..8 * from],
                    coverage: &coverage.as_flattened()[..8 * covered],
                    target: target.as_mut_slice(),
                    count: 8,
                    ..row
                };
                if let Some(pixels) = work_out(&folded) {
                    for (half, start) in starts.into_iter().enumerate() {
                        row.target[4 * start..][..16]
                            .copy_from_slice(&pixels.as_slice()[16 * half..][..16]);
                    }
                }
            },
        );
    }

    /// Calls `each` with every row of the rectangle, or every span. It inlines `each` once.
    #[inline(always)]
    pub(super) fn for_each_run(&mut self, layout: RowLayout, mut each: impl FnMut(Run<'_>)) {
        let ([from, covered, to], [width, height]) = (layout.sizes, self.joined(layout));
        let (mut source, mut coverage) = (self.source, self.coverage);
        let Block { spans, first, pitch, at: corner, .. } = self.target;
        let bytes = &mut *self.target.bytes;
        for row in 0..height + spans.len() {
            let is_ragged = row < spans.len();
            let span = match is_ragged {
                true => spans[row],
                false => Span { x: 0, y: row as u16, len: width as u32 },
            };
            let row = (first as usize).wrapping_add_signed(span.y as isize * pitch as isize);
            let (start, count) = (row.wrapping_add(usize::from(span.x) * to), span.len as usize);
            macro_rules! next {
                ($rows:ident, $size:expr) => {{
                    let len = count * $size;
                    let run =
                        if $size == 0 { &[] } else { &$rows.bytes[$rows.first as usize..][..len] };
                    let step = if is_ragged { len as i32 } else { $rows.pitch };
                    $rows.first = $rows.first.wrapping_add_signed(step);
                    run
                }};
            }
            // Where `usize` has 32 bits, this keeps the lengths from wrapping.
            assert!(count <= usize::MAX / 4);
            each(Run {
                source: next!(source, from),
                coverage: next!(coverage, covered),
                target: &mut bytes[start..][..count * to],
                count,
                at: span.at(corner),
                may_skip: false,
            });
        }
    }

    /// Like [`for_each_run`](Self::for_each_run), with a loop of their own for rectangles.
    #[inline(always)]
    pub(super) fn for_each_row(&mut self, layout: RowLayout, each: impl FnMut(Run<'_>)) {
        match self.target.spans {
            [] => self.for_each_row_of(self.joined(layout), layout, each),
            _ => self.for_each_span(layout, each),
        }
    }

    /// The one copy of the loop that all scalar kernels share.
    #[inline(never)]
    pub(super) fn for_each_scalar_row(
        &mut self,
        layout: RowLayout,
        params: &Params<'_>,
        row: ScalarRow,
    ) {
        self.for_each_row(
            layout,
            #[inline(always)]
            |run| row(params, run),
        );
    }

    /// Calls `each` with up to `lanes` pixels at a time, and each pixel once. It inlines `each` once.
    #[inline(always)]
    pub(super) fn for_each_piece(
        &mut self,
        layout: RowLayout,
        lanes: usize,
        each: impl Fn(Run<'_>),
    ) {
        let pitch = self.target.pitch as usize;
        self.for_each_run(
            layout,
            #[inline(always)]
            |mut run| {
                let mut first = 0;
                while first < run.count {
                    if lanes > 1 {
                        prefetch(
                            run.target
                                .as_ptr()
                                .wrapping_add(pitch)
                                .wrapping_add(first * layout.sizes[2]),
                        );
                    }
                    // SAFETY: the piece ends where the run does, or sooner.
                    each(unsafe { run.part(layout, first, lanes.min(run.count - first)) });
                    first += lanes;
                }
            },
        );
    }

    /// [`for_each_run`](Self::for_each_run) for a job of spans, with less to do for each.
    #[inline(always)]
    fn for_each_span(&mut self, layout: RowLayout, mut each: impl FnMut(Run<'_>)) {
        let ([from, covered, to], Block { spans, first, pitch, at, .. }) =
            (layout.sizes, &self.target);
        let (spans, first, pitch, corner) = (*spans, *first as usize, *pitch as isize, *at);
        let (mut source, mut coverage) = (self.source.rest(from), self.coverage.rest(covered));
        let bytes = &mut *self.target.bytes;
        for span in spans {
            let (row, count) =
                (first.wrapping_add_signed(span.y as isize * pitch), usize::from(span.len as u16));
            let (start, pixels, shares);
            (start, (pixels, source), (shares, coverage)) = (
                row.wrapping_add(usize::from(span.x) * to),
                source.split_at(count * from),
                coverage.split_at(count * covered),
            );
            let target = &mut bytes[start..][..count * to];
            each(Run {
                source: pixels,
                coverage: shares,
                target,
                count,
                at: span.at(corner),
                may_skip: false,
            });
        }
    }

    /// [`for_each_vector`](Self::for_each_vector), for a rectangle that is at least `lanes` wide.
    #[inline(always)]
    pub(super) fn for_each_whole_vector<R: Copy>(
        &mut self,
        (size, layout, lanes): ([usize; 2], RowLayout, usize),
        work_out: impl Fn(&Run<'_>) -> Option<R>,
        store: impl Fn(R, Run<'_>),
    ) {
        assert!(size[0] >= lanes);
        // The hardware prefetches the rest of a row, but not the next row, nor far enough in a long
        // one.
        let ahead = if size[1] > 1 {
            let rows = rows_ahead(size[0] * layout.sizes[2], size[1]);
            [self.source.pitch as usize, rows.wrapping_mul(self.target.pitch as isize) as usize]
        } else {
            [STREAM; 2]
        };
        self.for_each_row_of(
            size,
            layout,
            #[inline(always)]
            // SAFETY: each row is that wide.
            |mut row| unsafe { row.in_vectors((layout, lanes, ahead), &work_out, &store) },
        );
    }

    /// [`for_each_vector`](Self::for_each_vector), for a job that has no spans.
    #[inline(always)]
    pub(super) fn for_each_vector_of_rows<R: Copy>(
        &mut self,
        layout: RowLayout,
        lanes: usize,
        work_out: impl Fn(&Run<'_>) -> Option<R>,
        store: impl Fn(R, Run<'_>),
    ) {
        let size @ [width, _] = self.joined(layout);
        if width > lanes {
            return self.for_each_whole_vector((size, layout, lanes), work_out, store);
        }
        self.for_each_row_of(
            size,
            layout,
            #[inline(always)]
            |row| {
                if let Some(pixels) = work_out(&row) {
                    store(pixels, row);
                }
            },
        );
    }

    /// Goes through the job `lanes` pixels at a time, or fewer where a row is shorter. `work_out`
    /// gives a vector's new pixels, or `None` to leave them, and may see a pixel twice.
    #[inline(always)]
    pub(super) fn for_each_vector<R: Copy>(
        &mut self,
        layout: RowLayout,
        lanes: usize,
        work_out: impl Fn(&Run<'_>) -> Option<R>,
        store: impl Fn(R, Run<'_>),
    ) {
        if self.target.width > 0 || self.target.spans.is_empty() {
            return self.for_each_vector_of_rows(layout, lanes, work_out, store);
        }
        // Spans with coverage are mostly whole vectors, and the rest mostly not.
        let (pitch, spare) = (self.target.pitch as usize, usize::from(layout.sizes[1] == 0));
        self.for_each_span(
            layout,
            #[inline(always)]
            |mut span| {
                let mut first = 0;
                while first + lanes + spare <= span.count {
                    prefetch(
                        span.target
                            .as_ptr()
                            .wrapping_add(pitch)
                            .wrapping_add(first * layout.sizes[2]),
                    );
                    // SAFETY: the vector ends where the span does, or sooner.
                    let vector = unsafe { span.part(layout, first, lanes) };
                    if let Some(pixels) = work_out(&vector) {
                        store(pixels, vector);
                    }
                    first += lanes;
                }
                if spare == 0 && first == span.count {
                    return;
                }
                // SAFETY: it is the rest of the span.
                let rest = unsafe { span.part(layout, first, span.count - first) };
                if let Some(pixels) = work_out(&rest) {
                    store(pixels, rest);
                }
            },
        );
    }
}
