//! What goes into a mesh's triangles, and what comes out at each pixel.

#![allow(unsafe_code, reason = "vertices are viewed as bytes")]

use super::fragments::Fragments;
use crate::{Color, Matrix, Point};

/// A corner of a triangle.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
#[repr(C)]
pub struct Vertex {
    /// X, y and z. Without a camera, x and y are pixels and z is depth, from 0 to 1.
    pub position: [f32; 3],
    /// Where in the texture it lies, from 0 to 1 across and down.
    pub uv: [f32; 2],
    /// What the texture is multiplied by or, without one, the colour.
    pub color: Color,
}

impl Vertex {
    /// A white vertex.
    #[inline]
    pub const fn new(position: [f32; 3], uv: [f32; 2]) -> Self {
        Self { position, uv, color: Color::WHITE }
    }

    /// The same vertex in another colour.
    #[inline]
    #[must_use]
    pub const fn with_color(self, color: Color) -> Self {
        Self { color, ..self }
    }

    /// The vertex after a matrix, which is what a mesh without a vertex function draws.
    #[inline]
    pub fn project(self, matrix: &Matrix) -> ProjectedVertex {
        let [x, y, z] = self.position;
        ProjectedVertex { position: matrix.apply([x, y, z, 1.0]), uv: self.uv, color: self.color }
    }
}

/// What a [vertex function](crate::Mesh::vertex_fn) returns. Make one with [`Vertex::project`].
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct ProjectedVertex {
    /// X, y, z and w, before the perspective divide.
    pub position: [f32; 4],
    /// As for [`Vertex::uv`].
    pub uv: [f32; 2],
    /// As for [`Vertex::color`].
    pub color: Color,
}

/// What a [pixel function](crate::Mesh::pixel_fn) is given.
#[derive(Clone, Copy, Debug, PartialEq)]
#[non_exhaustive]
pub struct Fragment {
    /// The pixel.
    pub position: Point,
    /// The texture coordinates there.
    pub uv: [f32; 2],
    /// The texel times the vertex colour: what would be drawn without the function.
    pub color: Color,
}

/// A pixel function inlined into a loop over a chunk, so that it is called once for the chunk.
pub(super) trait ChunkFn: Sync {
    fn shade(&self, fragments: &mut Fragments, uv: [&[f32]; 2], colors: &mut [Color]);
}

impl<F: Fn(Fragment) -> Color + Sync> ChunkFn for F {
    fn shade(&self, fragments: &mut Fragments, [u, v]: [&[f32]; 2], colors: &mut [Color]) {
        for (((color, &u), &v), position) in colors.iter_mut().zip(u).zip(v).zip(fragments.points())
        {
            *color = self(Fragment { position, uv: [u, v], color: *color });
        }
    }
}

/// `Vertex` is not `Pod`, so that it may gain fields.
#[inline]
pub(crate) fn vertex_bytes(vertices: &[Vertex]) -> &[u8] {
    const { assert!(size_of::<Vertex>() == size_of::<[f32; 5]>() + size_of::<Color>()) };
    // SAFETY: the fields are plain numbers, and their sizes leave no padding.
    unsafe { core::slice::from_raw_parts(vertices.as_ptr().cast(), size_of_val(vertices)) }
}
