//! Writing a text in a font, in white on transparency.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, ensure};
use rasterbob::fonts::OutlineFont;
use rasterbob::{Color, Font, Picture, Point, Rect, Rgba8888, Surface, Typeset};

use crate::runner::check_size;
use crate::sources::LOADER;

const SAMPLE: &str =
    "Jackdaws love my big sphinx of quartz.\nTHE FIVE BOXING WIZARDS JUMP QUICKLY!\n0123456789";

/// The flags for a font.
#[derive(Debug, clap::Args)]
#[group(id = "lettering", multiple = true, requires = "file")]
pub(super) struct Lettering {
    /// What to write in a font [default: a sample]
    #[arg(long, allow_hyphen_values = true)]
    text: Option<String>,

    /// The em of a TrueType or OpenType font [default: 32]
    #[arg(long, value_name = "PIXELS", value_parser = parse_size, allow_negative_numbers = true)]
    font_size: Option<f32>,

    /// Which face of a collection to write in, counted from 0
    #[arg(long, value_name = "NUMBER")]
    face: Option<u32>,

    /// Set an axis of a variable font, such as wght=700
    #[arg(long = "variation", value_name = "AXIS=VALUE", value_delimiter = ',', value_parser = parse_variation)]
    variations: Vec<(String, f32)>,

    /// Take the characters that a TrueType or OpenType font lacks from this one
    #[arg(long = "fallback", value_name = "FILE")]
    fallbacks: Vec<PathBuf>,
}

impl Lettering {
    /// The name of a flag that was given, if any was.
    pub(super) fn given(&self) -> Option<&'static str> {
        self.text.as_ref().map(|_| "--text").or(self.given_for_outlines())
    }

    fn given_for_outlines(&self) -> Option<&'static str> {
        let flags = [
            ("--font-size", self.font_size.is_some()),
            ("--face", self.face.is_some()),
            ("--variation", !self.variations.is_empty()),
            ("--fallback", !self.fallbacks.is_empty()),
        ];
        flags.into_iter().find_map(|(name, is_given)| is_given.then_some(name))
    }

    pub(super) fn write(&self, path: &Path) -> Result<Picture> {
        let (font, text) = (LOADER.load_font(path)?, self.text.as_deref().unwrap_or(SAMPLE));
        if font.as_outline().is_some() {
            let font = self.set_up(font.into_outline()?, path)?;
            let font = font.size(self.font_size.unwrap_or(32.0));
            return Ok(written(&font, text, font.bounds(text))?.into());
        }
        let flag = self.given_for_outlines();
        ensure!(
            flag.is_none(),
            "{}: {} is a bitmap font",
            flag.unwrap_or_default(),
            path.display()
        );
        Ok(written(&font.font(), text, bitmap_bounds(&font.font(), text)?)?.into())
    }

    fn set_up(&self, mut font: OutlineFont, path: &Path) -> Result<OutlineFont> {
        let name = || path.display().to_string();
        if let Some(index) = self.face {
            font = font.face(index).with_context(name)?;
        }
        for (axis, value) in &self.variations {
            font = font.variation(axis, *value).with_context(name)?;
        }
        for path in &self.fallbacks {
            font = font.fallback(&LOADER.load_font(path)?.into_outline()?);
        }
        Ok(font)
    }
}

/// The part of a text at the origin that lies in `bounds`.
fn written(font: &dyn Typeset, text: &str, bounds: Rect) -> Result<Surface<Rgba8888>> {
    check_bounds(bounds)?;
    let mut page = Surface::new(bounds.size())?;
    page.text(font, -bounds.origin(), text, Color::WHITE);
    Ok(page)
}

fn check_bounds(bounds: Rect) -> Result<()> {
    ensure!(!bounds.is_empty(), "--text: there is nothing to draw");
    check_size(bounds.size()).map_err(anyhow::Error::msg).context("--text")?;
    Ok(())
}

/// What is measured, and any glyph that hangs over to the left of its pen or above its line.
fn bitmap_bounds(font: &Font<'_>, text: &str) -> Result<Rect> {
    let (measured, margin) = (Rect::from(font.measure(text)), font.measure("\n").height as i32);
    check_bounds(measured)?;
    let mut page = Surface::<Rgba8888>::new((
        measured.width() + margin as u32,
        measured.height() + margin as u32,
    ))?;
    let mut page = page.translate_mut((margin, margin));
    page.text(font, Point::ZERO, text, Color::WHITE);
    let has_ink = |rect| page.scan(rect, 1..=u32::MAX);
    let left = (-margin..0).find(|&x| has_ink(Rect::new(x, -margin, 1, u32::MAX))).unwrap_or(0);
    let top = (-margin..0).find(|&y| has_ink(Rect::new(left, y, u32::MAX, 1))).unwrap_or(0);
    Ok(Rect::from_edges(left, top, measured.right(), measured.bottom()))
}

fn parse_size(text: &str) -> Result<f32, &'static str> {
    let size = text.trim().parse().ok().filter(|size: &f32| size.is_finite() && *size > 0.0);
    size.ok_or("expected a number of pixels above 0")
}

fn parse_variation(text: &str) -> Result<(String, f32), &'static str> {
    let parts = text
        .split_once('=')
        .and_then(|(axis, value)| Some((axis.trim().into(), value.trim().parse().ok()?)));
    parts.ok_or("expected an axis and a number, such as wght=700")
}
