//! Pixel formats and blending.

use rasterbob_core::PixelFormat::{self, *};

/// Red, green, blue and alpha.
pub(crate) type Rgba = [u8; 4];

/// `a * b / 255`, to the nearest.
pub(crate) fn times(a: u8, b: u8) -> u8 {
    ((2 * u32::from(a) * u32::from(b) + 255) / 510) as u8
}

pub(crate) fn multiply(a: Rgba, b: Rgba) -> Rgba {
    [times(a[0], b[0]), times(a[1], b[1]), times(a[2], b[2]), times(a[3], b[3])]
}

pub(crate) fn premultiply(color @ [.., a]: Rgba) -> Rgba {
    multiply(color, [a, a, a, 255])
}

pub(crate) fn unpremultiply([r, g, b, a]: Rgba) -> Rgba {
    let divide = |c: u8| ((510 * u32::from(c) + u32::from(a)) / (2 * u32::from(a))).min(255) as u8;
    if a == 0 { [0; 4] } else { [divide(r), divide(g), divide(b), a] }
}

pub(crate) fn bytes_of(format: PixelFormat) -> usize {
    match format {
        Indexed8 | Coverage8 | Gray8 => 1,
        Rgb565 | Rgb565Swapped | Rgb555 | Bgr555 | Bgr565 | Argb1555 | Argb4444 => 2,
        Rgb888 | Bgr888 => 3,
        _ => 4,
    }
}

pub(crate) fn is_premultiplied(format: PixelFormat) -> bool {
    matches!(format, Coverage8 | PremulRgba8888 | PremulBgra8888)
}

pub(crate) fn is_straight(format: PixelFormat) -> bool {
    matches!(format, Rgba8888 | Bgra8888 | Abgr8888 | Argb1555 | Argb4444)
}

/// The bits of red, green and blue.
pub(crate) fn depths(format: PixelFormat) -> [u32; 3] {
    match format {
        Argb4444 => [4; 3],
        Rgb555 | Bgr555 | Argb1555 => [5; 3],
        Rgb565 | Rgb565Swapped | Bgr565 => [5, 6, 5],
        _ => [8; 3],
    }
}

pub(crate) fn padding_bits(format: PixelFormat) -> u32 {
    match format {
        Rgb555 | Bgr555 => 0x8000,
        Rgbx8888 | Xrgb8888 => 0xff00_0000,
        _ => 0,
    }
}

/// The bits of the pixel that `bytes` starts with.
pub(crate) fn read(format: PixelFormat, bytes: &[u8]) -> u32 {
    bytes[..bytes_of(format)].iter().rfold(0, |bits, &byte| bits << 8 | u32::from(byte))
}

/// A pixel's channels as stored: premultiplied only if the format is.
pub(crate) fn unpack(format: PixelFormat, bits: u32) -> Rgba {
    let five = |shift: u32| (bits >> shift & 31) as u8 * 8 + (bits >> shift & 31) as u8 / 4;
    let six = |shift: u32| (bits >> shift & 63) as u8 * 4 + (bits >> shift & 63) as u8 / 16;
    let [first, second, third, fourth] = bits.to_le_bytes();
    match format {
        Coverage8 => [first; 4],
        Rgb565 => [five(11), six(5), five(0), 255],
        Rgb565Swapped => unpack(Rgb565, u32::from_le_bytes([second, first, 0, 0])),
        Rgb555 => [five(10), five(5), five(0), 255],
        Bgr555 => [five(0), five(5), five(10), 255],
        Rgb888 | Rgbx8888 => [first, second, third, 255],
        Rgba8888 | PremulRgba8888 => [first, second, third, fourth],
        Abgr8888 => [fourth, third, second, first],
        Bgr565 => [five(0), six(5), five(11), 255],
        Argb1555 => [five(10), five(5), five(0), second / 128 * 255],
        Argb4444 => [second % 16, first / 16, first % 16, second / 16].map(|field| field * 17),
        Gray8 => [first, first, first, 255],
        PremulBgra8888 | Bgra8888 => [third, second, first, fourth],
        Xrgb8888 | Bgr888 => [third, second, first, 255],
        _ => panic!("the model knows no colours in {format:?}"),
    }
}

pub(crate) fn pack(format: PixelFormat, color: Rgba) -> u32 {
    let [r, g, b, a] = color.map(u32::from);
    match format {
        Coverage8 => a,
        Rgb565 => r / 8 * 2048 + g / 4 * 32 + b / 8,
        Rgb565Swapped => (pack(Rgb565, color) as u16).swap_bytes().into(),
        Rgb555 => r / 8 * 1024 + g / 8 * 32 + b / 8,
        Bgr555 => b / 8 * 1024 + g / 8 * 32 + r / 8,
        Rgb888 => r | g << 8 | b << 16,
        Rgbx8888 => r | g << 8 | b << 16 | 255 << 24,
        Rgba8888 | PremulRgba8888 => r | g << 8 | b << 16 | a << 24,
        Abgr8888 => a | b << 8 | g << 16 | r << 24,
        Bgr565 => b / 8 * 2048 + g / 4 * 32 + r / 8,
        Argb1555 => a / 128 * 32768 + pack(Rgb555, color),
        Argb4444 => a / 16 * 4096 + r / 16 * 256 + g / 16 * 16 + b / 16,
        Gray8 => (77 * r + 150 * g + 29 * b + 128) / 256,
        PremulBgra8888 | Bgra8888 => b | g << 8 | r << 16 | a << 24,
        Xrgb8888 | Bgr888 => b | g << 8 | r << 16,
        _ => panic!("the model knows no colours in {format:?}"),
    }
}

/// The pixel that stores a colour with straight alpha.
pub(crate) fn encode(format: PixelFormat, color: Rgba) -> u32 {
    pack(format, if is_straight(format) { color } else { premultiply(color) })
}

/// A colour with the 4x4 Bayer pattern added, ready to be truncated to 16 bits.
pub(crate) fn dither(color: Rgba, format: PixelFormat, [x, y]: [i64; 2]) -> Rgba {
    if bytes_of(format) != 2 {
        return color;
    }
    let two_by_two = |x: i64, y: i64| [[0, 2], [3, 1]][(y & 1) as usize][(x & 1) as usize];
    let sixteenths: u8 = 4 * two_by_two(x, y) + two_by_two(x >> 1, y >> 1);
    // Widening repeats the high bits, so they come off first.
    let nudge = |c: u8, step: u8| {
        c - (u16::from(c) * u16::from(step) / 256) as u8
            + (u16::from(sixteenths) * u16::from(step) / 16) as u8
    };
    let [red, green, blue] = depths(format).map(|bits| 1 << (8 - bits));
    let alpha = if format == Argb4444 { nudge(color[3], 16) } else { color[3] };
    [nudge(color[0], red), nudge(color[1], green), nudge(color[2], blue), alpha]
}
