//! Binary palette files: raw tables, Adobe's ACT and Microsoft's RIFF.

use rasterbob_core::Color;

use crate::read::{Cursor, rgb_colors};
use crate::{Error, Result};

/// 256 entries of red, green and blue.
const TABLE_LEN: usize = 768;
/// A table, the number of entries in use and the transparent one.
pub(super) const ACT_LEN: usize = TABLE_LEN + 4;

/// The 64 colours of a NES emulator, alone or followed by their seven emphasised sets. Those are too
/// many, but are recognised so that the error can say so.
const NES_LENS: [usize; 2] = [192, 1536];

pub(super) fn is_raw_len(len: usize) -> bool {
    len == TABLE_LEN || NES_LENS.contains(&len)
}

/// A bare table. One of 256 colours with no value above 63 is taken for the VGA's 6 bits.
pub(super) fn raw(table: &[u8]) -> Vec<Color> {
    if table.len() != TABLE_LEN || table.iter().any(|&value| value > 63) {
        return rgb_colors(table).collect();
    }
    table.as_chunks().0.iter().map(|&rgb| Color::from_vga(rgb)).collect()
}

pub(super) fn act(bytes: &[u8]) -> Result<Vec<Color>> {
    let mut file = Cursor(bytes);
    let table = file.take(TABLE_LEN)?;
    let &[count_high, count_low, key_high, key_low] = file.0 else {
        return Ok(rgb_colors(table).collect());
    };
    let count = match u16::from_be_bytes([count_high, count_low]) {
        count @ 1..=256 => usize::from(count),
        _ => 256,
    };
    let mut colors = Vec::from_iter(rgb_colors(table).take(count));
    let key = usize::from(u16::from_be_bytes([key_high, key_low]));
    if let Some(transparent) = colors.get_mut(key) {
        transparent.a = 0;
    }
    Ok(colors)
}

pub(super) fn riff(bytes: &[u8]) -> Result<Vec<Color>> {
    let mut file = Cursor(bytes);
    let (_mark_and_len, form) = (file.take(8)?, file.take(4)?);
    if form != b"PAL " {
        return Err(Error::unsupported(format!("a RIFF file of type {}", form.escape_ascii())));
    }
    loop {
        let (name, len) = (file.take(4)?, file.u32_le()? as usize);
        if name == b"data" {
            let (_version, count) = (file.u16_le()?, file.u16_le()?);
            let entries = file.take(4 * usize::from(count))?.as_chunks().0;
            return Ok(entries.iter().map(|&[r, g, b, _flags]| Color::rgb(r, g, b)).collect());
        }
        file.take(len)?;
        file.take(len % 2)?;
    }
}
