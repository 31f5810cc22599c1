//! Adobe's Glyph Bitmap Distribution Format.

use rasterbob_core::{Glyph, Point, Rect};

use super::bitmap::BitmapFont;
use super::charsets::Charset;
use crate::read::{Reading, lines, on_line};
use crate::{Error, Result};

/// The rows of a glyph as hex digits, each with the number of its line.
type Bitmap<'a> = Vec<(usize, &'a str)>;

/// What may be said of the whole font, and again of a glyph.
#[derive(Clone, Copy, Debug, Default)]
struct Metrics {
    /// The width and height, and the place of the bottom left corner with y up.
    bounds: [i32; 4],
    advance: Option<i32>,
    code: Option<u32>,
}

#[derive(Debug, Default)]
struct Header<'a> {
    metrics: Metrics,
    ascent: Option<i32>,
    descent: Option<i32>,
    count: Option<usize>,
    name: &'a str,
    registry: &'a str,
    encoding: &'a str,
}

pub(super) fn decode(text: &str, reading: &mut Reading) -> Result<BitmapFont> {
    let (mut header, mut drafts) = (Header::default(), Vec::new());
    let mut lines = lines(text).filter(|(_, line)| !line.starts_with("COMMENT"));
    let (mut glyph, mut is_ended) = (None::<Metrics>, false);
    while let Some((number, line)) = lines.next() {
        let (key, rest) = line.split_once(char::is_whitespace).unwrap_or((line, ""));
        let (metrics, rest) = (glyph.as_mut().unwrap_or(&mut header.metrics), rest.trim());
        match key {
            "FONTBOUNDINGBOX" | "BBX" => metrics.bounds = numbers(number, line)?,
            "DWIDTH" => metrics.advance = Some(numbers::<1>(number, line)?[0]),
            "ENCODING" => {
                metrics.code = rest.split_whitespace().next().and_then(|code| code.parse().ok());
            }
            "CHARS" => header.count = rest.parse().ok(),
            "FONT" => header.name = rest,
            "FONT_ASCENT" => header.ascent = Some(numbers::<1>(number, line)?[0]),
            "FONT_DESCENT" => header.descent = Some(numbers::<1>(number, line)?[0]),
            "CHARSET_REGISTRY" => header.registry = rest.trim_matches('"'),
            "CHARSET_ENCODING" => header.encoding = rest.trim_matches('"'),
            "BITS_PER_PIXEL" if rest != "1" => return Err(Error::unsupported("BDF with greys")),
            "SIZE" if rest.split_whitespace().nth(3).is_some_and(|bits| bits != "1") => {
                return Err(Error::unsupported("BDF with greys"));
            }
            "STARTCHAR" => glyph = Some(header.metrics),
            "BITMAP" | "ENDCHAR" => {
                let (mut rows, mut last) = (Bitmap::new(), key);
                while last != "ENDCHAR" {
                    rows.push(lines.next().ok_or_else(Error::cut_off)?);
                    last = rows[rows.len() - 1].1;
                }
                rows.pop();
                drafts.extend(glyph.take().map(|metrics| (number, metrics, rows)));
            }
            "ENDFONT" => {
                is_ended = true;
                break;
            }
            _ => {}
        }
    }
    // Some programs leave the last line out.
    if !is_ended && (glyph.is_some() || header.count.is_none_or(|count| drafts.len() < count)) {
        return Err(Error::cut_off());
    }

    let [_, height, _, bottom] = header.metrics.bounds;
    let (ascent, descent) =
        match (header.ascent.unwrap_or(height + bottom), header.descent.unwrap_or(-bottom)) {
            (ascent, descent) if ascent + descent > 0 => (ascent, descent),
            // As fonts of icons have it.
            _ => (height + bottom, -bottom),
        };
    let (charset, mut glyphs) = (header.charset()?, Vec::new());
    for (number, Metrics { bounds: [width, height, x, y], advance, code }, rows) in drafts {
        if width < 0 || height < 0 || width > 0 && rows.len() < height as usize {
            return Err(on_line(
                number,
                format_args!("the glyph lacks rows of its {width}x{height}"),
            ));
        }
        let part = Rect::new(0, 0, width as u32, height as u32);
        let (bearing, advance) = (Point::new(x, ascent - y - height), advance.unwrap_or(width));
        glyphs.extend(
            code.and_then(|code| charset.character(code))
                .map(|it| (Glyph::new(it, part, bearing, advance), rows)),
        );
    }
    let (mut font, parts) = BitmapFont::lay_out(glyphs, (ascent + descent).max(0) as u32, reading)?;
    for (part, rows) in parts {
        for (pixels, (number, digits)) in font.coverage.crop_mut(part).rows_mut().zip(rows) {
            for (four, digit) in pixels.chunks_mut(4).zip(digits.chars()) {
                let bits =
                    digit.to_digit(16).ok_or_else(|| on_line(number, "the row is not hex"))?;
                four.iter_mut()
                    .zip(0..)
                    .for_each(|(it, x)| *it = if bits << x & 8 == 0 { 0 } else { 255 });
            }
        }
    }
    Ok(font)
}

impl Header<'_> {
    fn charset(&self) -> Result<Charset> {
        if self.registry.is_empty() {
            // An X11 name ends in the set, but not every name is one.
            let name = self.name.to_ascii_lowercase();
            return Ok(name.splitn(14, '-').nth(13).and_then(Charset::of_x11).unwrap_or_default());
        }
        let name = format!("{}-{}", self.registry, self.encoding).to_ascii_lowercase();
        Charset::of_x11(&name)
            .ok_or_else(|| Error::unsupported(format!("BDF in the character set {name}")))
    }
}

/// The first numbers after a line's keyword.
fn numbers<const N: usize>(number: usize, line: &str) -> Result<[i32; N]> {
    let words = line.split_whitespace().skip(1).take(N);
    let values = words.map_while(|word| word.trim_matches('"').parse::<i16>().ok().map(i32::from));
    let fault =
        |_| on_line(number, format_args!("{line:.40} needs {N} whole numbers up to 32,767"));
    Vec::from_iter(values).try_into().map_err(fault)
}
