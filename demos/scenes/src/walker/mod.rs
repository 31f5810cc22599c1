//! A bob that walks on a floor painted into the landscape.

mod art;
mod convert;
mod marks;
mod scene;

use anyhow::Result;
use rasterbob_assets::WALKER_SHEETS;

pub use art::Original;
pub use scene::Walker;

use self::art::{Art, SIZE, Stage};
use crate::pictures::WALKER_LANDSCAPES;
use crate::{Alternative, Choice, Setup};

/// What makes a [`Walker`].
#[derive(Debug, Default)]
pub struct Settings {
    /// Take the place of the three built-in landscapes, from the left.
    pub landscapes: Vec<Original>,
    /// Take the place of the eight built-in sheets, from east round to south-east.
    pub sheets: Vec<Original>,
    /// The screen's depth.
    pub depth: Depth,
}

/// The depths at which a floor can be painted.
#[derive(Clone, Copy, Debug, Default)]
pub enum Depth {
    /// 8 bits.
    #[default]
    Indexed,
    /// 16 bits.
    HighColor,
}

impl Choice for Depth {
    const ALTERNATIVES: &[Alternative<Self>] = &[
        Alternative::new(Self::Indexed, "8", "Indices into the first landscape's palette"),
        Alternative::new(Self::HighColor, "16", "RGB565"),
    ];
}

impl Settings {
    /// The scene before its first tick.
    ///
    /// # Errors
    /// If the frame is not to be 640x480, or a sheet is too small for its cells.
    pub fn scene(self, setup: &Setup) -> Result<Walker> {
        setup.fixed_size(SIZE)?;
        let landscapes = Original::complete(self.landscapes, &WALKER_LANDSCAPES)?;
        let landscapes =
            landscapes.into_iter().map(Original::fitted).collect::<Result<Vec<_>>>()?;
        let sheets = Original::complete(self.sheets, &WALKER_SHEETS)?;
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
