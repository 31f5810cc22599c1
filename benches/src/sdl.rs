//! SDL3's functions for surfaces.

#![allow(unsafe_code, reason = "it calls a C library")]

use std::ffi::c_int;

use anyhow::Result;
use rasterbob_core::{Color, PixelFormat};

use crate::foreign::{self, Object, Pointer, shape};
use crate::{Image, art};

/// Where `install-peers.sh` puts it.
const INSTALLED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sdl3/lib/libSDL3.so.0");

/// Copies.
pub const BLEND_NONE: u32 = 0;
/// Source-over, from straight alpha.
pub const BLEND_STRAIGHT: u32 = 1;
/// Adds.
pub const BLEND_ADD: u32 = 2;
/// Source-over, from premultiplied alpha.
pub const BLEND_PREMULTIPLIED: u32 = 0x10;

type Area = *const [c_int; 4];

crate::c_functions! {
    pub struct Sdl {
        fn SDL_GetVersion() -> c_int;
        fn SDL_CreateSurfaceFrom(c_int, c_int, u32, Pointer, c_int) -> Pointer;
        fn SDL_DestroySurface(Pointer);
        fn SDL_CreateSurfacePalette(Pointer) -> Pointer;
        fn SDL_SetPaletteColors(Pointer, *const Color, c_int, c_int) -> bool;
        fn SDL_SetSurfaceColorKey(Pointer, bool, u32) -> bool;
        fn SDL_SetSurfaceColorMod(Pointer, u8, u8, u8) -> bool;
        fn SDL_SetSurfaceAlphaMod(Pointer, u8) -> bool;
        fn SDL_SetSurfaceBlendMode(Pointer, u32) -> bool;
        fn SDL_SetSurfaceRLE(Pointer, bool) -> bool;
        fn SDL_SetSurfaceClipRect(Pointer, Area) -> bool;
        fn SDL_FlipSurface(Pointer, c_int) -> bool;
        fn SDL_FillSurfaceRect(Pointer, Area, u32) -> bool;
        fn SDL_BlitSurface(Pointer, Area, Pointer, Area) -> bool;
        fn SDL_BlitSurfaceScaled(Pointer, Area, Pointer, Area, c_int) -> bool;
    }
}

impl Sdl {
    /// Loads the library.
    ///
    /// # Errors
    /// If it is not installed.
    pub fn open() -> Result<Self> {
        let library = foreign::load(INSTALLED).or_else(|_| foreign::load("libSDL3.so.0"))?;
        Ok(Self::load(library)?)
    }

    /// Its name and version.
    pub fn version(&self) -> String {
        // SAFETY: it has no preconditions.
        let version = unsafe { (self.SDL_GetVersion)() };
        format!("SDL {}.{}.{}", version / 1_000_000, version / 1000 % 1000, version % 1000)
    }

    /// A surface in the format that SDL numbers `code`. Indices get [`art::palette`].
    ///
    /// # Safety
    /// `pixels` are `image`'s, are as deep as that format's, and outlive every blit with the surface.
    pub unsafe fn surface<'a>(&self, image: &Image, code: u32, pixels: Pointer) -> Object<'a> {
        let (width, height, pitch) = shape(image);
        // SAFETY: the caller's promise. The palette has 256 entries.
        unsafe {
            let surface = (self.SDL_CreateSurfaceFrom)(width, height, code, pixels, pitch);
            let surface = Object::new(surface, self.SDL_DestroySurface);
            if image.format() == PixelFormat::Indexed8 {
                let palette = (self.SDL_CreateSurfacePalette)(surface.get());
                (self.SDL_SetPaletteColors)(palette, art::palette().as_ptr(), 0, 256);
            }
            surface
        }
    }
}
