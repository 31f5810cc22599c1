//! Deciding how many of rayon's threads some work is worth.

use std::error::Error;
use std::hint::black_box;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU32, Ordering};
use std::{process, thread};

use rasterbob_core::{Format, Threads, ViewMut};

/// Those for work that comes in so many parts, each of which repays waking a thread.
pub(crate) fn for_parts(parts: u64) -> Threads {
    match if parts < 2 || !has_pool() { 1 } else { rayon::current_num_threads() } {
        1 => Threads::ONE,
        count => Threads { count, join: |early, late| _ = rayon::join(early, late) },
    }
}

/// Whether rayon can take work. It panics if its threads cannot start, aborts if it runs out of
/// memory, and in a forked child waits for ever on threads that only the parent has.
fn has_pool() -> bool {
    /// The process that first asked for the global pool.
    static OWNER: AtomicU32 = AtomicU32::new(0);
    static HAS_STARTED: OnceLock<bool> = OnceLock::new();
    /// More than rayon takes to queue a job, and to start a thread with its stack.
    const BYTES_FOR_A_JOB: usize = 16 << 10;
    const BYTES_FOR_A_THREAD: usize = 3 << 20;

    // Wasm has no processes, and there rayon falls back on one thread by itself.
    if cfg!(target_family = "wasm") || rayon::current_thread_index().is_some() {
        return true;
    }
    // This comes before the `OnceLock`, which a child may have inherited while it was locked.
    let process = process::id();
    let owner = OWNER.compare_exchange(0, process, Ordering::Relaxed, Ordering::Relaxed);
    if owner.is_err_and(|owner| owner != process) || !has_memory(BYTES_FOR_A_JOB) {
        return false;
    }
    if let Some(&has_started) = HAS_STARTED.get() {
        return has_started;
    }
    let threads = thread::available_parallelism().map_or(1, usize::from);
    has_memory(threads.saturating_mul(BYTES_FOR_A_THREAD))
        && *HAS_STARTED.get_or_init(|| {
            // An error without a cause says that the program has started the pool already.
            let error = rayon::ThreadPoolBuilder::new().build_global().err();
            error.is_none_or(|error| error.source().is_none())
        })
}

fn has_memory(bytes: usize) -> bool {
    let mut probe = Vec::<u8>::new();
    let has_room = probe.try_reserve_exact(bytes).is_ok();
    // The optimiser would remove an allocation that nothing uses.
    black_box(probe);
    has_room
}

/// Calls `draw` on bands that make up the view. They meet on multiples of four rows, and have about
/// `least_pixels` or more, which is what it takes to repay waking a thread.
pub(crate) fn in_bands<F: Format>(
    view: ViewMut<'_, F>,
    least_pixels: u64,
    draw: &(impl Fn(ViewMut<'_, F>) + Sync),
) {
    let (area, worthwhile) = (view.visible(), view.size().area() / least_pixels);
    let threads = for_parts(worthwhile);
    // Spare bands even out threads that start late or get the costly rows.
    let most = if threads.count == 1 { 1 } else { worthwhile.min(4 * threads.count as u64) };
    let bands = 1 << most.ilog2();
    let top_of = |band| (area.top() + (band * area.height() as usize / bands) as i32) & !3;
    threads.for_each_band(view, top_of, &mut vec![(); bands], |band, _, ()| draw(band));
}
