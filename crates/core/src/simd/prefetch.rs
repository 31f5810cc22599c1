//! Software prefetching.

#![allow(unsafe_code, reason = "the prefetch intrinsic")]

/// The bytes in a cache line.
pub(crate) const LINE: usize = 64;

/// Asks for a byte's cache line, where there is a way to.
#[inline(always)]
pub(crate) fn prefetch(_byte: *const u8) {
    #[cfg(target_arch = "x86_64")]
    // SAFETY: every x86-64 has the instruction, which no address makes fail.
    unsafe {
        core::arch::x86_64::_mm_prefetch::<{ core::arch::x86_64::_MM_HINT_T0 }>(_byte.cast());
    }
}

/// Asks for the lines between those of a row's first byte and its last.
#[inline(always)]
pub(crate) fn prefetch_middle(row: *const u8, len: usize) {
    let mut at = LINE;
    while at < len {
        prefetch(row.wrapping_add(at));
        at += LINE;
    }
}
