//! A batch of meshes that are borrowed, not recorded.

use rasterbob_core::{BufferMut, Color, Format, Ink, Mesh, Raster, Rect};

use super::command::Shape;
use super::frame::Frame;
use super::render::{Scratch, render};
use super::{Batch, LastFrame, TextureId};

/// Draws a list of meshes, such as an interface's frame, on several threads or only where it has changed.
///
/// The result is exactly that of [`draw_mesh`](Raster::draw_mesh) for each in turn. Nothing is copied.
/// Keep it from frame to frame, as with a [`Batch`].
///
/// ```
/// use rasterbob_core::{Color, Mesh, Rect, Surface, Vertex, Xrgb8888};
/// use rasterbob_sprites::MeshBatch;
///
/// # let mut screen = Surface::<Xrgb8888>::new((64, 64))?;
/// let corners = [[0.0, 0.0], [64.0, 0.0], [0.0, 64.0]].map(|[x, y]| Vertex::new([x, y, 0.0], [0.0; 2]));
/// let mut batch = MeshBatch::new();
/// batch.render(&mut screen, &[Mesh::unindexed(&corners).clip(Rect::new(0, 0, 8, 8))]);
/// assert_eq!(screen.get((7, 7)), Some(Color::WHITE));
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct MeshBatch<I: Ink = Color>(Batch<I>);

impl<I: Ink> MeshBatch<I> {
    /// One that holds no memory yet.
    pub fn new() -> Self {
        Self::default()
    }

    /// Draws the meshes in order, on rayon's current pool with the `rayon` feature.
    pub fn render<F: Format<Ink = I>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        meshes: &[Mesh<'_, I>],
    ) {
        let (frame, scratch) = self.frame(meshes);
        render(target.view_mut(), frame, scratch);
    }

    /// Like [`Batch::redraw`], for meshes.
    pub fn redraw<'l, F: Format<Ink = I>>(
        &mut self,
        last: &'l mut LastFrame<I>,
        target: &mut Raster<F, impl BufferMut>,
        meshes: &[Mesh<'_, I>],
    ) -> &'l [Rect] {
        let (frame, scratch) = self.frame(meshes);
        last.redraw(target.view_mut(), frame, scratch)
    }

    fn frame<'a>(&'a mut self, meshes: &'a [Mesh<'a, I>]) -> (Frame<'a, I>, &'a mut Scratch) {
        self.0.clear();
        for number in 0..meshes.len() {
            self.0.record(TextureId::NONE, Shape::Lent(number));
        }
        self.0.frame(&[], meshes)
    }
}
