//! A display list: a frame's draws are recorded, binned into bands that fit the cache, and drawn on threads.

mod bins;
mod command;
mod damage;
mod diff;
mod entry;
mod frame;
mod hasher;
mod meshes;
mod occlusion;
mod order;
mod pieces;
mod redraw;
mod render;

use alloc::vec::Vec;

use rasterbob_core::{
    BufferMut, Color, Format, Indices, Ink, Matrix, Mesh, Paint, Point, Raster, Rect, Sprite,
    Transform, Vertex,
};

pub use self::command::TextureId;
use self::command::{Command, Recording, Shape};
pub use self::entry::Entry;
use self::frame::Frame;
pub use self::meshes::MeshBatch;
pub use self::order::Order;
use self::order::sort;
pub use self::redraw::LastFrame;
use self::render::{Scratch, render};

/// Sprites, fills and meshes, recorded to be drawn together.
///
/// The result is exactly that of drawing them one by one in their [`Order`], but comes sooner: the
/// work is done a band of rows at a time, on rayon's current pool with the `rayon` feature, and
/// plain blits that later ones hide are skipped.
///
/// A batch borrows nothing, so keep it from frame to frame: once it has grown to a frame's needs
/// it allocates no more. (Rayon's own queue does, now and then, unless the call is made inside the pool.)
///
/// ```
/// use rasterbob_core::{Angle, Color, Rgb565, Surface, Transform};
/// use rasterbob_sprites::{Batch, TextureId};
///
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// # let (rock, ship) = (Surface::<Rgb565>::new((8, 8))?, Surface::<Rgb565>::new((8, 8))?);
/// const ROCK: TextureId = TextureId::new(0);
/// const SHIP: TextureId = TextureId::new(1);
///
/// let mut batch = Batch::new();
/// batch.draw(SHIP, Transform::at((50.5, 20.0)).rotate(Angle::degrees(30.0))).tint(Color::RED);
/// batch.blit(ROCK, (48, 24)).depth(1.0);
/// batch.fill(screen.visible(), Color::BLUE).depth(2.0);
/// batch.render(&mut screen, &[rock.keyed(Color::MAGENTA), ship.keyed(Color::MAGENTA)]);
/// batch.clear();
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Debug, Default)]
pub struct Batch<I: Ink = Color> {
    recording: Recording<I>,
    order: Order,
    scratch: Scratch,
    /// Sort keys, and the commands in their order.
    sorted: (Vec<u64>, Vec<Command>),
}

impl<I: Ink> Batch<I> {
    /// An empty batch that draws from back to front, and at one depth in the order of recording.
    pub fn new() -> Self {
        Self::default()
    }

    /// Forgets what was recorded. The order, the camera and the memory stay.
    pub fn clear(&mut self) {
        self.recording.clear();
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.recording.commands.len()
    }

    /// Whether nothing is recorded.
    pub fn is_empty(&self) -> bool {
        self.len() == 0
    }

    /// Sets the order of drawing.
    pub fn set_order(&mut self, order: Order) {
        self.order = order;
    }

    /// Shows the whole batch through `projection * view` in a viewport or, with `None`, in pixels.
    /// Sprites and fills then lie in the plane `z = 0`, and are drawn as two triangles each.
    pub fn set_camera(&mut self, camera: Option<(Matrix, Rect)>) {
        self.recording.projection = camera;
    }

    /// Records a [`blit`](rasterbob_core::Raster::blit).
    #[inline]
    pub fn blit(&mut self, texture: TextureId, at: impl Into<Point>) -> Entry<'_, I> {
        self.recording.commands.push(Command::plain(texture, at.into()));
        Entry::last_of(&mut self.recording)
    }

    /// Records a [`draw`](rasterbob_core::Raster::draw) through a transform.
    pub fn draw(&mut self, texture: TextureId, transform: Transform) -> Entry<'_, I> {
        self.record(texture, Shape::Transformed(transform))
    }

    /// Records a [`fill`](rasterbob_core::Raster::fill).
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint<I>>) -> Entry<'_, I> {
        self.record(TextureId::NONE, Shape::Fill(rect, paint.into()))
    }

    /// Records a [`draw_mesh`](rasterbob_core::Raster::draw_mesh) of a copy of some triangles, with
    /// or without a texture.
    pub fn draw_mesh<'a>(
        &mut self,
        texture: Option<TextureId>,
        vertices: &[Vertex],
        indices: impl Into<Indices<'a>>,
    ) -> Entry<'_, I> {
        let shape = self.recording.keep_mesh(vertices, indices.into());
        self.record(texture.unwrap_or(TextureId::NONE), shape)
    }

    /// Draws everything recorded. Each [`TextureId`] picks a sprite from
    /// `textures`, with its key, palette, filter and blend; one that is out of range draws nothing.
    pub fn render<F: Format<Ink = I>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        textures: &[Sprite<'_, I>],
    ) {
        let (frame, scratch) = self.frame(textures, &[]);
        render(target.view_mut(), frame, scratch);
    }

    fn frame<'a>(
        &'a mut self,
        textures: &'a [Sprite<'a, I>],
        meshes: &'a [Mesh<'a, I>],
    ) -> (Frame<'a, I>, &'a mut Scratch) {
        let commands = sort(&self.recording, self.order, &mut self.sorted);
        (Frame { recording: &self.recording, commands, textures, meshes }, &mut self.scratch)
    }

    fn record(&mut self, texture: TextureId, shape: Shape<I>) -> Entry<'_, I> {
        self.recording.commands.push(Command::plain(texture, Point::ZERO));
        self.recording.last_detail().shape = shape;
        Entry::last_of(&mut self.recording)
    }
}
