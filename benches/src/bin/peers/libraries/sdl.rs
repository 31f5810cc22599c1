//! SDL3's surface blits, with and without run-length encoding.
//!
//! It sits out the turned rows: its software renderer misplaces texels by more than a pixel, and
//! loses a 16-bit key.

use std::borrow::Cow;
use std::ffi::c_int;
use std::ptr::null;

use anyhow::Result;
use rasterbob_benches::{Blit, Draws, Image, Job, Source, Work, art, encode};
use rasterbob_core::{Blend, Color, Filter, PixelFormat};

use super::Library;
use super::foreign::{
    self, Object, Pointer, area, drawing_on, readable, shape, straight_bgra, writable,
};
use crate::Contestant;

/// Where `install-peers.sh` puts it.
const INSTALLED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/sdl3/lib/libSDL3.so.0");

const BLEND_NONE: u32 = 0;
const BLEND_STRAIGHT: u32 = 1;
const BLEND_ADD: u32 = 2;
const BLEND_PREMULTIPLIED: u32 = 0x10;
const FLIP_HORIZONTAL: c_int = 1;

type Area = *const [c_int; 4];

c_functions! {
    struct Sdl {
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
        fn SDL_FlipSurface(Pointer, c_int) -> bool;
        fn SDL_FillSurfaceRect(Pointer, Area, u32) -> bool;
        fn SDL_BlitSurface(Pointer, Area, Pointer, Area) -> bool;
        fn SDL_BlitSurfaceScaled(Pointer, Area, Pointer, Area, c_int) -> bool;
    }
}

pub(super) fn open() -> Result<Box<dyn Library>> {
    let library = foreign::load(INSTALLED).or_else(|_| foreign::load("libSDL3.so.0"))?;
    Ok(Box::new(Sdl::load(library)?))
}

/// How a sprite is kept.
#[derive(Clone, Copy, PartialEq)]
enum Form {
    Plain,
    RunLength,
    Premultiplied,
}

fn format_code(format: PixelFormat) -> u32 {
    match format {
        PixelFormat::Indexed8 => 0x1300_0801,
        PixelFormat::Rgb555 => 0x1513_0f02,
        PixelFormat::Rgb565 => 0x1515_1002,
        PixelFormat::Xrgb8888 => 0x1616_1804,
        // Straight alpha has been through `straight_bgra`.
        PixelFormat::PremulBgra8888 | PixelFormat::Rgba8888 => 0x1636_2004,
        other => unreachable!("no row gives SDL {other:?}"),
    }
}

impl Sdl {
    /// # Safety
    /// `pixels` are `image`'s, and outlive every blit with the surface.
    unsafe fn surface<'a>(&self, image: &Image, pixels: Pointer) -> Object<'a> {
        let ((width, height, pitch), code) = (shape(image), format_code(image.format()));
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

    fn sprite<'a>(&self, source: &'a Source, form: Form) -> Object<'a> {
        let has_alpha = source.image.format().has_alpha();
        let (mut image, blend) = match form {
            Form::Premultiplied => {
                (source.image.to(PixelFormat::PremulBgra8888), BLEND_PREMULTIPLIED)
            }
            _ if has_alpha => {
                let blend = if source.blend == Blend::Add { BLEND_ADD } else { BLEND_STRAIGHT };
                (Cow::Owned(straight_bgra(&source.image)), blend)
            }
            _ if source.blend == Blend::Add => (Cow::Borrowed(&source.image), BLEND_ADD),
            _ if source.tint.a < 255 => (Cow::Borrowed(&source.image), BLEND_STRAIGHT),
            _ => (Cow::Borrowed(&source.image), BLEND_NONE),
        };
        let rewrites = source.mirrored || form == Form::RunLength;
        let pixels = if rewrites { writable(image.to_mut()) } else { readable(&image) };
        let Color { r, g, b, a } = source.tint;
        // SAFETY: the surface keeps its pixels, and has its own copy of any that SDL may rewrite.
        unsafe {
            let sprite = self.surface(&image, pixels).reading(image);
            if source.mirrored {
                // SDL has no mirrored blit, so its users keep a mirrored copy.
                (self.SDL_FlipSurface)(sprite.get(), FLIP_HORIZONTAL);
            }
            (self.SDL_SetSurfaceColorKey)(sprite.get(), source.keyed, source.key().unwrap_or(0));
            (self.SDL_SetSurfaceColorMod)(sprite.get(), r, g, b);
            (self.SDL_SetSurfaceAlphaMod)(sprite.get(), a);
            (self.SDL_SetSurfaceBlendMode)(sprite.get(), blend);
            (self.SDL_SetSurfaceRLE)(sprite.get(), form == Form::RunLength);
            sprite
        }
    }

    fn screen<'a>(&self, target: &mut Image) -> Object<'a> {
        let pixels = writable(target);
        // SAFETY: every blit to it is made within `drawing_on`.
        unsafe { self.surface(target, pixels) }
    }

    fn blits<'a>(&'a self, blit: &'a Blit, target: &mut Image) -> Vec<Contestant<'a>> {
        let look = &blit.kinds[0];
        let has_alpha = look.image.format().has_alpha();
        let is_bare_alpha = has_alpha && look.is_plain() && look.tint.a == 255;
        // Neither adding nor run-length coding works out the target's alpha.
        let is_on_opaque = !target.format().has_alpha();
        let forms = [
            ("SDL", Form::Plain, is_on_opaque || look.blend != Blend::Add),
            ("SDL RLE", Form::RunLength, is_on_opaque && (look.keyed || is_bare_alpha)),
            ("SDL premultiplied", Form::Premultiplied, is_bare_alpha),
        ];
        let contestant = |(name, form, _)| {
            let screen = self.screen(target);
            let sprites: Vec<_> = blit.kinds.iter().map(|kind| self.sprite(kind, form)).collect();
            drawing_on(target, name, move |_| {
                for place in &blit.places {
                    let (sprite, at) = (sprites[place.kind].get(), [place.at.x, place.at.y, 0, 0]);
                    // SAFETY: both surfaces live, and SDL clips.
                    unsafe { (self.SDL_BlitSurface)(sprite, null(), screen.get(), &at) };
                }
            })
        };
        forms.into_iter().filter(|(.., applies)| *applies).map(contestant).collect()
    }
}

impl Library for Sdl {
    fn describe(&self) -> String {
        // SAFETY: it has no preconditions.
        let version = unsafe { (self.SDL_GetVersion)() };
        format!("SDL {}.{}.{}", version / 1_000_000, version / 1000 % 1000, version % 1000)
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        match &work.job {
            Job::Fill(color) if color.a == 255 => {
                let (screen, pixel) = (self.screen(target), encode(work.format, *color));
                // SAFETY: the surface lives.
                vec![drawing_on(target, "SDL", move |_| unsafe {
                    (self.SDL_FillSurfaceRect)(screen.get(), null(), pixel);
                })]
            }
            Job::Blit(blit) => self.blits(blit, target),
            Job::Stretch(source) => {
                let (screen, sprite) = (self.screen(target), self.sprite(source, Form::Plain));
                let mode = c_int::from(source.filter == Filter::Bilinear);
                // SAFETY: both surfaces live.
                vec![drawing_on(target, "SDL", move |_| unsafe {
                    (self.SDL_BlitSurfaceScaled)(sprite.get(), null(), screen.get(), null(), mode);
                })]
            }
            Job::Draws(Draws::Rects(rects)) if rects.iter().all(|(_, color)| color.a == 255) => {
                let screen = self.screen(target);
                let ready = |&(rect, color)| (area(rect), encode(work.format, color));
                let rects: Vec<_> = rects.iter().map(ready).collect();
                vec![drawing_on(target, "SDL", move |_| {
                    for (area, pixel) in &rects {
                        // SAFETY: the surface lives.
                        unsafe { (self.SDL_FillSurfaceRect)(screen.get(), area, *pixel) };
                    }
                })]
            }
            _ => Vec::new(),
        }
    }
}
