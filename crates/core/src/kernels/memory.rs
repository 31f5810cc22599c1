//! Aligned memory, and seeing plain data as bytes.

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::slice;

use bytemuck::{Pod, Zeroable};

use crate::{Color, Vertex};

/// The pixels that stages hand on at a time: few enough for the first-level cache, or for a
/// microcontroller's stack.
pub(crate) const BLOCK: usize = if cfg!(target_os = "none") { 64 } else { 512 };

/// The bytes in a cache line.
pub(super) const LINE: usize = 64;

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

/// It is not `Pod`, so that it may gain fields.
#[inline]
pub(crate) fn vertex_bytes(vertices: &[Vertex]) -> &[u8] {
    const { assert!(size_of::<Vertex>() == size_of::<[f32; 5]>() + size_of::<Color>()) };
    // SAFETY: its fields are plain numbers, and their sizes leave no room for padding.
    unsafe { slice::from_raw_parts(vertices.as_ptr().cast(), size_of_val(vertices)) }
}

/// Stack space for up to `N` values, which costs nothing until it is used, and then only as much
/// as is used. As a slice, it is the values so far.
#[cfg_attr(not(target_os = "none"), repr(C, align(64)))]
pub(crate) struct Scratch<T, const N: usize> {
    memory: [MaybeUninit<T>; N],
    len: usize,
}

/// Room for a [`BLOCK`] of pixels.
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
    pub(crate) fn room(&mut self, len: usize) -> &mut [T]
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
        &mut self.room(1)[0]
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: T) {
        let len = self.len;
        self.memory[len].write(value);
        self.len = len + 1;
    }

    /// Takes values until there are no more, or no room.
    #[inline(always)]
    pub(crate) fn extend(&mut self, values: impl Iterator<Item = T>) {
        let slots = self.memory[self.len..].iter_mut();
        self.len += slots.zip(values).fold(0, |count, (slot, value)| {
            slot.write(value);
            count + 1
        });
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

/// Asks for a byte's cache line, where there is a way to.
#[inline(always)]
pub(super) fn prefetch(_byte: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, which no address makes fail.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_byte.cast());
    }
}

/// Asks for the lines between those of a row's first byte and its last.
#[inline(always)]
pub(super) fn prefetch_middle(row: *const u8, len: usize) {
    let mut at = LINE;
    while at < len {
        prefetch(row.wrapping_add(at));
        at += LINE;
    }
}

/// Values of `SIZE` bytes that start evenly far apart. There is at least one.
#[derive(Clone, Copy)]
pub(crate) struct Strided<'a, const SIZE: usize> {
    bytes: &'a [u8],
    stride: usize,
    last: u32,
}

impl<'a, const SIZE: usize> Strided<'a, SIZE> {
    /// `None` unless the bytes hold all up to the one numbered `last`.
    #[inline]
    pub(crate) fn new(bytes: &'a [u8], stride: usize, last: u32) -> Option<Self> {
        let end = (last as usize).checked_mul(stride)?.checked_add(SIZE)?;
        (end <= bytes.len()).then_some(Self { bytes, stride, last })
    }

    /// The same value at every number.
    #[inline]
    pub(crate) fn constant(value: &'a [u8; SIZE]) -> Self {
        Self { bytes: value, stride: 0, last: u32::MAX }
    }

    /// The value that one number of each triple names. None is past the last.
    #[inline(always)]
    pub(crate) fn gather<T: bytemuck::Pod, const N: usize>(
        &self,
        triples: &Triples<N>,
        which: usize,
    ) -> [T; N] {
        const { assert!(size_of::<T>() == SIZE) };
        assert!(triples.most <= self.last);
        let mut values = [T::zeroed(); N];
        for (value, triple) in values.iter_mut().zip(&triples.all) {
            // SAFETY: it was made with room for the last, and any bytes are a `T`.
            *value = unsafe {
                self.bytes
                    .as_ptr()
                    .add(triple[which] as usize * self.stride)
                    .cast::<T>()
                    .read_unaligned()
            };
        }
        values
    }

    /// Four values in a row, if it has them.
    #[inline(always)]
    pub(crate) fn four<T: bytemuck::Pod>(&self, first: u32) -> Option<[T; 4]> {
        const { assert!(size_of::<T>() == SIZE) };
        let start =
            (u64::from(first) + 3 <= self.last.into()).then(|| first as usize * self.stride)?;
        // SAFETY: it was made with room for the last, and any bytes are a `T`.
        let read = |at: usize| unsafe {
            self.bytes.as_ptr().add(start + at * self.stride).cast::<T>().read_unaligned()
        };
        Some([read(0), read(1), read(2), read(3)])
    }

    /// Past the last, it gives the last.
    #[inline(always)]
    pub(crate) fn get(&self, number: u32) -> [u8; SIZE] {
        let start = number.min(self.last) as usize * self.stride;
        // SAFETY: it was made with room for the last.
        unsafe { self.bytes.as_ptr().add(start).cast::<[u8; SIZE]>().read() }
    }
}

/// Numbers with a known bound, so that one test serves for all.
pub(crate) struct Triples<const N: usize> {
    all: [[u32; 3]; N],
    most: u32,
}

impl<const N: usize> Triples<N> {
    /// Any that are past `last` become `last`.
    #[inline(always)]
    pub(crate) fn up_to(last: u32, mut all: [[u32; 3]; N]) -> Self {
        all.as_flattened_mut().iter_mut().for_each(|number| *number = last.min(*number));
        Self { all, most: last }
    }
}
