//! A BMP's headers and palette, in every version.

use rasterbob_core::{Color, Palette, Size};

use super::masks::Masks;
use super::{FILE_HEADER_LEN, INFO_LEN, V4_LEN, compression};
use crate::read::Cursor;
use crate::{Error, Result};

/// The header of OS/2 1.x and Windows 2.
const CORE_LEN: usize = 12;

/// How the pixels are stored.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Storage {
    Indices,
    IndexRuns,
    Fields(Masks),
    /// 32 bits with no bit fields. Some programs keep alpha in the fourth byte; the rest write 0.
    AlphaUnlessZero,
}

#[derive(Debug)]
pub(super) struct Header<'a> {
    pub(super) size: Size,
    pub(super) top_down: bool,
    pub(super) bits: u8,
    pub(super) storage: Storage,
    pub(super) palette: Palette,
    /// From the first pixel to the end of the file.
    pub(super) data: &'a [u8],
}

/// The fields that matter, as the file has them.
#[derive(Debug, Default)]
struct Info {
    len: usize,
    width: i32,
    height: i32,
    bits: u16,
    compression: u32,
    colors_used: u32,
    masks: [u32; 4],
}

impl<'a> Header<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Cursor(bytes);
        file.take(FILE_HEADER_LEN - 4)?;
        let offset = file.u32_le()? as usize;
        let info = Info::parse(&mut file)?;
        let storage = info.storage()?;
        let Ok(width) = info.width.try_into() else {
            return Err(Error::malformed("the BMP's width is negative"));
        };

        let entry_len = if info.len == CORE_LEN { 3 } else { 4 };
        let entries = match info.colors_used {
            0 if info.bits <= 8 => 1 << info.bits,
            stated => stated as usize,
        };
        // The offset is the surer guide to the palette's length. But some programs leave it 0, and
        // some forget that masks or a palette follow the header.
        let palette_len = entries.saturating_mul(entry_len);
        let forgets = offset == FILE_HEADER_LEN + info.len;
        let table = match offset.checked_sub(bytes.len() - file.0.len()) {
            _ if offset == 0 || forgets && info.bits <= 8 => file.take(palette_len)?,
            Some(room) => &file.take(room)?[..palette_len.min(room)],
            None if forgets => &[],
            None => return Err(Error::malformed("the BMP's pixels start inside its header")),
        };
        let palette: Palette =
            table.chunks_exact(entry_len).map(|bgr| Color::rgb(bgr[2], bgr[1], bgr[0])).collect();
        if info.bits <= 8 && palette.is_empty() {
            return Err(Error::malformed("the indexed BMP has no palette"));
        }

        Ok(Self {
            size: Size::new(width, info.height.unsigned_abs()),
            top_down: info.height < 0,
            bits: info.bits as u8,
            storage,
            palette,
            data: file.0,
        })
    }
}

impl Info {
    /// Reads the info header, and any masks that follow it.
    fn parse(file: &mut Cursor) -> Result<Self> {
        let len = file.u32_le()? as usize;
        if len == CORE_LEN {
            let [width, height, _planes, bits] = [(); 4].map(|()| file.u16_le());
            let (width, height) = (width?.into(), height?.into());
            return Ok(Self { len, width, height, bits: bits?, ..Self::default() });
        }
        if !matches!(len, 16..=64 | V4_LEN | 124) {
            return Err(Error::unsupported(format!("a BMP header of {len} bytes")));
        }
        // OS/2 2.x may stop after any field, and means 0 for the rest.
        let mut words = [0; 13];
        for (word, bytes) in words.iter_mut().zip(file.take(len - 4)?.as_chunks().0) {
            *word = u32::from_le_bytes(*bytes);
        }
        let [width, height, planes_and_bits, compression, _, _, _, colors_used, _, masks @ ..] =
            words;
        let (width, height, bits) = (width as i32, height as i32, (planes_and_bits >> 16) as u16);
        let mut info = Self { len, width, height, bits, compression, colors_used, masks };
        if info.is_os2() {
            info.masks = [0; 4];
            return Ok(info);
        }
        let needed = match compression {
            compression::BIT_FIELDS => 3,
            compression::ALPHA_BIT_FIELDS => 4,
            _ => 0,
        };
        for mask in info.masks.iter_mut().take(needed).skip((len - INFO_LEN) / 4) {
            *mask = file.u32_le()?;
        }
        Ok(info)
    }

    /// OS/2 2.x gives compression numbers other meanings. Its header can have a Windows length.
    fn is_os2(&self) -> bool {
        !matches!(self.len, INFO_LEN | 52 | 56 | V4_LEN | 124)
            || matches!(
                (self.compression, self.bits),
                (compression::OS2_HUFFMAN, 1) | (compression::OS2_RLE24, 24)
            )
    }

    fn storage(&self) -> Result<Storage> {
        use compression::*;
        let refuse = |what: &str| Err(Error::unsupported(what));
        Ok(match (self.compression, self.bits) {
            (NONE, 1 | 2 | 4 | 8) => Storage::Indices,
            (NONE, 16) => Storage::Fields(Masks::RGB555),
            (NONE, 32) => Storage::AlphaUnlessZero,
            (NONE, 24) => Storage::Fields(Masks::RGB888),
            (RLE8, 8) | (RLE4, 4) => Storage::IndexRuns,
            (OS2_HUFFMAN, _) if self.is_os2() => return refuse("OS/2 BMP with Huffman coding"),
            (OS2_RLE24, _) if self.is_os2() => return refuse("OS/2 BMP with 24-bit RLE"),
            (BIT_FIELDS | ALPHA_BIT_FIELDS, 16 | 24 | 32) => {
                Storage::Fields(Masks::new(self.masks, self.bits as u8)?)
            }
            (JPEG, _) => return refuse("a JPEG inside a BMP"),
            (PNG, _) => return refuse("a PNG inside a BMP"),
            (NONE, bits) => return refuse(&format!("BMP with {bits} bits a pixel")),
            (other, bits) => return refuse(&format!("{bits}-bit BMP with compression {other}")),
        })
    }
}
