//! Textured triangles. They are set up in groups, reduced to fills and blits where that gives the
//! same bytes, and otherwise listed as pixels and shaded in chunks.

mod clip;
mod corners;
mod depth;
mod description;
mod draw;
mod fragments;
mod group;
mod interpolate;
mod layout;
#[cfg(feature = "alloc")]
mod mipmaps;
mod outline;
mod paint;
mod pipeline;
mod reduce;
mod scatter;
mod setup;
mod shade;
mod skip;
mod slopes;
mod strided;
#[cfg(feature = "alloc")]
mod survey;
mod vertex;

pub use depth::{DepthBuffer, DepthMode};
#[cfg(feature = "alloc")]
pub(crate) use description::Plan;
pub use description::{Cull, Indices, Mesh};
pub(crate) use draw::draw_mesh;
pub use layout::VertexLayout;
#[cfg(feature = "alloc")]
pub use mipmaps::Mipmaps;
pub use vertex::{Fragment, ProjectedVertex, Vertex};
