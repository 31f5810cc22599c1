//! The flags of `faces`.

use std::path::PathBuf;

use anyhow::Result;
pub use rasterbob_scenes::faces::Faces;
use rasterbob_scenes::faces::Settings;

use crate::pictures::{Depth, load_if_given};
use crate::runner::{Demo, Setup};

/// Bounces faces off the edges of the screen.
#[derive(Debug, clap::Parser)]
#[command(name = "faces")]
pub struct Flags {
    /// Any picture; it keeps its transparency, and its size unless that leaves no room to move
    #[arg(long, value_name = "FILE")]
    sprite: Option<PathBuf>,

    /// How many faces; 100000 is a stress test
    #[arg(long, value_name = "N", default_value_t = 100)]
    #[arg(value_parser = clap::value_parser!(u32).range(..=5_000_000))]
    count: u32,

    /// Bits a pixel
    #[arg(long, value_name = "BITS", default_value = "16")]
    depth: Depth,
}

impl Demo for Flags {
    type Scene = Faces;

    fn scene(&self, setup: &Setup) -> Result<Faces> {
        let sprite = load_if_given(self.sprite.as_deref())?;
        Settings { sprite, count: self.count, depth: self.depth.into() }.scene(setup)
    }
}
