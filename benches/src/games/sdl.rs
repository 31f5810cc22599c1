//! A game's calls through SDL3.

#![allow(unsafe_code, reason = "it calls a C library")]

use std::borrow::Cow;

use rasterbob_core::Color;

use super::recording::{Call, Mode, Origin, Source};
use super::{Game, Replay};
use crate::Image;
use crate::foreign::{Object, area, readable, writable};
use crate::sdl::{BLEND_NONE, BLEND_STRAIGHT, Sdl};

/// How SDL keeps the pictures.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Encoding {
    /// As they are.
    Plain,
    /// Run-length encoded, wherever SDL can.
    RunLength,
}

impl Encoding {
    /// Both.
    pub const ALL: [Self; 2] = [Self::Plain, Self::RunLength];

    /// What the tables call it.
    pub fn name(self) -> &'static str {
        match self {
            Self::Plain => "SDL",
            Self::RunLength => "SDL RLE",
        }
    }
}

impl Game {
    /// Gets SDL ready to draw on `targets`, and on no others. A surface whose settings the game
    /// changes is made once for each, so SDL never has to choose a blitter or encode again.
    pub fn sdl<'a>(
        &'a self,
        sdl: &'a Sdl,
        encoding: Encoding,
        targets: &mut [Image],
    ) -> Replay<'a> {
        let memory = |image: &Image| image.pixels::<u8>().as_ptr_range();
        let lent: Vec<_> = targets.iter().map(memory).collect();
        let screens: Vec<_> =
            (0..targets.len()).map(|target| self.sdl_target(sdl, target, targets)).collect();
        let source = |source| self.sdl_source(sdl, source, encoding, targets);
        let sources: Vec<_> = self.recording.sources.iter().map(source).collect();

        let draw = move |targets: &mut [Image], frame: usize| {
            assert!(targets.iter().map(memory).eq(lent.iter().cloned()), "SDL has other targets");
            for pass in &self.recording.frames[frame] {
                let screen = screens[pass.target].get();
                // SAFETY: the surfaces live, the targets' pixels are lent, and SDL clips.
                unsafe {
                    (sdl.SDL_SetSurfaceClipRect)(screen, &area(pass.clip));
                    for call in &pass.calls {
                        match *call {
                            Call::Fill { area: rect, pixel } => {
                                (sdl.SDL_FillSurfaceRect)(screen, &area(rect), pixel)
                            }
                            Call::Blit { source, part, at, .. } => {
                                let (source, at) = (sources[source].get(), [at.x, at.y, 0, 0]);
                                (sdl.SDL_BlitSurface)(source, &area(part), screen, &at)
                            }
                        };
                    }
                }
            }
        };
        Replay { name: encoding.name(), draw: Box::new(draw) }
    }

    fn sdl_target<'a>(&self, sdl: &Sdl, target: usize, targets: &mut [Image]) -> Object<'a> {
        let (image, format) = (&mut targets[target], self.recording.targets[target].format);
        assert_eq!(image.format().bits_per_pixel(), format.pixels.bits_per_pixel());
        let pixels = writable(image);
        // SAFETY: the depths agree, and the replay runs only while it is lent these pixels.
        unsafe { sdl.surface(image, format.code, pixels) }
    }

    fn sdl_source(
        &self,
        sdl: &Sdl,
        source: &Source,
        encoding: Encoding,
        targets: &mut [Image],
    ) -> Object<'_> {
        let surface = match source.origin {
            // Never encoded, as it changes in every frame.
            Origin::Target(target) => self.sdl_target(sdl, target, targets),
            Origin::Picture(picture) => {
                let mut image = Cow::Borrowed(&self.art[picture]);
                let encodes = encoding == Encoding::RunLength;
                let pixels = if encodes { writable(image.to_mut()) } else { readable(&image) };
                let code = self.recording.pictures[picture].format.code;
                // SAFETY: the surface keeps its pixels, and has its own copy if SDL may rewrite them.
                unsafe {
                    let surface = sdl.surface(&image, code, pixels).reading(image);
                    (sdl.SDL_SetSurfaceRLE)(surface.get(), encodes);
                    surface
                }
            }
        };
        let Source { key, tint: Color { r, g, b, a }, .. } = *source;
        let mode = match source.mode {
            Mode::None => BLEND_NONE,
            Mode::Blend => BLEND_STRAIGHT,
        };
        // SAFETY: the surface lives.
        unsafe {
            (sdl.SDL_SetSurfaceColorKey)(surface.get(), key.is_some(), key.unwrap_or(0));
            (sdl.SDL_SetSurfaceColorMod)(surface.get(), r, g, b);
            (sdl.SDL_SetSurfaceAlphaMod)(surface.get(), a);
            (sdl.SDL_SetSurfaceBlendMode)(surface.get(), mode);
        }
        surface
    }
}
