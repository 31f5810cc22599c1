//! What a sprite's pixel does to the target's. Every choice here is made by the compiler.

use std::marker::PhantomData;

use rasterbob_core::PixelFormat::{Coverage8, Indexed8, PremulBgra8888};
use rasterbob_core::{Blend, PixelFormat, Point, Remap, Translucency};

use super::codec::{Bits, Codec};
use super::styles::Style;
use crate::encode;
use crate::loops::color::{div255, multiply};
use crate::sweep::{Look, Scene};

/// What is known only at run time.
#[derive(Clone, Copy)]
struct Settings {
    key: u32,
    /// Premultiplied.
    tint: u32,
    /// The palette, premultiplied.
    colors: &'static [u32; 256],
    /// The palette, as the target stores it.
    entries: &'static [u32; 256],
    remap: &'static Remap,
    translucency: &'static Translucency,
}

impl Settings {
    #[inline(never)]
    fn new(scene: &Scene) -> Self {
        Self {
            key: scene.source.key().unwrap_or_default(),
            tint: encode(PremulBgra8888, scene.source.tint),
            colors: Scene::palette_in(PremulBgra8888),
            entries: Scene::palette_in(scene.kind.target),
            remap: Scene::remap(),
            translucency: Scene::translucency(),
        }
    }
}

/// Draws pixels of `S` on `T` in the style `Y`.
#[derive(Clone, Copy)]
pub(super) struct Shader<S, T, Y> {
    settings: Settings,
    types: PhantomData<(S, T, Y)>,
}

impl<S: Codec, T: Codec, Y: Style> Shader<S, T, Y> {
    const IS_FROM_INDICES: bool = matches!(S::FORMAT, Indexed8);
    const IS_TINTED: bool = matches!(Y::LOOK, Look::Tinted | Look::Faded);
    const HIDES_TARGET: bool = match Y::BLEND {
        Blend::Over => !S::FORMAT.has_alpha() && !matches!(Y::LOOK, Look::Faded),
        blend => matches!(blend, Blend::Replace),
    };
    const ONLY_STORES: bool =
        Self::HIDES_TARGET && !Self::IS_TINTED && !matches!(Y::LOOK, Look::Dithered);

    pub(super) fn new(scene: &Scene) -> Self {
        Self { settings: Settings::new(scene), types: PhantomData }
    }

    #[inline(always)]
    pub(super) fn put(self, texel: S::Pixel, pixel: &mut T::Pixel, at: Point) {
        let bits = texel.bits();
        if const { matches!(Y::LOOK, Look::Keyed) } && bits == self.settings.key {
            return;
        }
        if const { matches!(Y::LOOK, Look::Remapped) } {
            *pixel = Bits::from_bits(self.settings.remap.get(bits as u8).into());
        } else if const { matches!(Y::LOOK, Look::Translucent) } {
            *pixel = Bits::from_bits(
                self.settings.translucency.get(bits as u8, pixel.bits() as u8).into(),
            );
        } else if const { matches!((S::FORMAT, T::FORMAT), (Coverage8, Indexed8)) } {
            if bits >= 128 {
                *pixel = T::write(self.settings.tint);
            }
        } else if const { Self::ONLY_STORES && S::FORMAT as u8 == T::FORMAT as u8 } {
            *pixel = Bits::from_bits(bits);
        } else if const { Self::ONLY_STORES && Self::IS_FROM_INDICES } {
            *pixel = Bits::from_bits(self.settings.entries[bits as usize]);
        } else if const {
            matches!((S::FORMAT, Y::LOOK, Y::BLEND), (Coverage8, Look::Tinted, Blend::Replace))
        } {
            let (tint, below) = (self.settings.tint, T::read(*pixel));
            let mixed = |shift: u32| {
                div255((tint >> shift & 255) * bits + (below >> shift & 255) * (255 - bits))
                    << shift
            };
            *pixel = T::write(mixed(24) | mixed(16) | mixed(8) | mixed(0));
        } else {
            self.put_color(self.color(texel), pixel, at);
        }
    }

    #[inline(always)]
    pub(super) fn color(self, texel: S::Pixel) -> u32 {
        if Self::IS_FROM_INDICES {
            self.settings.colors[texel.bits() as usize]
        } else {
            S::read(texel)
        }
    }

    #[inline(always)]
    pub(super) fn put_color(self, mut color: u32, pixel: &mut T::Pixel, at: Point) {
        if Self::IS_TINTED {
            color = multiply(color, self.settings.tint)
                | div255((color >> 24) * (self.settings.tint >> 24)) << 24;
        }
        if const { matches!(Y::LOOK, Look::Dithered) } {
            color = dither(color, T::FORMAT, at);
        }
        if Self::HIDES_TARGET {
            *pixel = T::write(color);
        } else {
            T::blend(Y::BLEND, color, pixel, threshold(at));
        }
    }
}

#[inline(always)]
fn threshold(at: Point) -> u32 {
    const BAYER: [[u32; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];
    BAYER[at.y as usize % 4][at.x as usize % 4]
}

#[inline(always)]
fn dither(color: u32, format: PixelFormat, at: Point) -> u32 {
    let threshold = threshold(at);
    let channel = |shift: u32, bits: u32| {
        let level = color >> shift & 255;
        (level - (level >> bits) + (threshold >> (bits - 4))) << shift
    };
    let green_bits =
        if matches!(format, PixelFormat::Rgb555 | PixelFormat::Bgr555) { 5 } else { 6 };
    channel(16, 5) | channel(8, green_bits) | channel(0, 5)
}
