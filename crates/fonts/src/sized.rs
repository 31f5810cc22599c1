//! A font at one size, and how its text is to be set.

use std::cell::Cell;
use std::fmt::{Display, Write};
use std::mem;
use std::ops::Range;

use rasterbob_core::{
    Align, EdgeInk, Ink, Paint, Path, Point, Rect, Size, TextPaint, TextSink, Typeset,
};

use crate::OutlineFont;
use crate::draw::Drawing;
use crate::layout::EVERY_ROW;
use crate::style::{Edge, Style};

/// An [`OutlineFont`] at one size, with a wrap, an alignment and an edge as a bitmap
/// [`Font`](rasterbob_core::Font) has them. All lengths are in the target's pixels.
///
/// ```no_run
/// # use rasterbob_core::*;
/// # let font = rasterbob_fonts::OutlineFont::new(std::fs::read("DejaVuSans.ttf")?)?;
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// let title = font.size(28.0).wrap(320).align(Align::Center).outlined(Color::BLACK);
/// let top = 120 - title.measure("The caves of Zürich").height as i32 / 2;
/// screen.text(&title, (0, top), "The caves of Zürich", Color::WHITE);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
///
/// `E` is the ink of its shadow or outline, if it has one.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SizedFont<'a, E = ()> {
    pub(crate) font: &'a OutlineFont,
    pub(crate) style: Style,
    pub(crate) edge_ink: E,
}

impl<'a, E: Copy> SizedFont<'a, E> {
    /// Sets the distance from one line to the next. The default is the font's own.
    pub const fn line_height(mut self, line_height: u32) -> Self {
        self.style.line_height = line_height;
        self
    }

    /// Sets the distance between tab stops. The default is four spaces.
    pub const fn tab_width(mut self, width: u32) -> Self {
        self.style.tab_width = Some(width);
        self
    }

    /// Breaks lines so that their advances fit this width: where Unicode allows, or within a word
    /// that is too long.
    pub const fn wrap(mut self, width: u32) -> Self {
        self.style.wrap = Some(width);
        self
    }

    /// Sets where shorter lines lie, whichever way they are read.
    pub const fn align(mut self, align: Align) -> Self {
        self.style.align = align;
        self
    }

    /// Draws the text once more behind itself, this far away.
    pub const fn shadowed<I: Ink>(self, offset: Point, ink: I) -> SizedFont<'a, I> {
        self.edged(Edge::Shadow(offset), ink)
    }

    /// Draws a line round the glyphs, in place of any shadow. It is a twentieth of the em wide, and
    /// at least a pixel.
    pub const fn outlined<I: Ink>(self, ink: I) -> SizedFont<'a, I> {
        self.outlined_by((self.style.size / 20.0).max(1.0), ink)
    }

    /// Like [`outlined`](Self::outlined), with a line of this width.
    pub const fn outlined_by<I: Ink>(self, width: f32, ink: I) -> SizedFont<'a, I> {
        self.edged(
            if width > 0.0 && width.is_finite() { Edge::Outline(width) } else { Edge::None },
            ink,
        )
    }

    const fn edged<I>(self, edge: Edge, edge_ink: I) -> SizedFont<'a, I> {
        SizedFont { font: self.font, style: Style { edge, ..self.style }, edge_ink }
    }

    /// How far the first baseline lies below a text's top. It lines up texts of different sizes.
    pub fn baseline(&self) -> i32 {
        self.style.ascent.saturating_sub(self.style.margins().top())
    }

    /// The size of the box that text takes from its top left corner: its longest line, by as many
    /// lines as it has. It holds all that is drawn, but for what hangs over to the left of that
    /// corner or above it.
    pub fn measure(&self, text: impl Display) -> Size {
        let bounds = self.bounds(text);
        Size::new(bounds.right() as u32, bounds.bottom() as u32)
    }

    /// The box of [`measure`](Self::measure) for a text at the origin, with what hangs over it.
    pub fn bounds(&self, text: impl Display) -> Rect {
        let (style, mut all) = (&self.style, Rect::default());
        with_page(self.font, style, (&text, EVERY_ROW), &mut |Drawing { page, .. }| {
            let Some(last) = page.lines.last() else { return };
            let ends = page.lines.iter().map(|line| line.origin.x.saturating_add(line.width));
            let (right, bottom) =
                (ends.max().unwrap_or(0), last.origin.y.saturating_add(style.descent));
            let inks = page.words_of(0..page.lines.len(), Point::ZERO).map(|word| word.ink);
            let lines = Rect::from_edges(0, 0, right.max(1), bottom);
            all = match page.words.is_empty() && right == 0 {
                true => Rect::from_edges(0, 0, 0, bottom),
                false => {
                    style.around(inks.fold(lines, Rect::union)).translate(-style.margins().origin())
                }
            };
        });
        all
    }

    pub(crate) fn paints<I: Ink>(&self, paint: Paint<I>) -> (Option<TextPaint>, TextPaint)
    where
        E: EdgeInk<I>,
    {
        (self.edge_ink.ink().map(|ink| Paint::from(ink).into()), paint.into())
    }
}

impl SizedFont<'_> {
    /// The outlines of a text whose top left corner is at the origin. As a
    /// [`Shape`](rasterbob_core::Shape) it can be transformed, stroked, filled with a gradient or
    /// a picture, or be a clip.
    ///
    /// ```no_run
    /// # use rasterbob_core::*;
    /// # let font = rasterbob_fonts::OutlineFont::new(std::fs::read("DejaVuSans.ttf")?)?;
    /// # let mut screen = Surface::<Xrgb8888>::new((320, 240))?;
    /// let word = font.size(60.0).path("Victory");
    /// let tilted = Shape::path(&word).transform(Transform::at((40, 100)).rotate(Angle::degrees(-12.0)));
    /// let gold = [(0.0, Color::WHITE), (1.0, Color::hex(0xe0a020))];
    /// screen.fill_shape(tilted, Fill::from(Gradient::linear((0, 10), (0, 60), &gold)).follow_shape());
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn path(&self, text: impl Display) -> Path {
        let mut path = Path::new();
        with_page(self.font, &self.style, (&text, EVERY_ROW), &mut |drawing| {
            path = drawing.whole_path();
        });
        path
    }
}

impl Drawing<'_> {
    pub(crate) fn whole_path(&mut self) -> Path {
        self.path.clear();
        self.page
            .words_of(0..self.page.lines.len(), Point::ZERO)
            .for_each(|word| self.trace(&word));
        mem::take(self.path)
    }
}

impl<I: Ink, E: EdgeInk<I>> Typeset<I> for SizedFont<'_, E> {
    #[inline]
    fn typeset(&self, at: Point, text: &dyn Display, paint: Paint<I>, sink: &mut dyn TextSink) {
        typeset(self.font, &self.style, (at, text), self.paints(paint), sink);
    }
}

fn typeset(
    font: &OutlineFont,
    style: &Style,
    (at, text): (Point, &dyn Display),
    paints: (Option<TextPaint>, TextPaint),
    sink: &mut dyn TextSink,
) {
    let (margins, visible) = (style.margins(), sink.visible());
    let at = at - margins.origin();
    let own = |row: i32, margin: i32| {
        (i64::from(row) - i64::from(at.y) - i64::from(margin))
            .clamp(i32::MIN.into(), i32::MAX.into()) as i32
    };
    let rows = own(visible.top(), margins.bottom())..own(visible.bottom(), margins.top());
    with_page(font, style, (text, rows), &mut |drawing| drawing.draw(at, paints, sink));
}

/// Lays out at least the lines of a text that reach some rows, and lends them.
fn with_page(
    font: &OutlineFont,
    style: &Style,
    (text, rows): (&dyn Display, Range<i32>),
    then: &mut dyn FnMut(&mut Drawing<'_>),
) {
    thread_local!(static FORMATTED: Cell<String> = const { Cell::new(String::new()) });
    // Before the font is locked, since a `Display` may measure with it.
    let mut formatted = FORMATTED.try_with(Cell::take).unwrap_or_default();
    // If the caller's own `Display` fails, the text just ends there.
    _ = write!(formatted, "{text}");
    let mut state = font.lock();
    state.layout(&font.faces, style).set(&formatted, rows);
    then(&mut state.drawing(&font.faces, style));
    state.trim();
    formatted.clear();
    formatted.shrink_to(1 << 16);
    _ = FORMATTED.try_with(|kept| kept.set(formatted));
}
