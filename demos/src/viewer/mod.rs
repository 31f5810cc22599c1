//! Any picture, with its animation playing and its colours cycling.

mod convert;
mod scene;

use std::path::PathBuf;
use std::time::Duration;

use anyhow::{Result, ensure};
use rasterbob::{Cycle, Picture, io};
use rasterbob_assets::WALKER_LANDSCAPES;

pub use scene::Viewer;

use crate::pictures::Depth;
use crate::runner::{Demo, Setup};

/// The time from one move to the next of a range given with `--cycle`.
const CYCLE_STEP: Duration = Duration::from_millis(100);

/// The water of the built-in picture.
const WATERFALL: Cycle = Cycle::new(152..=159, CYCLE_STEP);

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
        let mut animation = match &self.file {
            Some(file) => io::load_animation(file)?,
            None => {
                let mut waterfall = io::decode_animation(WALKER_LANDSCAPES[1])?;
                waterfall.cycles.push(WATERFALL);
                waterfall
            }
        };
        setup.fixed_size(animation.frames[0].picture.size())?;

        // A pattern holds still from frame to frame, where diffusion would shimmer.
        let dither = match (self.dither, animation.frames.len()) {
            (false, _) => io::Dither::None,
            (true, 1) => io::Dither::Diffusion,
            (true, _) => io::Dither::Ordered,
        };
        if let Some(file) = &self.palette {
            convert::set_palette(&mut animation.frames, &io::load_palette(file)?, dither);
        } else if self.depth == Some(Depth::Indexed) {
            convert::make_indexed(&mut animation.frames, dither);
        }
        if !self.cycle.is_empty() {
            ensure!(
                matches!(animation.frames[0].picture, Picture::Indexed(..)),
                "--cycle: a true-colour picture has no palette to cycle; add --depth 8 or --palette"
            );
            animation.cycles.clone_from(&self.cycle);
        }
        Ok(Viewer::new(animation, self.depth, dither))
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
