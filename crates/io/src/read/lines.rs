//! The lines of a text file.

use std::fmt::Display;

use crate::Error;

/// The lines that are not blank, with their numbers.
pub(crate) fn lines(text: &str) -> impl Iterator<Item = (usize, &str)> {
    let lines = text.lines().flat_map(|line| line.split('\r')).map(str::trim);
    (1..).zip(lines).filter(|(_, line)| !line.is_empty())
}

pub(crate) fn on_line(number: usize, cause: impl Display) -> Error {
    Error::malformed(format!("line {number}: {cause}"))
}
