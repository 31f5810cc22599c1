//! The flags of `anis`.

use std::path::PathBuf;

use anyhow::Result;
pub use rasterbob_scenes::anis::Anis;
use rasterbob_scenes::anis::{Settings, Shape};

use crate::pictures::load_if_given;
use crate::runner::{Demo, Setup, parse_choice, parse_finite};

/// Scrolls a texture in polar coordinates.
#[derive(Debug, clap::Parser)]
#[command(name = "anis")]
pub struct Flags {
    /// Any picture; it is brought to 256x256 and 256 colours, and looks best if it is seamless
    #[arg(long, value_name = "FILE")]
    texture: Option<PathBuf>,

    /// Where the motion starts; a frame adds 0.01, and it repeats after two pi
    #[arg(long, value_name = "T", default_value_t = 0.0, value_parser = parse_finite)]
    time: f64,

    /// How the texture is laid out
    #[arg(long, default_value = "anis", value_parser = parse_choice::<Shape>())]
    shape: Shape,
}

impl Demo for Flags {
    type Scene = Anis;

    fn scene(&self, setup: &Setup) -> Result<Anis> {
        let texture = load_if_given(self.texture.as_deref())?;
        Settings { texture, time: self.time, shape: self.shape }.scene(setup)
    }
}
