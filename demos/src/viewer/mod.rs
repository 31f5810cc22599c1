//! The flags of `viewer`.

mod in_place;
mod lettering;
mod open;
mod save;
mod scene;

use std::path::{Path, PathBuf};

use anyhow::Result;
use rasterbob::Cycle;
use rasterbob_scenes::values::parse_cycle;

use self::lettering::Lettering;
pub use self::scene::Viewer;
use crate::pictures::Depth;
use crate::runner::{Demo, Player, Setup};

/// Shows a picture, an animation, an atlas, a map or a font. With --out it converts.
#[derive(Debug, clap::Parser)]
#[command(name = "viewer")]
pub struct Flags {
    /// A PNG, APNG, BMP, GIF, JPEG, TGA, PCX, IFF or Aseprite file; a .json, .atlas or .xml atlas; a
    /// .tmx, .tmj or .json map, which the arrows scroll; or a .ttf, .otf, .ttc, .bdf, .fnt or .xml font
    /// [default: a waterfall]
    file: Option<PathBuf>,

    #[command(flatten)]
    lettering: Lettering,

    /// Write a map's text objects in this font [default: the built-in one]
    #[arg(long, value_name = "FILE", requires = "file")]
    font: Option<PathBuf>,

    /// Show only these layers or groups of an Aseprite file
    #[arg(long = "layer", value_name = "NAME", requires = "file")]
    layers: Vec<String>,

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
        open::open(self, setup)
    }

    fn save(&self, player: &mut Player<Viewer>, path: &Path, frames: Option<u64>) -> Result<()> {
        save::save(self.file.as_deref(), player, path, frames)
    }
}
