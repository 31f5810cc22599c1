//! Gathering vertex attributes that lie a stride apart, with one bounds check for many.

#![allow(unsafe_code, reason = "one bounds check serves many vertices")]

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

    /// Gathers the value that one index of each triple names. No index is past the last.
    #[inline(always)]
    pub(crate) fn gather<T: bytemuck::Pod, const N: usize>(
        &self,
        triples: &Triples<N>,
        which: usize,
    ) -> [T; N] {
        const { assert!(size_of::<T>() == SIZE) };
        assert!(triples.max <= self.last);
        let mut values = [T::zeroed(); N];
        for (value, triple) in values.iter_mut().zip(&triples.all) {
            // SAFETY: `new` checked that the last value fits, and any bytes are a `T`.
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

    /// Four consecutive values, if there are so many.
    #[inline(always)]
    pub(crate) fn four<T: bytemuck::Pod>(&self, first: u32) -> Option<[T; 4]> {
        const { assert!(size_of::<T>() == SIZE) };
        let start =
            (u64::from(first) + 3 <= self.last.into()).then(|| first as usize * self.stride)?;
        // SAFETY: `new` checked that the last value fits, and any bytes are a `T`.
        let read = |at: usize| unsafe {
            self.bytes.as_ptr().add(start + at * self.stride).cast::<T>().read_unaligned()
        };
        Some([read(0), read(1), read(2), read(3)])
    }

    /// An index past the last gives the last value.
    #[inline(always)]
    pub(crate) fn get(&self, number: u32) -> [u8; SIZE] {
        let start = number.min(self.last) as usize * self.stride;
        // SAFETY: `new` checked that the last value fits.
        unsafe { self.bytes.as_ptr().add(start).cast::<[u8; SIZE]>().read() }
    }
}

/// Vertex indices with a known maximum, so that one bounds check serves for all.
pub(crate) struct Triples<const N: usize> {
    all: [[u32; 3]; N],
    max: u32,
}

impl<const N: usize> Triples<N> {
    /// Clamps the indices to `last`.
    #[inline(always)]
    pub(crate) fn up_to(last: u32, mut all: [[u32; 3]; N]) -> Self {
        all.as_flattened_mut().iter_mut().for_each(|number| *number = last.min(*number));
        Self { all, max: last }
    }
}
