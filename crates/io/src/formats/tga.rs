//! Reading TGA, through the `image` crate.

use std::io::Read;

use image::DynamicImage;
use image::codecs::tga::TgaDecoder;
use rasterbob_core::{Animation, Color, KnownFormat, Picture, Rgb555, Size};

use super::through_image::{colors, copy, fault, read};
use crate::Result;
use crate::read::{Alpha, Budget, Cursor, TGA_FOOTER};

const MAPPED: u8 = 1;
const TRUE_COLOR: u8 = 2;
const GREY: u8 = 3;
const RUN_LENGTH: u8 = 8;
const ALPHA_BITS: u8 = 15;
/// For a pixel: the crate's, and a copy in another format.
const WORKING_BYTES: u64 = 8;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let mut file = Cursor(bytes);
    let header: [u8; 18] = file.array()?;
    let [name_len, has_map, kind, first, _, len_low, len_high, map_bits, place @ .., bits, flags] =
        header;
    let [.., w0, w1, h0, h1] = place;
    let size = Size::new(u16::from_le_bytes([w0, w1]).into(), u16::from_le_bytes([h0, h1]).into());
    budget.check(size)?;
    budget.borrow(size.area() * WORKING_BYTES)?;
    let entry_len = usize::from(map_bits.div_ceil(8));
    let map_len =
        entry_len * usize::from(has_map) * usize::from(u16::from_le_bytes([len_low, len_high]));
    let (_name, map) = (file.take(name_len.into())?, file.take(map_len)?);
    // The crate would look indices up and drop an alpha bit, so it is told that they are greys.
    let raw = |budget: &mut Budget| {
        let (kind, flags) = (GREY | kind & RUN_LENGTH, flags & !ALPHA_BITS | (bits - 8));
        let header = [&[0, 0, kind, 0, 0, 0, 0, 0], &place[..], &[bits, flags]].concat();
        read(TgaDecoder::new(header.chain(file.0)).map_err(fault)?, budget)
    };
    let meaning = Meaning { stated: stated_alpha(bytes), alpha_bits: flags & ALPHA_BITS };

    if kind & !RUN_LENGTH == MAPPED {
        let entries = map.chunks(entry_len).map(|entry| match *entry {
            [b, g, r, a] => Color::rgba(r, g, b, a),
            [b, g, r] => Color::rgb(r, g, b),
            _ => Rgb555::decode(u16::from_le_bytes([entry[0], entry[1]]))
                .with_alpha(alpha_bit(entry[1])),
        });
        let alpha = meaning.of(map_bits, entries.clone().map(|color| color.a));
        let entries = entries.map(|color| alpha.straight(color));
        let palette = (0..first).map(|_| Color::BLACK).chain(entries).collect();
        return Ok(Picture::Indexed(copy(raw(budget)?.as_bytes(), size)?, palette).into());
    }

    let mut again = budget.clone();
    let image = read(TgaDecoder::new(bytes).map_err(fault)?, budget)?;
    let is_1555 = (kind & !RUN_LENGTH, bits) == (TRUE_COLOR, 16);
    if !is_1555 && !image.color().has_alpha() {
        return Ok(colors(image)?.into());
    }
    let mut image = image.into_rgba8();
    if is_1555 {
        for (pixel, &[_, high]) in image.pixels_mut().zip(raw(&mut again)?.as_bytes().as_chunks().0)
        {
            pixel[3] = alpha_bit(high);
        }
    }
    let alpha = meaning.of(if is_1555 { 16 } else { 32 }, image.pixels().map(|pixel| pixel[3]));
    image.pixels_mut().for_each(|pixel| pixel.0 = alpha.straight(pixel.0.into()).into());
    let mut image = DynamicImage::from(image);
    if alpha == Alpha::Unused {
        image = image.into_rgb8().into();
    }
    Ok(colors(image)?.into())
}

const fn alpha_bit(high_byte: u8) -> u8 {
    (high_byte >> 7) * 255
}

/// What a file says of its alpha, in its extension area and in its header.
#[derive(Clone, Copy)]
struct Meaning {
    stated: Option<Alpha>,
    alpha_bits: u8,
}

impl Meaning {
    /// For colours of so many `bits`. Programs that keep no alpha leave it 0.
    fn of(self, bits: u8, mut alphas: impl Iterator<Item = u8>) -> Alpha {
        match (bits, self.stated, self.alpha_bits) {
            (15 | 24, ..) | (16, None, 0) => Alpha::Unused,
            (_, Some(stated), _) => stated,
            (32, None, 1..) => Alpha::Straight,
            _ if alphas.all(|alpha| alpha == 0) => Alpha::Unused,
            _ => Alpha::Straight,
        }
    }
}

/// The last field of the extension area, which the footer of a version 2 file points to.
fn stated_alpha(bytes: &[u8]) -> Option<Alpha> {
    const AREA_LEN: u16 = 495;
    let offsets: &[u8; 8] = bytes.strip_suffix(TGA_FOOTER)?.last_chunk()?;
    let start = Cursor(offsets).u32_le().ok().filter(|&start| start != 0)?;
    let area = bytes.get(start as usize..)?.get(..AREA_LEN.into())?;
    match area.last().filter(|_| area.starts_with(&AREA_LEN.to_le_bytes()))? {
        0..=2 => Some(Alpha::Unused),
        3 => Some(Alpha::Straight),
        4 => Some(Alpha::Premultiplied),
        _ => None,
    }
}
