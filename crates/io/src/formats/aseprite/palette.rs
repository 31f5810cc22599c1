//! Aseprite's palette chunks, old and new.

use rasterbob_core::{Color, Index, Palette};

use super::text;
use crate::Result;
use crate::read::Cursor;

/// The palette as of the latest frame.
#[derive(Debug, Default)]
pub(super) struct Colors {
    pub(super) palette: Palette,
    /// Old chunks in a file that has new ones are only for old programs.
    has_new_chunks: bool,
}

impl Colors {
    pub(super) const FULL: fn([u8; 3]) -> Color = |[r, g, b]| Color::rgb(r, g, b);
    pub(super) const VGA: fn([u8; 3]) -> Color = Color::from_vga;

    pub(super) fn read(&mut self, mut chunk: Cursor) -> Result<()> {
        const HAS_NAME: u16 = 1;
        let (len, first, last) = (chunk.u32_le()?, chunk.u32_le()?, chunk.u32_le()?);
        let _reserved = chunk.take(8)?;
        self.has_new_chunks = true;
        self.palette = (0..=255).take(len as usize).map(|index| self.palette.get(index)).collect();
        for index in first..=last.min(255) {
            let flags = chunk.u16_le()?;
            self.palette.set(index as Index, chunk.array()?.into());
            if flags & HAS_NAME != 0 {
                text(&mut chunk)?;
            }
        }
        Ok(())
    }

    pub(super) fn read_old(
        &mut self,
        mut chunk: Cursor,
        color: fn([u8; 3]) -> Color,
    ) -> Result<()> {
        if self.has_new_chunks {
            return Ok(());
        }
        let mut indices = 0..=255;
        for _packet in 0..chunk.u16_le()? {
            let [skip, count] = chunk.array()?.map(usize::from);
            let entries = chunk.take(3 * if count == 0 { 256 } else { count })?.as_chunks().0;
            for (&entry, index) in entries.iter().zip(indices.by_ref().skip(skip)) {
                self.palette.set(index, color(entry));
            }
        }
        Ok(())
    }
}
