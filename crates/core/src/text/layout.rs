//! Text layout: moving the pen by advances, kerning and tabs. Lengths are in the font's own pixels.

use core::fmt::Display;
use core::ops::{ControlFlow, Range};

use super::breaks::SOFT_HYPHEN;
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
    /// What wraps and aligns. Only the settings that need it name it, so other programs do not link it.
    pub(super) set_lines: Option<fn(&TextLayout<'_>, &dyn Display, &mut SetLine<'_>)>,
}

pub(super) const EVERYWHERE: Rect = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);

/// Some bytes of a text, and where they start.
pub(super) struct Line {
    pub(super) bytes: Range<usize>,
    pub(super) at: Point,
    /// Whether they end in a soft hyphen that shows.
    pub(super) is_hyphenated: bool,
}

pub(super) type SetLine<'a> = dyn FnMut(&dyn Display, Line) + 'a;

/// Where the next glyph goes.
#[derive(Clone, Copy, Default)]
pub(super) struct Pen {
    line: Point,
    x: i32,
    /// The line's width so far, with its ink.
    pub(super) width: i32,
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
        let mut set = |text: &dyn Display, Line { bytes, at, is_hyphenated }| {
            let mut pen = Pen { line: at, ..Pen::default() };
            let hyphen_end = if is_hyphenated { bytes.end } else { 0 };
            self.face.for_each_character(text, bytes, |bytes, character| {
                let character = if bytes.end == hyphen_end { '-' } else { character };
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
        match self.set_lines {
            Some(set_lines) => set_lines(self, text, &mut set),
            None => set(text, Line { bytes: 0..usize::MAX, at: Point::ZERO, is_hyphenated: false }),
        }
        let height = self.face.cell.height.saturating_add(end.y as u32);
        Size::new(end.x as u32, if end == Point::ZERO { 0 } else { height })
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn place(&self, character: char, pen: &mut Pen) -> Option<Stamp> {
        let glyph = match self.face.glyph(character) {
            _ if matches!(character, '\r' | SOFT_HYPHEN) => return None,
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
}
