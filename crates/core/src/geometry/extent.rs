//! The bounding box of some points.

use super::point::Vec2;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Extent {
    /// The minima of `x`, `y`, `-x` and `-y`, which one instruction finds together.
    minima: [f32; 4],
    is_finite: bool,
}

impl Default for Extent {
    #[inline]
    fn default() -> Self {
        Self { minima: [f32::MAX; 4], is_finite: true }
    }
}

impl Extent {
    #[inline(always)]
    pub(crate) fn add(&mut self, points: &[Vec2]) {
        let (mut minima, mut faults) = (self.minima, [0; 4]);
        for &Vec2 { x, y } in points {
            for (at, value) in [x, y, -x, -y].into_iter().enumerate() {
                minima[at] = if minima[at] < value { minima[at] } else { value };
                faults[at] |= (value * 0.0).to_bits();
            }
        }
        self.minima = minima;
        self.is_finite &= (faults[0] | faults[1] | faults[2] | faults[3]) << 1 == 0;
    }

    /// The minimum and maximum coordinates, unless there are none or one is not finite.
    #[inline]
    pub(crate) fn corners(&self) -> Option<[Vec2; 2]> {
        let [left, top, right, bottom] = self.minima;
        (self.is_finite && left <= -right)
            .then_some([Vec2::new(left, top), Vec2::new(-right, -bottom)])
    }
}
