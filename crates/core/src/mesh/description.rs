//! Saying what a mesh is and how it is to look.

use core::fmt;
use core::marker::PhantomData;

use super::vertex::SpanFn;
use super::{DepthMode, Fragment, ProjectedVertex, Vertex};
use crate::sprite::Source;
use crate::{Blend, Color, Ink, Matrix, Rect, Sprite};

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

    #[inline]
    pub(super) fn triangle(self, number: usize) -> [usize; 3] {
        match self {
            Self::U16(indices) => indices.as_chunks().0[number].map(usize::from),
            Self::U32(indices) => indices.as_chunks().0[number].map(|index| index as usize),
        }
    }
}

/// Borrowed triangles and how they are to look, for [`draw_mesh`](crate::Raster::draw_mesh).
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
///     .texture(grass.sprite().address(Address::Wrap).filter(Filter::Bilinear))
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
    pub(super) plan: Plan<'a>,
    ink: PhantomData<I>,
}

/// A mesh below the typed shell.
#[derive(Clone, Copy)]
pub(super) struct Plan<'a> {
    pub(super) vertices: &'a [Vertex],
    pub(super) indices: Indices<'a>,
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
    pub(super) pixel_fn: Option<&'a dyn SpanFn>,
}

impl Plan<'_> {
    /// What every vertex colour is multiplied by.
    pub(super) fn tint(&self) -> Color {
        self.texture.as_ref().map_or(Color::WHITE, |texture| texture.tint)
    }
}

impl<'a, I: Ink> Mesh<'a, I> {
    /// Triangles in their vertices' colours, at positions in pixels.
    pub fn new(vertices: &'a [Vertex], indices: impl Into<Indices<'a>>) -> Self {
        let plan = Plan {
            vertices,
            indices: indices.into(),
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
        Self { plan, ink: PhantomData }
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

    /// Sets what it does with a depth buffer. The default tests and writes.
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
    /// Sets how it meets the target, in place of its texture's blend.
    pub fn blend(mut self, blend: Blend) -> Self {
        self.plan.blend = Some(blend);
        self
    }

    /// Filters trilinearly through the texture's mipmaps, so that distant parts do not shimmer.
    /// They stand in for the texture's pixels, key and palette; the rest of its look still holds.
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
            .field("vertices", &self.plan.vertices.len())
            .field("triangles", &self.plan.indices.triangles());
        fields.finish_non_exhaustive()
    }
}
