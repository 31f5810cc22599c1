//! How much of an operation a run must have checked for its passing to mean something.

use std::fmt::{self, Display};

use crate::support::Tally;

/// In fewer cases of an operation, chance could miss the floors.
const ENOUGH_CASES: u64 = 500;

#[derive(Debug, Default)]
pub(super) struct Totals {
    cases: u64,
    /// Cases that reached their comparison.
    compared: u64,
    /// Cases in which a pixel was changed or found.
    with_effect: u64,
    /// Cases in which the model excused more than a tenth of the pixels.
    vague: u64,
    pixels: Tally,
}

impl Totals {
    pub(super) const HEADINGS: &str =
        "   cases with effect   vague      pixels    affected     loose  excused";

    pub(super) fn add_case(&mut self, tally: Option<Tally>) {
        self.cases += 1;
        if let Some(tally) = tally {
            self.compared += 1;
            self.with_effect += u64::from(tally.affected > 0);
            self.vague += u64::from(10 * tally.excused > tally.compared);
            self.pixels += tally;
        }
    }

    pub(super) fn assert_floors(&self, name: &str) {
        let Self { cases, compared, with_effect, vague, pixels } = *self;
        assert_eq!(compared, cases, "{name} skipped cases");
        if cases >= ENOUGH_CASES {
            assert!(8 * with_effect >= cases, "{name} seldom had an effect: {self:?}");
            assert!(20 * vague <= cases, "{name} excused too much: {self:?}");
            assert!(pixels.compared - pixels.excused >= 10 * cases, "{name} saw little: {self:?}");
            assert!(10 * pixels.loose <= pixels.compared, "{name} allowed too much: {self:?}");
        }
    }
}

impl Display for Totals {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { compared: cases, with_effect, vague, .. } = self;
        let Tally { compared, affected, loose, excused } = self.pixels;
        write!(f, "{cases:>8}{with_effect:>12}{vague:>8}")?;
        write!(f, "{compared:>12}{affected:>12}{loose:>10}{excused:>9}")
    }
}
