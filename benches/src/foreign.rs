//! Loading a C library, owning its objects and lending it pixels.

#![allow(unsafe_code, reason = "it calls C libraries")]

use std::borrow::Cow;
use std::ffi::{c_int, c_void};

use anyhow::Result;
use rasterbob_core::Rect;

use crate::Image;

/// A library's object, or pixels.
pub type Pointer = *mut c_void;

/// Loads a shared library for the rest of the process.
///
/// # Errors
/// If it is not installed.
pub fn load(file: &str) -> Result<&'static libloading::Library> {
    // SAFETY: the peers' initialisers have no preconditions.
    Ok(Box::leak(Box::new(unsafe { libloading::Library::new(file) }?)))
}

/// The width, height and pitch.
pub fn shape(image: &Image) -> (c_int, c_int, c_int) {
    (image.size().width as c_int, image.size().height as c_int, image.pitch() as c_int)
}

/// The left, top, width and height.
pub fn area(rect: Rect) -> [c_int; 4] {
    [rect.left(), rect.top(), rect.width() as c_int, rect.height() as c_int]
}

/// The pixels, for a library to read.
pub fn readable(image: &Image) -> Pointer {
    image.pixels::<u8>().as_ptr().cast_mut().cast()
}

/// The pixels, for a library to draw into.
pub fn writable(image: &mut Image) -> Pointer {
    image.pixels_mut::<u8>().as_mut_ptr().cast()
}

/// A library's object, and any pixels that it reads.
#[derive(Debug)]
pub struct Object<'a> {
    pointer: Pointer,
    destroy: unsafe extern "C" fn(Pointer),
    pixels: Option<Cow<'a, Image>>,
}

impl<'a> Object<'a> {
    /// # Safety
    /// `pointer` is null, or a new object that `destroy` frees.
    pub unsafe fn new(pointer: Pointer, destroy: unsafe extern "C" fn(Pointer)) -> Self {
        assert!(!pointer.is_null(), "a library could not make an object");
        Self { pointer, destroy, pixels: None }
    }

    /// Keeps `pixels` for as long as the object lives.
    pub fn reading(mut self, pixels: Cow<'a, Image>) -> Self {
        self.pixels = Some(pixels);
        self
    }

    /// What the library's functions take.
    pub fn get(&self) -> Pointer {
        self.pointer
    }
}

impl Drop for Object<'_> {
    fn drop(&mut self) {
        // SAFETY: the promise made to `new`.
        unsafe { (self.destroy)(self.pointer) }
    }
}
