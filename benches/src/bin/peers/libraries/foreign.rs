//! What the C libraries share: loading them, owning their objects and lending them pixels.

use std::borrow::Cow;
use std::ffi::{CStr, c_char, c_int, c_void};

use anyhow::Result;
use rasterbob_benches::Image;
use rasterbob_core::{Color, PixelFormat, Rect};

use crate::Contestant;

pub(super) type Pointer = *mut c_void;

/// Loads a shared library for the rest of the process.
pub(super) fn load(file: &str) -> Result<&'static libloading::Library> {
    // SAFETY: the peers' initialisers have no preconditions.
    Ok(Box::leak(Box::new(unsafe { libloading::Library::new(file) }?)))
}

/// # Safety
/// `text` is a C string.
pub(super) unsafe fn string(text: *const c_char) -> String {
    // SAFETY: the caller's promise.
    unsafe { CStr::from_ptr(text) }.to_string_lossy().into_owned()
}

/// The width, height and pitch.
pub(super) fn shape(image: &Image) -> (c_int, c_int, c_int) {
    (image.size().width as c_int, image.size().height as c_int, image.pitch() as c_int)
}

/// The left, top, width and height.
pub(super) fn area(rect: Rect) -> [c_int; 4] {
    [rect.left(), rect.top(), rect.width() as c_int, rect.height() as c_int]
}

/// The pixels, for a library to read.
pub(super) fn readable(image: &Image) -> Pointer {
    image.pixels::<u8>().as_ptr().cast_mut().cast()
}

/// The pixels, for a library to draw into from within [`drawing_on`].
pub(super) fn writable(image: &mut Image) -> Pointer {
    image.pixels_mut::<u8>().as_mut_ptr().cast()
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

/// A library's object, and any pixels that it reads.
pub(super) struct Object<'a> {
    pointer: Pointer,
    destroy: unsafe extern "C" fn(Pointer),
    pixels: Option<Cow<'a, Image>>,
}

impl<'a> Object<'a> {
    /// # Safety
    /// `pointer` is null, or a new object that `destroy` frees.
    pub(super) unsafe fn new(pointer: Pointer, destroy: unsafe extern "C" fn(Pointer)) -> Self {
        assert!(!pointer.is_null(), "a library could not make an object");
        Self { pointer, destroy, pixels: None }
    }

    /// Keeps `pixels` for as long as the object lives.
    pub(super) fn reading(mut self, pixels: Cow<'a, Image>) -> Self {
        self.pixels = Some(pixels);
        self
    }

    pub(super) fn get(&self) -> Pointer {
        self.pointer
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        // SAFETY: the promise made to `new`.
        unsafe { (self.destroy)(self.pointer) }
    }
}
