//! Each format to and from `0xAARRGGBB`, and blending on it.

use bytemuck::Pod;
use rasterbob_core::{
    Argb1555, Argb4444, Bgr555, Bgr565, Bgr888, Bgra8888, Blend, Coverage8, Gray8, Indexed8,
    KnownFormat, PixelFormat, PremulBgra8888, PremulRgba8888, Rgb555, Rgb565, Rgb565Swapped,
    Rgb888, Rgba8888, Rgbx8888, Xrgb8888,
};

use crate::loops::color::{add, div255, from_555, from_565, multiply, over, to_555, to_565};

const OPAQUE: u32 = 0xff00_0000;

/// A stored pixel.
pub(crate) trait Bits: Pod + Send + Sync {
    fn bits(self) -> u32;
    fn from_bits(bits: u32) -> Self;
}

macro_rules! whole_numbers {
    ($($number:ty),*) => {$(
        impl Bits for $number {
            #[inline(always)]
            fn bits(self) -> u32 {
                self.into()
            }

            #[inline(always)]
            fn from_bits(bits: u32) -> Self {
                bits as Self
            }
        }
    )*};
}
whole_numbers!(u8, u16, u32);

impl Bits for [u8; 3] {
    #[inline(always)]
    fn bits(self) -> u32 {
        u32::from(self[0]) | u32::from(self[1]) << 8 | u32::from(self[2]) << 16
    }

    #[inline(always)]
    fn from_bits(bits: u32) -> Self {
        [bits as u8, (bits >> 8) as u8, (bits >> 16) as u8]
    }
}

/// A format's pixels as premultiplied colours.
pub(crate) trait Codec: KnownFormat<Pixel: Bits> {
    fn read(pixel: Self::Pixel) -> u32;
    fn write(color: u32) -> Self::Pixel;

    /// `threshold` is a dither's, in 16ths.
    #[inline(always)]
    fn blend(blend: Blend, color: u32, pixel: &mut Self::Pixel, threshold: u32) {
        let (alpha, below) = (color >> 24, Self::read(*pixel));
        let blended = match blend {
            Blend::Over => {
                over(color, below) | (alpha + div255((below >> 24) * (255 - alpha))) << 24
            }
            Blend::Add => add(color, below) | (alpha + (below >> 24)).min(255) << 24,
            _ => color,
        };
        // Truncating to four bits would lose more than a step where draws overlap.
        let dithers = matches!(Self::FORMAT, PixelFormat::Argb4444);
        *pixel = Self::write(if dithers {
            blended - (blended >> 4 & 0x0f0f_0f0f) + threshold * 0x0101_0101
        } else {
            blended
        });
    }
}

macro_rules! codecs {
    ($($format:ty: |$pixel:ident| $read:expr, |$color:ident| $write:expr;)*) => {$(
        impl Codec for $format {
            #[inline(always)]
            fn read($pixel: Self::Pixel) -> u32 {
                $read
            }

            #[inline(always)]
            fn write($color: u32) -> Self::Pixel {
                $write
            }
        }
    )*};
}

codecs! {
    Indexed8: |index| u32::from(index) << 8 | OPAQUE, |color| (color >> 8) as u8;
    Coverage8: |coverage| u32::from(coverage) * 0x0101_0101, |color| (color >> 24) as u8;
    Rgb565: |pixel| from_565(pixel) | OPAQUE, |color| to_565(color);
    Rgb565Swapped: |pixel| Rgb565::read(pixel.swap_bytes()), |color| to_565(color).swap_bytes();
    Rgb555: |pixel| from_555(pixel) | OPAQUE, |color| to_555(color);
    Bgr555: |pixel| swap_red_blue(Rgb555::read(pixel)), |color| to_555(swap_red_blue(color));
    Rgb888: |pixel| Rgbx8888::read(pixel.bits()), |color| Bits::from_bits(swap_red_blue(color));
    Rgba8888: |pixel| premultiply(swap_red_blue(pixel)), |color| swap_red_blue(straighten(color));
    PremulRgba8888: |pixel| swap_red_blue(pixel), |color| swap_red_blue(color);
    PremulBgra8888: |pixel| pixel, |color| color;
    Rgbx8888: |pixel| swap_red_blue(pixel) | OPAQUE, |color| swap_red_blue(color) | OPAQUE;
    Xrgb8888: |pixel| pixel | OPAQUE, |color| color & !OPAQUE;
    Bgra8888: |pixel| premultiply(pixel), |color| straighten(color);
    Bgr888: |pixel| pixel.bits() | OPAQUE, |color| Bits::from_bits(color);
    Bgr565: |pixel| swap_red_blue(Rgb565::read(pixel)), |color| to_565(swap_red_blue(color));
    Argb1555: |pixel| Rgb555::read(pixel) * u32::from(pixel >> 15), |color| to_1555(straighten(color));
    Argb4444: |pixel| premultiply(from_4444(pixel)), |color| to_4444(straighten(color));
    Gray8: |gray| (u32::from(gray) * 0x0001_0101) | OPAQUE, |color| luma(color);
}

#[inline(always)]
fn swap_red_blue(color: u32) -> u32 {
    color & 0xff00_ff00 | color >> 16 & 255 | (color & 255) << 16
}

#[inline(always)]
fn to_1555(color: u32) -> u16 {
    to_555(color) | (color >> 16 & 0x8000) as u16
}

#[inline(always)]
fn from_4444(pixel: u16) -> u32 {
    let pixel = u32::from(pixel);
    ((pixel & 0xf000) << 12 | (pixel & 0x0f00) << 8 | (pixel & 0x00f0) << 4 | pixel & 0x000f) * 17
}

#[inline(always)]
fn to_4444(color: u32) -> u16 {
    (color >> 16 & 0xf000 | color >> 12 & 0x0f00 | color >> 8 & 0x00f0 | color >> 4 & 0x000f) as u16
}

#[inline(always)]
fn luma(color: u32) -> u8 {
    ((77 * (color >> 16 & 255) + 150 * (color >> 8 & 255) + 29 * (color & 255) + 128) >> 8) as u8
}

#[inline(always)]
fn premultiply(color: u32) -> u32 {
    multiply(color, (color >> 24) * 0x0001_0101) | color & OPAQUE
}

#[inline(always)]
fn straighten(color: u32) -> u32 {
    let alpha = color >> 24;
    if alpha == 0 || alpha == 255 {
        return color;
    }
    let channel = |shift: u32| (((color >> shift & 255) * 255 + alpha / 2) / alpha) << shift;
    color & OPAQUE | channel(16) | channel(8) | channel(0)
}
