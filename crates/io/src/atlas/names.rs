//! What the numbers in frames' names mean.

use std::cmp::Ordering;

use rasterbob_core::Tag;

/// The order in which numbers count by their value. The frames of one run stay together.
pub(super) fn natural_order(a: &str, b: &str) -> Ordering {
    let whole = |name| (stem(name).unwrap_or(name), stem(name).is_some());
    let ((a_stem, a_is_run), (b_stem, b_is_run)) = (whole(a), whole(b));
    (parts(a_stem).cmp(parts(b_stem)))
        .then((a_stem, a_is_run).cmp(&(b_stem, b_is_run)))
        .then_with(|| parts(a).cmp(parts(b)))
}

/// Numbers as their length and digits without leading zeros, and the text between them.
fn parts(name: &str) -> impl Iterator<Item = (usize, &[u8])> {
    name.as_bytes().chunk_by(|a, b| a.is_ascii_digit() == b.is_ascii_digit()).map(|part| {
        let digits = &part[part.iter().take_while(|&&digit| digit == b'0').count()..];
        if part[0].is_ascii_digit() { (digits.len(), digits) } else { (usize::MAX, part) }
    })
}

/// What comes before the number that a name ends in, if it does: `run` for `run (12).png`.
pub(super) fn stem(name: &str) -> Option<&str> {
    let is_extension = |end: &str| end.starts_with(|c: char| c.is_ascii_alphabetic());
    let name = name.rsplit_once('.').filter(|(_, end)| is_extension(end)).map_or(name, |it| it.0);
    let numbered = name.trim_end_matches(')');
    let stem = numbered.trim_end_matches(|c: char| c.is_ascii_digit());
    (stem != numbered).then(|| stem.trim_end_matches([' ', '_', '-', '/', '.', '(', '#']))
}

/// A tag for each run of numbered names.
pub(super) fn runs<'a>(names: impl Iterator<Item = &'a str>) -> Vec<Tag> {
    let (stems, mut tags, mut first) = (Vec::from_iter(names.map(stem)), Vec::new(), 0);
    for run in stems.chunk_by(|a, b| a == b) {
        tags.extend(run[0].map(|stem| Tag::new(stem, first..first + run.len())));
        first += run.len();
    }
    tags
}
