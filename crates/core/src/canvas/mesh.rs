//! Drawing meshes.

use crate::mesh::draw_mesh;
use crate::{BufferMut, DepthBuffer, Format, Mesh, Raster};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a mesh's triangles, in order.
    ///
    /// Vertices snap to 1/256 of a pixel, and a pixel is drawn if its centre is inside or on a top
    /// or left edge, so triangles that share an edge neither overlap nor leave a gap. A triangle
    /// with an index out of range or a value that is not finite is left out.
    #[inline]
    pub fn draw_mesh(&mut self, mesh: &Mesh<'_, F::Ink>) {
        draw_mesh(self.masked_target(mesh.plan.mask()), &mesh.plan, None);
    }

    /// Like [`draw_mesh`](Self::draw_mesh), with nearer pixels hiding farther ones. Only the part
    /// that the depth buffer covers is drawn.
    #[inline]
    pub fn draw_mesh_with_depth(&mut self, mesh: &Mesh<'_, F::Ink>, depth: &mut DepthBuffer<'_>) {
        draw_mesh(
            self.masked_target(mesh.plan.mask()).clipped(depth.visible()),
            &mesh.plan,
            Some(depth),
        );
    }
}
