//! The threads that a batch draws on.

use rasterbob_core::Threads;

/// Those of rayon's current pool, if it can be used.
#[cfg(feature = "rayon")]
pub(super) fn threads() -> Threads {
    use core::error::Error;
    // An error without a cause says that the program has started the pool already.
    let start = || {
        rayon::ThreadPoolBuilder::new().build_global().err().is_none_or(|it| it.source().is_none())
    };
    if rayon::current_thread_index().is_none() && !Threads::can_use_pool(start, 0) {
        return Threads::ONE;
    }
    Threads {
        count: rayon::current_num_threads(),
        join: |early, late| _ = rayon::join(early, late),
    }
}

#[cfg(not(feature = "rayon"))]
pub(super) fn threads() -> Threads {
    Threads::ONE
}
