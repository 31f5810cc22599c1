//! Text palette files: GIMP, JASC and lists of hex colours.

use std::fmt::Display;

use rasterbob_core::{Color, Palette};

use crate::{Error, Result};

/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

/// Whether it has only characters that someone would type.
pub(super) fn is_text(text: &str) -> bool {
    let is_odd = |c: char| c == char::REPLACEMENT_CHARACTER || c.is_control() && !c.is_whitespace();
    !text.trim_end_matches(END_OF_FILE).contains(is_odd)
}

pub(super) fn decode(text: &str) -> Result<Palette> {
    let text = text.trim_end_matches(END_OF_FILE).replace("\r\n", "\n").to_ascii_lowercase();
    let lines = text.split(['\n', '\r']).zip(1..).map(|(text, number)| Line::new(text, number));
    let mut without_comments = lines.clone().filter(|line| !line.is_comment());
    let colors = match without_comments.next() {
        Some(first) if first.words().eq(["gimp", "palette"]) => gimp(without_comments)?,
        Some(first) if first.words().eq(["jasc-pal"]) => jasc(without_comments)?,
        _ => hex_list(lines, text.contains("paint.net"))?,
    };
    Ok(Palette::new(&colors))
}

#[derive(Clone, Copy, Debug)]
struct Line<'a> {
    text: &'a str,
    number: usize,
}

impl<'a> Line<'a> {
    fn new(text: &'a str, number: usize) -> Self {
        Self { text: text.trim(), number }
    }

    /// Blank lines count too.
    fn is_comment(&self) -> bool {
        self.text.is_empty() || self.text.starts_with(['#', ';']) || self.text.starts_with("//")
    }

    fn words(&self) -> impl Iterator<Item = &'a str> + use<'a> {
        let code = self.text.split(';').next().unwrap_or_default();
        let code = code.split("//").next().unwrap_or_default();
        code.split(|c: char| c.is_whitespace() || c == ',').filter(|word| !word.is_empty())
    }

    /// The numbers from 0 to 255 that it starts with.
    fn numbers(&self) -> Vec<u8> {
        self.words().take(4).map_while(|word| word.parse().ok()).collect()
    }

    fn is_not(&self, expected: impl Display) -> Error {
        let start: String = self.text.chars().take(40).collect();
        Error::malformed(format!("line {}: {start:?} is not {expected}", self.number))
    }
}

fn gimp<'a>(lines: impl Iterator<Item = Line<'a>>) -> Result<Vec<Color>> {
    let (mut colors, mut has_alpha) = (Vec::new(), false);
    for line in lines {
        match line.text.split_once(':').map(|(key, value)| (key.trim(), value.trim())) {
            Some(("name" | "columns", _)) => {}
            // Aseprite's extension. Without it, a fourth number is the colour's name.
            Some(("channels", channels)) => has_alpha = channels == "rgba",
            _ => colors.push(match line.numbers()[..] {
                [r, g, b, a] if has_alpha => Color::rgba(r, g, b, a),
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
    let colors = lines.map(|line| match line.numbers()[..] {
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

/// Each line has colours and then perhaps a name, or is a comment.
fn hex_list<'a>(lines: impl Iterator<Item = Line<'a>>, is_paint_net: bool) -> Result<Vec<Color>> {
    let mut colors = Vec::new();
    for line in lines {
        let before = colors.len();
        for word in line.words() {
            let (digits, is_css) = match word.strip_prefix('#') {
                Some(digits) => (digits, true),
                None => (word.strip_prefix("0x").unwrap_or(word), false),
            };
            if digits.is_empty() || !digits.bytes().all(|digit| digit.is_ascii_hexdigit()) {
                break;
            }
            let bytes = u32::from_str_radix(digits, 16).map(u32::to_be_bytes);
            colors.push(match (digits.len(), bytes) {
                (6, Ok([_, r, g, b])) => Color::rgb(r, g, b),
                (8, Ok([a, r, g, b])) if is_paint_net => Color::rgba(r, g, b, a),
                (8, Ok(rgba)) if is_css => rgba.into(),
                (8, _) => return Err(line.is_not("clear about alpha: write it as #rrggbbaa")),
                _ if colors.len() > before => break,
                (3 | 4, _) if is_css => word.parse().map_err(|_| line.is_not("a colour"))?,
                _ => return Err(line.is_not("a hex colour such as d2691e")),
            });
        }
        if colors.len() == before && !line.is_comment() {
            return Err(line.is_not("a hex colour such as d2691e"));
        }
    }
    Ok(colors)
}
