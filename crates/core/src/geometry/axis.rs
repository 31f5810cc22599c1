//! One texture coordinate of an affine mapping, as a linear function in fixed point.

use core::ops::Range;

use super::stepper::{Stepper, divide};
use super::walk::Walk;
use crate::Size;
use crate::few::Few;

/// The nearest 32.32 fixed-point number, with a half going away from zero.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline)]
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
pub(crate) struct Axis {
    at_anchor: i128,
    pub(crate) across: i64,
    pub(crate) down: i64,
    /// The sprite's side.
    pub(crate) end: i64,
}

impl Axis {
    /// If the sprite is flipped, positions are counted from its other end.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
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
                (steps.mapped(|step| to_fixed(step) as i64), i64::from(side) << 32);
            // The top-left rule: a centre on a texel's boundary counts as just right of it, or below.
            let at_anchor = to_fixed(at_anchor) - i128::from([across, down] < [0, 0]);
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

    /// The exact value at an offset from the anchor.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn exact(&self, [x, y]: [i64; 2]) -> i128 {
        self.at_anchor + product(x, self.across) + product(y, self.down)
    }

    /// The value, clamped to a range from which no band can step into the sprite.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn value(&self, at: [i64; 2]) -> i64 {
        self.exact(at).clamp(-3 << 61, 3 << 61) as i64
    }

    /// For each row, the steps that land inside the sprite. `start` is the first row's first value,
    /// and `next_row` what each row adds to it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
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
        #[cfg_attr(target_os = "none", inline(never))]
        #[cfg_attr(not(target_os = "none"), inline(always))]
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

    /// A walk along the first of some steps from `start`, and its length. It ends where they enter
    /// or leave the sprite. Those that rounding leaves outside show its edge.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(super) fn walk(&self, start: i64, step: i64, steps: Range<u32>) -> (u32, Walk) {
        let position = |steps: u32| start.saturating_add(i64::from(steps) * step);
        let is_inside = |steps: u32| (0..self.end).contains(&position(steps));
        let mut end = steps.end;
        if !is_inside(steps.start) || !is_inside(end - 1) {
            let inside = self.inside(start, step, 0)();
            let next =
                [inside.start, inside.end].into_iter().find(|&next| next > steps.start.into());
            end = next.map_or(end, |next| next.min(end.into()) as u32);
        }
        let step = if is_inside(steps.start) || end - steps.start == 1 { step } else { 0 };
        let (start, shift) = (position(steps.start).clamp(0, self.end - 1), Walk::FRACTION - 32);
        (end - steps.start, Walk { start: start << shift, step: step << shift })
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn product(a: i64, b: i64) -> i128 {
    i128::from(a) * i128::from(b)
}
