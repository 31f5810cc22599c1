//! An exact integer DDA, which follows a straight edge from row to row without dividing.

use core::hint::select_unpredictable;

/// The floor of `(start + n * step) / divisor`, for `n` from 0 up.
#[derive(Clone, Copy)]
pub(crate) struct Stepper {
    quotient: i64,
    remainder: i64,
    quotient_step: i64,
    remainder_step: i64,
    divisor: i64,
}

/// The floor of a quotient, and the remainder. It has no branch on the sign, which is unpredictable.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
pub(crate) fn divide(dividend: i64, divisor: i64) -> (i64, i64) {
    let sign = dividend >> 63;
    let quotient = ((dividend ^ sign) as u64 / divisor as u64) as i64 ^ sign;
    (quotient, dividend.wrapping_sub(quotient.wrapping_mul(divisor)))
}

impl Stepper {
    /// The divisor is positive, and every quotient fits 64 bits.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn new(start: impl Into<i128>, step: i64, divisor: i64) -> Self {
        let (start, wide) = (start.into(), i128::from(divisor));
        let (quotient, remainder) = match i64::try_from(start) {
            Ok(start) => divide(start, divisor),
            Err(_) => (start.div_euclid(wide) as i64, start.rem_euclid(wide) as i64),
        };
        let (quotient_step, remainder_step) = divide(step, divisor);
        Self { quotient, remainder, quotient_step, remainder_step, divisor }
    }

    /// This stepper with `amount` added to every quotient.
    #[inline(always)]
    pub(crate) fn plus(self, amount: i64) -> Self {
        Self { quotient: self.quotient + amount, ..self }
    }

    /// What the next quotient leaves over.
    #[inline(always)]
    pub(crate) fn remainder(&self) -> i64 {
        self.remainder
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn next(&mut self) -> i64 {
        let quotient = self.quotient;
        self.remainder += self.remainder_step;
        let carry = self.remainder >= self.divisor;
        self.remainder -= select_unpredictable(carry, self.divisor, 0);
        self.quotient += self.quotient_step + i64::from(carry);
        quotient
    }
}
