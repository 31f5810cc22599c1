//! Lists in borrowed stack memory, whose size the caller chooses at run time.

#![allow(unsafe_code, reason = "uninitialised stack memory")]

use core::mem::MaybeUninit;
use core::ops::{Deref, DerefMut};
use core::slice;

use bytemuck::Zeroable;

/// Memory that holds nothing yet.
pub(crate) type Spare<'a, T> = &'a mut [MaybeUninit<T>];

#[inline(always)]
pub(crate) fn spare<T, const N: usize>() -> [MaybeUninit<T>; N] {
    [const { MaybeUninit::uninit() }; N]
}

/// Like a [`Scratch`](super::Scratch), for code that is compiled once for any capacity.
pub(crate) struct List<'a, T> {
    memory: Spare<'a, T>,
    len: usize,
}

impl<'a, T: Copy> List<'a, T> {
    #[inline(always)]
    pub(crate) fn new(memory: Spare<'a, T>) -> Self {
        Self { memory, len: 0 }
    }

    /// The memory, cleared.
    #[inline(always)]
    pub(crate) fn zeroed(memory: Spare<'a, T>) -> &'a mut [T]
    where
        T: Zeroable,
    {
        // SAFETY: the slice has that many values, and zeros make one.
        unsafe {
            memory.as_mut_ptr().write_bytes(0, memory.len());
            slice::from_raw_parts_mut(memory.as_mut_ptr().cast(), memory.len())
        }
    }

    #[inline(always)]
    pub(crate) fn capacity(&self) -> usize {
        self.memory.len()
    }

    /// How many more values fit.
    #[inline(always)]
    pub(crate) fn space(&self) -> usize {
        self.memory.len() - self.len
    }

    #[inline(always)]
    pub(crate) fn push(&mut self, value: T) {
        self.push_first([value], 1);
    }

    /// Keeps the first `count` values, with no branch. There must be space for them all.
    #[inline(always)]
    pub(crate) fn push_first<const N: usize>(&mut self, values: [T; N], count: usize) {
        let len = self.len;
        assert!(N <= self.space());
        // SAFETY: there is space for the array.
        unsafe { self.memory.as_mut_ptr().add(len).cast::<[T; N]>().write(values) };
        self.len = len + count.min(N);
    }

    /// [`push_first`](Self::push_first) twice, with one check.
    #[inline(always)]
    pub(crate) fn push_halves<const N: usize>(&mut self, [first, second]: [([T; N], usize); 2]) {
        let (len, start) = (self.len, self.memory.as_mut_ptr());
        assert!(2 * N <= self.space());
        // SAFETY: there is space for both arrays.
        unsafe {
            start.add(len).cast::<[T; N]>().write(first.0);
            start.add(len + first.1.min(N)).cast::<[T; N]>().write(second.0);
        }
        self.len = len + first.1.min(N) + second.1.min(N);
    }

    #[inline(always)]
    pub(crate) fn clear(&mut self) {
        self.len = 0;
    }
}

impl<T> Deref for List<'_, T> {
    type Target = [T];
    #[inline(always)]
    fn deref(&self) -> &[T] {
        // SAFETY: the first `len` values have been written.
        unsafe { slice::from_raw_parts(self.memory.as_ptr().cast(), self.len) }
    }
}

impl<T> DerefMut for List<'_, T> {
    #[inline(always)]
    fn deref_mut(&mut self) -> &mut [T] {
        // SAFETY: as above.
        unsafe { slice::from_raw_parts_mut(self.memory.as_mut_ptr().cast(), self.len) }
    }
}
