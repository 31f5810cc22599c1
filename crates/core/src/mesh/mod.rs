//! Textured triangles: vertices are clipped, snapped, walked as spans and shaded in chunks.

mod clip;
mod corners;
mod depth;
mod description;
#[cfg(feature = "alloc")]
mod mipmaps;
mod shade;
mod triangle;
mod vertex;

pub use depth::{DepthBuffer, DepthMode};
pub use description::{Cull, Indices, Mesh};
#[cfg(feature = "alloc")]
pub use mipmaps::Mipmaps;
pub use vertex::{Fragment, ProjectedVertex, Vertex};

use self::clip::Corner;
use self::corners::Corners;
use self::description::Plan;
use self::shade::Shader;
use self::triangle::Triangle;
use crate::pipeline::Table;
use crate::raster::Target;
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

fn draw(mut target: Target<'_>, plan: &Plan<'_>, mut depth: Option<&mut DepthBuffer<'_>>) {
    let area =
        plan.viewport.map_or(target.visible(), |viewport| viewport.intersect(target.visible()));
    let mut table = Table::new();
    if area.is_empty() {
        return;
    }
    let Some(shader) = &mut Shader::new(plan, &target, &mut table) else { return };
    let mut corners = Corners::new(plan);
    let mut draw_triangle = |corners: [&Corner; 3]| {
        let Some(triangle) = Triangle::new(corners, plan.cull, area) else { return };
        shader.begin_triangle(&triangle, &mut target);
        let Some(depth) = &mut depth else {
            return triangle.for_each_row(area, |y, columns| shader.add(y, columns, &mut target));
        };
        let gradients = shader.gradients();
        triangle.for_each_row(area, |y, columns| {
            depth.test(&gradients, plan.depth, y, columns, |passed| {
                shader.add(y, passed, &mut target)
            });
        });
    };
    for triangle in 0..plan.indices.triangles() {
        if let Some(corners) = corners.of(plan.indices.triangle(triangle)) {
            clip::for_each_piece(corners, &mut draw_triangle);
        }
    }
    shader.flush(&mut target);
}
