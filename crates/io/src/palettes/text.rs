//! Telling text from bytes, and the palettes of GIMP and JASC.

use rasterbob_core::Color;

use super::hex;
use super::line::Line;
use crate::{Error, Result};

/// What old editors end a file with.
pub(super) const PADDING: [char; 2] = ['\x1a', '\0'];

/// Whether it is what someone would type, in any script. A short run of letters before zeros is
/// more likely a table with few colours.
pub(super) fn is_text(text: &str, len: usize) -> bool {
    let is_control = |c: char| c.is_control() && !c.is_whitespace();
    let (ascii, all) = (text.chars().filter(char::is_ascii).count(), text.chars().count());
    let is_unicode = text.contains(['\n', '\r']) && !text.contains(char::REPLACEMENT_CHARACTER);
    let is_padded = len > 4 * all + 4;
    let is_prose = !text.contains(is_control) && !is_padded && (4 * ascii >= 3 * all || is_unicode);
    is_prose || starts_as_palette(text)
}

pub(super) fn starts_as_palette(text: &str) -> bool {
    let mut lines = Line::all_of(text).filter(|line| !line.is_comment() || hex::starts(line));
    lines.next().is_some_and(|first| {
        is_title(&first, GIMP)
            || is_title(&first, JASC)
            || hex::starts(&first) && lines.next().is_some_and(|second| hex::starts(&second))
    })
}

const GIMP: &[&str] = &["gimp", "palette"];
const JASC: &[&str] = &["jasc-pal"];

fn is_title(line: &Line, title: &[&str]) -> bool {
    line.words().map(str::to_ascii_lowercase).eq(title.iter().copied())
}

pub(super) fn decode(text: &str) -> Result<Vec<Color>> {
    let mut lines = Line::all_of(text).filter(|line| !line.is_comment());
    match lines.next() {
        Some(first) if is_title(&first, GIMP) => gimp(lines),
        Some(first) if is_title(&first, JASC) => jasc(lines),
        _ => hex::list(text),
    }
}

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for line in lines {
        let lower = line.text.to_ascii_lowercase();
        match lower.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("name" | "columns", _)) => {}
            // Aseprite's extension. Without it, a fourth number is the colour's name.
            Some(("channels", channels)) => has_alpha = channels == "rgba",
            _ => colors.push(match line.numbers()[..] {
                [r, g, b, a, ..] if has_alpha => Color::rgba(r, g, b, a),
                [r, g, b, ..] if !has_alpha => Color::rgb(r, g, b),
                _ if has_alpha => return Err(line.is_not("four numbers from 0 to 255")),
                _ => return Err(line.is_not("three numbers from 0 to 255")),
            }),
        }
    }
    Ok(colors)
}

fn jasc<'a>(mut lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>> {
    let mut number = |what: &str| {
        let line = lines.next().ok_or_else(Error::cut_off)?;
        let mut words = line.words().take_while(|word| !word.starts_with('#'));
        let number = words.next().and_then(|word| word.parse::<usize>().ok());
        number.filter(|_| words.next().is_none()).ok_or_else(|| line.is_not(what))
    };
    let (_version, count) = (number("a version")?, number("the number of colours")?);
    let is_past_255 = |word: &str| word.parse().is_ok_and(|number: u64| number > 255);
    let colors = lines.map(|line| match line.numbers()[..] {
        _ if line.words().nth(3).is_some_and(is_past_255) => Err(line.is_not("within 0 to 255")),
        [r, g, b] => Ok(Color::rgb(r, g, b)),
        [r, g, b, a] => Ok(Color::rgba(r, g, b, a)),
        _ => Err(line.is_not("three numbers from 0 to 255")),
    });
    let colors = colors.collect::<Result<Vec<_>>>()?;
    if colors.len() != count {
        let found = colors.len();
        return Err(Error::malformed(format!("the file states {count} colours, but has {found}")));
    }
    Ok(colors)
}
