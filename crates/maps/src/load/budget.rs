//! Holding the memory that a map takes, while it is read and after, to the loader's total.

use rasterbob_io::{Loader, Reading, Result};

const BYTES_A_PIXEL: u64 = 4;
/// A `Reading` counts no less than this at a time.
const MIN_PIXELS: u64 = 1024;
/// About what an allocator adds to a small block.
const BLOCK_OVERHEAD: usize = 32;

/// It is asked before memory is taken. Nothing is given back.
pub(super) struct Budget {
    pub(super) reading: Reading,
    /// Bytes that have been counted, and not yet taken.
    credit: u64,
}

impl Budget {
    pub(super) fn new(loader: &Loader) -> Self {
        Self { reading: Reading::new(loader), credit: 0 }
    }

    pub(super) fn bytes(&mut self, bytes: u64) -> Result<()> {
        if bytes > self.credit {
            let pixels = (bytes - self.credit).div_ceil(BYTES_A_PIXEL).max(MIN_PIXELS);
            self.reading.count(pixels)?;
            self.credit += pixels * BYTES_A_PIXEL;
        }
        self.credit -= bytes;
        Ok(())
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
