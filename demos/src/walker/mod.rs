//! A bob that walks on a floor painted into the landscape.

mod art;
mod convert;
mod scene;

use std::path::PathBuf;

use anyhow::Result;
use rasterbob::Size;
use rasterbob_assets::{WALKER_LANDSCAPES, WALKER_SHEETS};

pub use scene::Walker;

use self::art::{Art, Original, Stage};
use crate::runner::{Demo, Setup};

const SIZE: Size = Size::new(640, 480);

/// Walks a gnome through three caves. Left and Right move him.
#[derive(Debug, clap::Parser)]
#[command(name = "walker")]
pub struct Flags {
    /// Three 640x480 pictures, from left to right. The floor is palette index 116 or, in true
    /// colour, #29e729
    #[arg(long, num_args = 3, action = clap::ArgAction::Set, value_names = ["A", "B", "C"])]
    landscapes: Vec<PathBuf>,

    /// Eight pictures, facing east, north-east and so on round to south-east, of 72x74 cells between
    /// 1-pixel grid lines. Index 0 is transparent; in true colour, alpha is, or failing that black
    #[arg(long, num_args = 8, action = clap::ArgAction::Set, value_names = ["S0", "S1", "S2", "S3", "S4", "S5", "S6", "S7"])]
    sheets: Vec<PathBuf>,

    /// Bits a pixel
    #[arg(long, value_name = "BITS", default_value = "8")]
    depth: Depth,
}

#[derive(Clone, Copy, Debug, clap::ValueEnum)]
enum Depth {
    /// Indices into the first landscape's palette
    #[value(name = "8")]
    Indexed,
    /// RGB565
    #[value(name = "16")]
    HighColor,
}

impl Demo for Flags {
    type Scene = Walker;

    fn scene(&self, setup: &Setup) -> Result<Walker> {
        setup.fixed_size(SIZE)?;
        let landscapes = Original::load_all(&self.landscapes, &WALKER_LANDSCAPES)?;
        let sheets = Original::load_all(&self.sheets, &WALKER_SHEETS)?;
        let stage = match self.depth {
            Depth::Indexed => {
                let (art, palette) = Art::indexed(&landscapes, &sheets)?;
                Stage::Indexed(art, palette.into())
            }
            Depth::HighColor => Stage::HighColor(Art::high_color(&landscapes, &sheets)?),
        };
        Ok(Walker::new(stage, setup.seed))
    }
}
