//! Fonts, and how their text is to be set.

use core::fmt::Display;

use super::edge::TextEdge;
use super::glyphs::{Cells, Face, Glyphs};
use super::layout::{EVERYWHERE, TextLayout};
use super::lines::set_lines;
use super::sheet::Sheet;
use crate::few::Few;
use crate::{
    Align, Bitmap, Composition, Coverage8, Glyph, Ink, Kerning, Lettering, Point, Rect, Size,
    Stamp, View,
};

/// Glyphs in a sheet of coverage, and how text is set in them: scale, wrap, alignment and edge.
///
/// `Surface::<Coverage8>::from_sprite` makes such a sheet of a picture's alpha; give an opaque one
/// its background as a key. A character that the font lacks shows as its `?`, or as a gap.
///
/// ```
/// # use rasterbob_core::*;
/// # const SHEET: View<Coverage8> = View::constant(&[0; 80 * 12], 80);
/// const DIGITS: Font = Font::new(SHEET, Size::new(8, 12)).characters("0123456789");
/// assert_eq!(DIGITS.measure("2026\n12"), Size::new(32, 24));
///
/// let title = Font::BUILT_IN.scale(2).wrap(100).align(Align::Center).outlined(Color::BLACK);
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// screen.text(&title, (110, 20), "The caves of Zürich", Color::WHITE);
/// # Ok::<(), Error>(())
/// ```
///
/// `E` is the ink of its shadow or outline, if it has one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Font<'a, E = ()> {
    pub(super) style: TextStyle<'a>,
    pub(super) edge_ink: E,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TextStyle<'a> {
    /// The layout's wrap is in the target's pixels.
    layout: TextLayout<'a>,
    pub(super) scale: u32,
    pub(super) edge: TextEdge,
}

impl<'a> Font<'a> {
    /// A font of fixed width whose equal cells, left to right and then down, hold the characters
    /// from the space on, in Unicode's order.
    pub const fn new(sheet: View<'a, Coverage8>, cell: Size) -> Self {
        Self::of_cells(Sheet::of_bytes(sheet), cell)
    }

    /// Like [`new`](Self::new), for a sheet of one, two or four bits a pixel.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let sheet = Bitmap::new(Packing::ONE_BIT, &[0b1001_0000], Size::new(4, 1), 1)?;
    /// let mut screen = Surface::<Indexed8>::new((4, 1))?;
    /// screen.text(&Font::from_bitmap(sheet, Size::new(2, 1)).characters("<>"), (0, 0), "><", 7);
    /// assert_eq!(screen.bytes(), [0, 7, 7, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn from_bitmap(sheet: Bitmap<'a>, cell: Size) -> Self {
        Self::of_cells(Sheet::of_bits(sheet), cell)
    }

    const fn of_cells(sheet: Sheet<'a>, cell: Size) -> Self {
        let count = match (
            sheet.pixels.width().checked_div(cell.width),
            sheet.pixels.height().checked_div(cell.height),
        ) {
            (Some(columns), Some(rows)) => Size::new(columns, rows),
            _ => Size::new(0, 0),
        };
        Self::of(sheet, cell, Glyphs::Cells(Cells { count, characters: None, advances: &[] }))
    }

    /// A font of glyphs of any size, for lines of this height.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const GLYPHS: [Glyph; 2] = [
    ///     Glyph::new('.', Rect::new(0, 0, 1, 1), Point::new(1, 2), 3),
    ///     Glyph::new('一', Rect::new(0, 0, 3, 1), Point::new(0, 1), 4),
    /// ];
    /// const TINY: Font = Font::from_glyphs(View::constant(&[255; 3], 3), 3, &GLYPHS)
    ///     .kerning(&[(['一', '.'], -1)]);
    /// assert_eq!(TINY.measure("一."), Size::new(6, 3));
    /// ```
    ///
    /// # Panics
    /// If the glyphs are not sorted by character. In a constant, that stops the compiler.
    pub const fn from_glyphs(sheet: View<'a, Coverage8>, height: u32, glyphs: &'a [Glyph]) -> Self {
        Self::from_sorted_glyphs(sheet, height, sorted(glyphs))
    }

    /// Like [`from_glyphs`](Self::from_glyphs), for a sheet of one, two or four bits a pixel.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let sheet = Bitmap::new(Packing::ONE_BIT, &[0b1110_0000], Size::new(3, 1), 1)?;
    /// let dash = [Glyph::new('-', Rect::new(0, 0, 3, 1), Point::new(0, 2), 4)];
    /// assert_eq!(Font::from_bitmap_glyphs(sheet, 5, &dash).measure("--"), Size::new(8, 5));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Panics
    /// If the glyphs are not sorted by character. In a constant, that stops the compiler.
    pub const fn from_bitmap_glyphs(sheet: Bitmap<'a>, height: u32, glyphs: &'a [Glyph]) -> Self {
        Self::of_list(Sheet::of_bits(sheet), height, sorted(glyphs))
    }

    /// Without the check, for a font that is lent anew for every text.
    #[doc(hidden)]
    pub const fn from_sorted_glyphs(
        sheet: View<'a, Coverage8>,
        height: u32,
        glyphs: &'a [Glyph],
    ) -> Self {
        Self::of_list(Sheet::of_bytes(sheet), height, glyphs)
    }

    const fn of_list(sheet: Sheet<'a>, height: u32, glyphs: &'a [Glyph]) -> Self {
        Self::of(sheet, Size::new(height / 2, height), Glyphs::Listed(glyphs))
    }

    const fn of(sheet: Sheet<'a>, cell: Size, glyphs: Glyphs<'a>) -> Self {
        let face = Face { sheet, cell, glyphs, kernings: &[], compositions: &[] };
        let (line_height, align) = (cell.height, Align::Left);
        let layout =
            TextLayout { face, line_height, tab_width: None, wrap: None, align, set_lines: None };
        Self { style: TextStyle { layout, scale: 1, edge: TextEdge::None }, edge_ink: () }
    }
}

const fn sorted(glyphs: &[Glyph]) -> &[Glyph] {
    let mut unchecked = glyphs;
    while let [first, rest @ ..] = unchecked {
        if let [next, ..] = rest {
            assert!(first.character <= next.character, "a font's glyphs must be sorted");
        }
        unchecked = rest;
    }
    glyphs
}

impl<'a, E: Copy> Font<'a, E> {
    /// Says which character each cell holds. They are searched in order, so for more than a few
    /// dozen use [`from_glyphs`](Font::from_glyphs).
    pub const fn characters(mut self, characters: &'a str) -> Self {
        if let Glyphs::Cells(cells) = &mut self.style.layout.face.glyphs {
            cells.characters = Some(characters);
        }
        self
    }

    /// Says how far each cell's glyph moves the pen, which makes the font proportional.
    pub const fn advances(mut self, advances: &'a [u8]) -> Self {
        if let Glyphs::Cells(cells) = &mut self.style.layout.face.glyphs {
            cells.advances = advances;
        }
        self
    }

    /// Moves pairs of characters together or apart. The list must be sorted.
    pub const fn kerning(mut self, pairs: &'a [Kerning]) -> Self {
        self.style.layout.face.kernings = pairs;
        self
    }

    /// Says which glyph shows a letter that a combining mark follows. The list must be sorted.
    /// Those of Latin-1 are known without it.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let font = Font::BUILT_IN.characters("zż").compositions(&[(['z', '\u{307}'], 'ż')]);
    /// assert_eq!(font.measure("z\u{307}"), font.measure("ż"));
    /// ```
    pub const fn compositions(mut self, compositions: &'a [Composition]) -> Self {
        self.style.layout.face.compositions = compositions;
        self
    }

    /// Sets the distance from one line to the next, before any scale. The default is their height.
    pub const fn line_height(mut self, line_height: u32) -> Self {
        self.style.layout.line_height = line_height;
        self
    }

    /// Sets the distance between tab stops, before any scale. The default is four spaces.
    pub const fn tab_width(mut self, width: u32) -> Self {
        self.style.layout.tab_width = Some(width);
        self
    }

    /// Draws each of its pixels as a square of this side, from 1 to 255.
    pub const fn scale(mut self, scale: u8) -> Self {
        self.style.scale = if scale == 0 { 1 } else { scale as u32 };
        self
    }

    /// Breaks lines so that they fit this many of the target's pixels: after spaces, hyphens and
    /// soft hyphens, between CJK characters, or within a word that is too long.
    pub const fn wrap(mut self, width: u32) -> Self {
        self.style.layout.wrap = Some(width);
        self.style.layout.set_lines = Some(set_lines);
        self
    }

    /// Sets where shorter lines lie.
    pub const fn align(mut self, align: Align) -> Self {
        self.style.layout.align = align;
        self.style.layout.set_lines = match (align, self.style.layout.wrap) {
            (Align::Left, None) => None,
            _ => Some(set_lines),
        };
        self
    }

    /// Draws the text once more behind itself, this far away before any scale.
    pub const fn shadowed<I: Ink>(self, offset: Point, ink: I) -> Font<'a, I> {
        Font { style: TextStyle { edge: TextEdge::Shadow(offset), ..self.style }, edge_ink: ink }
    }

    /// Draws a line of one of its pixels round each glyph, in place of any shadow.
    pub const fn outlined<I: Ink>(self, ink: I) -> Font<'a, I> {
        Font { style: TextStyle { edge: TextEdge::Outline, ..self.style }, edge_ink: ink }
    }

    /// The size of the box that text takes from its top left corner: its longest line, by as many
    /// lines as it has. It holds all that is drawn, but for what a glyph's bearing puts to the
    /// left of that corner or above it.
    pub fn measure(&self, text: impl Display) -> Size {
        let bounds = self.style.bounds(&text);
        Size::new(bounds.right() as u32, bounds.bottom() as u32)
    }

    /// Text at `at`, for [`blit_parts`](crate::Raster::blit_parts) to draw from a coloured sheet of the
    /// same layout. It has the font's scale, and any shadow or outline.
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
    pub fn stamps<T: Display>(&self, at: impl Into<Point>, text: T) -> Lettering<'a, E, T> {
        Lettering { font: *self, at: at.into(), text }
    }
}

impl<'a> TextStyle<'a> {
    /// What the edge adds round a text's one pixel at the origin.
    pub(super) fn margins(&self) -> Rect {
        self.edge.around(Rect::new(0, 0, 1, 1))
    }

    /// The layout, with all lengths in the font's own pixels.
    pub(super) fn layout(&self) -> TextLayout<'a> {
        let unscaled = |wrap: u32| (wrap / self.scale).saturating_sub(self.margins().width() - 1);
        TextLayout { wrap: self.layout.wrap.map(unscaled), ..self.layout }
    }

    /// From the font's pixels to the target's, for a text at the origin.
    pub(super) fn scaled(&self, rect: Rect) -> Rect {
        let rect = rect.translate(-self.margins().origin());
        let [left, top, right, bottom] = [rect.left(), rect.top(), rect.right(), rect.bottom()]
            .mapped(|edge| edge.saturating_mul(self.scale as i32));
        Rect::from_edges(left, top, right, bottom)
    }

    pub(super) fn bounds(&self, text: &dyn Display) -> Rect {
        let mut ink = Rect::default();
        let size = self.layout().run(text, EVERYWHERE, |Stamp { part, at, .. }| {
            ink = ink.union(Rect::from(part.size()).translate(at));
        });
        match ink.union(size.into()) {
            all if all.is_empty() => Size::new(0, size.height.saturating_mul(self.scale)).into(),
            all => self.scaled(self.edge.around(all)),
        }
    }
}
