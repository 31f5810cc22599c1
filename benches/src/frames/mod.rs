//! Whole frames of paths and text, each drawn at once, through a batch, and by the peers.

mod dashboard;
mod transcript;

use anyhow::Result;
use rasterbob_core::{Color, FillRule};

pub use self::dashboard::Observatory;
use crate::paths::{self, Drawing, Geometry, Item, Operation};

/// The tiger at 2,000 pixels, on white.
///
/// # Errors
/// If its file is missing.
pub fn tiger() -> Result<Drawing> {
    let mut drawing = paths::tiger(2000)?;
    let paper = Geometry::WholeRect(drawing.size.into());
    drawing.items.insert(0, Item::plain(paper, Operation::Fill(FillRule::NonZero), Color::WHITE));
    Ok(drawing)
}
