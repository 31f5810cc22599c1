//! Cels: the pixels of one layer in one frame, stored as a picture or as a map of tiles.

use std::collections::BTreeMap;

use miniz_oxide::inflate::decompress_to_vec_zlib_with_limit;
use rasterbob_core::{Index, Indexed8, Palette, Picture, Point, Rgba8888, Size};

use super::{damaged, text};
use crate::read::{Budget, Cursor, surface};
use crate::{Error, Result};

/// What a pixel is.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Depth {
    Indexed { key: Index },
    Grey,
    Rgba,
}

impl Depth {
    fn transparent_pixel(&self) -> &[u8] {
        match self {
            Self::Indexed { key } => std::slice::from_ref(key),
            Self::Grey => &[0; 2],
            Self::Rgba => &[0; 4],
        }
    }

    fn bytes(self, pixels: u64) -> usize {
        let bytes = pixels.saturating_mul(self.transparent_pixel().len() as u64);
        bytes.try_into().unwrap_or(usize::MAX)
    }

    fn picture(self, bytes: &[u8], size: Size, palette: &Palette) -> Result<Picture> {
        if let Self::Indexed { .. } = self {
            let mut indices = surface::<Indexed8>(size)?;
            indices.bytes_mut().copy_from_slice(bytes);
            return Ok(Picture::Indexed(indices, palette.clone()));
        }
        let mut colors = surface::<Rgba8888>(size)?;
        if self == Self::Rgba {
            colors.bytes_mut().copy_from_slice(bytes);
        } else {
            let pixels = colors.bytes_mut().as_chunks_mut().0.iter_mut().zip(bytes.as_chunks().0);
            pixels.for_each(|(pixel, &[grey, alpha])| *pixel = [grey, grey, grey, alpha]);
        }
        Ok(colors.into())
    }
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Cel<'a> {
    pub(super) at: Point,
    pub(super) opacity: u8,
    /// How many layers later it is drawn.
    pub(super) z_index: i16,
    /// In pixels or in tiles.
    size: Size,
    storage: Storage,
    data: &'a [u8],
}

#[derive(Clone, Copy, Debug)]
enum Storage {
    Raw,
    Compressed,
    Tiles(TileBits),
}

/// The bits that hold each part of a map's entry.
#[derive(Clone, Copy, Debug)]
struct TileBits {
    tile: u32,
    flip_x: u32,
    flip_y: u32,
    transpose: u32,
}

impl<'a> Cel<'a> {
    /// A cel and the number of its layer. It may share the pixels of one in an `earlier` frame.
    pub(super) fn parse<'b>(
        mut chunk: Cursor<'a>,
        earlier: impl Fn(usize) -> Option<&'b BTreeMap<usize, Self>>,
    ) -> Result<(usize, Self)>
    where
        'a: 'b,
    {
        const LINKED: u16 = 1;
        let layer = usize::from(chunk.u16_le()?);
        let at = Point::new(chunk.i16_le()?.into(), chunk.i16_le()?.into());
        let (opacity, kind, z_index) = (chunk.u8()?, chunk.u16_le()?, chunk.i16_le()?);
        let _reserved = chunk.take(5)?;
        if kind == LINKED {
            let frame = earlier(usize::from(chunk.u16_le()?));
            let original = frame.and_then(|cels| cels.get(&layer));
            let original = original.ok_or_else(|| damaged("a cel links to none before it"))?;
            return Ok((layer, Self { at, opacity, z_index, ..*original }));
        }
        let size = Size::new(chunk.u16_le()?.into(), chunk.u16_le()?.into());
        let storage = match kind {
            0 => Storage::Raw,
            2 => Storage::Compressed,
            3 => Storage::Tiles(TileBits::parse(&mut chunk)?),
            _ => return Err(Error::unsupported(format!("an Aseprite cel of type {kind}"))),
        };
        Ok((layer, Self { at, opacity, z_index, size, storage, data: chunk.0 }))
    }

    pub(super) const fn is_empty(&self) -> bool {
        self.size.area() == 0
    }

    /// Where its pixels lie in the file, which linked cels have in common.
    pub(super) fn source(&self) -> *const u8 {
        self.data.as_ptr()
    }

    /// Whether it draws what `other` does, being linked to it.
    pub(super) fn repeats(&self, other: &Self) -> bool {
        let look = |cel: &Self| (cel.source(), cel.at, cel.opacity);
        look(self) == look(other)
    }

    /// In pixels.
    pub(super) fn size(&self, tileset: Option<&Tileset>) -> Size {
        match (self.storage, tileset) {
            (Storage::Tiles(_), Some(Tileset { tile_size: tile, .. })) => {
                Size::new(self.size.width * tile.width, self.size.height * tile.height)
            }
            _ => self.size,
        }
    }

    /// Its size must have been allowed.
    pub(super) fn picture(
        &self,
        depth: Depth,
        palette: &Palette,
        tileset: Option<&Tileset>,
    ) -> Result<Picture> {
        let size = self.size(tileset);
        let Storage::Tiles(bits) = self.storage else {
            let len = depth.bytes(size.area());
            return match self.storage {
                Storage::Raw => depth.picture(Cursor(self.data).take(len)?, size, palette),
                _ => depth.picture(&inflate(self.data, len)?, size, palette),
            };
        };
        let missing = || Error::unsupported("an Aseprite tile map whose tiles are in another file");
        let tileset = tileset.ok_or_else(missing)?;
        let tile = tileset.tile_size;
        let map = inflate(self.data, 4 * self.size.area() as usize)?;
        let mut bytes = Vec::with_capacity(depth.bytes(size.area()));
        for entries in map.as_chunks().0.chunks(self.size.width as usize) {
            for y in 0..tile.height {
                for entry in entries.iter().copied().map(u32::from_le_bytes) {
                    let row = (0..tile.width).map(|x| tileset.pixel(entry, bits, (x, y), depth));
                    row.for_each(|pixel| bytes.extend(pixel.unwrap_or(depth.transparent_pixel())));
                }
            }
        }
        depth.picture(&bytes, size, palette)
    }
}

impl TileBits {
    fn parse(chunk: &mut Cursor) -> Result<Self> {
        let bits = chunk.u16_le()?;
        if bits != 32 {
            return Err(Error::unsupported(format!("an Aseprite tile map of {bits} bits a tile")));
        }
        let (tile, flip_x, flip_y) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
        let (transpose, _reserved) = (chunk.u32_le()?, chunk.take(10)?);
        Ok(Self { tile, flip_x, flip_y, transpose })
    }
}

/// Tiles, one below another.
#[derive(Debug)]
pub(super) struct Tileset {
    tile_size: Size,
    bytes: Vec<u8>,
}

impl Tileset {
    /// A tile set and its number, if its tiles are in this file.
    pub(super) fn parse(
        mut chunk: Cursor,
        depth: Depth,
        budget: &mut Budget,
    ) -> Result<Option<(u32, Self)>> {
        const HAS_LINK: u32 = 1;
        const HAS_TILES: u32 = 2;
        let (number, flags, count) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
        let tile_size = Size::new(chunk.u16_le()?.into(), chunk.u16_le()?.into());
        let (_reserved, _name) = (chunk.take(16)?, text(&mut chunk)?);
        let _link = chunk.take(if flags & HAS_LINK == 0 { 0 } else { 8 })?;
        if flags & HAS_TILES == 0 {
            return Ok(None);
        }
        let (pixels, len) = (tile_size.area() * u64::from(count), chunk.u32_le()?);
        budget.loose_pixels(pixels)?;
        let bytes = inflate(chunk.take(len as usize)?, depth.bytes(pixels))?;
        Ok(Some((number, Self { tile_size, bytes })))
    }

    /// The pixel that a map's entry shows at a place in its cell, if its tile has one.
    fn pixel(&self, entry: u32, bits: TileBits, (x, y): (u32, u32), depth: Depth) -> Option<&[u8]> {
        let Size { width, height } = self.tile_size;
        let x = if entry & bits.flip_x == 0 { x } else { width - 1 - x };
        let y = if entry & bits.flip_y == 0 { y } else { height - 1 - y };
        let (x, y) = if entry & bits.transpose == 0 { (x, y) } else { (y, x) };
        if x >= width || y >= height {
            return None;
        }
        let place = u64::from(entry & bits.tile) * self.tile_size.area() + u64::from(y * width + x);
        self.bytes.get(depth.bytes(place)..)?.get(..depth.bytes(1))
    }
}

/// Exactly `len` bytes from a zlib stream. Memory is taken only as they arrive.
fn inflate(data: &[u8], len: usize) -> Result<Vec<u8>> {
    let bytes = decompress_to_vec_zlib_with_limit(data, len.saturating_add(1)).ok();
    bytes.filter(|bytes| bytes.len() == len).ok_or_else(|| damaged("its pixels do not unpack"))
}
