//! A cursor that steps down the rows of a job's rectangle.

#![allow(unsafe_code, reason = "rows are made from pointers checked once")]

use core::marker::PhantomData;
use core::slice;

use super::driver::{RowLayout, Run};
use super::rows::{Job, Rows};
use crate::Point;
use crate::simd::prefetch;

/// How many rows ahead the target is prefetched. A short row is drawn sooner than the next can come.
#[inline(always)]
pub(super) fn rows_ahead(row_bytes: usize, height: usize) -> isize {
    if row_bytes <= 512 && height >= 16 { 3 } else { 1 }
}

/// The bounds are checked once, since a sprite's row may take a single cycle.
pub(super) struct Cursor<'a> {
    /// The next row and the pitch, of the source, the coverage and the target.
    rows: [(*mut u8, isize); 3],
    /// From a row of the target to the one that is prefetched.
    ahead: isize,
    pub(super) height: u16,
    layout: RowLayout,
    width: usize,
    at: Point,
    job: PhantomData<&'a mut [u8]>,
}

impl<'a> Cursor<'a> {
    #[inline(always)]
    pub(super) fn new(
        job: &'a mut Job<'_>,
        [width, height]: [usize; 2],
        layout: RowLayout,
    ) -> Self {
        let (Job { source, coverage, target, .. }, [from, covered, to]) = (job, layout.sizes);
        let (height, pitch) = (height as u16, target.pitch as isize);
        assert!(
            source.holds(width, height, from)
                && coverage.holds(width, height, covered)
                && target.rows().holds(width, height, to)
        );
        // An unused pointer stays where it is, so that even its empty rows are valid.
        let start = |rows: &Rows<'_>, size: usize| match size {
            0 => (rows.bytes.as_ptr().cast_mut(), 0),
            _ => (
                rows.bytes.as_ptr().cast_mut().wrapping_add(rows.first as usize),
                rows.pitch as isize,
            ),
        };
        let written = match to {
            0 => (target.bytes.as_mut_ptr(), 0),
            _ => (target.bytes.as_mut_ptr().wrapping_add(target.first as usize), pitch),
        };
        Self {
            rows: [start(source, from), start(coverage, covered), written],
            ahead: pitch.wrapping_mul(rows_ahead(width * to, height.into())),
            height,
            layout,
            width,
            at: target.at,
            job: PhantomData,
        }
    }

    /// Whether no two rows overlap in the target.
    #[inline(always)]
    pub(super) fn has_disjoint_rows(&self) -> bool {
        self.rows[2].1.unsigned_abs() >= self.width * self.layout.sizes[2] || self.height == 1
    }

    /// # Safety
    /// A row is left, and none that overlaps it in the target is still in use.
    #[inline(always)]
    pub(super) unsafe fn next(&mut self) -> Run<'a> {
        let ([source, coverage, target], [from, covered, to]) = (self.rows, self.layout.sizes);
        let (count, at) = (self.width, self.at);
        self.rows[0].0 = source.0.wrapping_offset(source.1);
        self.rows[1].0 = coverage.0.wrapping_offset(coverage.1);
        self.rows[2].0 = target.0.wrapping_offset(target.1);
        if to > 0 {
            // The hardware does not prefetch the next row, and stores that miss the cache wait in turn.
            let ahead = target.0.wrapping_offset(self.ahead);
            prefetch(ahead);
            prefetch(ahead.wrapping_add(count * to).wrapping_sub(1));
        }
        self.at.y = at.y.wrapping_add(1);
        // SAFETY: `new` checked that every row is inside its slice.
        unsafe {
            Run {
                source: slice::from_raw_parts(source.0, count * from),
                coverage: slice::from_raw_parts(coverage.0, count * covered),
                target: slice::from_raw_parts_mut(target.0, count * to),
                count,
                at,
                may_skip: false,
            }
        }
    }
}
