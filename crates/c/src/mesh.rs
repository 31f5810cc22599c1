//! Triangles, from the caller's own vertices.

use core::ffi::c_void;

use rasterbob_core::{
    Canvas, Cull, DepthBuffer, DepthMode, Matrix, Mesh, Rect, Transform, VertexLayout, ViewMut,
};

use crate::arguments::{Array, rasterbob_flags, sized};
use crate::format::RASTERBOB_FORMAT_XRGB8888;
use crate::geometry::{rasterbob_rect, rasterbob_transform};
use crate::ink::Inked;
use crate::look::{Picture, rasterbob_look};
use crate::region::Region;
use crate::status::{
    Checked, RASTERBOB_BAD_VALUE, RASTERBOB_NOT_SUPPORTED, rasterbob_status, require,
};
use crate::target::{Operation, draw};
use crate::view::rasterbob_view;

/// A position has a third float, z: from 0 (near) to 1 (far), unless there is a camera.
pub const RASTERBOB_MESH_HAS_Z: rasterbob_flags = 1;
/// A vertex has two floats that say where it lies in the source, from 0 to 1 across and down.
pub const RASTERBOB_MESH_HAS_UV: rasterbob_flags = 2;
/// A vertex has bytes red, green, blue and alpha, which multiply the source.
pub const RASTERBOB_MESH_HAS_COLOR: rasterbob_flags = 4;
/// Those colours are premultiplied.
pub const RASTERBOB_MESH_PREMULTIPLIED: rasterbob_flags = 8;
/// Triangles that run clockwise on the target are left out.
pub const RASTERBOB_MESH_CULL_CLOCKWISE: rasterbob_flags = 16;
/// Those that run the other way are left out. A mesh may not cull both.
pub const RASTERBOB_MESH_CULL_COUNTERCLOCKWISE: rasterbob_flags = 32;
/// `depths` are tested but not written: for translucent things.
pub const RASTERBOB_MESH_KEEP_DEPTHS: rasterbob_flags = 64;

const CULLS: u32 = RASTERBOB_MESH_CULL_CLOCKWISE | RASTERBOB_MESH_CULL_COUNTERCLOCKWISE;
const KNOWN: u32 = 2 * RASTERBOB_MESH_KEEP_DEPTHS - 1;

/// Triangles, whose vertices are read where they lie, at any alignment.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_mesh {
    /// `sizeof(rasterbob_mesh)`.
    pub struct_size: u32,
    /// Any of `RASTERBOB_MESH_*`.
    pub flags: rasterbob_flags,
    /// An array of your own struct.
    pub vertices: *const c_void,
    /// How many there are.
    pub vertex_count: usize,
    /// The `sizeof` one.
    pub vertex_size: usize,
    /// The `offsetof` its x and y, which are floats.
    pub position_offset: usize,
    /// That of its place in the source, if it has one.
    pub uv_offset: usize,
    /// That of its colour, if it has one.
    pub color_offset: usize,
    /// Three numbers of vertices for each triangle.
    pub indices: *const c_void,
    /// How many numbers there are.
    pub index_count: usize,
    /// 2 or 4 bytes; or 0 for no indices, and a triangle for every three vertices.
    pub index_size: usize,
    /// Null, or a map for x and y.
    pub transform: *const rasterbob_transform,
    /// Null if positions are then pixels. Or 16 floats, column by column, that take them to clip
    /// space, where y is up and z runs from 0 to 1.
    pub camera: *const f32,
    /// Null, or a depth for each pixel of the viewport, row by row. A pixel is drawn if it is no
    /// farther than that, and stores its own. They may share no memory with other arguments.
    pub depths: *mut f32,
    /// The pixels that the camera and the depths cover. With either, nothing is drawn beyond it.
    pub viewport: rasterbob_rect,
}

/// Draws triangles in order, covered with a source or, if that is null, with white. Those that share
/// an edge neither overlap nor leave a gap. One with an index out of range or a value that is not
/// finite is left out. An indexed target needs an indexed source, and ignores vertices' colours.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_draw_mesh(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    mesh: *const rasterbob_mesh,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw(
            target,
            #[inline(always)]
            move || Triangles::new(mesh, source, look),
        )
    }
}

/// Carries a look that has no source.
const WHITE: rasterbob_view = rasterbob_view {
    struct_size: size_of::<rasterbob_view>() as u32,
    format: RASTERBOB_FORMAT_XRGB8888,
    pixels: core::ptr::from_ref(&u32::MAX).cast_mut().cast(),
    pitch: 4,
    width: 1,
    height: 1,
    x: 0,
    y: 0,
    clipping: core::ptr::null(),
};

#[derive(Clone, Copy)]
enum Indices {
    None,
    Narrow(Array<u16>),
    Wide(Array<u32>),
}

struct Triangles {
    flags: u32,
    vertices: Array<u8>,
    #[cfg(feature = "std")]
    vertex_count: usize,
    layout: VertexLayout,
    indices: Indices,
    transform: Option<Transform>,
    camera: Option<[[f32; 4]; 4]>,
    depths: Option<Array<f32>>,
    viewport: Rect,
    texture: Option<Picture>,
}

impl Triangles {
    /// # Safety
    /// The pointers are null or keep the header's contract for as long as the result is used.
    #[inline(always)]
    unsafe fn new(
        mesh: *const rasterbob_mesh,
        source: *const rasterbob_view,
        look: *const rasterbob_look,
    ) -> Checked<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let given = sized(mesh)?;
            let (flags, viewport) = (given.flags, Rect::from(given.viewport));
            require(flags & !KNOWN == 0 && flags & CULLS != CULLS, RASTERBOB_BAD_VALUE)?;
            let bytes = (given.vertex_count as u64).saturating_mul(given.vertex_size as u64);
            let triangles = Self {
                flags,
                vertices: Array::new(given.vertices.cast(), bytes)?,
                #[cfg(feature = "std")]
                vertex_count: given.vertex_count as _,
                layout: layout_of(&given)?,
                indices: match given.index_size {
                    0 => Indices::None,
                    2 => Indices::Narrow(Array::new(given.indices.cast(), given.index_count as _)?),
                    4 => Indices::Wide(Array::new(given.indices.cast(), given.index_count as _)?),
                    _ => return Err(RASTERBOB_BAD_VALUE),
                },
                transform: given.transform.as_ref().map(Transform::from),
                camera: given.camera.cast::<[[f32; 4]; 4]>().as_ref().copied(),
                depths: match given.depths.is_null() {
                    true => None,
                    false => Some(Array::new(given.depths, viewport.size().area())?),
                },
                viewport,
                texture: match (source.is_null(), look.is_null()) {
                    (true, true) => None,
                    (true, false) => Some(Picture::new(&WHITE, look)?),
                    (false, _) => Some(Picture::new(source, look)?),
                },
            };
            if let Some(written) = triangles.depths.map(|depths| depths.region()) {
                let is_shared = triangles.only_reads(|read| read.spans_meet(written));
                require(!is_shared, RASTERBOB_NOT_SUPPORTED)?;
            }
            Ok(triangles)
        }
    }

    /// Whether the test holds for any memory that it reads and does not write.
    #[inline(always)]
    fn only_reads(&self, test: impl Fn(Region) -> bool) -> bool {
        let in_indices = match self.indices {
            Indices::None => false,
            Indices::Narrow(indices) => test(indices.region()),
            Indices::Wide(indices) => test(indices.region()),
        };
        in_indices
            || test(self.vertices.region())
            || self.texture.as_ref().is_some_and(|texture| texture.reads(test))
    }

    /// Gives `draw` the mesh, with any texture.
    ///
    /// # Safety
    /// For `'a`, no `&mut` meets its vertices, indices or texture.
    #[inline(always)]
    unsafe fn lend<'a, F: Inked>(&self, mut draw: impl FnMut(&Mesh<'a, F::Ink>)) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            match &self.texture {
                Some(texture) => {
                    F::sprite(texture, |sprite| draw(&self.mesh::<F>().texture(sprite)))
                }
                None => require(F::HAS_COLORS, RASTERBOB_NOT_SUPPORTED)
                    .map(|()| draw(&self.mesh::<F>())),
            }
        }
    }

    /// # Safety
    /// While the mesh lives, no `&mut` meets its vertices or indices.
    #[inline(always)]
    unsafe fn mesh<'a, F: Inked>(&self) -> Mesh<'a, F::Ink> {
        // SAFETY: the caller's promise.
        let mut mesh = unsafe {
            let mesh = Mesh::from_bytes(self.vertices.slice(), self.layout);
            match &self.indices {
                Indices::None => mesh,
                Indices::Narrow(indices) => mesh.indices(indices.slice()),
                Indices::Wide(indices) => mesh.indices(indices.slice()),
            }
        };
        if let Some(transform) = self.transform {
            mesh = mesh.world(transform);
        }
        if let Some(camera) = self.camera {
            mesh = mesh.camera(Matrix::from(camera), self.viewport);
        }
        if self.flags & RASTERBOB_MESH_PREMULTIPLIED != 0 {
            mesh = F::premultiplied(mesh);
        }
        if self.flags & RASTERBOB_MESH_KEEP_DEPTHS != 0 {
            mesh = mesh.depth(DepthMode::Test);
        }
        mesh.cull(match self.flags & CULLS {
            0 => Cull::None,
            RASTERBOB_MESH_CULL_CLOCKWISE => Cull::Clockwise,
            _ => Cull::Counterclockwise,
        })
    }
}

#[inline(always)]
fn layout_of(mesh: &rasterbob_mesh) -> Checked<VertexLayout> {
    let has = |flag| mesh.flags & flag != 0;
    let part = |offset: usize, len: usize| {
        require(offset.saturating_add(len) <= mesh.vertex_size, RASTERBOB_BAD_VALUE)?;
        Checked::Ok(offset)
    };
    let mut layout = VertexLayout::new(mesh.vertex_size, part(mesh.position_offset, 8)?);
    if has(RASTERBOB_MESH_HAS_Z) {
        layout = layout.z(part(mesh.position_offset.saturating_add(8), 4)?);
    }
    if has(RASTERBOB_MESH_HAS_UV) {
        layout = layout.uv(part(mesh.uv_offset, 8)?);
    }
    if has(RASTERBOB_MESH_HAS_COLOR) {
        layout = layout.color(part(mesh.color_offset, 4)?);
    }
    Ok(layout)
}

impl Operation for Triangles {
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        match self.indices {
            Indices::None => self.vertex_count / 3,
            Indices::Narrow(indices) => indices.len() / 3,
            Indices::Wide(indices) => indices.len() / 3,
        }
    }

    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.depths.is_some_and(|depths| test(depths.region())) || self.only_reads(test)
    }

    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        require(self.depths.is_none(), RASTERBOB_NOT_SUPPORTED)?;
        // SAFETY: the caller's promise.
        unsafe { self.lend::<F>(|mesh| target.draw_mesh(mesh)) }
    }

    #[inline(always)]
    unsafe fn draw_now<F: Inked>(&self, target: &mut ViewMut<'_, F>) -> Checked {
        // SAFETY: the caller's promise, and `new` saw that nothing else that is read meets the depths.
        unsafe {
            let mut depths = self
                .depths
                .and_then(|depths| DepthBuffer::new(depths.slice_mut(), self.viewport).ok());
            self.lend::<F>(|mesh| match &mut depths {
                Some(depths) => target.draw_mesh_with_depth(mesh, depths),
                None => target.draw_mesh(mesh),
            })
        }
    }
}
