//! Deciding how many of rayon's threads some work is worth.

use std::error::Error;

use rasterbob_core::{Format, Threads, ViewMut};

/// The threads for work that comes in so many parts, each of which repays waking a thread.
pub(crate) fn for_parts(parts: u64) -> Threads {
    match if parts < 2 || !has_pool() { 1 } else { rayon::current_num_threads() } {
        1 => Threads::ONE,
        count => Threads { count, join: |early, late| _ = rayon::join(early, late) },
    }
}

fn has_pool() -> bool {
    // An error without a cause says that the program has started the pool already.
    let start = || {
        rayon::ThreadPoolBuilder::new().build_global().err().is_none_or(|it| it.source().is_none())
    };
    /// More than it takes to queue a job.
    const SPARE_BYTES: usize = 16 << 10;
    rayon::current_thread_index().is_some() || Threads::can_use_pool(start, SPARE_BYTES)
}

/// Calls `draw` on bands that make up the view. They meet on multiples of four rows, and have about
/// `min_pixels` or more, which is what it takes to repay waking a thread.
pub(crate) fn in_bands<F: Format>(
    view: ViewMut<'_, F>,
    min_pixels: u64,
    draw: &(impl Fn(ViewMut<'_, F>) + Sync),
) {
    let (area, worthwhile) = (view.visible(), view.size().area() / min_pixels);
    let threads = for_parts(worthwhile);
    // Spare bands even out threads that start late or get the costly rows.
    let max_bands = if threads.count == 1 { 1 } else { worthwhile.min(4 * threads.count as u64) };
    let bands = 1 << max_bands.ilog2();
    let top_of = |band| (area.top() + (band * area.height() as usize / bands) as i32) & !3;
    threads.for_each_band(view, top_of, &mut vec![(); bands], |band, _, ()| draw(band));
}
