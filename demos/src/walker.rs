//! The flags of `walker`.

use std::path::PathBuf;

use anyhow::Result;
pub use rasterbob_scenes::walker::Walker;
use rasterbob_scenes::walker::{Depth, Original, Settings};

use crate::runner::{Demo, Setup, parse_choice};
use crate::sources::LOADER;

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
    #[arg(long, value_name = "BITS", default_value = "8", value_parser = parse_choice::<Depth>())]
    depth: Depth,
}

impl Demo for Flags {
    type Scene = Walker;

    fn scene(&self, setup: &Setup) -> Result<Walker> {
        let (landscapes, sheets) = (load_all(&self.landscapes)?, load_all(&self.sheets)?);
        Settings { landscapes, sheets, depth: self.depth }.scene(setup)
    }
}

fn load_all(files: &[PathBuf]) -> Result<Vec<Original>> {
    let load = |file: &PathBuf| Ok(Original::given(LOADER.load(file)?, file.display().to_string()));
    files.iter().map(load).collect()
}
