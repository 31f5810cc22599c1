//! The fragment list: the pixels that triangles cover, one after another so that vectors are always
//! full.

use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8};

use crate::Point;
use crate::composite::Span;
use crate::simd::{CHUNK, Chunk, Clamp, Each, LaneMask, Lanes, Scratch, Supported, WIDEST};

/// One side of each triangle. In row `n` of its box, the first column that is not left of the side
/// is the whole part of `(start + n * step) * scale`.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides {
    pub(crate) start: Each<f32>,
    pub(crate) step: Each<f32>,
    pub(crate) scale: Each<f32>,
    /// 0 if rows begin at the side, and otherwise [`FAR`](Self::FAR).
    pub(crate) unless_left: Each<f32>,
    /// 0 if rows end at the side, and otherwise [`FAR`](Self::FAR).
    pub(crate) unless_right: Each<f32>,
}

impl Sides {
    pub(crate) const FAR: f32 = (1 << 25) as f32;

    /// The most pixels in a box with a margin of one, for which floats give those columns exactly.
    pub(crate) const LARGEST_BOX: i32 = 8192;
}

/// Which pixels some small triangles cover.
#[derive(Clone, Copy, Default)]
pub(crate) struct Outlines {
    pub(crate) sides: [Sides; 3],
    /// The left and top of each triangle's bounding box.
    pub(crate) corners: [Each<i32>; 2],
    /// Counted from there, the first visible column and the one after the last.
    pub(crate) columns: [Each<f32>; 2],
    pub(crate) rows: [Each<i32>; 2],
}

/// Empties a full list.
pub(crate) type Drain<'a> = &'a mut dyn FnMut(&mut Fragments);

/// Up to a chunk of visible pixels.
pub(crate) struct Fragments {
    /// The column in the low half and the row in the high one, counted from `corner`.
    pub(super) packed: Chunk<u32>,
    /// Any runs hold all the pixels, and `packed` none: a large triangle's rows need not be listed
    /// pixel by pixel.
    runs: Scratch<Span, { CHUNK / 16 + 1 }>,
    count: usize,
    /// The target's first pixel.
    pub(super) corner: Point,
    /// From here on the pixels are those of the `fresh` triangles, in order, each up to its end.
    settled: usize,
    fresh: LaneMask,
    ends: Each<u16>,
}

impl Fragments {
    #[inline(always)]
    pub(crate) fn new(corner: Point) -> Self {
        let (packed, fresh, ends) = Default::default();
        Self { packed, runs: Scratch::new(), count: 0, corner, settled: 0, fresh, ends }
    }

    #[inline(always)]
    pub(crate) fn len(&self) -> usize {
        self.count
    }

    pub(crate) fn clear(&mut self) {
        (self.count, self.settled) = (0, 0);
        self.runs.clear();
    }

    /// The fragments as a few runs, or nothing if they are listed one by one.
    #[inline(always)]
    pub(crate) fn few_runs(&self) -> &[Span] {
        &self.runs
    }

    /// Lists any runs pixel by pixel.
    #[inline(always)]
    pub(crate) fn expand_runs(&mut self) {
        #[inline(never)]
        fn write_runs(fragments: &mut Fragments) {
            let mut count = 0;
            for at in 0..fragments.runs.len() {
                let Span { x, y, len } = fragments.runs[at];
                count = fragments.write_run(count, u32::from(x) | u32::from(y) << 16, len as usize);
            }
            fragments.runs.clear();
        }
        if !self.runs.is_empty() {
            write_runs(self);
        }
    }

    /// Each pixel's position in the frame.
    #[inline]
    pub(crate) fn points(&mut self) -> impl Iterator<Item = Point> {
        self.expand_runs();
        let point = |&place: &u32| Point::new((place & 0xffff) as i32, (place >> 16) as i32);
        self.packed[..self.count].iter().map(point).map(|point| point + self.corner)
    }

    /// Each triangle that has added pixels since this was last asked, and where they are in the list.
    #[inline(always)]
    pub(super) fn take_fresh(&mut self) -> impl Iterator<Item = (usize, Range<usize>)> + use<> {
        let (mut end, ends) = (core::mem::replace(&mut self.settled, self.count), self.ends);
        core::mem::take(&mut self.fresh).map(move |triangle| {
            let start = core::mem::replace(&mut end, ends[triangle].into());
            (triangle, start..end)
        })
    }

    /// Divides one triangle's pixels into runs, each with its first position, or else leaves them
    /// whole.
    #[inline(always)]
    pub(super) fn pieces(
        &self,
        pixels: Range<usize>,
    ) -> impl Iterator<Item = (Range<usize>, Option<Span>)> {
        let (mut runs, mut end) = (self.runs.iter(), 0);
        core::iter::from_fn(move || {
            while end < pixels.end {
                let Some(&run) = runs.next() else {
                    end = pixels.end;
                    return Some((pixels.clone(), None));
                };
                end += run.len as usize;
                if end > pixels.start {
                    return Some((end - run.len as usize..end, Some(run)));
                }
            }
            None
        })
    }

    /// Notes that the latest pixels are a triangle's.
    #[inline(always)]
    fn credit(&mut self, triangle: usize) {
        self.fresh.0 |= 1 << triangle;
        self.ends[triangle] = self.count as u16;
    }

    #[inline(always)]
    fn pack(&self, x: i32, y: i32) -> i32 {
        x.wrapping_sub(self.corner.x).wrapping_add(y.wrapping_sub(self.corner.y) << 16)
    }

    /// Adds some visible columns of a triangle's row.
    #[inline(always)]
    pub(crate) fn add_row(&mut self, triangle: usize, y: i32, columns: Range<i32>, drain: Drain) {
        let first = self.pack(columns.start, y) as u32;
        self.add_run(triangle, (first, columns.len()), drain, Self::keep_run);
    }

    /// Divides a run among chunks. `add` takes each part, and returns the new count.
    #[inline(always)]
    fn add_run(
        &mut self,
        triangle: usize,
        (mut first, mut len): (u32, usize),
        drain: Drain,
        add: impl Fn(&mut Self, usize, u32, usize) -> usize,
    ) {
        loop {
            let taken = len.min(CHUNK - self.count);
            self.count = add(self, self.count, first, taken);
            self.credit(triangle);
            if taken == len {
                return;
            }
            (first, len) = (first + taken as u32, len - taken);
            drain(self);
        }
    }

    /// Like [`write_run`](Self::write_run), but keeps the run whole while there are few runs.
    #[inline(always)]
    fn keep_run(&mut self, start: usize, first: u32, len: usize) -> usize {
        if self.runs.is_full() || (start > 0 && self.runs.is_empty()) {
            self.expand_runs();
            return self.write_run(start, first, len);
        }
        if len > 0 {
            self.runs.push(Span { x: first as u16, y: (first >> 16) as u16, len: len as u32 });
        }
        start + len
    }

    /// Writes a run that fits, and perhaps more. Returns where it ends.
    #[inline(always)]
    fn write_run(&mut self, start: usize, first: u32, len: usize) -> usize {
        let mut next: [u32; WIDEST] = core::array::from_fn(|at| first.wrapping_add(at as u32));
        let (mut at, end) = (start, start + len);
        loop {
            self.packed[at.min(CHUNK)..][..WIDEST].copy_from_slice(&next);
            at += WIDEST;
            if at >= end {
                return end;
            }
            next.iter_mut().for_each(|place| *place = place.wrapping_add(WIDEST as u32));
        }
    }

    /// Adds what is visible of some triangles whose boxes are within [`Sides::LARGEST_BOX`].
    pub(crate) fn add_small(&mut self, triangles: LaneMask, outlines: &Outlines, drain: Drain) {
        if triangles.is_empty() {
            return;
        }
        self.expand_runs();
        dispatch!(Supported::current(), simd => for triangle in triangles {
            self.trace(simd, triangle, outlines, drain);
        });
    }

    /// Scan-converts eight rows at a time. If all are short no row takes a branch, since their
    /// lengths are unpredictable.
    #[inline(always)]
    fn trace<S: Lanes>(&mut self, simd: S, triangle: usize, outlines: &Outlines, drain: Drain) {
        let Outlines { sides, corners, columns, rows } = outlines;
        let (mut row, end) = (rows[0][triangle], rows[1][triangle]);
        let corner = self.pack(corners[0][triangle], corners[1][triangle]);
        let lanes = i32x8::from_slice(simd, &[0, 1, 2, 3, 4, 5, 6, 7]);
        while row < end {
            let rows = lanes + row;
            let (mut starts, mut ends) = (
                f32x8::splat(simd, columns[0][triangle]),
                f32x8::splat(simd, columns[1][triangle]),
            );
            for side in sides {
                let steps = rows.to_float::<f32x8<S>>() * side.step[triangle];
                let columns = (steps + side.start[triangle]) * side.scale[triangle];
                starts = starts.greater(columns - side.unless_left[triangle]);
                ends = ends.lesser(columns + side.unless_right[triangle]);
            }
            let starts: i32x8<S> = starts.to_int();
            let lens = (ends.to_int::<i32x8<S>>() - starts).max(0) & ((rows - end) >> 31);
            let firsts = (starts + (rows << 16) + corner).to_array();
            let are_short = const { CHUNK >= 256 } && lens.simd_le(8).all_true();
            // Lanes are read sooner from memory than the optimiser would pick them from a register.
            let runs = [firsts, lens.to_array()];
            let [firsts, lens] = core::hint::black_box(&runs);
            if are_short {
                if self.count + 64 > CHUNK {
                    drain(self);
                }
                let mut count = self.count;
                for (&first, &len) in firsts.iter().zip(lens) {
                    // The remainder changes nothing, but spares a check.
                    self.packed.store::<S, _>(
                        count % CHUNK,
                        (lanes + first).bitcast::<fearless_simd::u32x8<S>>(),
                    );
                    count += len as usize;
                }
                self.count = count;
                self.credit(triangle);
            } else if self.count + lens.iter().sum::<i32>() as usize <= CHUNK {
                let mut count = self.count;
                for (&first, &len) in firsts.iter().zip(lens).take((end - row) as usize) {
                    count = self.write_run(count, first as u32, len as usize);
                }
                self.count = count;
                self.credit(triangle);
            } else {
                for (&first, &len) in firsts.iter().zip(lens).take((end - row) as usize) {
                    self.add_run(triangle, (first as u32, len as usize), drain, Self::write_run);
                }
            }
            row += 8;
        }
    }
}
