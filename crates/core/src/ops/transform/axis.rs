//! One of a sprite's axes, as seen from the target's pixels.

use core::ops::Range;

use crate::Size;
use crate::geometry::{Stepper, divide};
use crate::kernels::Walk;

/// The nearest 32.32 fixed-point number, with a half going away from zero.
#[inline]
fn to_fixed(value: f64) -> i128 {
    let scaled = value * (1_u64 << 32) as f64;
    if scaled.abs() >= (1_u64 << 62) as f64 {
        return scaled as i128;
    }
    let (whole, rest) = (scaled as i64, scaled - scaled as i64 as f64);
    (whole + i64::from(rest >= 0.5) - i64::from(rest <= -0.5)).into()
}

/// One texel coordinate as a linear function of the pixel, in 32.32 fixed point. Being exact
/// integers, its values do not depend on where a clip makes the walk begin.
pub(super) struct Axis {
    at_anchor: i128,
    pub(super) across: i64,
    pub(super) down: i64,
    /// The sprite's side.
    end: i64,
}

impl Axis {
    /// If the sprite is flipped, positions are counted from its other end.
    #[inline]
    pub(super) fn new(
        at_anchor: f64,
        steps: [f64; 2],
        side: u32,
        is_flipped: bool,
    ) -> Option<Self> {
        // A longer step crosses the largest sprite within one pixel.
        let fits = steps.iter().all(|step| step.abs() <= f64::from(Size::MAX_SIDE))
            && at_anchor.abs() < 1e18;
        fits.then(|| {
            let ([across, down], end) =
                (steps.map(|step| to_fixed(step) as i64), i64::from(side) << 32);
            let at_anchor = to_fixed(at_anchor);
            match is_flipped {
                true => Self {
                    at_anchor: i128::from(end - 1) - at_anchor,
                    across: -across,
                    down: -down,
                    end,
                },
                false => Self { at_anchor, across, down, end },
            }
        })
    }

    /// The value so far from the anchor, or one that is just as far out of a band's reach.
    #[inline]
    pub(super) fn value(&self, [x, y]: [i64; 2]) -> i64 {
        let value = self.at_anchor
            + i128::from(x) * i128::from(self.across)
            + i128::from(y) * i128::from(self.down);
        value.clamp(-3 << 61, 3 << 61) as i64
    }

    /// For each row, the steps that land inside the sprite. `start` is the first row's first value,
    /// and `next_row` what each row adds to it.
    #[inline(always)]
    pub(super) fn inside(
        &self,
        mut start: i64,
        step: i64,
        next_row: i64,
    ) -> impl FnMut() -> Range<i64> + use<> {
        // One less than the distance to the nearer edge. The farther one needs no stepper of its own.
        let (short, gained) =
            if step > 0 { (-start - 1, -next_row) } else { (start - self.end, next_row) };
        let (end, stride) = (self.end, step.abs().max(1));
        let (mut nearer, (whole, rest)) =
            (Stepper::new(short, gained, stride).plus(1), divide(end, stride));
        #[inline(always)]
        move || {
            if step == 0 {
                start += next_row;
                return if (0..end).contains(&(start - next_row)) { 0..i64::MAX } else { 0..0 };
            }
            let count = whole + i64::from(nearer.remainder() + rest >= stride);
            let first = nearer.next();
            first..first + count
        }
    }

    /// Of `count` steps from `start`, those that land inside the sprite, and the walk along them.
    #[inline]
    pub(super) fn walk(&self, start: i64, step: i64, count: u32) -> Option<(Range<u32>, Walk)> {
        let is_inside = |steps: i64| (0..self.end).contains(&start.saturating_add(steps * step));
        let (mut first, mut end) = (0, i64::from(count));
        // The bounds are at most a pixel too wide, unless the sprite lies very far away.
        (first, end) = (first + i64::from(!is_inside(first)), end - i64::from(!is_inside(end - 1)));
        if !is_inside(first) || !is_inside(end - 1) {
            let inside = self.inside(start, step, 0)();
            (first, end) = (inside.start.max(0), inside.end.min(count.into()));
        }
        let shift = Walk::FRACTION - 32;
        (first < end).then(|| {
            (
                first as u32..end as u32,
                Walk { start: (start + first * step) << shift, step: step << shift },
            )
        })
    }
}
