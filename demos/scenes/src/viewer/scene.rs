//! Playing a file's frames and colour cycles on a clock of equal ticks.

use std::time::Duration;

use rasterbob::io::Dither;
use rasterbob::{Animation, AnyView, Cycle, Palette, Picture};

use super::convert;
use crate::{Depth, Scene, Tick, USUAL_LENGTH};

/// How long a still lasts, and a frame that claims to take no time, as in browsers.
const UNTIMED_FRAME: Duration = Duration::from_millis(100);

/// The most that time is divided, unless the file's own frames are shorter still.
const FINEST_TICK: Duration = Duration::from_millis(20);

/// The scene of `viewer`.
#[derive(Debug)]
pub struct Viewer {
    animation: Animation,
    depth: Option<Depth>,
    dither: Dither,
    period: Duration,
    /// When each frame gives way to the next.
    frame_ends: Vec<Duration>,
    time: Duration,
    cycled: Palette,
    /// The last frame converted, with the number and the palette that it was made from.
    converted: Option<(usize, Palette, Picture)>,
}

impl Viewer {
    pub(super) fn new(mut animation: Animation, depth: Option<Depth>, dither: Dither) -> Self {
        animation.cycles.retain(|cycle| !cycle.step().is_zero());
        for frame in animation.frames.iter_mut().filter(|frame| frame.duration.is_zero()) {
            frame.duration = UNTIMED_FRAME;
        }
        let durations = || animation.frames.iter().map(|frame| frame.duration);
        let frame_ends = durations().scan(Duration::ZERO, |end, duration| {
            *end += duration;
            Some(*end)
        });
        let mut changes: Vec<_> = animation.cycles.iter().map(Cycle::step).collect();
        if changes.is_empty() || animation.frames.len() > 1 {
            changes.extend(durations());
        }
        Self {
            period: tick_for(&changes),
            frame_ends: frame_ends.collect(),
            animation,
            depth,
            dither,
            time: Duration::ZERO,
            cycled: Palette::default(),
            converted: None,
        }
    }

    /// What it shows.
    pub fn animation(&self) -> &Animation {
        &self.animation
    }

    /// When each picture of one round starts, and how long it lasts.
    pub fn shots(&self) -> Vec<(Duration, Duration)> {
        if !self.animation.cycles.is_empty() {
            return (0..self.length() as u32)
                .map(|tick| (self.period * tick, self.period))
                .collect();
        }
        let durations = self.animation.frames.iter().map(|frame| frame.duration);
        self.frame_ends.iter().zip(durations).map(|(&end, own)| (end - own, own)).collect()
    }

    /// The picture at any time.
    pub fn draw_at(&mut self, time: Duration) -> AnyView<'_> {
        self.time = time;
        self.draw()
    }

    fn round_duration(&self) -> Duration {
        *self.frame_ends.last().expect("a file has a frame")
    }

    fn frame_number(&self) -> usize {
        let (time, round) = (self.time.as_nanos(), self.round_duration().as_nanos());
        if self.animation.plays.is_some_and(|plays| time / round >= plays.get().into()) {
            return self.frame_ends.len() - 1;
        }
        self.frame_ends.partition_point(|end| end.as_nanos() <= time % round)
    }
}

impl Scene for Viewer {
    fn period(&self) -> Duration {
        self.period
    }

    fn tick(&mut self, tick: &Tick) {
        self.time = tick.time;
    }

    fn draw(&mut self) -> AnyView<'_> {
        let number = self.frame_number();
        let mut frame = self.animation.frames[number].picture.view();
        if let AnyView::Indexed(indices, palette) = frame {
            self.cycled.clone_from(palette);
            self.animation.cycles.iter().for_each(|cycle| cycle.apply(&mut self.cycled, self.time));
            frame = AnyView::Indexed(indices, &self.cycled);
        }
        self.converted.take_if(|(from, palette, _)| (*from, &*palette) != (number, &self.cycled));
        if let (None, Some(depth)) = (&self.converted, self.depth) {
            let picture = convert::to_color(frame, depth, self.dither);
            self.converted = picture.map(|picture| (number, self.cycled.clone(), picture));
        }
        self.converted.as_ref().map_or(frame, |(.., picture)| picture.view())
    }

    fn length(&self) -> u64 {
        if self.animation.frames.len() == 1 && !self.animation.cycles.is_empty() {
            return USUAL_LENGTH;
        }
        self.round_duration().as_nanos().div_ceil(self.period.as_nanos()) as u64
    }
}

/// The longest tick that all these intervals are multiples of, or else one that misses no change.
fn tick_for(intervals: &[Duration]) -> Duration {
    let common = intervals.iter().map(Duration::as_nanos).fold(0, |mut a, mut b| {
        while b != 0 {
            (a, b) = (b, a % b);
        }
        a
    });
    let floor = intervals.iter().fold(FINEST_TICK, |floor, &interval| floor.min(interval));
    Duration::from_nanos(common as u64).max(floor)
}
