//! Holding the memory that a map takes, while it is read and after, to the loader's limit.

use rasterbob_io::{Loader, Reading, Result};

/// About what an allocator adds to a small block.
const BLOCK_OVERHEAD: usize = 32;

/// It is asked before memory is taken. Nothing is given back.
pub(super) struct Budget {
    pub(super) reading: Reading,
}

impl Budget {
    pub(super) fn new(loader: &Loader) -> Self {
        Self { reading: Reading::new(loader) }
    }

    pub(super) fn bytes(&mut self, bytes: u64) -> Result<()> {
        self.reading.hold(bytes)
    }

    /// Counts entries of a list or a table, which may have room for twice as many.
    pub(super) fn items<T>(&mut self, count: usize) -> Result<()> {
        self.bytes(2 * size_of::<T>() as u64 * count as u64)
    }

    /// Counts a copy of a text.
    pub(super) fn text(&mut self, text: &str) -> Result<()> {
        self.bytes(if text.is_empty() { 0 } else { (text.len() + BLOCK_OVERHEAD) as u64 })
    }

    /// Counts a copy of a text, and makes it.
    pub(super) fn string(&mut self, text: &str) -> Result<String> {
        self.text(text).map(|()| text.into())
    }
}
