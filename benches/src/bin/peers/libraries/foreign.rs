//! What the C libraries share.

use std::ffi::{CStr, c_char};

use rasterbob_benches::Image;
pub(super) use rasterbob_benches::foreign::{
    Object, Pointer, area, load, readable, shape, writable,
};
use rasterbob_core::{Color, PixelFormat};

use crate::Contestant;

/// # Safety
/// `text` is a C string.
pub(super) unsafe fn string(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}

/// `0xAARRGGBB` words with straight alpha. Use only its bytes: as an image, red and blue are swapped.
pub(super) fn straight_bgra(image: &Image) -> Image {
    image.map(PixelFormat::Rgba8888, |Color { r, g, b, a }| Color::rgba(b, g, r, a))
}

/// A contestant that holds a pointer to `target`'s pixels, and so runs only while it is lent them.
pub(super) fn drawing_on<'a>(
    target: &Image,
    name: &'static str,
    mut draw: impl FnMut(u32) + 'a,
) -> Contestant<'a> {
    let memory = target.pixels::<u8>().as_ptr_range();
    Contestant::new(name, move |target, frame| {
        assert_eq!(target.pixels::<u8>().as_ptr_range(), memory, "{name} has another target");
        draw(frame);
    })
}
