//! Reading vertices from bytes, however a host lays them out.

use core::mem::offset_of;

use bytemuck::must_cast;

use super::strided::Strided;
use crate::{Color, Vertex};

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
    /// The number of vertices that lie whole in the bytes.
    pub(super) len: usize,
}

impl<'a> Vertices<'a> {
    #[inline]
    pub(super) fn new(bytes: &'a [u8], layout: VertexLayout) -> Self {
        let last = bytes
            .len()
            .checked_sub(layout.extent())
            .and_then(|spare| spare.checked_div(layout.stride));
        Self { bytes, layout, len: last.map_or(0, |last| last + 1) }
    }

    /// `None` if there are no vertices.
    #[inline]
    pub(super) fn reader(&self) -> Option<Reader<'a>> {
        let last = self.len.checked_sub(1)?.min(u32::MAX as usize - 1) as u32;
        let VertexLayout { stride, position, z, uv, color } = self.layout;
        macro_rules! part {
            ($offset:expr, $otherwise:expr) => {
                match $offset {
                    Some(offset) => Strided::new(self.bytes.get(offset..)?, stride, last)?,
                    None => Strided::constant(&$otherwise),
                }
            };
        }
        Some(Reader {
            last,
            has_z: z.is_some(),
            xy: part!(Some(position), [0; 8]),
            z: part!(z, [0; 4]),
            uv: part!(uv, [0; 8]),
            color: part!(color, [255; 4]),
        })
    }
}

/// Each part of the vertices.
#[derive(Clone, Copy)]
pub(super) struct Reader<'a> {
    /// The greatest index.
    pub(super) last: u32,
    pub(super) has_z: bool,
    pub(super) xy: Strided<'a, 8>,
    pub(super) z: Strided<'a, 4>,
    pub(super) uv: Strided<'a, 8>,
    pub(super) color: Strided<'a, 4>,
}

impl Reader<'_> {
    #[inline(always)]
    pub(super) fn get(&self, index: u32) -> Option<Vertex> {
        let ([x, y], z) = (must_cast(self.xy.get(index)), must_cast(self.z.get(index)));
        let vertex = Vertex::new([x, y, z], must_cast(self.uv.get(index)));
        (index <= self.last).then_some(vertex.with_color(Color::from(self.color.get(index))))
    }

    /// A vertex's bits, for hashing. If the index is out of range, the position is NaN.
    #[inline(always)]
    #[cfg(feature = "alloc")]
    pub(super) fn bits(&self, index: u32) -> [u64; 3] {
        let rest = must_cast([self.z.get(index), self.color.get(index)]);
        let xy = if index <= self.last { must_cast(self.xy.get(index)) } else { u64::MAX };
        [xy, must_cast(self.uv.get(index)), rest]
    }
}
