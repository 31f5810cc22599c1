//! Frame animation, as a pure function of time: looping, ping-pong or a number of passes.

use core::num::NonZeroU32;
use core::ops::Range;
use core::time::Duration;

use crate::Error;
use crate::error::{Fault, Name};

/// A sixtieth of a second, rounded up so that six of them reach a tenth.
pub(super) const DEFAULT_TICK_PERIOD: Duration = Duration::from_nanos(16_666_667);

/// One of a sheet's sequences, by its place among them. The default is the first.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, PartialOrd, Ord, Hash)]
pub struct SequenceId(pub(super) usize);

impl SequenceId {
    /// The sequence at this place, from 0. [`SpriteSheet::sequence`](crate::SpriteSheet::sequence) finds one by
    /// its name.
    pub const fn new(place: usize) -> Self {
        Self(place)
    }
}

/// Some of a sheet's frames under a name, with their timing.
///
/// Unless told otherwise it loops, at a tick a frame.
///
/// ```
/// # use core::time::Duration;
/// # use rasterbob_sprites::Sequence;
/// const WALK: Sequence = Sequence::new("walk", &[0, 1, 0, 2]).ticks(4);
/// const PULSE: Sequence = Sequence::range("pulse", 3..7).ping_pong();
/// const BLINK: Sequence = Sequence::new("blink", &[7, 8])
///     .durations(&[Duration::from_secs(2), Duration::from_millis(80)])
///     .once();
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Sequence<'a> {
    pub(super) name: &'a str,
    /// The frames. Without a list they are the `len` that start at `first`.
    pub(super) list: Option<&'a [usize]>,
    /// If there are any, they take the place of the ticks.
    pub(super) durations: Option<&'a [Duration]>,
    pub(super) course: Course,
}

/// The part of a sequence that borrows nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub(super) struct Course {
    pub(super) first: usize,
    pub(super) len: usize,
    pub(super) ticks: u32,
    pub(super) reversed: bool,
    pub(super) ping_pong: bool,
    /// There and back counts as two; `None` is for ever.
    pub(super) passes: Option<NonZeroU32>,
}

/// Where a sequence has got to.
#[derive(Clone, Copy)]
pub(crate) struct Moment {
    pub(crate) frame: usize,
    pub(crate) is_done: bool,
}

impl<'a> Sequence<'a> {
    /// These frames, in this order.
    pub const fn new(name: &'a str, frames: &'a [usize]) -> Self {
        Self { list: Some(frames), ..Self::range(name, 0..frames.len()) }
    }

    /// A run of frames.
    pub const fn range(name: &'a str, frames: Range<usize>) -> Self {
        let course = Course {
            first: frames.start,
            len: frames.end.saturating_sub(frames.start),
            ticks: 1,
            reversed: false,
            ping_pong: false,
            passes: None,
        };
        Self { name, list: None, durations: None, course }
    }

    /// Shows every frame for this many ticks. With 0, a loop stays on its first frame.
    pub const fn ticks(mut self, ticks: u32) -> Self {
        (self.course.ticks, self.durations) = (ticks, None);
        self
    }

    /// Shows each frame for its own time, which [`tick_period`](crate::SpriteSheet::tick_period)
    /// relates to ticks. What is left of a tick goes to the next frame, so nothing drifts.
    pub const fn durations(self, durations: &'a [Duration]) -> Self {
        Self { durations: Some(durations), ..self }
    }

    /// Plays to the last frame and back to the first, showing neither twice in a row.
    pub const fn ping_pong(mut self) -> Self {
        if let (false, Some(passes)) = (self.course.ping_pong, self.course.passes) {
            self.course.passes = Some(passes.saturating_add(passes.get()));
        }
        self.course.ping_pong = true;
        self
    }

    /// Plays through once, and then holds the frame that it ends on and
    /// [is done](crate::Playhead::is_done).
    pub const fn once(mut self) -> Self {
        self.course.passes = NonZeroU32::new(if self.course.ping_pong { 2 } else { 1 });
        self
    }

    /// The frame that shows at a time, without a sheet or a playhead. A tick is a sixtieth of a second.
    ///
    /// `None` if it is empty, or has the wrong number of durations.
    pub fn frame_at(&self, time: Duration) -> Option<usize> {
        let len = self.course.len;
        let tick = self.durations.map_or(DEFAULT_TICK_PERIOD, |_| Duration::from_nanos(1));
        (len > 0 && self.durations.is_none_or(|durations| durations.len() == len))
            .then(|| self.at(nanos(time) / nanos(tick), tick).frame)
    }

    /// Whether it can play on a sheet of `count` frames.
    pub(super) const fn check(&self, count: usize) -> Result<(), Error> {
        let (sequence, frames, frame) = (Name::new(self.name), self.course.len, self.highest());
        Err(Error(match self.durations {
            _ if frames == 0 => Fault::EmptySequence(sequence),
            _ if frame >= count => Fault::MissingFrame { sequence, frame, count },
            Some(durations) if durations.len() != frames => {
                Fault::DurationCount { sequence, durations: durations.len(), frames }
            }
            _ => return Ok(()),
        }))
    }

    const fn highest(&self) -> usize {
        let Some(mut frames) = self.list else {
            return self.course.first + self.course.len.saturating_sub(1);
        };
        let mut highest = 0;
        while let &[frame, ref rest @ ..] = frames {
            (highest, frames) = (if frame > highest { frame } else { highest }, rest);
        }
        highest
    }

    /// Where a checked sequence is after so many ticks. Being a function of the count alone, it
    /// cannot lag, drift or keep a stale frame.
    #[inline]
    pub(super) fn at(&self, ticks: u64, tick_period: Duration) -> Moment {
        let time = self.durations.map_or(ticks, |_| ticks.saturating_mul(nanos(tick_period)));
        let round = self.start_of(self.course.steps());
        let end = self.course.end().filter(|&(rounds, last_step)| {
            time >= round.saturating_mul(rounds.into()).saturating_add(self.start_of(last_step + 1))
        });
        let step = match end {
            Some((_, last_step)) => last_step,
            None => time.checked_rem(round).map_or(0, |time| self.step_at(time)),
        };
        let place = self.course.place(step);
        let frame = self.list.map_or(self.course.first + place, |list| list[place]);
        Moment { frame, is_done: end.is_some() }
    }

    /// When a step of the first round begins: in ticks, or with durations in nanoseconds.
    #[inline]
    fn start_of(&self, step: usize) -> u64 {
        match self.durations {
            Some(durations) => self.ends(durations).take(step).last().unwrap_or(0),
            None => (step as u64).saturating_mul(self.course.ticks.into()),
        }
    }

    #[inline]
    fn step_at(&self, time: u64) -> usize {
        match self.durations {
            Some(durations) => self.ends(durations).take_while(|&end| end <= time).count(),
            None => (time / u64::from(self.course.ticks)) as usize,
        }
    }

    fn ends(&self, durations: &[Duration]) -> impl Iterator<Item = u64> {
        (0..self.course.steps()).scan(0_u64, |end, step| {
            *end = end.saturating_add(nanos(durations[self.course.place(step)]));
            Some(*end)
        })
    }
}

#[cfg(feature = "alloc")]
impl<'a> From<&'a rasterbob_core::Tag> for Sequence<'a> {
    /// At a tick a frame, since the durations belong to the tag's frames.
    fn from(tag: &'a rasterbob_core::Tag) -> Self {
        use rasterbob_core::Direction::{PingPong, PingPongReverse, Reverse};

        let mut sequence = Self::range(&tag.name, tag.frames.clone());
        sequence.course.reversed = matches!(tag.direction, Reverse | PingPongReverse);
        sequence.course.ping_pong = matches!(tag.direction, PingPong | PingPongReverse);
        sequence.course.passes = tag.plays;
        sequence
    }
}

impl Course {
    /// The steps in a round, after which it repeats.
    #[inline]
    fn steps(&self) -> usize {
        if self.ping_pong { self.len + self.len.saturating_sub(2) } else { self.len }
    }

    /// Which of the sequence's frames a step shows.
    #[inline]
    fn place(&self, step: usize) -> usize {
        let place = if step < self.len { step } else { self.steps() - step };
        if self.reversed { self.len - 1 - place } else { place }
    }

    /// If it ends: after how many whole rounds, and on which step of the next.
    #[inline]
    fn end(&self) -> Option<(u32, usize)> {
        let passes = self.passes?.get();
        Some(match (self.ping_pong && self.len > 1, passes % 2) {
            (false, _) => (passes - 1, self.len - 1),
            (true, 0) => (passes / 2, 0),
            (true, _) => (passes / 2, self.len - 1),
        })
    }
}

fn nanos(duration: Duration) -> u64 {
    duration.as_nanos().try_into().unwrap_or(u64::MAX)
}
