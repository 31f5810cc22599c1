//! The anti-aliased rasterizer, by signed-area accumulation with a row in each lane.
//!
//! A shape's outline is flattened, perhaps dashed and stroked, to edges. Their areas are added to
//! bands of cells, and the cells are summed, a tile at a time, to spans with coverage.

mod bands;
mod cells;
mod description;
mod edges;
#[cfg(feature = "alloc")]
mod kept;
mod outline;
#[cfg(feature = "alloc")]
mod outlines;
mod placed;
mod rect;
mod stroke;

pub use description::{FillRule, Radii, Shape};
#[cfg(feature = "alloc")]
pub(crate) use outlines::Outlines;
pub(crate) use placed::PlacedShape;
pub use stroke::{Cap, Join, Stroke};
