//! The exports that `time.mjs` and `canvas.mjs` call. They say how to build and run them.

#![allow(unsafe_code, reason = "wasm needs unmangled exports")]

mod draws;
mod sprites;

use std::cell::RefCell;
use std::ffi::c_char;

use rasterbob_core::SimdLevel;

use draws::{DRAWS, Draw};
use sprites::{Look, Sprites};

thread_local! {
    static PREPARED: RefCell<Option<Draw>> = const { RefCell::new(None) };
    static SPRITES: RefCell<Option<Sprites>> = const { RefCell::new(None) };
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

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Makes a square sprite for [`draw_sprites`], and returns its RGBA pixels.
pub extern "C" fn prepare_sprites(look: usize, side: u32) -> *const u8 {
    let new = Sprites::new(Look::ALL[look], side);
    SPRITES.with_borrow_mut(|sprites| sprites.insert(new).original.bytes().as_ptr())
}

// SAFETY: as above.
#[unsafe(no_mangle)]
/// Draws a frame of `count` sprites, and returns its RGBA pixels.
pub extern "C" fn draw_sprites(count: u32) -> *const u8 {
    SPRITES.with_borrow_mut(|sprites| {
        sprites.as_mut().expect("`prepare_sprites` comes first").draw(count).as_ptr()
    })
}
