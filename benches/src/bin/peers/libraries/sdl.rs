//! SDL3's surface blits, with and without run-length encoding.
//!
//! It sits out the turned rows: its software renderer misplaces texels by more than a pixel, and
//! loses a 16-bit key.

use std::borrow::Cow;
use std::ffi::c_int;
use std::ptr::null;

use anyhow::Result;
use rasterbob_benches::sdl::{BLEND_ADD, BLEND_NONE, BLEND_PREMULTIPLIED, BLEND_STRAIGHT, Sdl};
use rasterbob_benches::{Blit, Draws, Image, Job, Source, Work, encode};
use rasterbob_core::{Blend, Color, Filter, PixelFormat};

use super::Library;
use super::foreign::{Object, area, drawing_on, readable, straight_bgra, writable};
use crate::Contestant;

const FLIP_HORIZONTAL: c_int = 1;

struct Surfaces(Sdl);

pub(super) fn open() -> Result<Box<dyn Library>> {
    Ok(Box::new(Surfaces(Sdl::open()?)))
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

impl Surfaces {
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
            let sprite = self.0.surface(&image, format_code(image.format()), pixels).reading(image);
            if source.mirrored {
                // SDL has no mirrored blit, so its users keep a mirrored copy.
                (self.0.SDL_FlipSurface)(sprite.get(), FLIP_HORIZONTAL);
            }
            (self.0.SDL_SetSurfaceColorKey)(sprite.get(), source.keyed, source.key().unwrap_or(0));
            (self.0.SDL_SetSurfaceColorMod)(sprite.get(), r, g, b);
            (self.0.SDL_SetSurfaceAlphaMod)(sprite.get(), a);
            (self.0.SDL_SetSurfaceBlendMode)(sprite.get(), blend);
            (self.0.SDL_SetSurfaceRLE)(sprite.get(), form == Form::RunLength);
            sprite
        }
    }

    fn screen<'a>(&self, target: &mut Image) -> Object<'a> {
        let pixels = writable(target);
        // SAFETY: every blit to it is made within `drawing_on`.
        unsafe { self.0.surface(target, format_code(target.format()), pixels) }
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
                    unsafe { (self.0.SDL_BlitSurface)(sprite, null(), screen.get(), &at) };
                }
            })
        };
        forms.into_iter().filter(|(.., applies)| *applies).map(contestant).collect()
    }
}

impl Library for Surfaces {
    fn describe(&self) -> String {
        self.0.version()
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        match &work.job {
            Job::Fill(color) if color.a == 255 => {
                let (screen, pixel) = (self.screen(target), encode(work.format, *color));
                // SAFETY: the surface lives.
                vec![drawing_on(target, "SDL", move |_| unsafe {
                    (self.0.SDL_FillSurfaceRect)(screen.get(), null(), pixel);
                })]
            }
            Job::Blit(blit) => self.blits(blit, target),
            Job::Stretch(source) => {
                let (screen, sprite) = (self.screen(target), self.sprite(source, Form::Plain));
                let mode = c_int::from(source.filter == Filter::Bilinear);
                // SAFETY: both surfaces live.
                vec![drawing_on(target, "SDL", move |_| unsafe {
                    (self.0.SDL_BlitSurfaceScaled)(
                        sprite.get(),
                        null(),
                        screen.get(),
                        null(),
                        mode,
                    );
                })]
            }
            Job::Draws(Draws::Rects(rects)) if rects.iter().all(|(_, color)| color.a == 255) => {
                let screen = self.screen(target);
                let ready = |&(rect, color)| (area(rect), encode(work.format, color));
                let rects: Vec<_> = rects.iter().map(ready).collect();
                vec![drawing_on(target, "SDL", move |_| {
                    for (area, pixel) in &rects {
                        // SAFETY: the surface lives.
                        unsafe { (self.0.SDL_FillSurfaceRect)(screen.get(), area, *pixel) };
                    }
                })]
            }
            _ => Vec::new(),
        }
    }
}
