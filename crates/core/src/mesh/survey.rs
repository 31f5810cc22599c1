//! What a batch must know of a mesh to bin it for threads and to track damage. Not for users.

use core::hash::Hash;
use core::ops::Range;

use super::description::Plan;
use super::setup::{Purpose, Setup};
use crate::{Indices, Inspector, Memory, Mesh, Rect};

/// The bits of a triangle's vertices.
type Bits = [u64; 9];

#[doc(hidden)]
impl<'a, I> Mesh<'a, I> {
    /// The number of triangles.
    pub fn triangles(&self) -> usize {
        self.plan.triangles[1] - self.plan.triangles[0]
    }

    /// Only the triangles of these numbers, which the mesh must have.
    pub fn only(mut self, numbers: &'a [u32]) -> Self {
        (self.plan.chosen, self.plan.triangles) = (Some(numbers), [0, numbers.len()]);
        self
    }

    /// Calls `each` for every one of some triangles, or piece of one, that may show in `visible`. It is
    /// given the triangle's number and a rectangle that holds its pixels there.
    #[inline]
    pub fn survey(
        mut self,
        triangles: Range<usize>,
        visible: Rect,
        mut each: impl FnMut(usize, Rect),
    ) {
        self.plan.triangles = [triangles.start, triangles.end];
        let visible = self.plan.within(visible);
        let Some(mut setup) = Setup::new(&self.plan, visible, Purpose::Surveying) else { return };
        while let Some(first) = setup.advance() {
            let group = &setup.group;
            for at in group.traits.shows {
                each(
                    if group.is_cut { first } else { first + at },
                    group.bounds(at).intersect(visible),
                );
            }
        }
    }

    /// Calls `each` with the vertices of every triangle, as they are given, if the mesh has any.
    #[inline]
    pub fn for_each_triangle(&self, mut each: impl FnMut(Bits)) {
        let (Some(vertices), mut run) = (self.plan.vertices.reader(), [[0; 3]; 64]) else { return };
        for first in (0..self.triangles()).step_by(run.len()) {
            let run = &mut run[..(self.triangles() - first).min(64)];
            self.plan.read_indices(first, run);
            for &mut [a, b, c] in run {
                each(bytemuck::must_cast([vertices.bits(a), vertices.bits(b), vertices.bits(c)]));
            }
        }
    }

    /// Hashes the vertices and indices of all the triangles.
    pub fn inspect_triangles(&self, inspector: &mut impl Inspector) {
        let Plan { vertices, indices, .. } = &self.plan;
        let (size, indices): (u8, &[u8]) = match indices {
            _ if vertices.len > 3 * self.triangles() => {
                return self.for_each_triangle(|bits| bits.hash(inspector));
            }
            None => (0, &[]),
            Some(Indices::U16(indices)) => (2, bytemuck::must_cast_slice(indices)),
            Some(Indices::U32(indices)) => (4, bytemuck::must_cast_slice(indices)),
        };
        (vertices.layout, size).hash(inspector);
        inspector.memory(Memory::whole(vertices.bytes));
        inspector.memory(Memory::whole(indices));
    }

    /// Hashes all that decides a triangle's pixels, but for its vertices.
    pub fn inspect_paint(&self, inspector: &mut impl Inspector) {
        // Every field is named, so that a new one cannot be forgotten.
        let Plan {
            is_premultiplied,
            clip,
            world,
            camera,
            viewport,
            texture,
            blend,
            cull,
            vertex_fn,
            pixel_fn,
            #[cfg(feature = "alloc")]
            mipmaps,
            vertices: _,
            indices: _,
            triangles: _,
            chosen: _,
            depth: _,
        } = &self.plan;
        let matrices: [[[f32; 4]; 4]; 2] = [(*world).into(), (*camera).into()];
        inspector.write(bytemuck::bytes_of(&matrices));
        (is_premultiplied, clip, viewport, blend, cull, texture.is_some()).hash(inspector);
        texture.iter().for_each(|texture| texture.inspect(inspector));
        #[cfg(feature = "alloc")]
        mipmaps.iter().for_each(|mipmaps| mipmaps.level(0).sprite().inspect(inspector));
        if vertex_fn.is_some() || pixel_fn.is_some() {
            inspector.function();
        }
    }
}
