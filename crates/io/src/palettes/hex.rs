//! Lists of hex colours, as people type them: among names and comments, and with slips.

use std::collections::BTreeSet;

use rasterbob_core::Color;

use super::line::Line;
use crate::{Error, Result};

/// Where alpha lies among eight digits.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
enum Alpha {
    First,
    Last,
    /// Last after `#`, as in CSS, and otherwise in doubt.
    Unstated,
}

/// Whether a line starts with a colour.
pub(super) fn starts(line: &Line) -> bool {
    line.words().next().map(digits).is_some_and(|word| is_hex(word) && matches!(word.len(), 6 | 8))
}

pub(super) fn list(text: &str) -> Result<Vec<Color>> {
    let (alpha, mut colors) = (alpha_of(text), Vec::new());
    for line in Line::all_of(text) {
        let before = colors.len();
        read_line(&line, alpha, &mut colors)?;
        if colors.len() == before && !line.is_comment() {
            return Err(line.is_not("a hex colour such as d2691e"));
        }
    }
    Ok(colors)
}

/// Paint.NET puts alpha first, and says so in a comment that is in the user's language.
fn alpha_of(text: &str) -> Alpha {
    let text = text.to_ascii_lowercase();
    let mut entries = Line::all_of(&text).filter(|line| !line.is_comment());
    let is_opaque = |line: Line| line.text.len() == 8 && line.text.starts_with("ff");
    if text.contains("paint.net") || text.contains("aarrggbb") {
        Alpha::First
    } else if text.contains("rrggbbaa") {
        Alpha::Last
    } else if text.starts_with(';')
        && entries.next().is_some_and(is_opaque)
        && entries.all(is_opaque)
    {
        Alpha::First
    } else {
        Alpha::Unstated
    }
}

/// A line starts with a colour. Each later word is another colour, or part of a name.
fn read_line(line: &Line, alpha: Alpha, colors: &mut Vec<Color>) -> Result<()> {
    // `#fff` is a colour, but `#256 colours` is not.
    let takes_short = line.words().all(|word| word.starts_with('#'));
    let is_row = line.words().filter(|word| word.len() == 6 && is_hex(word)).count() > 2;
    let first = line.words().next().unwrap_or_default();
    for (place, word) in line.words().enumerate() {
        let (is_css, digits) = (word.starts_with('#'), digits(word));
        let value = u32::from_str_radix(digits, 16).ok().filter(|_| is_hex(digits));
        let may_be_name = place > 0 && word == digits && is_wordlike(word);
        colors.push(match (digits.len(), value.map(u32::to_be_bytes)) {
            _ if may_be_name && (is_capitalised(word) || first.starts_with('#')) => continue,
            (6, Some(_)) if may_be_name && !is_row => {
                return Err(line.is_not(format_args!("clear: if {word} is a colour, put # first")));
            }
            (6, Some([_, r, g, b])) => Color::rgb(r, g, b),
            (8, Some([a, r, g, b])) if alpha == Alpha::First => Color::rgba(r, g, b, a),
            (8, Some(rgba)) if is_css || alpha == Alpha::Last => rgba.into(),
            (8, Some(_)) => return Err(line.is_not("clear about alpha: write #rrggbbaa")),
            (3 | 4, Some(_)) if takes_short => word.parse().map_err(Error::malformed)?,
            // To pass over a mistyped colour would move all those after it.
            _ if is_css && (is_mistyped(digits) || is_mistyped_css(digits)) => {
                return Err(line.is_not("six hex digits, or a comment with a space after #"));
            }
            _ if is_css || place == 0 => break,
            _ if word != digits || has_homoglyphs(word) || is_mistyped(word) && !is_name(word) => {
                return Err(
                    line.is_not(format_args!("all colours: {word:.12} is not six hex digits"))
                );
            }
            _ => continue,
        });
    }
    Ok(())
}

fn digits(word: &str) -> &str {
    ["#", "0x", "0X"].iter().find_map(|mark| word.strip_prefix(mark)).unwrap_or(word)
}

fn is_hex(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_hexdigit())
}

fn different_letters(word: &str) -> usize {
    BTreeSet::from_iter(word.bytes().map(|byte| byte.to_ascii_lowercase())).len()
}

/// Like `facade`, and unlike `ffeedd`.
fn is_wordlike(word: &str) -> bool {
    word.bytes().all(|byte| byte.is_ascii_alphabetic()) && different_letters(word) > 3
}

fn is_capitalised(word: &str) -> bool {
    word.bytes().enumerate().all(|(place, byte)| byte.is_ascii_uppercase() == (place == 0))
}

/// Whether a word that is no colour is near enough to be meant as one.
fn is_mistyped(word: &str) -> bool {
    let others = word.bytes().filter(|byte| !byte.is_ascii_hexdigit()).count();
    let has_numeral = word.contains(|c: char| c.is_ascii_digit());
    match word.len() {
        ..3 => false,
        3 | 4 => others == 0,
        5..=9 if has_numeral => others <= 2,
        _ => others == 0 && (has_numeral || different_letters(word) <= 2),
    }
}

/// The same for a word after `#`, which is not a colour's name and so is held to more.
fn is_mistyped_css(word: &str) -> bool {
    let (len, numerals) = (word.chars().count(), word.matches(char::is_numeric).count());
    let others = word.chars().filter(|c| !c.is_ascii_hexdigit()).count();
    // Like `ff0000:red`.
    let runs_on = word.get(..6).is_some_and(|start| is_hex(start) && !is_wordlike(start));
    has_homoglyphs(word)
        || runs_on
        || matches!(len, 6 | 8) && (others == 1 || numerals >= 2 && !is_name(word))
}

/// Whether it is hex digits and letters that look like them, as in `2O4O6O`, rather than a word
/// of such letters, as `coffee` is.
fn has_homoglyphs(word: &str) -> bool {
    // Latin for 0 and 1, and then Cyrillic.
    let is_homoglyph = |c: char| "OoIlОоАаВСсЕе".contains(c);
    let letters = BTreeSet::from_iter(word.to_lowercase().chars().filter(|c| c.is_alphabetic()));
    let has_numeral = word.contains(|c: char| c.is_ascii_digit());
    let is_colorlike = match word.chars().count() {
        3 | 4 => (has_numeral || word.contains('O')) && letters.len() <= 2,
        5..=9 => has_numeral && !is_name(word) || letters.len() <= 3,
        _ => false,
    };
    is_colorlike
        && word.contains(is_homoglyph)
        && word.chars().all(|c| c.is_ascii_hexdigit() || is_homoglyph(c))
}

/// Like `bed`, `500` and `red100`, which people write after a colour.
fn is_name(word: &str) -> bool {
    let letters = word.trim_end_matches(|c: char| c.is_ascii_digit());
    let is_word = letters.len() >= 3 && letters.bytes().all(|byte| byte.is_ascii_alphabetic());
    match letters {
        "" => word.len() <= 4,
        _ if letters == word => different_letters(word) > 1 && word.len() <= 4,
        _ => is_word && !is_hex(letters),
    }
}
