//! The least time of many runs, with the contestants taking turns.

use std::hint::black_box;
use std::time::{Duration, Instant};

use rasterbob_benches::{CHECKED_FRAMES, Image};

/// Long enough to warm the caches that the last contestant left cold, and short enough that a busy
/// spell of the machine falls on everyone.
const TURN: Duration = Duration::from_millis(4);
const SHORT_TURN: Duration = Duration::from_micros(150);
/// Quicker frames are timed several at once, so that reading the clock does not count.
const SHORTEST_SAMPLE: Duration = Duration::from_micros(20);

/// How long a race goes on.
#[derive(Clone, Copy)]
pub(crate) struct Budget {
    /// Shared equally by the contestants.
    time: Duration,
    /// Even the slowest gets this many turns.
    turns: u32,
    turn: Duration,
}

impl Budget {
    pub(crate) fn lasting(time: Duration) -> Self {
        Self { time, turns: ((time.as_secs_f64() * 3.0) as u32).clamp(2, 9), turn: TURN }
    }

    /// For thousands of races on targets that stay in the cache.
    pub(crate) fn in_short_turns(self) -> Self {
        let turns = if self.time.is_zero() { 1 } else { 4 };
        Self { turns, turn: SHORT_TURN, ..self }
    }
}

/// One contestant's times so far.
pub(crate) struct Stopwatch {
    turn: Duration,
    least_us: f64,
    spent: Duration,
    turns: u32,
    next_frame: u32,
    frames_a_sample: u32,
}

impl Stopwatch {
    pub(crate) fn take_turn<T>(&mut self, target: &mut T, mut draw: impl FnMut(&mut T, u32)) {
        let turn = Instant::now();
        while turn.elapsed() < self.turn {
            let frames = self.next_frame..self.next_frame + self.frames_a_sample;
            self.next_frame = frames.end;
            let sample = Instant::now();
            frames.for_each(|frame| draw(black_box(target), frame));
            let took = sample.elapsed();
            if took < SHORTEST_SAMPLE {
                self.frames_a_sample *= 2;
            } else {
                let each = took.as_secs_f64() * 1e6 / f64::from(self.frames_a_sample);
                self.least_us = self.least_us.min(each);
            }
        }
        self.spent += turn.elapsed();
        self.turns += u32::from(self.least_us.is_finite());
    }

    /// Times each frame alone, on a target that has just been given the background again.
    pub(crate) fn take_turn_afresh(
        &mut self,
        target: &mut Image,
        background: &Image,
        mut draw: impl FnMut(&mut Image, u32),
    ) {
        let turn = Instant::now();
        while turn.elapsed() < self.turn {
            target.restore(background);
            let sample = Instant::now();
            draw(black_box(target), self.next_frame);
            self.least_us = self.least_us.min(sample.elapsed().as_secs_f64() * 1e6);
            self.next_frame += 1;
        }
        self.spent += turn.elapsed();
        self.turns += 1;
    }
}

/// Each contestant's least time for a frame, in microseconds. `turn` is given a contestant's
/// number and stopwatch, and takes a turn with them.
pub(crate) fn race(
    count: usize,
    budget: Budget,
    mut turn: impl FnMut(usize, &mut Stopwatch),
) -> Vec<f64> {
    let start = |_| Stopwatch {
        turn: budget.turn,
        least_us: f64::INFINITY,
        spent: Duration::ZERO,
        turns: 0,
        next_frame: CHECKED_FRAMES,
        frames_a_sample: 1,
    };
    let mut watches: Vec<_> = (0..count).map(start).collect();
    let share = budget.time / count as u32;
    // By how far each has come, so that a slow one's few turns are spread among the others'.
    let progress = |watch: &Stopwatch| {
        let by_turns = f64::from(watch.turns) / f64::from(budget.turns);
        by_turns.min(watch.spent.div_duration_f64(share))
    };
    loop {
        let waiting = watches.iter_mut().enumerate().filter(|(_, watch)| progress(watch) < 1.0);
        match waiting.min_by(|(_, a), (_, b)| progress(a).total_cmp(&progress(b))) {
            Some((number, watch)) => turn(number, watch),
            None => return watches.iter().map(|watch| watch.least_us).collect(),
        }
    }
}
