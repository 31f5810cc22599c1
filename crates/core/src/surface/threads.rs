//! Sharing work among the threads of a pool that another crate brings.

use crate::few::Few;
use crate::{Format, ViewMut};

/// Half of some work.
type Half<'a> = &'a mut (dyn FnMut() + Send);

/// How rasterbob's other crates split their work. It is not for users.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Threads {
    pub count: usize,
    /// Runs both halves, perhaps at once.
    pub join: fn(Half<'_>, Half<'_>),
}

impl Threads {
    /// Only the caller's.
    pub const ONE: Self = Self { count: 1, join: |early, late| _ = (early(), late()) };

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
