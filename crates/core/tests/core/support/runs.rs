//! Runs of like pixels, which kernels may skip or copy a vector at a time.

use super::Dice;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Run {
    Clear,
    Solid,
    Mixed,
}

pub(crate) struct Runs {
    longest: u32,
    current: Run,
    left: u32,
}

impl Runs {
    pub(crate) fn new(dice: &mut Dice) -> Self {
        Self { longest: dice.pick(&[8, 40, 200]), current: Run::Mixed, left: 0 }
    }

    /// What the next pixel is to be.
    pub(crate) fn next(&mut self, dice: &mut Dice) -> Run {
        if self.left == 0 {
            self.current = dice.pick(&[Run::Clear, Run::Solid, Run::Mixed]);
            self.left = dice.u32(1..=self.longest);
        }
        self.left -= 1;
        // One odd pixel must be enough to stop a shortcut.
        if dice.one_in(100) { Run::Mixed } else { self.current }
    }
}
