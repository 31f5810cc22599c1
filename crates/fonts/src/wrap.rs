//! Greedy line breaking, at the opportunities of Unicode's UAX 14.

use unicode_linebreak::linebreaks;

/// What is known of the character that starts at a byte.
#[derive(Clone, Copy, Default)]
struct Place {
    advance: f32,
    /// A word that is too long may be broken here.
    starts_cluster: bool,
    may_start_line: bool,
}

/// The measures of the paragraph that is being wrapped.
#[derive(Default)]
pub(crate) struct Wrap(Vec<Place>);

/// The widths of a hyphen and between tab stops.
pub(crate) struct Ruler {
    pub(crate) hyphen: f64,
    pub(crate) tab: f64,
}

impl Ruler {
    /// What a width may be off by, in pixels.
    pub(crate) const TOLERANCE: f64 = 0.001;

    pub(crate) fn next_stop(&self, pen: f64) -> f64 {
        (((pen.max(0.0) + Self::TOLERANCE) / self.tab).floor() + 1.0) * self.tab
    }
}

/// Where a line ends.
#[derive(Clone, Copy)]
pub(crate) struct Break {
    /// Before any spaces, which hang.
    pub(crate) end: usize,
    pub(crate) width: f64,
    pub(crate) is_hyphenated: bool,
    /// Where the next line starts.
    pub(crate) next: Option<usize>,
}

impl Wrap {
    pub(crate) fn begin(&mut self, text: &str) {
        self.0.clear();
        self.0.resize(text.len() + 1, Place::default());
        linebreaks(text).for_each(|(at, _)| self.0[at].may_start_line = true);
    }

    #[inline]
    pub(crate) fn add(&mut self, cluster: usize, advance: f32) {
        let place = &mut self.0[cluster];
        (place.advance, place.starts_cluster) = (place.advance + advance, true);
    }

    pub(crate) fn capacity(&self) -> usize {
        self.0.capacity()
    }

    /// The longest line from `start` that fits, or else its first cluster.
    pub(crate) fn line_from(&self, text: &str, start: usize, room: f64, ruler: &Ruler) -> Break {
        let room = room + Ruler::TOLERANCE;
        let mut whole = Break { end: start, width: 0.0, is_hyphenated: false, next: None };
        let (mut pen, mut last, mut broken, mut cut) = (0.0, '\0', None, None);
        for (at, character) in text[start..].char_indices().map(|(at, it)| (start + at, it)) {
            let (place, before) = (self.0[at], Break { next: Some(at), ..whole });
            if place.may_start_line && whole.end > start {
                if last != '\u{ad}' {
                    broken = Some(before);
                } else if pen + ruler.hyphen <= room {
                    broken =
                        Some(Break { width: pen + ruler.hyphen, is_hyphenated: true, ..before });
                }
            }
            pen = if character == '\t' {
                ruler.next_stop(pen)
            } else {
                pen + f64::from(place.advance)
            };
            last = character;
            if matches!(character, ' ' | '\t' | '\u{200b}' | '\u{3000}') {
                continue;
            }
            if place.starts_cluster && at > start {
                cut = Some(before);
            }
            match broken.or(cut) {
                Some(line) if pen > room => return line,
                _ => whole = Break { end: at + character.len_utf8(), width: pen, ..whole },
            }
        }
        whole
    }
}
