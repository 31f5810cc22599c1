//! The flags of `viewer`.

use std::path::PathBuf;

use anyhow::Result;
use rasterbob::{Cycle, io};
pub use rasterbob_scenes::viewer::Viewer;
use rasterbob_scenes::viewer::{CYCLE_STEP, Settings};

use crate::pictures::Depth;
use crate::runner::{Demo, Setup};

/// Shows a picture, playing its animation and cycling its colours. With --out it converts.
#[derive(Debug, clap::Parser)]
#[command(name = "viewer")]
pub struct Flags {
    /// A PNG, APNG, BMP, GIF, PCX, IFF or Aseprite file [default: a waterfall]
    file: Option<PathBuf>,

    /// Swap an indexed picture's palette for this one, or map a true-colour picture onto it
    #[arg(long, value_name = "FILE")]
    palette: Option<PathBuf>,

    /// Cycle these palette entries instead of the file's own ranges; 159-152 runs the other way
    #[arg(long, value_name = "FIRST-LAST", value_delimiter = ',', value_parser = parse_cycle)]
    cycle: Vec<Cycle>,

    /// Convert to this many bits a pixel
    #[arg(long, value_name = "BITS")]
    depth: Option<Depth>,

    /// Dither the colours that --depth or --palette leaves out
    #[arg(long)]
    dither: bool,
}

impl Demo for Flags {
    type Scene = Viewer;

    fn scene(&self, setup: &Setup) -> Result<Viewer> {
        let settings = Settings {
            animation: self.file.as_ref().map(io::load_animation).transpose()?,
            palette: self.palette.as_ref().map(io::load_palette).transpose()?,
            cycles: self.cycle.clone(),
            depth: self.depth.map(Into::into),
            dither: self.dither,
        };
        settings.scene(setup)
    }
}

fn parse_cycle(text: &str) -> Result<Cycle, &'static str> {
    let ends = text.split_once('-').and_then(|(first, last)| {
        Some((first.trim().parse::<u8>().ok()?, last.trim().parse::<u8>().ok()?))
    });
    let (first, last) = ends.ok_or("expected two entries from 0 to 255, such as 152-159")?;
    let cycle = Cycle::new(first.min(last)..=first.max(last), CYCLE_STEP);
    Ok(if first > last { cycle.reversed() } else { cycle })
}
