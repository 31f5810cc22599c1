//! Reading a game's calls from tab-separated values.
//!
//! A line is one call of SDL's, and nothing is scaled.
//!
//! | Columns | Meaning |
//! |---|---|
//! | `frame`, `verb` | `blit` or `fill` |
//! | `src`, `src_format`, `src_w`, `src_h`; `dst` and its three | a surface's number, format and size. Target 0 is the screen |
//! | `sx`, `sy`, `sw`, `sh`; `dx`, `dy`; `clip` | the part that is read, or a fill's size; where it goes; `x,y,w,h` or `-` |
//! | `mode`, `key`, `alpha`, `color` | the blend mode, colour key and modulation. A fill's `color` is its raw pixel |
//! | `opaque`, `partial` | the shares of that part's pixels; the rest are clear or keyed |

use std::collections::HashMap;
use std::error::Error;
use std::str::FromStr;

use anyhow::{Context, Result, bail, ensure};
use rasterbob_core::{Color, PixelFormat, Point, Rect, Size, View};

/// One of SDL's pixel formats.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Format {
    /// Ours with the same bytes. Any alpha is straight.
    pub(super) pixels: PixelFormat,
    /// SDL's number for it.
    pub(super) code: u32,
}

impl Format {
    fn named(name: &str) -> Result<Self> {
        let (pixels, code) = match name {
            "INDEX8" => (PixelFormat::Indexed8, 0x1300_0801),
            "RGB565" => (PixelFormat::Rgb565, 0x1515_1002),
            "XRGB8888" => (PixelFormat::Xrgb8888, 0x1616_1804),
            "ARGB8888" => (PixelFormat::Bgra8888, 0x1636_2004),
            "ABGR8888" => (PixelFormat::Rgba8888, 0x1676_2004),
            "RGBA8888" => (PixelFormat::Abgr8888, 0x1646_2004),
            _ => bail!("no pixel format is known for SDL's {name}"),
        };
        Ok(Self { pixels, code })
    }
}

/// The colour of a raw pixel. An index is a grey, as in an [`Image`](crate::Image).
pub(super) fn decode(format: PixelFormat, pixel: u32) -> Color {
    let bytes @ [index, ..] = pixel.to_le_bytes();
    let view = View::with_format(format, &bytes, (1, 1), bytes.len()).ok();
    view.and_then(|view| view.get((0, 0))).unwrap_or(Color::rgb(index, index, index))
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Surface {
    /// The game's own.
    pub(super) number: u32,
    pub(super) format: Format,
    pub(super) size: Size,
}

/// Where a blit's pixels are.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Origin {
    Picture(usize),
    Target(usize),
}

/// SDL's blend mode.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) enum Mode {
    None,
    Blend,
}

/// A surface with the settings that it is blitted with.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(super) struct Source {
    pub(super) origin: Origin,
    pub(super) mode: Mode,
    pub(super) key: Option<u32>,
    pub(super) tint: Color,
    /// SDL chooses a surface's blitter for one target at a time.
    pub(super) target: usize,
}

/// The parts of an area that are opaque and translucent. The rest is clear or keyed.
#[derive(Clone, Copy, Debug)]
pub(super) struct Shares {
    pub(super) opaque: f32,
    pub(super) partial: f32,
}

#[derive(Clone, Copy, Debug)]
pub(super) enum Call {
    Fill { area: Rect, pixel: u32 },
    Blit { source: usize, part: Rect, at: Point, shares: Shares },
}

/// Calls in a row with one target and clip.
#[derive(Debug)]
pub(super) struct Pass {
    pub(super) target: usize,
    pub(super) clip: Rect,
    pub(super) calls: Vec<Call>,
}

#[derive(Debug, Default)]
pub(super) struct Recording {
    /// The surfaces that are drawn on, by rising number.
    pub(super) targets: Vec<Surface>,
    /// Those that are only read.
    pub(super) pictures: Vec<Surface>,
    pub(super) sources: Vec<Source>,
    pub(super) frames: Vec<Vec<Pass>>,
}

impl Recording {
    pub(super) fn parse(text: &str) -> Result<Self> {
        let mut rows = text.lines().map(|line| line.split('\t'));
        let headings = rows.next().context("the recording is empty")?;
        let lines: Vec<_> = rows.map(|cells| Line(headings.clone().zip(cells).collect())).collect();
        ensure!(!lines.is_empty(), "the recording has no calls");

        let mut recording = Self::default();
        for (number, line) in (2..).zip(&lines) {
            let target = line.surface("dst").with_context(|| format!("line {number}"))?;
            place(&mut recording.targets, target);
        }
        recording.targets.sort_by_key(|target| target.number);
        for (number, line) in (2..).zip(&lines) {
            recording.push(line).with_context(|| format!("line {number}"))?;
        }
        Ok(recording)
    }

    pub(super) fn surface(&self, origin: Origin) -> Surface {
        match origin {
            Origin::Picture(picture) => self.pictures[picture],
            Origin::Target(target) => self.targets[target],
        }
    }

    fn push(&mut self, line: &Line<'_>) -> Result<()> {
        let target = place(&mut self.targets, line.surface("dst")?);
        let at = Point { x: line.number("dx")?, y: line.number("dy")? };
        let (width, height) = (line.number("sw")?, line.number("sh")?);
        let call = match line.text("verb")? {
            "fill" => {
                Call::Fill { area: Rect::new(at.x, at.y, width, height), pixel: line.hex("color")? }
            }
            "blit" => {
                let source = self.source(line, target)?;
                let part = Rect::new(line.number("sx")?, line.number("sy")?, width, height);
                let whole = self.surface(source.origin).size.into();
                ensure!(part.intersect(whole) == part, "the part is not inside its surface");
                let shares =
                    Shares { opaque: line.number("opaque")?, partial: line.number("partial")? };
                Call::Blit { source: place(&mut self.sources, source), part, at, shares }
            }
            other => bail!("`{other}` is neither a fill nor a blit"),
        };

        let frame: usize = line.number("frame")?;
        if frame == self.frames.len() {
            self.frames.push(Vec::new());
        }
        let passes = self.frames.get_mut(frame).context("a frame is missing")?;
        let clip = line.clip()?.unwrap_or(self.targets[target].size.into());
        match passes.last_mut() {
            Some(pass) if (pass.target, pass.clip) == (target, clip) => pass.calls.push(call),
            _ => passes.push(Pass { target, clip, calls: vec![call] }),
        }
        Ok(())
    }

    fn source(&mut self, line: &Line<'_>, target: usize) -> Result<Source> {
        let surface = line.surface("src")?;
        let origin = match self.targets.iter().position(|target| *target == surface) {
            Some(other) => Origin::Target(other),
            None => Origin::Picture(place(&mut self.pictures, surface)),
        };
        ensure!(origin != Origin::Target(target), "a surface is blitted onto itself");
        let mode = match line.text("mode")? {
            "none" => Mode::None,
            "blend" => Mode::Blend,
            other => bail!("SDL's mode `{other}` is not replayed"),
        };
        let key = (line.text("key")? != "-").then(|| line.hex("key")).transpose()?;
        let tint = Color::hex(line.hex("color")?).with_alpha(line.number("alpha")?);
        Ok(Source { origin, mode, key, tint, target })
    }
}

/// Where an item is in a list, to which it is added if it is new.
fn place<T: PartialEq>(list: &mut Vec<T>, item: T) -> usize {
    list.iter().position(|known| *known == item).unwrap_or_else(|| {
        list.push(item);
        list.len() - 1
    })
}

/// One call's cells, by their headings.
struct Line<'a>(HashMap<&'a str, &'a str>);

impl Line<'_> {
    fn text(&self, column: &str) -> Result<&str> {
        self.0.get(column).copied().with_context(|| format!("`{column}` is missing"))
    }

    fn number<T: FromStr<Err: Error + Send + Sync + 'static>>(&self, column: &str) -> Result<T> {
        self.text(column)?.parse().with_context(|| format!("`{column}`"))
    }

    fn hex(&self, column: &str) -> Result<u32> {
        let digits = self.text(column)?.trim_start_matches("0x");
        u32::from_str_radix(digits, 16).with_context(|| format!("`{column}`"))
    }

    fn surface(&self, role: &str) -> Result<Surface> {
        Ok(Surface {
            number: self.number(role)?,
            format: Format::named(self.text(&format!("{role}_format"))?)?,
            size: Size::new(self.number(&format!("{role}_w"))?, self.number(&format!("{role}_h"))?),
        })
    }

    fn clip(&self) -> Result<Option<Rect>> {
        match self.text("clip")?.split(',').collect::<Vec<_>>()[..] {
            ["-"] => Ok(None),
            [x, y, w, h] => Ok(Some(Rect::new(x.parse()?, y.parse()?, w.parse()?, h.parse()?))),
            _ => bail!("`clip` is neither `-` nor `x,y,w,h`"),
        }
    }
}
