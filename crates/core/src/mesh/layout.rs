//! Reading vertices from bytes, however a host lays them out.

use core::mem::offset_of;

use super::Vertex;
use crate::Color;

/// Where the parts of a host's own vertex lie, for [`Mesh::from_bytes`](crate::Mesh::from_bytes).
///
/// Offsets count bytes from the vertex's start, and need no alignment. A part that is not named is
/// 0, or white.
///
/// ```
/// # use rasterbob_core::*;
/// // Two floats of position, two of texture coordinates and four bytes, as egui and Dear ImGui have.
/// const LAYOUT: VertexLayout = VertexLayout::new(20, 0).uv(8).color(16);
/// let vertex = |x: f32, y: f32| [x.to_ne_bytes(), y.to_ne_bytes(), [0; 4], [0; 4], [255, 0, 0, 255]];
/// let bytes = [vertex(0.0, 0.0), vertex(8.0, 0.0), vertex(0.0, 8.0)];
///
/// let mut screen = Surface::<Rgb565>::new((8, 8))?;
/// screen.draw_mesh(&Mesh::from_bytes(bytes.as_flattened().as_flattened(), LAYOUT));
/// assert_eq!(screen.get((1, 1)), Some(Color::RED));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct VertexLayout {
    stride: usize,
    position: usize,
    z: Option<usize>,
    uv: Option<usize>,
    color: Option<usize>,
}

impl VertexLayout {
    /// That of [`Vertex`].
    pub(super) const OWN: Self = Self::new(size_of::<Vertex>(), offset_of!(Vertex, position))
        .z(offset_of!(Vertex, position) + 8)
        .uv(offset_of!(Vertex, uv))
        .color(offset_of!(Vertex, color));

    /// Vertices that start `stride` bytes apart, with x and y as two `f32`s at `position`.
    pub const fn new(stride: usize, position: usize) -> Self {
        Self { stride, position, z: None, uv: None, color: None }
    }

    /// They have a z, as an `f32`.
    pub const fn z(self, offset: usize) -> Self {
        Self { z: Some(offset), ..self }
    }

    /// They have texture coordinates, as two `f32`s.
    pub const fn uv(self, offset: usize) -> Self {
        Self { uv: Some(offset), ..self }
    }

    /// They have a colour, as a byte each of red, green, blue and alpha.
    pub const fn color(self, offset: usize) -> Self {
        Self { color: Some(offset), ..self }
    }

    /// The bytes up to the end of the last part.
    #[inline]
    fn extent(&self) -> usize {
        let end = |offset: Option<usize>, len| offset.map_or(0, |at| at.saturating_add(len));
        end(Some(self.position), 8).max(end(self.z, 4)).max(end(self.uv, 8)).max(end(self.color, 4))
    }
}

/// Borrowed vertices.
#[derive(Clone, Copy)]
pub(super) struct Vertices<'a> {
    pub(super) bytes: &'a [u8],
    pub(super) layout: VertexLayout,
    /// Those that lie whole in the bytes.
    pub(super) len: usize,
}

impl<'a> Vertices<'a> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8], layout: VertexLayout) -> Self {
        let last = bytes
            .len()
            .checked_sub(layout.extent())
            .and_then(|room| room.checked_div(layout.stride));
        Self { bytes, layout, len: last.map_or(0, |last| last + 1) }
    }

    /// `None` if the index is out of range.
    #[inline(always)]
    fn part<const WORDS: usize>(&self, index: usize, offset: usize) -> Option<[[u8; 4]; WORDS]> {
        let rest = self.bytes.get(index.wrapping_mul(self.layout.stride).wrapping_add(offset)..)?;
        rest.as_chunks().0.first_chunk().copied().filter(|_| index < self.len)
    }

    /// NaN if the index is out of range.
    #[inline(always)]
    pub(super) fn y(&self, index: usize) -> f32 {
        self.part(index, self.layout.position).map_or(f32::NAN, |[_, y]| f32::from_ne_bytes(y))
    }

    #[inline(always)]
    pub(super) fn get(&self, index: usize) -> Option<Vertex> {
        let VertexLayout { position, z, uv, color, .. } = self.layout;
        let [x, y] = self.part(index, position)?;
        let [z] = z.map_or(Some([[0; 4]]), |offset| self.part(index, offset))?;
        let uv = uv.map_or(Some([[0; 4]; 2]), |offset| self.part(index, offset))?;
        let [color] = color.map_or(Some([[255; 4]]), |offset| self.part(index, offset))?;
        let vertex = Vertex::new([x, y, z].map(f32::from_ne_bytes), uv.map(f32::from_ne_bytes));
        Some(vertex.with_color(Color::from(color)))
    }

    /// Those of values that are not numbers, if the index is out of range.
    #[inline(always)]
    pub(super) fn bits(&self, index: usize) -> [u32; 6] {
        self.get(index).map_or(
            [u32::MAX; 6],
            |Vertex { position: [x, y, z], uv: [u, v], color }| {
                bytemuck::must_cast([x, y, z, u, v, bytemuck::must_cast(color)])
            },
        )
    }
}
