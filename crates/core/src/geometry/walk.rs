//! Sample positions of an axis-aligned sprite.

/// Evenly spaced positions among texels, in 16.48 fixed point.
#[derive(Clone, Copy)]
pub(crate) struct Walk {
    pub(crate) start: i64,
    pub(crate) step: i64,
}

impl Walk {
    pub(crate) const FRACTION: u32 = 48;

    #[inline(always)]
    pub(crate) fn position(self, index: usize) -> i64 {
        self.start.wrapping_add(self.step.wrapping_mul(index as i64))
    }

    #[inline(always)]
    pub(crate) fn texel(self, index: usize) -> usize {
        (self.position(index) >> Self::FRACTION) as usize
    }

    #[inline]
    pub(crate) fn skip(self, count: usize) -> Self {
        Self { start: self.position(count), ..self }
    }

    /// Whether the walk skips texels: minification.
    #[inline]
    pub(crate) fn shrinks(self) -> bool {
        self.step.unsigned_abs() > 1 << Self::FRACTION
    }

    /// The same position in 16.16.
    #[inline(always)]
    pub(crate) fn coarse_position(self, index: usize) -> i32 {
        (self.position(index) >> (Self::FRACTION - 16)) as i32
    }
}

/// Where a rectangle's pixels lie in a sprite, after any flip.
#[derive(Clone, Copy)]
pub(crate) struct Grid {
    /// Along the sprite's rows, and down its columns.
    pub(crate) walks: [Walk; 2],
    /// Whether the sprite's rows run down the target.
    pub(crate) is_transposed: bool,
}

impl Grid {
    /// Whether both walks step one texel at a time.
    #[inline]
    pub(crate) fn is_unscaled(&self) -> bool {
        self.walks.iter().all(|walk| walk.step.unsigned_abs() == 1 << Walk::FRACTION)
    }
}
