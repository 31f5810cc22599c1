//! Reading TGA, through the `image` crate.

use std::io::Read;

use image::codecs::tga::TgaDecoder;
use rasterbob_core::{Animation, Color, KnownFormat, Picture, Rgb555, Size};

use super::through_image::{colors, copy, read};
use crate::Result;
use crate::read::{Budget, Cursor};

const MAPPED: u8 = 1;
const GREY: u8 = 3;
const RUN_LENGTH: u8 = 8;
const ALPHA_BITS: u8 = 15;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let mut file = Cursor(bytes);
    let header: [u8; 18] = file.array()?;
    let [name_len, _, kind, first, _, len_low, len_high, map_bits, place @ .., flags] = header;
    if kind & !RUN_LENGTH != MAPPED {
        let mut image = read(TgaDecoder::new(bytes), budget)?;
        // Programs that keep no alpha say so, and leave the fourth byte 0.
        if flags & ALPHA_BITS == 0
            && image.as_rgba8().is_some_and(|image| image.pixels().all(|pixel| pixel[3] == 0))
        {
            image = image.into_rgb8().into();
        }
        return Ok(colors(image)?.into());
    }

    let (entry_len, len) =
        (usize::from(map_bits.div_ceil(8)), u16::from_le_bytes([len_low, len_high]));
    let (_name, map) = (file.take(name_len.into())?, file.take(entry_len * usize::from(len))?);
    let entries = map.chunks(entry_len).map(|entry| match *entry {
        [b, g, r, a] => Color::rgba(r, g, b, a),
        [b, g, r] => Color::rgb(r, g, b),
        _ => Rgb555::decode(u16::from_le_bytes([entry[0], entry[1]])),
    });
    let palette = (0..first).map(|_| Color::BLACK).chain(entries).collect();
    // The crate would look the indices up, so it is told that they are greys.
    let kind = GREY | kind & RUN_LENGTH;
    let header = [&[0, 0, kind, 0, 0, 0, 0, 0], &place[..], &[flags & !ALPHA_BITS]].concat();
    let greys = read(TgaDecoder::new(header.chain(file.0)), budget)?;
    let indices = copy(greys.as_bytes(), Size::new(greys.width(), greys.height()))?;
    Ok(Picture::Indexed(indices, palette).into())
}
