//! An index of an outline: the bounds of each run of its segments, and how to trace it again. So rows
//! pay only for the runs that cross them, and no memory grows with the outline.

use super::builder::EdgeBuilder;
use super::dash::{Dasher, Pattern, Phase};
use super::filler::Filler;
use super::split::Splitter;
use super::stroker::{Stroker, StrokerState};
use super::walk::{Cursor, PolylineSink, Walk};
use crate::Rect;
use crate::simd::{List, Spare};

/// A shorter run would cost more to begin than to trace.
const MIN_STEPS: usize = 32;

#[derive(Clone, Copy)]
pub(crate) struct Run {
    start: Cursor,
    /// Of its edges, if they were wanted.
    bounds: Option<Rect>,
}

/// How far a stroke had come at the end of a run.
#[derive(Clone, Copy)]
pub(crate) struct StrokeState(StrokerState, Phase);

pub(crate) struct Runs<'a> {
    runs: List<'a, Run>,
    states: List<'a, StrokeState>,
    /// The steps in each run.
    steps: usize,
    /// The pixels whose runs are traced again, or `None` for the first trace.
    wanted: Option<Rect>,
}

/// What takes the polylines of runs.
pub(super) trait RunSink<'a, 'e, 'c> {
    /// Whether it has a [`StrokeState`].
    const STROKES: bool;

    fn builder(&mut self) -> &mut EdgeBuilder<'a, 'e, 'c>;

    /// Passes on the edges of so many steps. `state` is that of the run before.
    fn trace(
        &mut self,
        walk: &Walk<'_>,
        cursor: &mut Cursor,
        steps: usize,
        state: Option<&StrokeState>,
        is_last: bool,
    );

    fn state(&self) -> Option<StrokeState> {
        None
    }
}

impl<'a> Runs<'a> {
    #[inline(always)]
    pub(crate) fn new(runs: Spare<'a, Run>, states: Spare<'a, StrokeState>) -> Self {
        Self { runs: List::new(runs), states: List::new(states), steps: 0, wanted: None }
    }

    /// Those of all the edges, if they are known.
    #[inline]
    pub(super) fn bounds(&self) -> Option<Rect> {
        self.runs.iter().map(|run| run.bounds).reduce(|a, b| Some(a?.union(b?)))?
    }

    #[inline]
    pub(super) fn is_surveyed(&self) -> bool {
        self.wanted.is_some()
    }

    /// Says what the next trace is for. What lies left of it counts too, unless other cells have had that.
    pub(super) fn choose(&mut self, rect: Rect, is_continued: bool) {
        let left = if is_continued { rect.left() - 2 } else { i32::MIN / 2 };
        self.wanted = Some(Rect::from_edges(left, rect.top(), rect.right(), rect.bottom()));
    }

    /// Traces the chosen runs or, the first time, all.
    #[inline(always)]
    pub(super) fn trace<'b, 'e: 'b, 'c: 'b, S: RunSink<'b, 'e, 'c>>(
        &mut self,
        walk: &Walk<'_>,
        sink: &mut S,
    ) {
        let (total, mut cursor) =
            (if self.is_surveyed() { 0 } else { walk.contours.steps() }, Cursor::default());
        if !self.is_surveyed() {
            let most = if S::STROKES {
                self.runs.capacity().min(self.states.capacity() + 1)
            } else {
                self.runs.capacity()
            };
            // An index is of no use if the edges are likely to fit.
            let few = sink.builder().capacity() / if S::STROKES { 4 } else { 1 };
            self.steps =
                if most == 1 || total < few { total } else { total.div_ceil(most).max(MIN_STEPS) };
        }
        let mut number = 0;
        loop {
            let is_last = match self.wanted {
                None => (number + 1) * self.steps >= total,
                Some(_) => number + 1 == self.runs.len(),
            };
            // A stroke's hull allows for the longest mitre, so its edges have much tighter bounds.
            let (start, has_bounds) =
                (cursor, self.wanted.is_none() && (S::STROKES || total > self.steps));
            let is_wanted = self.wanted.is_none_or(|wanted| {
                cursor = self.runs[number].start;
                self.runs[number].bounds.is_none_or(|bounds| !bounds.intersect(wanted).is_empty())
            });
            if has_bounds {
                sink.builder().watch_bounds();
            }
            if is_wanted {
                sink.trace(
                    walk,
                    &mut cursor,
                    self.steps,
                    self.states.get(number.wrapping_sub(1)),
                    is_last,
                );
            }
            if self.wanted.is_none() {
                self.runs.push(Run { start, bounds: has_bounds.then(|| sink.builder().bounds()) });
                if !is_last && let Some(state) = sink.state() {
                    self.states.push(state);
                }
            }
            if is_last || (self.is_surveyed() && sink.builder().has_overflowed()) {
                return;
            }
            number += 1;
        }
    }
}

impl<'a, 'e, 'c> RunSink<'a, 'e, 'c> for Filler<'_, 'a, 'e, 'c> {
    const STROKES: bool = false;

    #[inline(always)]
    fn builder(&mut self) -> &mut EdgeBuilder<'a, 'e, 'c> {
        self.builder
    }

    #[inline(always)]
    fn trace(
        &mut self,
        walk: &Walk<'_>,
        cursor: &mut Cursor,
        steps: usize,
        _: Option<&StrokeState>,
        _: bool,
    ) {
        self.forget();
        if cursor.is_in_contour {
            self.begin(cursor.at, cursor.contour);
        }
        walk.go(cursor, steps, self);
        self.flush();
    }
}

/// A stroker, and any dashes before it.
pub(super) struct Dashed<'s, 'b, 'a, 'e, 'c> {
    pub(super) stroker: &'s mut Stroker<'b, 'a, 'e, 'c>,
    pub(super) pattern: Option<&'s Pattern<'s>>,
    pub(super) phase: Phase,
}

impl<'a, 'e, 'c> RunSink<'a, 'e, 'c> for Dashed<'_, '_, 'a, 'e, 'c> {
    const STROKES: bool = true;

    #[inline(always)]
    fn builder(&mut self) -> &mut EdgeBuilder<'a, 'e, 'c> {
        self.stroker.lines.builder
    }

    #[inline(never)]
    fn trace(
        &mut self,
        walk: &Walk<'_>,
        cursor: &mut Cursor,
        steps: usize,
        state: Option<&StrokeState>,
        is_last: bool,
    ) {
        let Self { stroker, pattern, phase } = self;
        stroker.resume(state.map(|state| &state.0));
        *phase = state.map(|state| state.1).unwrap_or_default();
        let (page, at) = (stroker.lines.builder.page, cursor.at);
        let mut go = |sink: &mut dyn PolylineSink| match page.is_cut {
            true => walk.go::<dyn PolylineSink>(
                cursor,
                steps,
                &mut Splitter { sink, transform: page.transform, at },
            ),
            false => walk.go(cursor, steps, sink),
        };
        match *pattern {
            Some(pattern) => go(&mut Dasher { stroker, pattern, phase, at }),
            None if page.is_cut => go(*stroker),
            None => walk.go(cursor, steps, *stroker),
        }
        if is_last {
            stroker.finish()
        } else {
            stroker.flush()
        }
        stroker.lines.flush();
    }

    fn state(&self) -> Option<StrokeState> {
        Some(StrokeState(self.stroker.state(), self.phase))
    }
}
