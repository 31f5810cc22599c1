//! Counting what a test really compared, so that one that checks nothing cannot pass.

use std::cell::Cell;
use std::ops::AddAssign;

#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Tally {
    /// Pixels held to the model.
    pub(crate) compared: u64,
    /// Those of them that the operation changed or found.
    pub(crate) affected: u64,
    /// Pixels for which the model allowed more than one value.
    pub(crate) loose: u64,
    /// Pixels of which the model could say nothing.
    pub(crate) excused: u64,
}

thread_local! {
    static RECORDED: Cell<Option<Tally>> = const { Cell::new(None) };
}

impl Tally {
    pub(crate) fn record(mut self) {
        self += Self::take().unwrap_or_default();
        RECORDED.set(Some(self));
    }

    /// What this thread has recorded since the last call, if anything.
    pub(crate) fn take() -> Option<Self> {
        RECORDED.take()
    }
}

impl AddAssign for Tally {
    fn add_assign(&mut self, other: Self) {
        self.compared += other.compared;
        self.affected += other.affected;
        self.loose += other.loose;
        self.excused += other.excused;
    }
}
