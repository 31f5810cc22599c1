//! Describing a mesh: its vertices, indices and paint.

use core::fmt;
use core::marker::PhantomData;

use super::layout::Vertices;
use super::vertex::{ChunkFn, vertex_bytes};
use crate::color::Premultiplied;
use crate::paint::Source;
use crate::surface::Pixels;
use crate::{
    Blend, Color, DepthMode, Fragment, Ink, Matrix, ProjectedVertex, Rect, Sprite, Vertex,
    VertexLayout,
};

/// Which triangles are left out, by the way their corners run on screen.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Cull {
    /// None.
    #[default]
    None,
    /// Those that run clockwise: the backs of most models.
    Clockwise,
    /// Those that run the other way.
    Counterclockwise,
}

/// Three numbers of vertices for each triangle. It converts from slices and arrays of either width.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
#[non_exhaustive]
pub enum Indices<'a> {
    /// 16-bit indices.
    U16(&'a [u16]),
    /// 32-bit indices.
    U32(&'a [u32]),
}

macro_rules! indices_from {
    ($($variant:ident: $index:ty),*) => {$(
        impl<'a> From<&'a [$index]> for Indices<'a> {
            fn from(indices: &'a [$index]) -> Self {
                Self::$variant(indices)
            }
        }

        impl<'a, const N: usize> From<&'a [$index; N]> for Indices<'a> {
            fn from(indices: &'a [$index; N]) -> Self {
                Self::$variant(indices)
            }
        }

        #[cfg(feature = "alloc")]
        impl<'a> From<&'a alloc::vec::Vec<$index>> for Indices<'a> {
            fn from(indices: &'a alloc::vec::Vec<$index>) -> Self {
                Self::$variant(indices)
            }
        }
    )*};
}
indices_from!(U16: u16, U32: u32);

impl<'a> Indices<'a> {
    /// Every index, widened.
    pub fn iter(self) -> impl Iterator<Item = u32> + 'a {
        let (narrow, wide): (&[u16], &[u32]) = match self {
            Self::U16(indices) => (indices, &[]),
            Self::U32(indices) => (&[], indices),
        };
        narrow.iter().map(|&index| index.into()).chain(wide.iter().copied())
    }

    pub(super) fn triangles(self) -> usize {
        match self {
            Self::U16(indices) => indices.len() / 3,
            Self::U32(indices) => indices.len() / 3,
        }
    }
}

/// Borrowed triangles and their paint, for [`draw_mesh`](crate::Raster::draw_mesh).
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Xrgb8888>::new((320, 240))?;
/// # let grass = Surface::<Xrgb8888>::new((64, 64))?;
/// let ground = [[-9.0, -9.0], [9.0, -9.0], [9.0, 9.0], [-9.0, 9.0]]
///     .map(|[x, z]| Vertex::new([x, 0.0, z], [x, z]));
/// let view = Matrix::look_at([0.0, 1.0, 5.0], [0.0; 3], [0.0, 1.0, 0.0]);
/// let projection = Matrix::perspective(Angle::degrees(60.0), 4.0 / 3.0, 0.1, 100.0);
///
/// let mesh = Mesh::new(&ground, &[0_u16, 1, 2, 0, 2, 3])
///     .texture(grass.sprite().extended(Address::Wrap).filter(Filter::Bilinear))
///     .camera(projection * view, screen.visible());
/// screen.draw_mesh(&mesh);
/// # Ok::<(), Error>(())
/// ```
///
/// On an indexed target it draws its texture's indices, and without a texture nothing: for
/// one flat index, give it a [`Paint`](crate::Paint) as its texture.
#[derive(Clone, Copy)]
#[must_use]
pub struct Mesh<'a, I = Color> {
    pub(crate) plan: Plan<'a>,
    ink: PhantomData<I>,
}

/// A mesh without its ink type.
#[derive(Clone, Copy)]
pub(crate) struct Plan<'a> {
    pub(super) vertices: Vertices<'a>,
    pub(super) indices: Option<Indices<'a>>,
    /// The first triangle to draw, and the one after the last.
    pub(super) triangles: [usize; 2],
    /// If present, `triangles` counts in this list of triangle numbers.
    pub(super) chosen: Option<&'a [u32]>,
    pub(super) is_premultiplied: bool,
    pub(super) clip: Option<Rect>,
    pub(super) world: Matrix,
    pub(super) camera: Matrix,
    pub(super) viewport: Option<Rect>,
    pub(super) texture: Option<Source<'a>>,
    #[cfg(feature = "alloc")]
    pub(super) mipmaps: Option<&'a super::Mipmaps>,
    pub(super) blend: Option<Blend>,
    pub(super) cull: Cull,
    pub(super) depth: DepthMode,
    pub(super) vertex_fn: Option<&'a (dyn Fn(Vertex) -> ProjectedVertex + Sync)>,
    pub(super) pixel_fn: Option<&'a dyn ChunkFn>,
}

impl<'a> Plan<'a> {
    #[inline]
    pub(crate) fn mask(&self) -> Option<Pixels<'a>> {
        self.texture.as_ref()?.mask
    }

    pub(crate) fn triangles(&self) -> usize {
        self.triangles[1] - self.triangles[0]
    }

    /// What every vertex colour is multiplied by.
    pub(super) fn tint(&self) -> Color {
        let tint = self.texture.as_ref().map_or(Color::WHITE, |texture| texture.compositing.tint);
        if self.is_premultiplied { Premultiplied::new(tint).0.into() } else { tint }
    }

    pub(super) fn has_mipmaps(&self) -> bool {
        #[cfg(feature = "alloc")]
        return self.mipmaps.is_some();
        #[cfg(not(feature = "alloc"))]
        false
    }

    /// The part of a rectangle that the mesh may draw in.
    pub(crate) fn within(&self, visible: Rect) -> Rect {
        self.viewport
            .into_iter()
            .chain(self.clip)
            .fold(visible, |rect, limit| rect.intersect(limit))
    }

    /// Gives the indices of triangles from `first` on, which the mesh has.
    #[inline(always)]
    pub(super) fn read_indices(&self, first: usize, triangles: &mut [[u32; 3]]) {
        #[inline(always)]
        fn widen<T: Copy + Into<u32>>(from: &[T], first: usize, to: &mut [u32]) {
            let from = &from[3 * first..][..to.len()];
            to.iter_mut().zip(from).for_each(|(to, &from)| *to = from.into());
        }
        let read = |first: usize, indices: &mut [u32]| match self.indices {
            Some(Indices::U16(all)) => widen(all, first, indices),
            Some(Indices::U32(all)) => widen(all, first, indices),
            None => indices
                .iter_mut()
                .enumerate()
                .for_each(|(at, index)| *index = (3 * first + at) as u32),
        };
        match self.chosen {
            None => read(first, triangles.as_flattened_mut()),
            Some(chosen) => {
                for (indices, &number) in triangles.iter_mut().zip(&chosen[first..]) {
                    read(number as usize, indices);
                }
            }
        }
    }
}

impl<'a, I: Ink> Mesh<'a, I> {
    #[inline(always)]
    pub(crate) fn from_plan(plan: Plan<'a>) -> Self {
        Self { plan, ink: PhantomData }
    }

    /// Triangles in their vertices' colours, at positions in pixels.
    pub fn new(vertices: &'a [Vertex], indices: impl Into<Indices<'a>>) -> Self {
        Self::unindexed(vertices).indices(indices)
    }

    /// Like [`new`](Self::new), with a triangle for every three vertices.
    pub fn unindexed(vertices: &'a [Vertex]) -> Self {
        Self::from_bytes(vertex_bytes(vertices), VertexLayout::OWN)
    }

    /// Like [`unindexed`](Self::unindexed), for a host's own vertices, which are read where they lie.
    /// Only those that the bytes hold whole count, and with a stride of 0 none do.
    #[inline]
    pub fn from_bytes(vertices: &'a [u8], layout: VertexLayout) -> Self {
        let vertices = Vertices::new(vertices, layout);
        let plan = Plan {
            vertices,
            indices: None,
            triangles: [0, vertices.len / 3],
            chosen: None,
            is_premultiplied: false,
            clip: None,
            world: Matrix::IDENTITY,
            camera: Matrix::IDENTITY,
            viewport: None,
            texture: None,
            #[cfg(feature = "alloc")]
            mipmaps: None,
            blend: None,
            cull: Cull::None,
            depth: DepthMode::default(),
            vertex_fn: None,
            pixel_fn: None,
        };
        Self::from_plan(plan)
    }

    /// Makes the triangles of the vertices that these name.
    pub fn indices(mut self, indices: impl Into<Indices<'a>>) -> Self {
        let indices = indices.into();
        (self.plan.indices, self.plan.triangles) = (Some(indices), [0, indices.triangles()]);
        self
    }

    /// Draws only inside a rectangle of the target, and inside any earlier one.
    pub fn clip(mut self, rect: Rect) -> Self {
        self.plan.clip = Some(self.plan.clip.map_or(rect, |earlier| earlier.intersect(rect)));
        self
    }

    /// Covers the triangles with a sprite, through its key, tint, blend, filter and address.
    pub fn texture(mut self, sprite: impl Into<Sprite<'a, I>>) -> Self {
        self.plan.texture = Some(sprite.into().source);
        self
    }

    /// Places the vertices in the world or, without a camera, on the target.
    pub fn world(mut self, matrix: impl Into<Matrix>) -> Self {
        self.plan.world = matrix.into();
        self
    }

    /// Looks at the world through `projection * view`, and shows it in `viewport`.
    pub fn camera(mut self, projection_view: impl Into<Matrix>, viewport: Rect) -> Self {
        (self.plan.camera, self.plan.viewport) = (projection_view.into(), Some(viewport));
        self
    }

    /// Leaves out the triangles that face one way.
    pub fn cull(mut self, cull: Cull) -> Self {
        self.plan.cull = cull;
        self
    }

    /// Sets what the mesh does with a depth buffer. The default tests and writes.
    pub fn depth(mut self, mode: DepthMode) -> Self {
        self.plan.depth = mode;
        self
    }

    /// Projects each vertex with a function, in place of the world's and camera's matrices. The
    /// camera's viewport still holds. It may be called more than once for a vertex.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let corners = [[0.0, 0.0], [4.0, 0.0], [0.0, 4.0]].map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
    /// let redden = |vertex: Vertex| vertex.with_color(Color::RED).project(&Matrix::IDENTITY);
    /// let mut screen = Surface::<Rgb565>::new((4, 4))?;
    /// screen.draw_mesh(&Mesh::new(&corners, &[0_u16, 1, 2]).vertex_fn(&redden));
    /// assert_eq!(screen.get((0, 0)), Some(Color::RED));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn vertex_fn(mut self, project: &'a (impl Fn(Vertex) -> ProjectedVertex + Sync)) -> Self {
        self.plan.vertex_fn = Some(project);
        self
    }
}

impl<'a> Mesh<'a, Color> {
    /// Sets the blend mode, in place of its texture's.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.plan.blend = Some(blend);
        self
    }

    /// Takes the vertices' colours as already multiplied by their alpha, as egui gives them. A colour
    /// with alpha 0 is then added.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let mut screen = Surface::<Xrgb8888>::new((8, 8))?;
    /// let glow = [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]]
    ///     .map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]).with_color(Color::rgba(255, 0, 0, 0)));
    /// screen.clear(Color::BLUE);
    /// screen.draw_mesh(&Mesh::unindexed(&glow).premultiplied());
    /// assert_eq!(screen.get((1, 1)), Some(Color::MAGENTA));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn premultiplied(mut self) -> Self {
        self.plan.is_premultiplied = true;
        self
    }

    /// Filters trilinearly through the texture's mipmaps, so that distant parts do not shimmer. The
    /// mipmaps replace the texture's pixels, key and palette; its other settings still hold.
    #[cfg(feature = "alloc")]
    pub fn mipmaps(mut self, mipmaps: &'a super::Mipmaps) -> Self {
        self.plan.texture.get_or_insert(mipmaps.level(0).sprite().source);
        self.plan.mipmaps = Some(mipmaps);
        self
    }

    /// Passes each pixel's colour through a function before it is blended.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let vertices = [[0.0, 0.0], [8.0, 0.0], [0.0, 8.0]].map(|[x, y]| Vertex::new([x, y, 0.0], [x, y]));
    /// # let mut screen = Surface::<Xrgb8888>::new((8, 8))?;
    /// let stripes = |pixel: Fragment| if pixel.position.y % 2 == 0 { pixel.color } else { Color::RED };
    /// screen.draw_mesh(&Mesh::new(&vertices, &[0_u16, 1, 2]).pixel_fn(&stripes));
    /// assert_eq!(screen.get((0, 1)), Some(Color::RED));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn pixel_fn(mut self, shade: &'a (impl Fn(Fragment) -> Color + Sync)) -> Self {
        self.plan.pixel_fn = Some(shade);
        self
    }
}

impl<I> fmt::Debug for Mesh<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Mesh");
        fields
            .field("vertices", &self.plan.vertices.len)
            .field("triangles", &self.plan.triangles());
        fields.finish_non_exhaustive()
    }
}
