//! Aligned memory, and stack buffers that are initialised only as far as they are used.

#![allow(unsafe_code, reason = "uninitialised stack memory")]

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::slice;

use bytemuck::Zeroable;

/// Whether flash and stack are scarce, so that rare cases should do without their shortcuts.
pub(crate) const IS_SMALL: bool = cfg!(target_os = "none");

/// Whether long rows go several vectors to a turn of their loop. NEON's are so short that a loop's
/// own instructions are up to half of a simple kernel's, and it is the only level to compile.
pub(crate) const UNROLLS: bool = cfg!(target_arch = "aarch64") && !IS_SMALL;

/// The pixels that stages hand on at a time: few enough for the first-level cache, or for a
/// microcontroller's stack.
pub(crate) const BLOCK: usize = if IS_SMALL { 64 } else { 512 };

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
unsafe impl bytemuck::Pod for CacheLine {}

/// Stack space for up to `N` values, which costs nothing until it is used, and then only as much
/// as is used. As a slice, it is the values so far.
#[cfg_attr(not(target_os = "none"), repr(C, align(64)))]
pub(crate) struct Scratch<T, const N: usize> {
    memory: [MaybeUninit<T>; N],
    len: usize,
}

/// A buffer for a [`BLOCK`] of pixels.
pub(crate) type BlockScratch = Scratch<u8, { BLOCK * 4 }>;

impl<T: Copy, const N: usize> Scratch<T, N> {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        let mut scratch = MaybeUninit::<Self>::uninit();
        // SAFETY: the length is the only field that needs a value. A struct expression would be
        // folded into a constant, which the compiler may copy whole.
        unsafe {
            (&raw mut (*scratch.as_mut_ptr()).len).write(0);
            scratch.assume_init()
        }
    }

    /// The first `len` values. Those that are new are zero.
    #[inline(always)]
    pub(crate) fn buffer(&mut self, len: usize) -> &mut [T]
    where
        T: Zeroable,
    {
        if len > self.len {
            let new = &mut self.memory[self.len..len];
            // SAFETY: the slice has that many values, which may hold any bytes.
            unsafe { new.as_mut_ptr().write_bytes(0, new.len()) };
            self.len = len;
        }
        &mut self[..len]
    }

    /// The first value, which starts as zero.
    #[inline(always)]
    pub(crate) fn first_or_zero(&mut self) -> &mut T
    where
        T: Zeroable,
    {
        &mut self.buffer(1)[0]
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: T) {
        let len = self.len;
        self.memory[len].write(value);
        self.len = len + 1;
    }

    #[inline(always)]
    pub(crate) fn push_all<const COUNT: usize>(&mut self, values: [T; COUNT]) {
        let len = self.len;
        self.memory[len..][..COUNT].copy_from_slice(&values.map(MaybeUninit::new));
        self.len = len + COUNT;
    }

    #[inline(always)]
    pub(crate) fn truncate(&mut self, len: usize) {
        self.len = self.len.min(len);
    }

    /// Takes values until there are no more, or the buffer is full.
    #[inline(always)]
    pub(crate) fn extend(&mut self, values: impl Iterator<Item = T>) {
        let slots = self.memory[self.len..].iter_mut();
        self.len += slots.zip(values).fold(0, |count, (slot, value)| {
            slot.write(value);
            count + 1
        });
    }

    /// Empties this buffer and another, to fill them side by side.
    #[inline(always)]
    pub(crate) fn refill_with<'a, U>(
        &'a mut self,
        other: &'a mut Scratch<U, N>,
    ) -> Refill<'a, T, U, N> {
        (self.len, other.len) = (0, 0);
        Refill { buffers: (self, other), len: 0 }
    }

    #[inline(always)]
    pub(crate) fn is_full(&self) -> bool {
        self.len >= N
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}

/// Fills two buffers with one count, which stays in a register until this is dropped.
pub(crate) struct Refill<'a, T, U, const N: usize> {
    buffers: (&'a mut Scratch<T, N>, &'a mut Scratch<U, N>),
    len: usize,
}

impl<T, U, const N: usize> Refill<'_, T, U, N> {
    #[inline(always)]
    pub(crate) fn push(&mut self, first: T, second: U) {
        self.buffers.0.memory[self.len].write(first);
        self.buffers.1.memory[self.len].write(second);
        self.len += 1;
    }

    #[inline(always)]
    pub(crate) fn space(&self) -> usize {
        N - self.len
    }
}

impl<T, U, const N: usize> Drop for Refill<'_, T, U, N> {
    #[inline(always)]
    fn drop(&mut self) {
        (self.buffers.0.len, self.buffers.1.len) = (self.len, self.len);
    }
}

impl<T: Copy, const N: usize> Default for Scratch<T, N> {
    #[inline(always)]
    fn default() -> Self {
        Self::new()
    }
}

impl<T, const N: usize> Deref for Scratch<T, N> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` values have been written.
        unsafe { slice::from_raw_parts(self.memory.as_ptr().cast(), self.len) }
    }
}

impl<T, const N: usize> DerefMut for Scratch<T, N> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.memory.as_mut_ptr().cast(), self.len) }
    }
}
