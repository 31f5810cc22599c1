//! Shapes at fractional coordinates: their outlines are traced into bands of cells, which are summed
//! to spans with coverage, which a painter paints.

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
