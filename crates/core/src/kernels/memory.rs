//! Aligned memory, and seeing plain data as bytes.

use core::mem::MaybeUninit;
use core::slice;

use bytemuck::{Pod, Zeroable};

use crate::Color;

/// The pixels that stages hand on at a time: few enough for the first-level cache, or for a
/// microcontroller's stack.
pub(crate) const BLOCK: usize = if cfg!(target_os = "none") { 64 } else { 1024 };

/// Sixty-four bytes on a boundary of as many.
#[cfg(feature = "alloc")]
#[derive(Clone, Copy, Debug)]
#[repr(C, align(64))]
pub(crate) struct CacheLine([u8; 64]);

#[cfg(feature = "alloc")]
// SAFETY: it is 64 bytes with no padding, and any bits are valid.
unsafe impl Zeroable for CacheLine {}
#[cfg(feature = "alloc")]
// SAFETY: as above.
unsafe impl Pod for CacheLine {}

// SAFETY: it is four `u8`s in C layout, and any bits are valid.
unsafe impl Zeroable for Color {}
// SAFETY: as above.
unsafe impl Pod for Color {}

/// Stack space for `PIXELS` 32-bit pixels, which costs nothing until it is used.
#[cfg_attr(not(target_os = "none"), repr(align(64)))]
pub(crate) struct Scratch<const PIXELS: usize = BLOCK> {
    memory: MaybeUninit<[u32; PIXELS]>,
}

impl<const PIXELS: usize> Scratch<PIXELS> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { memory: MaybeUninit::uninit() }
    }

    /// The first `len` bytes, zeroed.
    #[inline]
    pub(crate) fn bytes(&mut self, len: usize) -> &mut [u8] {
        assert!(len <= PIXELS * 4);
        let start = self.memory.as_mut_ptr().cast::<u8>();
        // SAFETY: `len` bytes lie inside `memory`, and are initialised before they are lent.
        unsafe {
            start.write_bytes(0, len);
            slice::from_raw_parts_mut(start, len)
        }
    }
}
