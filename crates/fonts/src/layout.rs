//! Text layout: paragraphs, their directions, tabs and alignment.

use std::ops::Range;

use harfrust::Direction;
use rasterbob_core::{Align, Point};
use unicode_bidi::{BidiClass, Level, ParagraphBidiInfo, bidi_class};

use crate::outlines::{Outlines, REACH};
use crate::page::{Line, Page};
use crate::shaper::ShaperFonts;
use crate::style::{Style, ceil};
use crate::words::Words;
use crate::wrap::{Ruler, Wrap};

pub(crate) const EVERY_ROW: Range<i32> = i32::MIN..i32::MAX;

/// Sets one text on a page.
pub(crate) struct Layout<'a> {
    pub(crate) style: &'a Style,
    pub(crate) fonts: ShaperFonts<'a>,
    pub(crate) words: &'a mut Words,
    pub(crate) outlines: &'a mut Outlines,
    pub(crate) page: &'a mut Page,
    pub(crate) wrap: &'a mut Wrap,
}

/// Text between two line feeds.
struct Paragraph<'a> {
    text: &'a str,
    /// The level of each byte in UAX 9, or none if all runs left to right.
    levels: Vec<Level>,
}

impl<'a> Paragraph<'a> {
    fn new(text: &'a str) -> Self {
        use BidiClass::{AL, AN, R, RLE, RLI, RLO};
        let reverses =
            |it: char| it >= '\u{590}' && matches!(bidi_class(it), R | AL | AN | RLE | RLI | RLO);
        if text.is_ascii() || !text.chars().any(reverses) {
            return Self { text, levels: Vec::new() };
        }
        let info = ParagraphBidiInfo::new(text, None);
        Self { text, levels: info.reordered_levels(0..text.len()) }
    }

    /// Gives `each` the runs of one direction in a line, from left to right.
    fn for_each_run(&self, line: Range<usize>, mut each: impl FnMut(Range<usize>, Direction)) {
        if self.levels.is_empty() {
            return each(line, Direction::LeftToRight);
        }
        let (mut runs, mut levels, mut start) = (Vec::new(), Vec::new(), line.start);
        for run in self.levels[line].chunk_by(|a, b| a == b) {
            runs.push(start..start + run.len());
            levels.push(run[0]);
            start += run.len();
        }
        for number in ParagraphBidiInfo::reorder_visual(&levels) {
            let is_reversed = levels[number].is_rtl();
            let direction =
                if is_reversed { Direction::RightToLeft } else { Direction::LeftToRight };
            each(runs[number].clone(), direction);
        }
    }
}

impl Layout<'_> {
    /// Lays out at least the lines whose ink can reach `rows`.
    pub(crate) fn set(&mut self, text: &str, rows: Range<i32>) {
        let style = self.style;
        self.page.clear();
        if text.is_empty() || style.size == 0.0 {
            return;
        }
        // A mark's offset and its outline each have that reach.
        let reach = ceil(f64::from(2.0 * REACH * style.size)).saturating_add(2);
        let is_aligned_to_longest = style.align != Align::Left && style.wrap.is_none();
        let wanted = match is_aligned_to_longest {
            true => EVERY_ROW,
            false => rows.start.saturating_sub(reach)..rows.end.saturating_add(reach),
        };
        let (mut number, has_separators) = (0, !text.is_ascii());
        let paragraphs = text.split('\n').flat_map(|piece| {
            piece.splitn(if has_separators { usize::MAX } else { 1 }, ['\u{2028}', '\u{2029}'])
        });
        for text in paragraphs.map(|text| text.strip_suffix('\r').unwrap_or(text)) {
            let baseline = |number| style.line_top(number).saturating_add(style.ascent);
            if baseline(number) > wanted.end {
                break;
            }
            if style.wrap.is_none() && baseline(number) < wanted.start {
                number += 1;
                continue;
            }
            let (first_line, first_word) = (self.page.lines.len(), self.page.words.len());
            self.set_paragraph(&Paragraph::new(text));
            for line in &mut self.page.lines[first_line..] {
                line.origin.y = baseline(number);
                number += 1;
            }
            if baseline(number - 1) < wanted.start {
                self.page.lines.truncate(first_line);
                self.page.truncate(first_word);
            }
        }
        self.align();
    }

    fn align(&mut self) {
        let (style, lines) = (self.style, &mut self.page.lines);
        if style.align != Align::Left {
            let longest = || lines.iter().map(|line| line.width as u32).max().unwrap_or(0);
            let box_width = style.room().unwrap_or_else(longest);
            for line in lines {
                let spare = box_width.saturating_sub(line.width as u32).min(i32::MAX as u32) as i32;
                line.origin.x = if style.align == Align::Center { spare / 2 } else { spare };
            }
        }
    }

    fn set_paragraph(&mut self, paragraph: &Paragraph<'_>) {
        let Some(room) = self.style.room() else {
            return self.set_line(paragraph, 0..paragraph.text.len(), "");
        };
        let ruler = self.measure(paragraph);
        let mut start = 0;
        loop {
            let mut line = self.wrap.line_from(paragraph.text, start, room.into(), &ruler);
            loop {
                self.set_line(
                    paragraph,
                    start..line.end,
                    if line.is_hyphenated { "-" } else { "" },
                );
                // A line is shaped anew, and loses any kerning or ligature across its ends.
                if self.page.lines.last().is_none_or(|set| set.width as u32 <= room) {
                    break;
                }
                let shorter = self.wrap.line_from(paragraph.text, start, line.width - 0.01, &ruler);
                if shorter.end >= line.end {
                    break;
                }
                let words = self.page.lines.pop().map_or(0, |set| set.words.start);
                self.page.truncate(words);
                line = shorter;
            }
            let Some(next) = line.next else { return };
            start = next;
        }
    }

    /// Finds the advance of each cluster.
    fn measure(&mut self, paragraph: &Paragraph<'_>) -> Ruler {
        let (text, size) = (paragraph.text, self.style.size);
        self.wrap.begin(text);
        paragraph.for_each_run(0..text.len(), |run, direction| {
            let mut start = run.start;
            for piece in text[run].split('\t') {
                self.words.for_each(
                    (&mut self.fonts, self.outlines),
                    piece,
                    direction,
                    |at, word| {
                        for &(cluster, advance) in &word.advances {
                            self.wrap.add(start + at + cluster as usize, advance * size);
                        }
                    },
                );
                start += piece.len() + 1;
            }
        });
        let is_plain = text.is_ascii() && !text.contains('\t');
        match is_plain {
            true => Ruler { hyphen: 0.0, tab: 1.0 },
            false => Ruler { hyphen: self.width_of("-"), tab: self.tab_width() },
        }
    }

    fn width_of(&mut self, text: &str) -> f64 {
        let (tools, mut ems) = ((&mut self.fonts, &mut *self.outlines), 0.0);
        self.words.for_each(tools, text, Direction::LeftToRight, |_, word| ems += word.advance);
        f64::from(ems * self.style.size)
    }

    fn tab_width(&mut self) -> f64 {
        self.style.tab_width.map_or_else(|| 4.0 * self.width_of(" "), f64::from).max(1.0)
    }

    fn set_line(&mut self, paragraph: &Paragraph<'_>, bytes: Range<usize>, hyphen: &str) {
        let (first, mut pen) = (self.page.words.len(), 0.0);
        let end = bytes.end;
        paragraph.for_each_run(bytes, |run, direction| {
            let is_forward = direction == Direction::LeftToRight;
            // The hyphen follows its word, in that word's direction.
            let hyphen = if run.end == end { hyphen } else { "" };
            let [left, right] = if is_forward { ["", hyphen] } else { [hyphen, ""] };
            self.set_words(left, Direction::LeftToRight, &mut pen);
            let mut rest = &paragraph.text[run];
            while let Some((leftmost, others)) = match is_forward {
                true => rest.split_once('\t'),
                false => rest.rsplit_once('\t').map(|(before, after)| (after, before)),
            } {
                self.set_words(leftmost, direction, &mut pen);
                (pen, rest) = (Ruler { hyphen: 0.0, tab: self.tab_width() }.next_stop(pen), others);
            }
            self.set_words(rest, direction, &mut pen);
            self.set_words(right, Direction::LeftToRight, &mut pen);
        });
        // Sums of `f32` can lie just past a whole number.
        let width = ceil(pen - Ruler::TOLERANCE).max(0);
        let words = first..self.page.words.len();
        self.page.lines.push(Line { words, origin: Point::ZERO, width });
    }

    fn set_words(&mut self, text: &str, direction: Direction, pen: &mut f64) {
        let size = self.style.size;
        self.words.for_each((&mut self.fonts, self.outlines), text, direction, |_, word| {
            self.page.push_word((&word.glyphs, word.extent), size, [*pen, 0.0]);
            *pen += f64::from(word.advance) * f64::from(size);
        });
    }
}
