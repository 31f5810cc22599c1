//! The public drawing operations. Each clips, and joins a rasterizer to a shader and the compositor.

mod blit;
mod effects;
#[cfg(feature = "embedded-graphics-08")]
mod embedded_graphics;
mod extend;
mod fill;
mod shapes;
mod stretch;
mod tile;
mod transform;
mod warp;

pub(crate) use blit::sealed;

pub use blit::{Parts, Stamp};
pub use fill::Paint;
pub(crate) use transform::draw;
