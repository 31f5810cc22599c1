//! Rasterizers: from geometry to spans and their coverage.

mod ellipse;
mod line;
mod mesh;
mod path;
mod polygon;
mod spans;

pub(crate) use ellipse::Ellipse;
pub(crate) use line::{draw_line, outline_rect};
#[cfg(feature = "alloc")]
pub use mesh::Mipmaps;
pub use mesh::{
    Cull, DepthBuffer, DepthMode, Fragment, Indices, Mesh, ProjectedVertex, Vertex, VertexLayout,
};
pub(crate) use path::fill_bounds;
pub use path::{Fill, FillRule, Shape};
pub(crate) use polygon::draw_polygon;

#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Style {
    Filled,
    /// Only the pixels that have a neighbour outside, above, below or to a side.
    Outlined,
}
