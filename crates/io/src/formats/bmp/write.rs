//! Writing a BMP at the picture's own depth.

use rasterbob_core::{AnyView, Color, KnownFormat, PixelFormat, Rgb555, Rgb565, Size};

use super::masks::Masks;
use super::{FILE_HEADER_LEN, INFO_LEN, V4_LEN, compression, row_len_and_pitch};
use crate::convert::{ColorRows, covering_palette};

/// 72 to the inch.
const PIXELS_PER_METRE: u32 = 2835;

pub(crate) fn encode(picture: AnyView) -> Vec<u8> {
    if let AnyView::Indexed(indices, palette) = picture {
        let palette = covering_palette(indices, palette);
        let mut file = headers(picture.size(), 8, None, palette.colors());
        for row in indices.rows().rev() {
            file.extend(row);
            file.extend(row_padding(row.len()));
        }
        return file;
    }
    match picture.format() {
        PixelFormat::Rgb565 | PixelFormat::Rgb565Swapped | PixelFormat::Bgr565 => {
            colors(picture, Some(Masks::RGB565), |color| Rgb565::encode(color).to_le_bytes())
        }
        PixelFormat::Rgb555 | PixelFormat::Bgr555 => {
            colors(picture, None, |color| Rgb555::encode(color).to_le_bytes())
        }
        format if format.has_alpha() => {
            colors(picture, Some(Masks::ARGB8888), |Color { r, g, b, a }| [b, g, r, a])
        }
        _ => colors(picture, None, |Color { r, g, b, .. }| [b, g, r]),
    }
}

fn colors<const N: usize>(
    picture: AnyView,
    masks: Option<Masks>,
    pixel: impl Fn(Color) -> [u8; N],
) -> Vec<u8> {
    let size = picture.size();
    let mut file = headers(size, N as u8 * 8, masks, &[]);
    let mut rows = ColorRows::new(picture);
    for y in (0..size.height).rev() {
        file.extend(rows.row(y).iter().flat_map(|&color| pixel(color)));
        file.extend(row_padding(size.width as usize * N));
    }
    file
}

fn row_padding(len: usize) -> &'static [u8] {
    &[0; 3][..len.next_multiple_of(4) - len]
}

/// All that comes before the pixels. Only alpha needs more than the oldest Windows header.
fn headers(size: Size, bits: u8, masks: Option<Masks>, palette: &[Color]) -> Vec<u8> {
    let data_len = row_len_and_pitch(size.width, bits).1 as u32 * size.height;
    let info_len = if masks.is_some_and(Masks::has_alpha) { V4_LEN } else { INFO_LEN };
    let compression = masks.map_or(compression::NONE, |_| compression::BIT_FIELDS);
    let planes_and_bits = 1 | u32::from(bits) << 16;

    let mut words = vec![info_len as u32, size.width, size.height, planes_and_bits, compression];
    words.extend([data_len, PIXELS_PER_METRE, PIXELS_PER_METRE, palette.len() as u32, 0]);
    match masks {
        Some(masks) if masks.has_alpha() => {
            words.extend(masks.to_array());
            words.push(u32::from_be_bytes(*b"sRGB"));
            words.resize(V4_LEN / 4, 0);
        }
        Some(masks) => words.extend(&masks.to_array()[..3]),
        None => {}
    }
    words.extend(palette.iter().map(|color| u32::from_le_bytes([color.b, color.g, color.r, 0])));

    let offset = (FILE_HEADER_LEN + 4 * words.len()) as u32;
    let mut file = Vec::with_capacity((offset + data_len) as usize);
    file.extend(b"BM");
    file.extend([offset + data_len, 0, offset].into_iter().chain(words).flat_map(u32::to_le_bytes));
    file
}
