//! Draws an SVG file as a PNG. usvg reads it, and rasterbob fills, strokes, shades and clips.

mod names;
mod painter;
#[cfg(test)]
mod tests;

use std::collections::BTreeSet;
use std::error::Error;
use std::fs;
use std::path::PathBuf;
use std::process::ExitCode;

use clap::Parser;
use rasterbob::{PremulRgba8888, Size, Surface, Transform, io};
use usvg::roxmltree::{Document, ParsingOptions};

type Layer = Surface<PremulRgba8888>;

/// The elements that are left out.
const NOT_DRAWN: [&str; 5] = ["filter", "image", "mask", "pattern", "text"];

/// Draws an SVG file's paths, strokes, gradients, clips and groups.
#[derive(Parser)]
struct Options {
    /// An SVG file
    file: PathBuf,
    /// The picture to write
    #[arg(long, default_value = "svg.png")]
    out: PathBuf,
    /// The picture's longer side, in pixels
    #[arg(long, value_parser = clap::value_parser!(u32).range(1..), conflicts_with = "zoom")]
    size: Option<u32>,
    /// How many pixels one of the file's takes
    #[arg(long, default_value_t = 1.0)]
    zoom: f32,
}

/// The drawing, and which kinds of its elements are missing from it.
fn parse(text: &str) -> Result<(usvg::Tree, BTreeSet<&'static str>), Box<dyn Error>> {
    let options = ParsingOptions { allow_dtd: true, ..ParsingOptions::default() };
    let document = Document::parse_with_options(text, options)?;
    let is_used = |name: &&str| document.descendants().any(|node| node.has_tag_name(*name));
    let left_out = NOT_DRAWN.into_iter().filter(is_used).collect();
    Ok((usvg::Tree::from_xmltree(&document, &usvg::Options::default())?, left_out))
}

fn render(tree: &usvg::Tree, zoom: f32) -> Result<Layer, rasterbob::Error> {
    let pixels = |length: f32| (length * zoom).round().max(1.0) as u32;
    let size = Size::new(pixels(tree.size().width()), pixels(tree.size().height()));
    let (mut picture, transform) = (Layer::new(size)?, Transform::IDENTITY.scale(zoom));
    painter::draw_group(&mut picture.view_mut().into_any(), tree.root(), transform)?;
    Ok(picture)
}

fn run(options: &Options) -> Result<(), Box<dyn Error>> {
    if !(options.zoom > 0.0 && options.zoom.is_finite()) {
        return Err("--zoom takes a positive number".into());
    }
    let (tree, left_out) = parse(&fs::read_to_string(&options.file)?)?;
    let longer = tree.size().width().max(tree.size().height());
    let zoom = options.size.map_or(options.zoom, |size| size as f32 / longer);
    io::save(&options.out, &render(&tree, zoom)?)?;
    println!("wrote {}", options.out.display());
    for name in left_out {
        eprintln!("{}: <{name}> is not drawn", options.file.display());
    }
    Ok(())
}

fn main() -> ExitCode {
    let options = Options::parse();
    let Err(error) = run(&options) else { return ExitCode::SUCCESS };
    eprintln!("{}: {error}", options.file.display());
    ExitCode::FAILURE
}
