//! A line of a text palette.

use std::fmt::Display;

use crate::Error;

#[derive(Clone, Copy, Debug)]
pub(super) struct Line<'a> {
    pub(super) text: &'a str,
    number: usize,
}

impl<'a> Line<'a> {
    pub(super) fn all_of(text: &'a str) -> impl Iterator<Item = Self> + Clone {
        let lines = text.lines().flat_map(|line| line.split('\r'));
        lines.zip(1..).map(|(text, number)| Self { text: text.trim(), number })
    }

    /// Blank lines count too.
    pub(super) fn is_comment(&self) -> bool {
        self.text.is_empty() || self.text.starts_with(['#', ';']) || self.text.starts_with("//")
    }

    /// What comes before any comment. A semicolon that follows a word at once only parts it from
    /// the next.
    pub(super) fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let before = |text: &'a str, mark| text.split(mark).next().unwrap_or_default();
        let code = ["//", " ;", "\t;"].into_iter().fold(self.text, before);
        let code = if code.starts_with(';') { "" } else { code };
        code.split(|c: char| c.is_whitespace() || ",;".contains(c)).filter(|word| !word.is_empty())
    }

    /// The numbers from 0 to 255 that it starts with.
    pub(super) fn numbers(&self) -> Vec<u8> {
        self.words().map_while(|word| word.parse().ok()).collect()
    }

    pub(super) fn is_not(&self, expected: impl Display) -> Error {
        let start: String = self.text.chars().take(40).collect();
        Error::malformed(format!("line {}: {start:?} is not {expected}", self.number))
    }
}
