//! Real numbers that the library knows only to within its rounding errors.

use std::ops::RangeInclusive;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Estimate {
    pub(crate) value: f64,
    pub(crate) error: f64,
}

impl Estimate {
    pub(crate) fn exact(value: f64) -> Self {
        Self { value, error: 0.0 }
    }

    pub(crate) fn times(self, factor: f64) -> Self {
        Self { value: self.value * factor, error: self.error * factor.abs() }
    }

    pub(crate) fn ends(self) -> [f64; 2] {
        [self.value - self.error, self.value + self.error]
    }

    /// Every whole number that it may round down to.
    pub(crate) fn floors(self) -> RangeInclusive<i64> {
        let [least, most] = self.ends().map(|end| end.floor() as i64);
        least..=most
    }
}
