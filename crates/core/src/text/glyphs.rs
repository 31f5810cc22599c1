//! Finding a character's glyph, in a grid of cells or in a sorted list.

use super::sheet::Sheet;
use crate::{Composition, Point, Rect, Size};

/// Where a character lies in a [`Font`](crate::Font)'s sheet, and how it is set.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Glyph {
    /// What it shows.
    pub character: char,
    /// Its part of the sheet.
    pub part: Rect,
    /// From the pen, which is at the top of the line, to the part's corner.
    pub bearing: Point,
    /// How far it moves the pen.
    pub advance: i32,
}

impl Glyph {
    /// A glyph of these fields.
    pub const fn new(character: char, part: Rect, bearing: Point, advance: i32) -> Self {
        Self { character, part, bearing, advance }
    }
}

/// Two characters, and what is added to the pen's place between them.
pub type Kerning = ([char; 2], i32);

#[derive(Clone, Copy, Debug)]
pub(super) enum Glyphs<'a> {
    Cells(Cells<'a>),
    Listed(&'a [Glyph]),
}

/// Equal cells, left to right and then down.
#[derive(Clone, Copy, Debug)]
pub(super) struct Cells<'a> {
    /// How many whole cells there are, across and down.
    pub(super) count: Size,
    pub(super) characters: Option<&'a str>,
    pub(super) advances: &'a [u8],
}

/// All that a font knows of its characters.
#[derive(Clone, Copy, Debug)]
pub(super) struct Face<'a> {
    pub(super) sheet: Sheet<'a>,
    /// The width of a missing character's gap, and the height of a line.
    pub(super) cell: Size,
    pub(super) glyphs: Glyphs<'a>,
    pub(super) kernings: &'a [Kerning],
    pub(super) compositions: &'a [Composition],
}

impl Face<'_> {
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn glyph(&self, character: char) -> Option<Glyph> {
        match &self.glyphs {
            Glyphs::Cells(cells) => self.glyph_in(cells, character),
            Glyphs::Listed(glyphs) => {
                // Most lists start with an unbroken run, such as ASCII.
                let guess = (character as usize).wrapping_sub(glyphs.first()?.character as usize);
                let guessed = glyphs.get(guess).filter(|glyph| glyph.character == character);
                let search = || glyphs.binary_search_by_key(&character, |glyph| glyph.character);
                guessed.or_else(|| Some(&glyphs[search().ok()?])).copied()
            }
        }
    }

    /// What shows in place of a character that has no glyph.
    #[cold]
    pub(super) fn stand_in(&self, character: char) -> Glyph {
        let gap = |advance| Glyph::new(character, Rect::default(), Point::ZERO, advance);
        let like = match character {
            '\u{200b}'..='\u{200f}' | '\u{2060}' | '\u{fe00}'..='\u{fe0f}' | '\u{feff}' => {
                return gap(0);
            }
            '\u{a0}' | '\u{202f}' => ' ',
            _ => '?',
        };
        self.glyph(like).unwrap_or(gap(self.cell.width as i32))
    }

    #[inline(always)]
    pub(super) fn kerning(&self, pair: [char; 2]) -> i32 {
        let found = self.kernings.binary_search_by_key(&pair, |&(pair, _)| pair);
        found.map_or(0, |place| self.kernings[place].1)
    }

    #[inline(always)]
    fn glyph_in(&self, cells: &Cells<'_>, character: char) -> Option<Glyph> {
        let number = match cells.characters {
            Some(characters) => characters.chars().position(|listed| listed == character)? as u32,
            None => u32::from(character).checked_sub(' '.into())?,
        };
        let row = number.checked_div(cells.count.width).filter(|&row| row < cells.count.height)?;
        let (x, y) = (number % cells.count.width * self.cell.width, row * self.cell.height);
        let cell = Rect::new(x as i32, y as i32, self.cell.width, self.cell.height);
        Some(match cells.advances.get(number as usize) {
            Some(&own) => Glyph::new(character, self.trimmed(cell, own), Point::ZERO, own.into()),
            None => Glyph::new(character, cell, Point::ZERO, cell.width() as i32),
        })
    }

    /// A cell without the blank columns that lie past its advance.
    #[inline(never)]
    fn trimmed(&self, cell: Rect, advance: u8) -> Rect {
        let mut width = usize::from(advance);
        self.sheet.for_each_piece(cell, |piece| {
            for row in 0..piece.height() as usize {
                let last = piece
                    .erase()
                    .rows_from([0, row])
                    .take(piece.width() as usize)
                    .iter()
                    .rposition(|&coverage| coverage > 0);
                width =
                    width.max(last.map_or(0, |last| piece.visible().left() as usize + last + 1));
            }
        });
        Rect::new(cell.left(), cell.top(), cell.width().min(width as u32), cell.height())
    }
}
