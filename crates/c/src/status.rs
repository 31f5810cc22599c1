//! What a call returns.

use core::ffi::c_char;

/// `RASTERBOB_OK`, or why a call touched nothing.
pub type rasterbob_status = i32;

/// It is done.
pub const RASTERBOB_OK: rasterbob_status = 0;
/// The request makes sense, but rasterbob cannot do it. Fall back on your own code.
pub const RASTERBOB_NOT_SUPPORTED: rasterbob_status = 1;
/// A pointer that is needed is null.
pub const RASTERBOB_NULL_POINTER: rasterbob_status = 2;
/// A `struct_size` is none that this version knows.
pub const RASTERBOB_BAD_STRUCT_SIZE: rasterbob_status = 3;
/// A format is unknown, or wrong for its use.
pub const RASTERBOB_BAD_FORMAT: rasterbob_status = 4;
/// A view's pitch is shorter than its rows.
pub const RASTERBOB_BAD_PITCH: rasterbob_status = 5;
/// A view or an array is past the limits.
pub const RASTERBOB_BAD_SIZE: rasterbob_status = 6;
/// A constant, flag, index, count or offset is out of range, or an array is misaligned.
pub const RASTERBOB_BAD_VALUE: rasterbob_status = 7;
/// The heap cannot hold what the call needs. Only `rasterbob_draw_anis` and a batch need any.
pub const RASTERBOB_OUT_OF_MEMORY: rasterbob_status = 8;

/// A status in English, as a string that lasts for ever. It is never null.
#[unsafe(no_mangle)]
pub extern "C" fn rasterbob_message(status: rasterbob_status) -> *const c_char {
    let message = match status {
        RASTERBOB_OK => c"done",
        RASTERBOB_NOT_SUPPORTED => c"not supported for these formats, this look or this overlap",
        RASTERBOB_NULL_POINTER => c"a pointer that is needed is null",
        RASTERBOB_BAD_STRUCT_SIZE => c"a struct_size is not the sizeof its struct",
        RASTERBOB_BAD_FORMAT => c"a pixel format is unknown, or wrong for its use",
        RASTERBOB_BAD_PITCH => c"a pitch is less than the bytes in a row",
        RASTERBOB_BAD_SIZE => c"a size is negative, or past the limits of 32767 a side and 2 GiB",
        RASTERBOB_BAD_VALUE => c"a constant, flag, index, count or offset is out of range",
        RASTERBOB_OUT_OF_MEMORY => c"memory ran out",
        _ => c"not a status of rasterbob",
    };
    message.as_ptr()
}

/// The error is never `RASTERBOB_OK`.
pub(crate) type Checked<T = ()> = Result<T, rasterbob_status>;

/// Lets a function that C calls use `?`.
#[inline(always)]
pub(crate) fn status_of(call: impl FnOnce() -> Checked) -> rasterbob_status {
    call().err().unwrap_or(RASTERBOB_OK)
}

#[inline(always)]
pub(crate) fn require(holds: bool, otherwise: rasterbob_status) -> Checked {
    if holds { Ok(()) } else { Err(otherwise) }
}
