//! Fonts cut from a sheet, and the layout of text in them.

use core::fmt::{self, Display, Write};

use crate::{Coverage8, Point, Rect, Size, Stamp, View};

/// Glyphs in the equal cells of a sheet of coverage, left to right and then down.
///
/// `Surface::<Coverage8>::from_sprite` makes such a sheet of a picture's alpha; give an opaque one
/// its background as a key. A character that the font lacks shows as its `?`, or as a gap.
///
/// ```
/// # use rasterbob_core::*;
/// # const SHEET: View<Coverage8> = View::constant(&[0; 80 * 12], 80);
/// const DIGITS: Font = Font::new(SHEET, Size::new(8, 12)).characters("0123456789");
/// assert_eq!(DIGITS.measure("2026\n12"), Size::new(32, 24));
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Font<'a> {
    pub(super) sheet: View<'a, Coverage8>,
    pub(super) cell: Size,
    /// The sheet's whole cells, across and down.
    cells: Size,
    characters: Option<&'a str>,
    advances: &'a [u8],
    line_height: u32,
}

/// Where the next glyph goes.
#[derive(Default)]
struct Cursor(Point);

impl<'a> Font<'a> {
    /// A font of fixed width whose cells hold the characters from the space on, in Unicode's order.
    pub const fn new(sheet: View<'a, Coverage8>, cell: Size) -> Self {
        let sheet = sheet.crop(sheet.visible());
        let cells = match (
            sheet.width().checked_div(cell.width),
            sheet.height().checked_div(cell.height),
        ) {
            (Some(columns), Some(rows)) => Size::new(columns, rows),
            _ => Size::new(0, 0),
        };
        Self { sheet, cell, cells, characters: None, advances: &[], line_height: cell.height }
    }

    /// Says which character each cell holds.
    pub const fn characters(self, characters: &'a str) -> Self {
        Self { characters: Some(characters), ..self }
    }

    /// Gives each cell's glyph its own width, which makes the font proportional.
    pub const fn advances(self, advances: &'a [u8]) -> Self {
        Self { advances, ..self }
    }

    /// Sets the distance from one line to the next. The default is a cell's height.
    pub const fn line_height(self, line_height: u32) -> Self {
        Self { line_height, ..self }
    }

    /// The size of the box that text takes: its longest line, by as many lines as it has.
    pub fn measure(&self, text: impl Display) -> Size {
        self.size_of(&text)
    }

    fn size_of(&self, text: &dyn Display) -> Size {
        let mut width = 0;
        let end = self.lay_out(
            text,
            |_| true,
            |glyph, at| width = width.max(glyph.width().saturating_add(at.x as u32)),
        );
        let is_empty = end == Point::ZERO;
        Size::new(width, if is_empty { 0 } else { self.cell.height.saturating_add(end.y as u32) })
    }

    /// The cells that spell out text at `at`. Give them to [`blit_parts`](crate::Raster::blit_parts)
    /// with a coloured sheet of the same layout, to keep its colours.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const DIGITS: View<Indexed8> = View::constant(&[7, 8, 9], 3);
    /// const LAYOUT: Font = Font::new(View::constant(&[0; 3], 3), Size::new(1, 1)).characters("012");
    /// let mut screen = Surface::<Indexed8>::new((4, 1))?;
    /// screen.blit_parts(DIGITS, LAYOUT.stamps((1, 0), "201"));
    /// assert_eq!(screen.bytes(), [0, 9, 7, 8]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn stamps(&self, at: impl Into<Point>, text: &str) -> impl Iterator<Item = Stamp> {
        let (at, mut cursor) = (at.into(), Cursor::default());
        let glyphs = text.chars().filter_map(move |character| self.place(character, &mut cursor));
        glyphs.map(move |(glyph, place)| Stamp::new(glyph, at + place))
    }

    /// Calls `each` with every glyph's part of the sheet and its place, and returns the next place.
    /// Where `matters` is false of a place, the rest of that line is left out.
    pub(super) fn lay_out(
        &self,
        text: &dyn Display,
        matters: impl Fn(Point) -> bool,
        mut each: impl FnMut(Rect, Point),
    ) -> Point {
        struct Characters<F>(F);
        impl<F: FnMut(char)> Write for Characters<F> {
            fn write_str(&mut self, text: &str) -> fmt::Result {
                text.chars().for_each(&mut self.0);
                Ok(())
            }
        }
        let mut cursor = Cursor::default();
        let mut characters = Characters(|character| {
            if (character == '\n' || matters(cursor.0))
                && let Some((glyph, at)) = self.place(character, &mut cursor)
            {
                each(glyph, at);
            }
        });
        // Only the caller's own `Display` can fail, and then the text just ends there.
        _ = write!(characters, "{text}");
        cursor.0
    }

    fn place(&self, character: char, Cursor(cursor): &mut Cursor) -> Option<(Rect, Point)> {
        match character {
            '\r' => None,
            '\n' => {
                *cursor = Point::new(0, cursor.y.saturating_add_unsigned(self.line_height));
                None
            }
            _ => {
                let gap = Rect::new(0, self.sheet.height() as i32, self.cell.width, 0);
                let (glyph, at) =
                    (self.glyph(character).or_else(|| self.glyph('?')).unwrap_or(gap), *cursor);
                cursor.x = cursor.x.saturating_add_unsigned(glyph.width());
                Some((glyph, at))
            }
        }
    }

    fn glyph(&self, character: char) -> Option<Rect> {
        let number = match self.characters {
            Some(characters) => characters.chars().position(|listed| listed == character)? as u32,
            None => u32::from(character).checked_sub(' '.into())?,
        };
        let (Size { width: columns, height: rows }, row) =
            (self.cells, number.checked_div(self.cells.width)?);
        let advance =
            self.advances.get(number as usize).map_or(u32::MAX, |&advance| advance.into());
        (row < rows).then(|| {
            let (x, y) = (number % columns * self.cell.width, row * self.cell.height);
            Rect::new(x as i32, y as i32, advance.min(self.cell.width), self.cell.height)
        })
    }
}
