//! The public drawing operations. Each clips, and joins a rasterizer to a shader and the compositor.

mod blit;
#[cfg(feature = "alloc")]
mod clip;

#[cfg(feature = "embedded-graphics-08")]
mod embedded_graphics;
mod fill;
mod fill_shape;
mod mask;
mod mesh;
mod prepared;
mod shade;
mod shapes;
mod store;
mod stretch;
mod tile;
mod transform;
mod warp;

pub use blit::Stamp;
#[cfg(feature = "alloc")]
pub(crate) use blit::blit;
pub(crate) use blit::scanlines;
#[cfg(feature = "alloc")]
pub use clip::Clip;
pub(crate) use fill_shape::fill_solid;
pub use prepared::PreparedSprite;
pub(crate) use store::store;
#[cfg(feature = "alloc")]
pub(crate) use transform::draw_transformed;
