//! The flags of `vortex`.

use std::path::PathBuf;

use anyhow::Result;
pub use rasterbob_scenes::vortex::Swirl;
use rasterbob_scenes::vortex::{FINEST_MESH, Settings};

use crate::pictures::load_if_given;
use crate::runner::{Demo, Setup, parse_finite};

/// Swirls a live scene, or a picture.
#[derive(Clone, Debug, clap::Parser)]
#[command(name = "vortex")]
pub struct Flags {
    /// Swirl this picture, at its own size
    #[arg(long, value_name = "FILE")]
    picture: Option<PathBuf>,

    /// Hold the radius still; 0.5 reaches the edges [default: grows by 0.25 a second]
    #[arg(long, value_name = "R", value_parser = parse_finite)]
    radius: Option<f64>,

    /// Hold the angle still, in radians [default: grows by 0.4 a second]
    #[arg(long, value_name = "A", value_parser = parse_finite)]
    angle: Option<f64>,

    /// Swirl the corners of an N by N grid of triangles instead of every pixel; 100 is the classic
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..=i64::from(FINEST_MESH)))]
    mesh: Option<u32>,
}

impl Demo for Flags {
    type Scene = Swirl;

    fn scene(&self, setup: &Setup) -> Result<Swirl> {
        let picture = load_if_given(self.picture.as_deref())?;
        Settings { picture, radius: self.radius, angle: self.angle, mesh: self.mesh }.scene(setup)
    }
}
