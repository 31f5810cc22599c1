//! The landscapes and the sheet, at the screen's depth.

use anyhow::{Context, Result};
use rasterbob::sprites::{Cut, Grid, OwnedSheet, Sequence, SequenceId};
use rasterbob::{Color, Indexed8, KnownFormat, Palette, Picture, Rgb565, Size, Surface, io};

use super::convert::{self, Mark};
use super::marks::{FLOOR, FLOOR_COLOR, TRANSPARENT};
use crate::pictures;

pub(super) const SIZE: Size = Size::new(640, 480);

pub(super) const EAST: SequenceId = SequenceId::new(0);
pub(super) const WEST: SequenceId = SequenceId::new(4);
const DIRECTIONS: [&str; 8] =
    ["east", "north-east", "north", "north-west", "west", "south-west", "south", "south-east"];

const FRAMES: Cut =
    Cut::Cells(Grid::cells_of(72, 74).margin(1).spacing(1), &[(0, 0), (1, 0), (2, 0), (0, 1)]);
const STRIDE: [usize; 4] = [0, 1, 0, 2];
const TICKS_A_FRAME: u32 = 4;

/// A picture as its file has it.
#[derive(Clone, Debug)]
pub struct Original {
    pub(super) picture: Picture,
    /// The demo's own pictures have none.
    name: Option<String>,
}

impl Original {
    /// A user's picture, and what to call it in a message.
    pub fn given(picture: Picture, name: String) -> Self {
        Self { picture, name: Some(name) }
    }

    /// One for each built-in file: the user's as far as they go, and then the demo's own.
    pub(super) fn complete(given: Vec<Self>, built_in: &[&[u8]]) -> Result<Vec<Self>> {
        let mut given = given.into_iter();
        let own = |file| Ok(Self { picture: io::decode(file)?, name: None });
        built_in.iter().map(|file| given.next().map_or_else(|| own(file), Ok)).collect()
    }

    /// A landscape that is too large is shrunk, unless it has a floor, which that would blur.
    pub(super) fn fitted(mut self) -> Result<Self> {
        let size = pictures::fit(self.picture.size(), SIZE);
        if size != self.picture.size() && !convert::has_floor(&self.picture)? {
            self.picture = pictures::shrunk(&self.picture, size)?;
        }
        Ok(self)
    }

    /// Its indices, if they are meant for the palette of `first`. A user's set of pictures is
    /// taken to share a palette, but not to share the demo's.
    fn indices_for(&self, first: &Self) -> Option<&Surface<Indexed8>> {
        let (Picture::Indexed(indices, own), Picture::Indexed(_, shared)) =
            (&self.picture, &first.picture)
        else {
            return None;
        };
        let same_set = self.name.is_some() == first.name.is_some();
        (same_set || convert::opaque(own) == convert::opaque(shared)).then_some(indices)
    }
}

/// The art at either depth.
#[derive(Debug)]
pub(super) enum Stage {
    Indexed(Art<Indexed8>, Box<Palette>),
    HighColor(Art<Rgb565>),
}

/// All the pixels of the scene, in one format.
#[derive(Debug)]
pub(super) struct Art<F: KnownFormat> {
    pub(super) landscapes: Vec<Surface<F>>,
    pub(super) floor: F::Pixel,
    pub(super) sheet: OwnedSheet<F>,
    pub(super) screen: Surface<F>,
}

impl Art<Indexed8> {
    pub(super) fn indexed(landscapes: &[Original], sheets: &[Original]) -> Result<(Self, Palette)> {
        let first = &landscapes[0];
        let palette = match &first.picture {
            Picture::Indexed(_, palette) => convert::opaque(palette),
            _ => convert::find_palette(landscapes.iter().chain(sheets).map(|art| &art.picture)),
        };
        let spare = convert::without_special_entries(&palette);
        let art = Self::new(landscapes, sheets, [FLOOR, TRANSPARENT], |original| {
            let matched = || io::to_indexed(&original.picture, &spare, io::Dither::None);
            Ok(original.indices_for(first).cloned().unwrap_or_else(matched))
        });
        Ok((art?, palette))
    }
}

impl Art<Rgb565> {
    pub(super) fn high_color(landscapes: &[Original], sheets: &[Original]) -> Result<Self> {
        Self::new(landscapes, sheets, [FLOOR_COLOR, Color::MAGENTA], |original| {
            Ok(Surface::from_sprite(&original.picture)?)
        })
    }
}

impl<F: convert::Nudge> Art<F> {
    fn new(
        landscapes: &[Original],
        sheets: &[Original],
        [floor, key]: [F::Ink; 2],
        convert: impl Fn(&Original) -> Result<Surface<F>>,
    ) -> Result<Self> {
        let marked = |original: &Original, mark: Mark, ink| {
            convert::mark(convert(original)?, &original.picture, mark, ink)
        };
        let mut sheet = OwnedSheet::default().keyed(key);
        for (original, direction) in sheets.iter().zip(DIRECTIONS) {
            let frames = sheet
                .add_picture(marked(original, Mark::Transparent, key)?, FRAMES)
                .with_context(|| original.name.clone().unwrap_or_default())?;
            let stride = STRIDE.map(|frame| frames.start + frame);
            sheet.add_sequence(Sequence::new(direction, &stride).ticks(TICKS_A_FRAME))?;
        }
        let landscapes = landscapes.iter().map(|original| marked(original, Mark::Floor, floor));
        Ok(Self {
            landscapes: landscapes.collect::<Result<_>>()?,
            floor: F::encode(floor),
            sheet,
            screen: Surface::new(SIZE)?,
        })
    }
}
