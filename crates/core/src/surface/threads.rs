//! Sharing work among the threads of a pool that another crate brings.

use crate::few::Few;
use crate::{Format, ViewMut};

/// Half of some work.
type Half<'a> = &'a mut (dyn FnMut() + Send);

/// A pool of threads, as a fork and join such as rayon's: what a `DisplayList` shares its bands among.
/// It is only for rasterbob's own crates.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    /// How many there are: at least one.
    pub count: usize,
    /// Runs both halves, perhaps at once.
    pub join: fn(Half<'_>, Half<'_>),
}

impl Threads {
    /// Only the caller's.
    pub const ONE: Self = Self { count: 1, join: |early, late| _ = (early(), late()) };

    /// Whether the process's pool can take work. A pool may panic if its threads cannot start, abort if
    /// memory runs out, and in a forked child wait for ever on threads that only the parent has.
    /// `start` is called once at most, and says whether the threads run. The heap must have `spare` bytes too.
    #[cfg(feature = "std")]
    pub fn can_use_pool(start: fn() -> bool, spare: usize) -> bool {
        use core::sync::atomic::{AtomicU32, Ordering};

        /// The process that first asked for the pool.
        static OWNER: AtomicU32 = AtomicU32::new(0);
        static HAS_STARTED: std::sync::OnceLock<bool> = std::sync::OnceLock::new();
        /// More than it takes to start one, with its stack.
        const BYTES_FOR_A_THREAD: usize = 3 << 20;

        // Wasm has no processes, and there a pool falls back on one thread by itself.
        if cfg!(target_family = "wasm") {
            return true;
        }
        let has_memory = |bytes| {
            let mut probe = alloc::vec::Vec::<u8>::new();
            // The optimiser would remove an allocation that nothing uses.
            (probe.try_reserve_exact(bytes).is_ok(), core::hint::black_box(probe)).0
        };
        // This comes before the `OnceLock`, which a child may have inherited while it was locked.
        let process = std::process::id();
        let owner = OWNER.compare_exchange(0, process, Ordering::Relaxed, Ordering::Relaxed);
        if owner.is_err_and(|owner| owner != process) || !has_memory(spare) {
            return false;
        }
        HAS_STARTED.get().copied().unwrap_or_else(|| {
            let threads = std::thread::available_parallelism().map_or(1, usize::from);
            has_memory(threads.saturating_mul(BYTES_FOR_A_THREAD))
                && *HAS_STARTED.get_or_init(start)
        })
    }

    /// Calls `work` with each job and its number.
    pub fn for_each<J: Send>(self, jobs: &mut [J], work: impl Fn(usize, &mut J) + Sync) {
        self.divide((jobs, 0), (), &|(), _| ((), ()), &|(), number, job| work(number, job));
    }

    /// Calls `work` with each run of `len` values, and the number of its first.
    pub fn for_each_run<T: Send>(
        self,
        values: &mut [T],
        len: usize,
        work: impl Fn(usize, &mut [T]) + Sync,
    ) {
        let runs = &mut [(); usize::MAX][..values.len().div_ceil(len)];
        self.divide(
            (runs, 0),
            (0, values),
            &|(first, values), run| {
                let (early, late) = values.split_at_mut(run * len - first);
                ((first, early), (run * len, late))
            },
            &|(first, values), _, ()| work(first, values),
        );
    }

    /// Like [`for_each`](Self::for_each), with a band of a view for each job. `top_of` gives the
    /// row at which any but the first begins.
    pub fn for_each_band<'a, F: Format, J: Send>(
        self,
        view: ViewMut<'a, F>,
        top_of: impl Fn(usize) -> i32 + Sync,
        jobs: &mut [J],
        work: impl Fn(ViewMut<'a, F>, usize, &mut J) + Sync,
    ) {
        self.divide((jobs, 0), view, &|view, band| view.split_at_row(top_of(band)), &work);
    }

    fn divide<J: Send, W: Send>(
        self,
        (jobs, first): (&mut [J], usize),
        whole: W,
        split_before: &(impl Fn(W, usize) -> (W, W) + Sync),
        work: &(impl Fn(W, usize, &mut J) + Sync),
    ) {
        if jobs.len() < 2 {
            return jobs.first_mut().map_or((), |job| work(whole, first, job));
        }
        let (early, late) = jobs.split_at_mut(jobs.len() / 2);
        let middle = first + early.len();
        let (before, after) = split_before(whole, middle);
        let [mut early, mut late] =
            [((early, first), before), ((late, middle), after)].mapped(|half| {
                let mut half = Some(half);
                move || {
                    half.take()
                        .map_or((), |(jobs, part)| self.divide(jobs, part, split_before, work))
                }
            });
        (self.join)(&mut early, &mut late);
    }
}
