//! Palette animation. Each effect is a function of time, so a late frame cannot upset it.

use core::ops::RangeInclusive;
use core::time::Duration;

use crate::{Color, Index, Palette};

/// A range of entries whose colours move round at a steady rate.
///
/// Like [`Blink`] and [`Fade`], it holds no state: apply it to a fresh copy of the palette each frame.
///
/// ```
/// # use core::time::Duration;
/// # use rasterbob_core::{Color, Cycle, Palette};
/// let art = Palette::new(&[Color::RED, Color::LIME, Color::BLUE]);
/// let water = Cycle::new(0..=2, Duration::from_millis(100));
///
/// let mut shown = art.clone();
/// water.apply(&mut shown, Duration::from_millis(250));
/// assert_eq!(shown.get(2), Color::RED);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Cycle {
    first: Index,
    last: Index,
    step: Duration,
    reversed: bool,
    keeps_alpha: bool,
}

impl Cycle {
    /// Moves the range's colours up one place every `step`. A step of zero holds them still.
    pub const fn new(range: RangeInclusive<Index>, step: Duration) -> Self {
        Self {
            first: *range.start(),
            last: *range.end(),
            step,
            reversed: false,
            keeps_alpha: false,
        }
    }

    /// The same cycle, running the other way.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }

    /// The same cycle, but each entry keeps its alpha, so that a key stays at its index.
    #[must_use]
    pub const fn keeping_alpha(self) -> Self {
        Self { keeps_alpha: true, ..self }
    }

    /// The entries that move.
    pub const fn range(&self) -> RangeInclusive<Index> {
        self.first..=self.last
    }

    /// The time from one move to the next.
    pub const fn step(&self) -> Duration {
        self.step
    }

    /// Whether the colours move down.
    pub const fn is_reversed(&self) -> bool {
        self.reversed
    }

    /// Turns the palette of time zero into that of `time`.
    pub fn apply(&self, palette: &mut Palette, time: Duration) {
        let steps = time.as_nanos().checked_div(self.step.as_nanos()).unwrap_or(0);
        let steps = steps.checked_rem(self.range().len() as u128).unwrap_or(0) as i32;
        let before = self.keeps_alpha.then(|| palette.clone());
        palette.rotate(self.range(), if self.reversed { -steps } else { steps });
        if let Some(before) = before {
            for index in self.range() {
                palette.set(index, palette.get(index).with_alpha(before.get(index).a));
            }
        }
    }
}

/// An entry that shows its own colour for a while, and then another.
///
/// ```
/// # use rasterbob_core::*;
/// # use core::time::Duration;
/// let lamp = Blink::new(0, Duration::from_secs(2), Duration::from_secs(1)).off_color(Color::BLUE);
/// let mut shown = Palette::new(&[Color::RED]);
/// lamp.apply(&mut shown, Duration::from_millis(5500));
/// assert_eq!(shown.get(0), Color::BLUE);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Blink {
    index: Index,
    on: Duration,
    off: Duration,
    off_color: Color,
}

impl Blink {
    /// Shows the entry's own colour for `on`, then black for `off`, and repeats.
    pub const fn new(index: Index, on: Duration, off: Duration) -> Self {
        Self { index, on, off, off_color: Color::BLACK }
    }

    /// Shows `color` instead of black while off.
    #[must_use]
    pub const fn off_color(self, color: Color) -> Self {
        Self { off_color: color, ..self }
    }

    /// Turns the palette of time zero into that of `time`.
    pub fn apply(&self, palette: &mut Palette, time: Duration) {
        let phase = time.as_nanos().checked_rem(self.on.as_nanos() + self.off.as_nanos());
        if phase.is_some_and(|phase| phase >= self.on.as_nanos()) {
            palette.set(self.index, self.off_color);
        }
    }
}

/// The whole palette fading to one colour, or from it.
///
/// ```
/// # use rasterbob_core::*;
/// # use core::time::Duration;
/// let mut shown = Palette::new(&[Color::RED]);
/// Fade::new(Color::BLACK, Duration::from_secs(5)).apply(&mut shown, Duration::from_secs(1));
/// assert_eq!(shown.get(0), Color::rgb(204, 0, 0));
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Fade {
    color: Color,
    duration: Duration,
    reversed: bool,
}

impl Fade {
    /// Reaches `color` after `duration`, and stays there.
    pub const fn new(color: Color, duration: Duration) -> Self {
        Self { color, duration, reversed: false }
    }

    /// The same fade, running the other way: from the colour to the palette.
    #[must_use]
    pub const fn reversed(self) -> Self {
        Self { reversed: !self.reversed, ..self }
    }

    /// Turns the unfaded palette into that of `time` after the fade began.
    pub fn apply(&self, palette: &mut Palette, time: Duration) {
        let amount = (time.as_nanos() * 255).checked_div(self.duration.as_nanos());
        let amount = amount.map_or(255, |amount| amount.min(255) as u8);
        palette.fade(self.color, if self.reversed { 255 - amount } else { amount });
    }
}
