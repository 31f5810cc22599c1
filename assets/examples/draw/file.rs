//! Finished pictures, and their bytes as PNG or BMP files.

use anyhow::Result;
use image::{ExtendedColorType, codecs::bmp::BmpEncoder};
use png::ColorType;

use crate::paint::{Grid, Ink, Rgb, to_bytes};

pub(crate) enum Picture {
    IndexedBmp(Grid<u8>, Vec<Rgb>),
    Indexed(Grid<u8>, Vec<Rgb>),
    /// An indexed PNG in which index 0 is transparent.
    Keyed(Grid<u8>, Vec<Rgb>),
    Opaque(Grid<Ink>),
    Translucent(Grid<Ink>),
}

impl Picture {
    pub(crate) fn encode(&self) -> Result<Vec<u8>> {
        match self {
            Self::IndexedBmp(indices, palette) => bmp(indices, palette),
            Self::Indexed(indices, palette) => indexed_png(indices, palette, &[]),
            Self::Keyed(indices, palette) => indexed_png(indices, palette, &[0]),
            Self::Opaque(inks) => png(&inks.map(|_, ink| to_bytes(ink.color())), |encoder| {
                encoder.set_color(ColorType::Rgb);
            }),
            Self::Translucent(inks) => {
                png(&inks.map(|_, ink| ink.to_rgba()), |encoder| encoder.set_color(ColorType::Rgba))
            }
        }
    }
}

fn bmp(indices: &Grid<u8>, palette: &[Rgb]) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let palette: Vec<_> = palette.iter().copied().map(to_bytes).collect();
    BmpEncoder::new(&mut file).encode_with_palette(
        &indices.cells,
        indices.width as u32,
        indices.height as u32,
        ExtendedColorType::L8,
        Some(&palette),
    )?;
    Ok(file)
}

fn indexed_png(indices: &Grid<u8>, palette: &[Rgb], alphas: &[u8]) -> Result<Vec<u8>> {
    png(&indices.map(|_, &index| [index]), |encoder| {
        encoder.set_color(ColorType::Indexed);
        encoder.set_filter(png::Filter::NoFilter);
        encoder.set_palette(palette.iter().copied().flat_map(to_bytes).collect::<Vec<_>>());
        if !alphas.is_empty() {
            encoder.set_trns(alphas.to_vec());
        }
    })
}

fn png<const N: usize>(
    pixels: &Grid<[u8; N]>,
    describe: impl FnOnce(&mut png::Encoder<&mut Vec<u8>>),
) -> Result<Vec<u8>> {
    let mut file = Vec::new();
    let mut encoder = png::Encoder::new(&mut file, pixels.width as u32, pixels.height as u32);
    encoder.set_compression(png::Compression::High);
    describe(&mut encoder);
    let mut writer = encoder.write_header()?;
    writer.write_image_data(pixels.cells.as_flattened())?;
    writer.finish()?;
    Ok(file)
}
