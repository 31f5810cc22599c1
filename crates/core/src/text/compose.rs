//! Reading a text's characters, with each combining mark composed into the letter before it.

use core::fmt::{self, Display, Write};
use core::ops::{ControlFlow, Range};

use super::glyphs::Face;

/// A letter and a combining mark, and the one character that shows them together.
pub type Composition = ([char; 2], char);

const FIRST_MARK: char = '\u{300}';

/// The letter of each capital from U+00C0 on, and how far its mark lies past the first. The last
/// is for U+00FF, which has no capital in Latin-1.
const LATIN_1: [&[u8; 32]; 2] = [
    b"AAAAAA\0CEEEEIIII\0NOOOOO\0\0UUUUY\0Y",
    &[
        0, 1, 2, 3, 8, 10, 0, 39, 0, 1, 2, 8, 0, 1, 2, 8, 0, 3, 0, 1, 2, 3, 8, 0, 0, 0, 1, 2, 8, 1,
        0, 8,
    ],
];

impl Face<'_> {
    /// The character for a letter and a mark, if this font has it.
    #[cold]
    fn compose(&self, pair: [char; 2]) -> Option<char> {
        let composed = match self.compositions.binary_search_by_key(&pair, |&(pair, _)| pair) {
            Ok(place) => self.compositions[place].1,
            Err(_) => compose_latin_1(pair)?,
        };
        self.glyph(composed).map(|_| composed)
    }

    /// Calls `each` with the bytes of every character that starts among some of a text's.
    #[inline(always)]
    pub(super) fn for_each_character(
        &self,
        text: &dyn Display,
        wanted: Range<usize>,
        each: impl FnMut(Range<usize>, char) -> ControlFlow<()>,
    ) {
        let mut reader = Reader { face: self, wanted, read: 0, held: None, each };
        // If the caller's own `Display` fails, the text just ends there.
        _ = write!(reader, "{text}");
        // One more character pushes the last one out.
        _ = reader.write_str("\0");
    }
}

fn compose_latin_1([letter, mark]: [char; 2]) -> Option<char> {
    let letter = u8::try_from(letter).ok().filter(u8::is_ascii_alphabetic)?;
    let wanted = (letter.to_ascii_uppercase(), u32::from(mark) - u32::from(FIRST_MARK));
    let place = (0..32).find(|&at| (LATIN_1[0][at], LATIN_1[1][at].into()) == wanted)?;
    // A small letter lies 32 past its capital, in both halves.
    Some(char::from(0xc0 + place as u8 + (letter & 32))).filter(|&composed| composed != 'ß')
}

struct Reader<'a, F> {
    face: &'a Face<'a>,
    wanted: Range<usize>,
    read: usize,
    /// The last character and its place, which wait for any marks.
    held: Option<(usize, char)>,
    each: F,
}

impl<F: FnMut(Range<usize>, char) -> ControlFlow<()>> Write for Reader<'_, F> {
    #[inline(never)]
    fn write_str(&mut self, piece: &str) -> fmt::Result {
        let (first, mut held) = (self.wanted.start.max(self.read), self.held.take());
        let rest = piece.get(first - self.read..).unwrap_or_default();
        self.read += piece.len();
        for (at, character) in rest.char_indices().map(|(at, it)| (first + at, it)) {
            if let Some((start, last)) = held {
                if character >= FIRST_MARK
                    && let Some(composed) = self.face.compose([last, character])
                {
                    held = Some((start, composed));
                    continue;
                }
                if (self.each)(start..at, last).is_break() {
                    // A `Display` that goes on regardless gets no further.
                    self.wanted.end = 0;
                }
            }
            if at >= self.wanted.end {
                return Err(fmt::Error);
            }
            held = Some((at, character));
        }
        self.held = held;
        Ok(())
    }
}
