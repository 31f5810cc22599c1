//! Text layout: kerning, tabs, greedy line breaking and alignment. Lengths are in the font's own
//! pixels.

use core::fmt::{self, Display, Write};
use core::iter;
use core::ops::{ControlFlow, Range};

use super::glyphs::Face;
use crate::{Point, Rect, Size, Stamp};

/// Where the lines of a text lie, within its [wrap](crate::Font::wrap) or else its longest line.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Align {
    /// They start together.
    #[default]
    Left,
    /// Their middles lie together.
    Center,
    /// They end together.
    Right,
}

#[derive(Clone, Copy, Debug)]
pub(super) struct TextLayout<'a> {
    pub(super) face: Face<'a>,
    pub(super) line_height: u32,
    pub(super) tab_width: Option<u32>,
    pub(super) wrap: Option<u32>,
    pub(super) align: Align,
}

pub(super) const EVERYWHERE: Rect = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);

/// The bytes of the text that make a line, and where it starts.
type Line = (Range<usize>, Point);

/// Where the next glyph goes.
#[derive(Clone, Copy, Default)]
struct Pen {
    line: Point,
    x: i32,
    /// The line's width so far, with its ink.
    width: i32,
    last: char,
}

impl TextLayout<'_> {
    /// Calls `each` with every glyph for which the pen is within `bounds`, and gives the size of
    /// the lines. The size is right only for [`EVERYWHERE`].
    #[inline(always)]
    pub(super) fn run(
        &self,
        text: &dyn Display,
        bounds: Rect,
        mut each: impl FnMut(Stamp),
    ) -> Size {
        let mut end = Point::ZERO;
        let mut set = |(bytes, line): Line| {
            let mut pen = Pen { line, ..Pen::default() };
            for_each_character(text, bytes, |_, character| {
                if character == '\n' {
                    end.x = end.x.max(pen.line.x.saturating_add(pen.width));
                    let line = Point::new(0, pen.line.y.saturating_add_unsigned(self.line_height));
                    pen = Pen { line, ..Pen::default() };
                } else if bounds.contains((pen.x, pen.line.y))
                    && let Some(stamp) = self.place(character, &mut pen)
                {
                    each(stamp);
                }
                ControlFlow::Continue(())
            });
            end = Point::new(end.x.max(pen.line.x.saturating_add(pen.width)), pen.line.y);
        };
        // Plain text is read once, as a `Display` may be able to write only once.
        let is_plain = self.wrap.is_none() && self.align == Align::Left;
        let mut lines = (!is_plain).then(|| self.lines(text)).into_iter().flatten();
        let mut line = if is_plain { Some((0..usize::MAX, Point::ZERO)) } else { lines.next() };
        while let Some(this) = line {
            set(this);
            line = lines.next();
        }
        let height = self.face.cell.height.saturating_add(end.y as u32);
        Size::new(end.x as u32, if end == Point::ZERO { 0 } else { height })
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn place(&self, character: char, pen: &mut Pen) -> Option<Stamp> {
        let glyph = match self.face.glyph(character) {
            _ if character == '\r' => return None,
            Some(glyph) => glyph,
            None if character == '\t' => {
                self.tab(pen);
                return None;
            }
            None => self.face.stand_in(character),
        };
        if !self.face.kernings.is_empty() {
            pen.x = pen.x.saturating_add(self.face.kerning([pen.last, character]));
        }
        let at = Point::new(pen.x, 0) + glyph.bearing;
        (pen.x, pen.last) = (pen.x.saturating_add(glyph.advance), character);
        pen.width = pen.width.max(pen.x).max(at.x.saturating_add_unsigned(glyph.part.width()));
        Some(Stamp::new(glyph.part, pen.line + at))
    }

    #[cold]
    fn tab(&self, pen: &mut Pen) {
        let space = self.face.glyph(' ').map_or(self.face.cell.width, |it| it.advance as u32);
        let step =
            self.tab_width.unwrap_or(space.saturating_mul(4)).clamp(1, i32::MAX as u32) as i32;
        pen.x = (pen.x.max(0) / step).saturating_add(1).saturating_mul(step);
        (pen.width, pen.last) = (pen.width.max(pen.x), '\t');
    }

    fn lines(self, text: impl Display + Copy) -> impl Iterator<Item = Line> {
        let box_width = match (self.align, self.wrap) {
            (Align::Left, _) => 0,
            (_, Some(wrap)) => wrap,
            (_, None) => self.breaks(text).map(|(_, width)| width).max().unwrap_or(0),
        };
        self.breaks(text).zip(0_u32..).map(move |((bytes, width), number)| {
            let spare = box_width.saturating_sub(width);
            let x = if self.align == Align::Center { spare / 2 } else { spare };
            let place = |at: u32| at.min(i32::MAX as u32) as i32;
            (bytes, Point::new(place(x), place(number.saturating_mul(self.line_height))))
        })
    }

    /// The bytes and the width of each line.
    fn breaks(self, text: impl Display + Copy) -> impl Iterator<Item = (Range<usize>, u32)> {
        let mut next = Some(0);
        iter::from_fn(move || {
            let start = next?;
            let (end, width);
            (end, width, next) = self.line_from(&text, start);
            Some((start..end, width as u32))
        })
    }

    /// Where a line ends, its width, and where the next starts. It breaks after spaces and hyphens,
    /// or within a word that is too long for a line of its own.
    #[inline(never)]
    fn line_from(&self, text: &dyn Display, start: usize) -> (usize, i32, Option<usize>) {
        let is_space = |character| matches!(character, ' ' | '\t' | '\r' | '\u{200b}');
        let (mut pen, mut last) = (Pen::default(), '\0');
        // The line so far, and up to its last break. Spaces at the end of a wrapped line have no width.
        let (mut whole, mut broken) = ((start, 0, None), None);
        for_each_character(text, start..usize::MAX, |at, character| {
            if character == '\n' {
                whole.2 = Some(at + 1);
                return ControlFlow::Break(());
            }
            self.place(character, &mut pen);
            let (is_begun, before) = (whole.0 > start, (whole.0, whole.1, Some(at)));
            if is_begun && (is_space(last) || last == '-') && !is_space(character) {
                broken = Some(before);
            }
            last = character;
            match self.wrap {
                Some(_) if is_space(character) => {}
                Some(wrap) if at > start && pen.width as u32 > wrap => {
                    whole = broken.unwrap_or(before);
                    return ControlFlow::Break(());
                }
                _ => whole = (at + character.len_utf8(), pen.width, None),
            }
            ControlFlow::Continue(())
        });
        whole
    }
}

/// Calls `each` with the place of every character among some of a text's bytes.
#[inline(always)]
fn for_each_character(
    text: &dyn Display,
    bytes: Range<usize>,
    each: impl FnMut(usize, char) -> ControlFlow<()>,
) {
    struct Reader<F>(Range<usize>, usize, F);
    impl<F: FnMut(usize, char) -> ControlFlow<()>> Write for Reader<F> {
        fn write_str(&mut self, piece: &str) -> fmt::Result {
            let Self(wanted, read, each) = self;
            let first = wanted.start.max(*read);
            let rest = piece.get(first - *read..).unwrap_or_default();
            *read += piece.len();
            for (at, character) in rest.char_indices() {
                if first + at >= wanted.end || each(first + at, character).is_break() {
                    // A `Display` that goes on regardless gets no further.
                    wanted.end = 0;
                    return Err(fmt::Error);
                }
            }
            Ok(())
        }
    }
    // If the caller's own `Display` fails, the text just ends there.
    _ = write!(Reader(bytes, 0, each), "{text}");
}
