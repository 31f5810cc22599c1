//! Binning: a counting sort of commands, or pieces of them, into the bands of rows that they touch.

use alloc::vec::Vec;

use core::hint::select_unpredictable;
use core::ops::Range;

use rasterbob_core::{Format, Point, Rect, Threads, ViewMut};

/// Bands of equal height that cover a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    pub(super) area: Rect,
    pub(super) height: u32,
    /// 2^32 over the height, rounded up, so that finding a row's band is a multiply.
    reciprocal: u64,
}

impl Bands {
    /// Bands of at most so many rows, if that is not too few, and enough to keep the threads busy.
    pub(super) fn new(area: Rect, rows: u32, threads: Threads) -> Self {
        let min_count = if threads.count > 1 { 2 * threads.count as u32 } else { 1 };
        let count = area
            .height()
            .div_ceil(rows.max(32))
            .max(min_count)
            .next_multiple_of(threads.count as u32);
        let height = area.height().div_ceil(count).max(32);
        Self { area, height, reciprocal: (1_u64 << 32).div_ceil(height.into()) }
    }

    /// Calls `work` with each band of the target, its number and its job.
    pub(super) fn share<'a, F: Format, J: Send>(
        self,
        (target, threads): (ViewMut<'a, F>, Threads),
        jobs: &mut [J],
        work: impl Fn(ViewMut<'a, F>, usize, &mut J) + Sync,
    ) {
        let top_of = |band: usize| self.area.top() + (band as u32 * self.height) as i32;
        threads.for_each_band(target, top_of, jobs, work);
    }

    pub(super) fn count(self) -> usize {
        self.area.height().div_ceil(self.height) as usize
    }

    /// The first band that a rectangle touches once it is moved, and the one after the last. It
    /// has no branch, since which sprites cross an edge is unforeseeable.
    #[inline(always)]
    fn touched_by(self, (bounds, by): (Rect, Point)) -> [u16; 2] {
        // From the area's own start, the part of a side that lies in it.
        let shown = |own: Range<i32>, by: i32, area: Range<i32>| {
            let by = i64::from(by) - i64::from(area.start);
            let len = i64::from(area.end) - i64::from(area.start);
            [(i64::from(own.start) + by).max(0), (i64::from(own.end) + by).min(len)]
        };
        let [left, right] = shown(bounds.columns(), by.x, self.area.columns());
        let [top, bottom] = shown(bounds.rows(), by.y, self.area.rows());
        let band = |y: i64| ((y as u64).wrapping_mul(self.reciprocal) >> 32) as u16;
        let bands = [band(top), band(bottom - 1).wrapping_add(1)];
        select_unpredictable((left < right) & (top < bottom), bands, [0, 0])
    }
}

/// For each band, the entries that touch it, in order.
#[derive(Debug, Default)]
pub(super) struct Bins<T> {
    /// One for each thread's run of the entries, and perhaps some to spare.
    runs: Vec<Run<T>>,
    used: usize,
}

impl<T: Copy + Default + Send> Bins<T> {
    /// `entries` gives those in a range of the numbers up to `count`. `bounds` gives the rectangle
    /// that holds one, and how far that is moved.
    #[inline]
    pub(super) fn fill<E: ExactSizeIterator<Item = T> + Clone>(
        &mut self,
        (bands, threads): (Bands, Threads),
        (count, entries): (usize, impl Fn(Range<usize>) -> E + Sync),
        bounds: impl Fn(T) -> (Rect, Point) + Sync + Copy,
    ) {
        self.used = threads.count;
        let len = count.div_ceil(threads.count);
        threads.for_each(first_of(&mut self.runs, threads.count), |number, run| {
            let entries = entries(count.min(number * len)..count.min((number + 1) * len));
            run.find_bounds(bands, entries.clone(), bounds);
            run.size_bins(bands.count());
            run.place(entries);
        });
    }

    #[inline]
    pub(super) fn of_band(&self, band: usize) -> impl DoubleEndedIterator<Item = &[T]> + Clone {
        self.runs[..self.used].iter().map(move |run| &run.binned[run.starts[band]..run.ends[band]])
    }
}

pub(super) fn first_of<T: Default>(kept: &mut Vec<T>, count: usize) -> &mut [T] {
    kept.resize_with(kept.len().max(count), T::default);
    &mut kept[..count]
}

/// A counting sort. Copies let a band read its entries straight through, instead of picking them
/// from all over the batch.
#[derive(Debug, Default)]
struct Run<T> {
    touched: Vec<[u16; 2]>,
    starts: Vec<usize>,
    ends: Vec<usize>,
    binned: Vec<T>,
}

impl<T: Copy + Default> Run<T> {
    #[inline(never)]
    fn find_bounds(
        &mut self,
        bands: Bands,
        entries: impl ExactSizeIterator<Item = T>,
        bounds: impl Fn(T) -> (Rect, Point),
    ) {
        self.touched.resize(entries.len(), [0; 2]);
        for (touched, entry) in self.touched.iter_mut().zip(entries) {
            *touched = bands.touched_by(bounds(entry));
        }
    }

    fn size_bins(&mut self, bands: usize) {
        // How many entries begin at each band, and how many end before it.
        for counts in [&mut self.starts, &mut self.ends] {
            counts.clear();
            counts.resize(bands + 2, 0);
        }
        for &[first, end] in &self.touched {
            self.starts[usize::from(first)] += 1;
            self.ends[usize::from(end)] += 1;
        }
        let (mut open, mut total) = (0, 0);
        for (start, end) in self.starts.iter_mut().zip(&mut self.ends) {
            open = open + *start - *end;
            (*start, *end) = (total, total);
            total += open + 1;
        }
        if self.binned.len() < total {
            // With spare capacity, since the total wavers as sprites cross from band to band.
            self.binned.resize(total + total / 2, T::default());
        }
    }

    fn place(&mut self, entries: impl Iterator<Item = T>) {
        let (ends, binned) = (&mut self.ends[..], &mut self.binned[..]);
        for (&[first, end], entry) in self.touched.iter().zip(entries) {
            let (first, end) = (usize::from(first), usize::from(end));
            // Whether a sprite touches one band or two is unpredictable, so both are written, and
            // kept only if touched. Each bin has a spare slot for this.
            for band in [first, first + 1] {
                binned[ends[band]] = entry;
                ends[band] += usize::from(band < end);
            }
            for band in first + 2..end {
                binned[ends[band]] = entry;
                ends[band] += 1;
            }
        }
    }
}
