//! The numbers of pixel formats.

use rasterbob_core::PixelFormat;

use crate::arguments::look_up;
use crate::status::{Checked, RASTERBOB_BAD_FORMAT};

/// One of `RASTERBOB_FORMAT_*`. Zero is none.
pub type rasterbob_format = u32;

/// `0xAARRGGBB` with straight alpha or, where indices are drawn or keyed, an index from 0 to 255.
pub type rasterbob_color = u32;

/// A byte that picks an entry of a palette.
pub const RASTERBOB_FORMAT_INDEXED8: rasterbob_format = 1;
/// A byte of coverage, for glyphs and masks. It reads as white with that alpha.
pub const RASTERBOB_FORMAT_COVERAGE8: rasterbob_format = 2;
/// A 16-bit word, with red in the high bits.
pub const RASTERBOB_FORMAT_RGB565: rasterbob_format = 3;
/// The same with its high byte first, as SPI displays take it.
pub const RASTERBOB_FORMAT_RGB565_SWAPPED: rasterbob_format = 4;
/// A 16-bit word: a bit of padding, then red, green and blue.
pub const RASTERBOB_FORMAT_RGB555: rasterbob_format = 5;
/// A 16-bit word: a bit of padding, then blue, green and red.
pub const RASTERBOB_FORMAT_BGR555: rasterbob_format = 6;
/// Bytes red, green and blue.
pub const RASTERBOB_FORMAT_RGB888: rasterbob_format = 7;
/// Bytes red, green, blue and straight alpha.
pub const RASTERBOB_FORMAT_RGBA8888: rasterbob_format = 8;
/// Bytes red, green, blue and alpha, premultiplied.
pub const RASTERBOB_FORMAT_PREMUL_RGBA8888: rasterbob_format = 9;
/// The word 0xAARRGGBB, premultiplied, as Cairo and pixman have it.
pub const RASTERBOB_FORMAT_PREMUL_BGRA8888: rasterbob_format = 10;
/// Bytes red, green, blue and padding, which is written as 255.
pub const RASTERBOB_FORMAT_RGBX8888: rasterbob_format = 11;
/// The word 0x00RRGGBB.
pub const RASTERBOB_FORMAT_XRGB8888: rasterbob_format = 12;
/// The word 0xAARRGGBB with straight alpha, which SDL and LVGL call ARGB8888.
pub const RASTERBOB_FORMAT_BGRA8888: rasterbob_format = 13;
/// Bytes blue, green and red.
pub const RASTERBOB_FORMAT_BGR888: rasterbob_format = 14;
/// A 16-bit word, with blue in the high bits.
pub const RASTERBOB_FORMAT_BGR565: rasterbob_format = 15;
/// A 16-bit word, with a bit of alpha at the top.
pub const RASTERBOB_FORMAT_ARGB1555: rasterbob_format = 16;
/// A 16-bit word, with straight alpha at the top.
pub const RASTERBOB_FORMAT_ARGB4444: rasterbob_format = 17;
/// A byte of grey.
pub const RASTERBOB_FORMAT_GRAY8: rasterbob_format = 18;
/// The word 0xRRGGBBAA with straight alpha, which SDL calls RGBA8888.
pub const RASTERBOB_FORMAT_ABGR8888: rasterbob_format = 19;
/// No pixels, but a batch that records what is drawn. Only `rasterbob_batch_begin` makes such a view.
pub const RASTERBOB_FORMAT_BATCH: rasterbob_format = 0x10000;

#[inline(always)]
pub(crate) fn format_of(code: rasterbob_format) -> Checked<PixelFormat> {
    look_up!(code, RASTERBOB_BAD_FORMAT, [
        RASTERBOB_FORMAT_INDEXED8 => PixelFormat::Indexed8,
        RASTERBOB_FORMAT_COVERAGE8 => PixelFormat::Coverage8,
        RASTERBOB_FORMAT_RGB565 => PixelFormat::Rgb565,
        RASTERBOB_FORMAT_RGB565_SWAPPED => PixelFormat::Rgb565Swapped,
        RASTERBOB_FORMAT_RGB555 => PixelFormat::Rgb555,
        RASTERBOB_FORMAT_BGR555 => PixelFormat::Bgr555,
        RASTERBOB_FORMAT_RGB888 => PixelFormat::Rgb888,
        RASTERBOB_FORMAT_RGBA8888 => PixelFormat::Rgba8888,
        RASTERBOB_FORMAT_PREMUL_RGBA8888 => PixelFormat::PremulRgba8888,
        RASTERBOB_FORMAT_PREMUL_BGRA8888 => PixelFormat::PremulBgra8888,
        RASTERBOB_FORMAT_RGBX8888 => PixelFormat::Rgbx8888,
        RASTERBOB_FORMAT_XRGB8888 => PixelFormat::Xrgb8888,
        RASTERBOB_FORMAT_BGRA8888 => PixelFormat::Bgra8888,
        RASTERBOB_FORMAT_BGR888 => PixelFormat::Bgr888,
        RASTERBOB_FORMAT_BGR565 => PixelFormat::Bgr565,
        RASTERBOB_FORMAT_ARGB1555 => PixelFormat::Argb1555,
        RASTERBOB_FORMAT_ARGB4444 => PixelFormat::Argb4444,
        RASTERBOB_FORMAT_GRAY8 => PixelFormat::Gray8,
        RASTERBOB_FORMAT_ABGR8888 => PixelFormat::Abgr8888,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_format_has_one_code() {
        for &format in PixelFormat::ALL {
            let codes = (0..256).filter(|&code| format_of(code) == Ok(format));
            assert_eq!(codes.count(), 1, "{format:?}");
        }
    }
}
