//! A first pass over a GIF's blocks, which counts its frames and mends what players forgive.

use rasterbob_core::Rect;

use crate::read::Cursor;
use crate::{Error, Result};

const EXTENSION: u8 = 0x21;
const IMAGE: u8 = 0x2c;
const TRAILER: u8 = 0x3b;
const GRAPHIC_CONTROL: u8 = 0xf9;
const APPLICATION: u8 = 0xff;
const HAS_TABLE: u8 = 0x80;

#[derive(Debug)]
pub(super) struct Outline {
    /// The same frames, in a file that keeps every rule.
    pub(super) bytes: Vec<u8>,
    /// What each frame draws on.
    pub(super) patches: Vec<Rect>,
}

impl Outline {
    pub(super) fn of(bytes: &[u8], most_frames: usize) -> Result<Self> {
        let mut file = Cursor(bytes);
        let (_version, screen, flags) = (file.take(6)?, file.take(4)?, file.u8()?);
        let _background_and_aspect = file.take(2)?;
        let greys = Vec::from_iter((0..=255).flat_map(|level| [level; 3]));
        let (flags, colors) = match table(&mut file, flags)? {
            [] => (HAS_TABLE | 7, &greys[..]),
            colors => (flags, colors),
        };
        let bytes = [b"GIF89a", screen, &[flags, 0, 0], colors].concat();
        let mut outline = Self { bytes, patches: Vec::new() };

        let mut awaits_image = true;
        while outline.patches.len() < most_frames {
            match file.u8() {
                Ok(IMAGE) => {
                    outline.add_image(&mut file)?;
                    awaits_image = false;
                }
                Ok(EXTENSION) => awaits_image |= outline.add_extension(&mut file)?,
                Ok(TRAILER) => break,
                Ok(_stray) => {}
                Err(_) if awaits_image => return Err(Error::cut_off()),
                Err(_no_trailer) => break,
            }
        }
        outline.bytes.push(TRAILER);
        Ok(outline)
    }

    fn add_image(&mut self, file: &mut Cursor) -> Result<()> {
        let start = file.0;
        let (left, top) = (file.u16_le()?.into(), file.u16_le()?.into());
        let patch = Rect::new(left, top, file.u16_le()?.into(), file.u16_le()?.into());
        let flags = file.u8()?;
        let (_colors, _code_size, data) = (table(file, flags)?, file.u8()?, sub_blocks(file)?);
        // The decoder would take the next frame's pixels for this one's.
        if data == [0] && !patch.is_empty() {
            return Err(Error::malformed("the GIF is damaged: a frame has no pixels"));
        }
        self.patches.push(patch);
        self.bytes.push(IMAGE);
        self.bytes.extend(&start[..start.len() - file.0.len()]);
        Ok(())
    }

    /// Keeps only timing and looping. Says whether the extension promises an image.
    fn add_extension(&mut self, file: &mut Cursor) -> Result<bool> {
        let (label, data) = (file.u8()?, sub_blocks(file)?);
        match (label, data) {
            (GRAPHIC_CONTROL, &[4..=255, flags, low, high, key, ..]) => {
                self.bytes.extend([EXTENSION, label, 4, flags, low, high, key, 0]);
            }
            (APPLICATION, [11, name @ .., 3, 1, _, _, 0]) if name.starts_with(b"NETSCAPE2.0") => {
                self.bytes.extend([EXTENSION, label].iter().chain(data));
            }
            _ => {}
        }
        Ok(label == GRAPHIC_CONTROL)
    }
}

fn table<'a>(file: &mut Cursor<'a>, flags: u8) -> Result<&'a [u8]> {
    file.take(if flags & HAS_TABLE == 0 { 0 } else { 6 << (flags & 7) })
}

/// A chain of blocks, with their lengths and the zero that ends it.
fn sub_blocks<'a>(file: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let start = file.0;
    while let len @ 1.. = file.u8()? {
        file.take(len.into())?;
    }
    Ok(&start[..start.len() - file.0.len()])
}
