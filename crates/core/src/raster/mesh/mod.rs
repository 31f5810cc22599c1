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
mod survey;
mod vertex;

pub use depth::{DepthBuffer, DepthMode};
pub use description::{Cull, Indices, Mesh};
pub use layout::VertexLayout;
#[cfg(feature = "alloc")]
pub use mipmaps::Mipmaps;
pub use vertex::{Fragment, ProjectedVertex, Vertex};

use self::draw::draw;
use crate::{BufferMut, Format, Raster};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a mesh's triangles, in order.
    ///
    /// Vertices snap to 1/256 of a pixel, and a pixel is drawn if its centre is inside or on a top
    /// or left edge, so triangles that share an edge neither overlap nor leave a gap. A triangle
    /// with an index out of range or a value that is not finite is left out.
    #[inline]
    pub fn draw_mesh(&mut self, mesh: &Mesh<'_, F::Ink>) {
        draw(self.target(), &mesh.plan, None);
    }

    /// Like [`draw_mesh`](Self::draw_mesh), with nearer pixels hiding farther ones. Only the part
    /// that the depth buffer covers is drawn.
    #[inline]
    pub fn draw_mesh_with_depth(&mut self, mesh: &Mesh<'_, F::Ink>, depth: &mut DepthBuffer<'_>) {
        draw(self.clip_mut(depth.visible()).target(), &mesh.plan, Some(depth));
    }
}
