//! The anti-aliased rasterizer, by signed-area accumulation. Outlines are flattened to edges, their
//! areas are added to a band of cells, and the cells are summed to spans with coverage.

mod arc;
mod bands;
mod cells;
mod contours;
mod description;
mod edge_builder;
mod edges;
mod figure;

mod polygon;

pub(crate) use bands::PlacedShape;
pub use description::{FillRule, Shape};
