//! Greedy line breaking and alignment.
//!
//! A line must be measured before it is set, so it is read twice. Text streams through a buffer on
//! the stack for that, and a `Display` is formatted anew only for a line that does not fit there.

use core::fmt::{self, Display, Write};
use core::ops::ControlFlow;

use super::breaks::{Breaker, SOFT_HYPHEN};
use super::layout::{Line, Pen, SetLine, TextLayout};
use crate::simd::IS_SMALL;
use crate::{Align, Point};

const BUFFER: usize = if IS_SMALL { 256 } else { 2048 };

/// Where a line ends.
#[derive(Clone, Copy, Default)]
struct Break {
    end: usize,
    width: i32,
    is_hyphenated: bool,
    /// Where the next line starts.
    next: Option<usize>,
}

/// Takes a text, the start of a line in it, and that line's break.
type TakeLine<'a> = dyn FnMut(&dyn Display, usize, Break) + 'a;

/// Gives `set` each line, with its place.
pub(super) fn set_lines(layout: &TextLayout<'_>, text: &dyn Display, set: &mut SetLine<'_>) {
    let (mut box_width, mut top) = (layout.wrap.unwrap_or(0), 0_i32);
    if layout.align == Align::Left {
        box_width = 0;
    } else if layout.wrap.is_none() {
        layout.break_lines(text, &mut |_, _, line| box_width = box_width.max(line.width as u32));
    }
    layout.break_lines(text, &mut |text, start, Break { end, width, is_hyphenated, .. }| {
        let spare = box_width.saturating_sub(width as u32).min(i32::MAX as u32) as i32;
        let at = Point::new(if layout.align == Align::Center { spare / 2 } else { spare }, top);
        set(text, Line { bytes: start..end, at, is_hyphenated });
        top = top.saturating_add_unsigned(layout.line_height);
    });
}

impl TextLayout<'_> {
    fn break_lines(&self, text: &dyn Display, each: &mut TakeLine<'_>) {
        let mut next = Some(0);
        while let Some(start) = next {
            let mut stream = Stream {
                layout: self,
                each,
                buffer: [0; _],
                len: 0,
                start,
                read: 0,
                is_stuck: false,
            };
            _ = write!(stream, "{text}");
            if !stream.is_stuck {
                return stream.drain(usize::MAX);
            }
            let (start, (line, _)) = (stream.start, self.line_from(text, stream.start));
            each(text, start, line);
            next = line.next;
        }
    }

    /// The break of the line that starts here, and how far the text was read to find it. A word
    /// that is too long for a line of its own is broken within.
    #[inline(never)]
    fn line_from(&self, text: &dyn Display, start: usize) -> (Break, usize) {
        let (mut pen, mut breaker, mut last) = (Pen::default(), Breaker::default(), '\0');
        // The line so far, and up to its last break. Spaces at the end of a wrapped line have no width.
        let (mut whole, mut broken, mut read) =
            (Break { end: start, ..Break::default() }, None, start);
        self.face.for_each_character(text, start..usize::MAX, |bytes, character| {
            read = bytes.end;
            if character == '\n' {
                whole.next = Some(bytes.end);
                return ControlFlow::Break(());
            }
            let before = Break { next: Some(bytes.start), ..whole };
            if let Some(wrap) = self.wrap
                && breaker.may_break_before(character)
            {
                if last == SOFT_HYPHEN {
                    let mut hyphen = pen;
                    self.place('-', &mut hyphen);
                    if hyphen.width as u32 <= wrap {
                        broken = Some(Break { width: hyphen.width, is_hyphenated: true, ..before });
                    }
                } else {
                    broken = Some(before);
                }
            }
            self.place(character, &mut pen);
            last = character;
            match self.wrap {
                Some(_) if breaker.is_after_space() => {}
                Some(wrap) if bytes.start > start && pen.width as u32 > wrap => {
                    whole = broken.unwrap_or(before);
                    return ControlFlow::Break(());
                }
                _ => whole = Break { end: bytes.end, width: pen.width, ..whole },
            }
            ControlFlow::Continue(())
        });
        (whole, read)
    }
}

struct Stream<'a, 'b> {
    layout: &'a TextLayout<'a>,
    each: &'a mut TakeLine<'b>,
    /// Whole characters, from the start of a line.
    buffer: [u8; BUFFER],
    len: usize,
    /// Where the buffer starts in the text, and how much of the text has come.
    start: usize,
    read: usize,
    /// Whether one line fills the buffer.
    is_stuck: bool,
}

impl Stream<'_, '_> {
    /// Passes on the buffer's lines that are settled by less than its first `known` bytes.
    fn drain(&mut self, known: usize) {
        let (text, mut start) = (str::from_utf8(&self.buffer[..self.len]).unwrap_or_default(), 0);
        while let (line, read) = self.layout.line_from(&text, start)
            && read < known
        {
            (self.each)(&text, start, line);
            let Some(next) = line.next else { return };
            start = next;
        }
        self.buffer.copy_within(start..self.len, 0);
        (self.start, self.len, self.is_stuck) = (self.start + start, self.len - start, start == 0);
    }
}

impl Write for Stream<'_, '_> {
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let mut rest = piece.get(self.start.saturating_sub(self.read)..).unwrap_or_default();
        self.read += piece.len();
        while !self.is_stuck {
            let room = (BUFFER - self.len).min(rest.len());
            let (taken, left) =
                (0..=room).rev().find_map(|len| rest.split_at_checked(len)).unwrap_or_default();
            self.buffer[self.len..][..taken.len()].copy_from_slice(taken.as_bytes());
            (self.len, rest) = (self.len + taken.len(), left);
            if rest.is_empty() {
                return Ok(());
            }
            self.drain(self.len);
        }
        Err(fmt::Error)
    }
}
