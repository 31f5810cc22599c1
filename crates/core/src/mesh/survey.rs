//! What a display list must know of a mesh: where its triangles lie, and their hashes.

use core::hash::{Hash, Hasher};
use core::ops::Range;

use super::description::Plan;
use super::setup::{Purpose, Setup};
use crate::paint::Source;
use crate::{Indices, Rect};

impl<'a> Plan<'a> {
    /// With a rectangle that lies within any clip and viewport as its clip.
    pub(crate) fn with_scissor(&self, rect: Rect) -> Self {
        Self { clip: Some(rect), ..*self }
    }

    /// What [`with_scissor`](Self::with_scissor) gave it.
    pub(crate) fn scissor(&self) -> Rect {
        self.clip.unwrap_or_default()
    }

    /// Its texture, and its largest mipmap.
    pub(crate) fn sources(&self) -> [Option<Source<'a>>; 2] {
        [self.texture, self.mipmaps.map(|mipmaps| mipmaps.level(0).sprite().source)]
    }

    /// Only the triangles of these numbers, which the mesh must have.
    pub(crate) fn only(self, numbers: &'a [u32]) -> Self {
        Self { chosen: Some(numbers), triangles: [0, numbers.len()], ..self }
    }

    pub(crate) fn has_functions(&self) -> bool {
        self.vertex_fn.is_some() || self.pixel_fn.is_some()
    }

    /// Whether a triangle reads only the texels between its corners' coordinates, and their neighbours.
    pub(crate) fn samples_within_corners(&self) -> bool {
        let is_local = self.texture.as_ref().is_some_and(|it| !it.filter.needs_footprints());
        is_local && !self.has_mipmaps() && !self.has_functions()
    }

    /// Calls `each` for every one of some triangles, or piece of one, that may show in the scissor. It
    /// is given the triangle's number and a rectangle that holds its pixels there.
    #[inline]
    pub(crate) fn survey(&self, triangles: Range<usize>, mut each: impl FnMut(usize, Rect)) {
        let (plan, visible) =
            (Self { triangles: [triangles.start, triangles.end], ..*self }, self.scissor());
        let Some(vertices) = plan.vertices.reader().filter(|_| !visible.is_empty()) else { return };
        let mut setup = Setup::new(&plan, vertices, visible, Purpose::Surveying);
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

    /// Calls `each` with the bits of every triangle's vertices, as they are given, if the mesh has any.
    #[inline]
    pub(crate) fn for_each_triangle(&self, mut each: impl FnMut([[u64; 3]; 3])) {
        let (Some(vertices), mut run) = (self.vertices.reader(), [[0; 3]; 64]) else { return };
        for first in (0..self.triangles()).step_by(run.len()) {
            let run = &mut run[..(self.triangles() - first).min(64)];
            self.read_indices(first, run);
            for &mut [a, b, c] in run {
                each([vertices.bits(a), vertices.bits(b), vertices.bits(c)]);
            }
        }
    }

    /// Hashes the vertices and indices of all the triangles.
    pub(crate) fn hash_triangles(&self, hasher: &mut impl Hasher) {
        let (size, indices): (u8, &[u8]) = match self.indices {
            _ if self.vertices.len > 3 * self.triangles() => {
                return self.for_each_triangle(|bits| bits.hash(hasher));
            }
            None => (0, &[]),
            Some(Indices::U16(indices)) => (2, bytemuck::must_cast_slice(indices)),
            Some(Indices::U32(indices)) => (4, bytemuck::must_cast_slice(indices)),
        };
        (self.vertices.layout, size, self.vertices.bytes, indices).hash(hasher);
    }

    /// Hashes all that decides a triangle's pixels, but for its vertices, its sources and any functions.
    pub(crate) fn hash_paint(&self, hasher: &mut impl Hasher) {
        // Every field is named, so that a new one cannot be forgotten.
        let Self {
            is_premultiplied,
            clip,
            world,
            camera,
            viewport,
            blend,
            cull,
            depth,
            texture,
            mipmaps,
            vertex_fn: _,
            pixel_fn: _,
            vertices: _,
            indices: _,
            triangles: _,
            chosen: _,
        } = self;
        let matrices: [[[f32; 4]; 4]; 2] = [(*world).into(), (*camera).into()];
        hasher.write(bytemuck::bytes_of(&matrices));
        (
            is_premultiplied,
            clip,
            viewport,
            blend,
            cull,
            depth,
            texture.is_some(),
            mipmaps.is_some(),
        )
            .hash(hasher);
    }
}
