//! Reading a BMP's pixels.

use rasterbob_core::{
    Animation, Color, Indexed8, KnownFormat, Picture, Rgb555, Rgb565, Rgb888, Rgba8888, Surface,
};

use super::header::{Header, Storage};
use super::masks::Masks;
use super::{rle, row_len_and_pitch};
use crate::Result;
use crate::read::{Budget, Cursor, surface, unpack};

pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let header = Header::parse(bytes)?;
    budget.frame(header.size)?;
    let indexed = |indices| Picture::Indexed(indices, header.palette.clone());
    let picture = match header.storage {
        Storage::Indices => indexed(convert(&header, |from, to| unpack(from, header.bits, to))?),
        Storage::IndexRuns => {
            let mut indices = surface::<Indexed8>(header.size)?;
            rle::decode(header.data, header.bits, &mut rows_as_stored(&header, &mut indices))?;
            indexed(indices)
        }
        Storage::Fields(masks) => colors(&header, masks)?,
        Storage::AlphaUnlessZero => {
            let mut pixels = stored_rows(&header)?.flat_map(|row| row.chunks_exact(4));
            let has_alpha = pixels.any(|pixel| pixel[3] != 0);
            colors(&header, if has_alpha { Masks::ARGB8888 } else { Masks::RGB888 })?
        }
    };
    Ok(picture.into())
}

fn colors(header: &Header, masks: Masks) -> Result<Picture> {
    match masks {
        Masks::RGB555 => colors_in::<Rgb555>(header, |pixel| Masks::RGB555.color(pixel)),
        Masks::RGB565 => colors_in::<Rgb565>(header, |pixel| Masks::RGB565.color(pixel)),
        Masks::RGB888 => colors_in::<Rgb888>(header, Color::hex),
        _ if masks.has_alpha() => colors_in::<Rgba8888>(header, |pixel| masks.color(pixel)),
        _ => colors_in::<Rgb888>(header, |pixel| masks.color(pixel)),
    }
}

fn colors_in<F: KnownFormat<Ink = Color>>(
    header: &Header,
    color: impl Fn(u32) -> Color,
) -> Result<Picture> {
    let colors = convert::<F>(header, |from, to| {
        let stored = from.chunks_exact(usize::from(header.bits / 8));
        for (from, to) in stored.zip(to.chunks_exact_mut(size_of::<F::Pixel>())) {
            let pixel = from.iter().rfold(0, |high, &low| high << 8 | u32::from(low));
            to.copy_from_slice(bytemuck::bytes_of(&F::encode(color(pixel))));
        }
    });
    colors.map(Picture::from)
}

/// A surface in which `convert_row` has made each row from the file's.
fn convert<F: KnownFormat>(
    header: &Header,
    convert_row: impl Fn(&[u8], &mut [u8]),
) -> Result<Surface<F>> {
    let stored = stored_rows(header)?;
    let mut pixels = surface(header.size)?;
    stored.zip(rows_as_stored(header, &mut pixels)).for_each(|(from, to)| convert_row(from, to));
    Ok(pixels)
}

/// The rows of an uncompressed file. The last needs no padding.
fn stored_rows<'a>(header: &Header<'a>) -> Result<impl Iterator<Item = &'a [u8]> + use<'a>> {
    let (len, pitch) = row_len_and_pitch(header.size.width, header.bits);
    let span = pitch.saturating_mul(header.size.height as usize - 1).saturating_add(len);
    Ok(Cursor(header.data).take(span)?.chunks(pitch).map(move |row| &row[..len]))
}

fn rows_as_stored<'a, F: KnownFormat>(
    header: &Header,
    pixels: &'a mut Surface<F>,
) -> Vec<&'a mut [u8]> {
    if header.top_down { pixels.rows_mut().collect() } else { pixels.rows_mut().rev().collect() }
}
