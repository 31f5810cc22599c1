//! Choosing the height of bands, and handing them to threads.

use super::worker::Worker;
use crate::frame::list::Cost;
use crate::{AnyColor, PixelFormat, Rect, Threads, ViewMut};

/// Smaller bands would fit any second-level cache, but were slower: they cut more sprites and shapes.
const BAND_BYTES: u32 = 1 << 20;

/// Lower bands would cut too many sprites and shapes.
const MIN_ROWS: u32 = 32;

/// Bands of equal height that cover a rectangle.
#[derive(Clone, Copy)]
pub(super) struct Bands {
    area: Rect,
    pub(super) height: u32,
}

impl Bands {
    /// `frame` is the area of the list that has this cost.
    pub(super) fn new(
        area: Rect,
        format: PixelFormat,
        (cost, frame): (&Cost, u64),
        threads: Threads,
    ) -> Self {
        let is_mostly_triangles = 256 * cost.triangles > frame;
        // The cache helps only pixels that are drawn more than once.
        let is_overdrawn = 2 * cost.pixels > 3 * frame && !is_mostly_triangles;
        let rows = match is_overdrawn || cost.levels > 0 {
            true => BAND_BYTES / (area.width() * format.bytes() as u32),
            false => area.height(),
        };
        // Spare bands even out threads that start late or get the costly rows.
        let fewest = if threads.count > 1 { 4 * threads.count as u32 } else { 1 };
        let count = area.height().div_ceil(rows.max(MIN_ROWS)).max(fewest);
        Self { area, height: area.height().div_ceil(count).max(MIN_ROWS).next_multiple_of(8) }
    }

    pub(super) fn count(self) -> u32 {
        self.area.height().div_ceil(self.height)
    }

    /// Calls `work` with each band of the target, and the worker of the thread that has taken it.
    pub(super) fn share(
        self,
        mut target: ViewMut<'_, AnyColor>,
        threads: Threads,
        workers: &mut [Worker],
        work: impl Fn(ViewMut<'_, AnyColor>, &mut Worker) + Sync,
    ) {
        let bands = target.bands(self.height);
        #[cfg(feature = "std")]
        if threads.count > 1 && self.count() > 1 {
            let bands = std::sync::Mutex::new(bands);
            let next = || bands.lock().ok()?.next();
            return threads.for_each(workers, |_, worker| {
                core::iter::from_fn(next).for_each(|band| work(band, worker));
            });
        }
        _ = threads;
        bands.for_each(|band| work(band, &mut workers[0]));
    }
}
