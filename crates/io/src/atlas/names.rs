//! What the numbers in frames' names mean.

use std::cmp::Ordering;

/// What may stand between the words and numbers of a name.
pub(super) const SEPARATORS: [char; 8] = [' ', '_', '-', '/', '.', '(', '#', ':'];

/// A frame's name. If it ends in a number, the frame is one of a run.
#[derive(Clone, Debug)]
pub(super) struct Name {
    text: String,
    /// The length of the stem, and the number.
    numbered: Option<(usize, u64)>,
}

impl Name {
    /// `run (12).png` is number 12 of `run`.
    pub(super) fn new(text: &str) -> Self {
        Self::numbered_by(text, str::len)
    }

    /// Adobe Animate adds four digits to any name, so `hit10002` is number 2 of `hit1`.
    pub(super) fn of_animate(text: &str) -> Self {
        Self::numbered_by(text, |digits| match digits.trim_start_matches('0').len() {
            0..=4 => digits.len(),
            _ => 4,
        })
    }

    /// The name of the file from which libGDX took a region's name and index.
    pub(super) fn indexed(stem: &str, index: u32) -> Self {
        Self { text: format!("{stem}_{index}"), numbered: Some((stem.len(), index.into())) }
    }

    /// `number_len` says how many of the last digits are the number.
    fn numbered_by(text: &str, number_len: impl Fn(&str) -> usize) -> Self {
        let bare = split_extension(text).0.trim_end_matches(')');
        let digits = &bare[bare.trim_end_matches(|c: char| c.is_ascii_digit()).len()..];
        let (stem, number) = bare.split_at(bare.len() - number_len(digits));
        let numbered = number.parse().ok().map(|it| (stem.trim_end_matches(SEPARATORS).len(), it));
        Self { text: text.into(), numbered }
    }

    pub(super) fn text(&self) -> &str {
        &self.text
    }

    /// What comes before the number.
    pub(super) fn stem(&self) -> Option<&str> {
        self.numbered.map(|(len, _)| &self.text[..len])
    }

    pub(super) fn number(&self) -> Option<u64> {
        self.numbered.map(|(_, number)| number)
    }

    /// The stem or, with no number, all but the extension.
    pub(super) fn label(&self) -> &str {
        self.stem().unwrap_or_else(|| split_extension(&self.text).0)
    }

    /// The order in which numbers count by their value. The frames of one run stay together.
    pub(super) fn natural_order(&self, other: &Self) -> Ordering {
        let [a, b] = [self, other].map(|it| (it.stem().unwrap_or(&it.text), it.number()));
        parts(a.0).cmp(parts(b.0)).then(a.cmp(&b))
    }
}

/// A name without its extension, and that.
pub(super) fn split_extension(name: &str) -> (&str, &str) {
    let is_extension = |end: &str| end.bytes().all(|c| c.is_ascii_alphabetic());
    name.rsplit_once('.').filter(|(_, end)| is_extension(end)).unwrap_or((name, ""))
}

/// Numbers as their length and digits without leading zeros, and the text between them.
fn parts(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|part| {
        let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
        if part[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, part) }
    })
}
