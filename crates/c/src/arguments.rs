//! Reading what C passes: codes, structs and arrays.

use core::mem::MaybeUninit;
use core::slice;

use crate::region::Region;
use crate::status::{
    Checked, RASTERBOB_BAD_SIZE, RASTERBOB_BAD_STRUCT_SIZE, RASTERBOB_BAD_VALUE,
    RASTERBOB_NULL_POINTER, require,
};

/// Constants joined by `|`.
pub type rasterbob_flags = u32;

/// A `match` on consecutive codes, as a table: the compiler would make it an indirect jump.
macro_rules! look_up {
    ($code:expr, $otherwise:expr, [$($known:ident => $value:expr,)*]) => {{
        const CODES: &[u32] = &[$($known),*];
        const {
            let mut place = 0;
            while place < CODES.len() {
                assert!(CODES[place] == CODES[0] + place as u32);
                place += 1;
            }
        }
        const { &[$($value),*] }.get($code.wrapping_sub(CODES[0]) as usize).copied().ok_or($otherwise)
    }};
}
pub(crate) use look_up;

/// A struct that starts with its size. A copy, so the original may even lie in the target.
///
/// # Safety
/// The pointer is null, or to a `u32` that starts at least as many bytes as it says. Any bytes
/// are a valid `T`.
#[inline(always)]
pub(crate) unsafe fn sized<T: Copy>(pointer: *const T) -> Checked<T> {
    require(!pointer.is_null(), RASTERBOB_NULL_POINTER)?;
    // SAFETY: the caller's promise.
    let size = unsafe { pointer.cast::<u32>().read() };
    require(size as usize == size_of::<T>(), RASTERBOB_BAD_STRUCT_SIZE)?;
    // SAFETY: it has said that it is a whole `T`.
    Ok(unsafe { pointer.read() })
}

/// [`sized`] for a struct that has grown since it was released with `released` bytes. What a caller
/// of that time leaves out is zero.
///
/// # Safety
/// As for [`sized`].
#[inline(always)]
pub(crate) unsafe fn grown<T: Copy>(pointer: *const T, released: usize) -> Checked<T> {
    // SAFETY: the caller's promise. It has said that it has the bytes that are copied.
    unsafe {
        if pointer.is_null() || pointer.cast::<u32>().read() as usize != released {
            return sized(pointer);
        }
        let mut whole = MaybeUninit::<T>::zeroed();
        pointer.cast::<u8>().copy_to(whole.as_mut_ptr().cast(), released.min(size_of::<T>()));
        Ok(whole.assume_init())
    }
}

/// An array that is not yet a slice, since it may lie between the target's rows.
#[derive(Clone, Copy)]
pub(crate) struct Array<T> {
    first: *const T,
    len: usize,
}

impl<T> Array<T> {
    #[cfg(feature = "std")]
    pub(crate) fn len(&self) -> usize {
        self.len
    }

    /// One of no elements may be null.
    ///
    /// # Safety
    /// The pointer is null, or to `len` elements that outlast the result.
    #[inline(always)]
    pub(crate) unsafe fn new(first: *const T, len: u64) -> Checked<Self> {
        if len == 0 {
            return Ok(Self { first: core::ptr::dangling(), len: 0 });
        }
        require(!first.is_null(), RASTERBOB_NULL_POINTER)?;
        require(first.is_aligned(), RASTERBOB_BAD_VALUE)?;
        require(len <= Region::MAX_SPAN / size_of::<T>() as u64, RASTERBOB_BAD_SIZE)?;
        Ok(Self { first, len: len as usize })
    }

    #[inline(always)]
    pub(crate) fn region(&self) -> Region {
        Region::solid(self.first.addr(), self.len * size_of::<T>())
    }

    /// # Safety
    /// While the slice lives, nothing writes to its [`region`](Self::region) or holds it as `&mut`.
    #[inline(always)]
    pub(crate) unsafe fn slice<'a>(&self) -> &'a [T] {
        // SAFETY: `new` checked the pointer and length, and the rest is the caller's promise.
        unsafe { slice::from_raw_parts(self.first, self.len) }
    }

    /// # Safety
    /// C lent it for writing, and while the slice lives no other meets its [`region`](Self::region).
    #[inline(always)]
    pub(crate) unsafe fn slice_mut<'a>(self) -> &'a mut [T] {
        // SAFETY: `new` checked the pointer and length, and the rest is the caller's promise.
        unsafe { slice::from_raw_parts_mut(self.first.cast_mut(), self.len) }
    }
}
