//! Allocating without aborting, since a table takes as much memory as a frame.

use std::collections::TryReserveError;

use bytemuck::Zeroable;
use rasterbob_core::{Error, Size};

pub(super) struct OutOfMemory;

impl OutOfMemory {
    /// The error for a table of this size.
    pub(super) fn for_table(self, size: Size) -> Error {
        Error::OutOfMemory(size)
    }
}

impl From<TryReserveError> for OutOfMemory {
    fn from(_: TryReserveError) -> Self {
        Self
    }
}

pub(super) fn zeroed<T: Zeroable>(len: usize) -> Result<Vec<T>, OutOfMemory> {
    bytemuck::try_zeroed_vec(len).or(Err(OutOfMemory))
}
