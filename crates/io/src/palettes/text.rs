//! Text palette files: GIMP, JASC and lists of hex colours.

use std::fmt::Display;

use rasterbob_core::{Color, Palette};

use crate::{Error, Result};

/// DOS editors end a file with Ctrl-Z.
const END_OF_FILE: char = '\x1a';

/// Whether it is what someone would type: mostly ASCII, with no control codes.
pub(super) fn is_text(text: &str) -> bool {
    let is_control = |c: char| c.is_control() && !c.is_whitespace() && c != END_OF_FILE;
    let ascii = text.chars().filter(char::is_ascii).count();
    !text.contains(is_control) && 4 * ascii >= 3 * text.chars().count()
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
        // `#fff` is a colour, but `#256 colours` is not.
        let takes_short = line.words().all(|word| word.starts_with('#'));
        let before = colors.len();
        for word in line.words() {
            let is_css = word.starts_with('#');
            let digits = word.strip_prefix('#').or(word.strip_prefix("0x")).unwrap_or(word);
            let value = u32::from_str_radix(digits, 16).ok().filter(|_| !digits.starts_with('+'));
            colors.push(match (digits.len(), value.map(u32::to_be_bytes)) {
                (6, Some([_, r, g, b])) => Color::rgb(r, g, b),
                (8, Some([a, r, g, b])) if is_paint_net => Color::rgba(r, g, b, a),
                (8, Some(rgba)) if is_css => rgba.into(),
                (8, Some(_)) => return Err(line.is_not("clear about alpha: write #rrggbbaa")),
                (3 | 4, Some(_)) if takes_short => word.parse().map_err(Error::malformed)?,
                // To pass over a mistyped colour would move all those after it.
                _ if is_css && looks_like_color(digits) => {
                    return Err(line.is_not("six hex digits, or a comment with a space after #"));
                }
                _ => break,
            });
        }
        if colors.len() == before && !line.is_comment() {
            return Err(line.is_not("a hex colour such as d2691e"));
        }
    }
    Ok(colors)
}

fn looks_like_color(word: &str) -> bool {
    let hex_digits = word.bytes().filter(u8::is_ascii_hexdigit).count();
    match word.len() {
        3 | 4 => hex_digits == word.len(),
        5..=9 => hex_digits + 2 >= word.len() && word.contains(|c: char| c.is_ascii_digit()),
        _ => false,
    }
}
