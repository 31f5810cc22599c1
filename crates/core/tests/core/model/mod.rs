//! What drawing should give, one pixel at a time and as plainly as it can be said.
//!
//! It takes names and plain data from the library, but no arithmetic.

mod blend;
mod clip;
mod estimate;
mod level;
mod look;
mod mix;
mod pixel;
mod shapes;
mod texture;
mod triangle;

pub(crate) use blend::*;
pub(crate) use clip::*;
pub(crate) use estimate::*;
pub(crate) use look::*;
pub(crate) use pixel::*;
pub(crate) use shapes::*;
pub(crate) use texture::*;
pub(crate) use triangle::*;
