//! The exports that `time.mjs` calls. It says how to build and run them.

#![allow(unsafe_code, reason = "wasm needs unmangled exports")]

mod draws;

use std::cell::RefCell;
use std::ffi::c_char;

use rasterbob_core::SimdLevel;

use draws::{DRAWS, Draw};

thread_local! {
    static PREPARED: RefCell<Option<Draw>> = const { RefCell::new(None) };
}

// SAFETY: nothing else has these names.
#[unsafe(no_mangle)]
/// Whether drawing uses wasm's vectors.
pub extern "C" fn uses_simd128() -> bool {
    SimdLevel::current().name() == "simd128"
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// The number of kinds of draw.
pub extern "C" fn kind_count() -> usize {
    DRAWS.len()
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// A kind's name, as a C string.
pub extern "C" fn kind_name(kind: usize) -> *const c_char {
    DRAWS[kind].0.as_ptr()
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Makes the pictures for a kind, which [`draw`] then draws.
pub extern "C" fn prepare(kind: usize) {
    PREPARED.set(Some(DRAWS[kind].1()));
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Makes `count` draws.
pub extern "C" fn draw(count: u32) {
    PREPARED.with_borrow_mut(|draw| draw.as_mut().expect("`prepare` comes first")(count));
}
