//! The batch: core's display list on rayon's threads, and a queue of sprites that it can sort.

mod command;
mod entry;
mod order;
mod pool;
mod replay;

use alloc::vec::Vec;

use rasterbob_core::{
    BufferMut, Color, DisplayList, Format, Indices, Ink, LastFrame, Matrix, Paint, Point, Raster,
    Recording, Rect, Sprite, Transform, Vertex,
};

pub use self::command::TextureId;
use self::command::{Command, Entries, Shape};
pub use self::entry::Entry;
pub use self::order::Order;
use self::order::sort;
use self::replay::Replay;

/// Fewer entries are not worth starting the pool to ask its size.
const CROWD: usize = 256;

/// Records a frame, and draws it a band at a time in the cache, without what is hidden, and with the
/// `rayon` feature on rayon's current pool. The bytes are those of drawing one by one.
///
/// Keep it from frame to frame: once it has grown to a frame's needs it allocates no more. (Rayon's own
/// queue does, now and then, unless the call is made inside the pool.)
///
/// [`record`](Self::record) gives a [`Canvas`](rasterbob_core::Canvas), which takes every operation:
///
/// ```
/// use rasterbob_core::{Canvas, Color, Font, Rgb565, Shape, Surface};
/// use rasterbob_sprites::Batch;
///
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// let mut batch = Batch::new();
/// let mut frame = batch.record(screen.visible());
/// frame.fill_shape(Shape::circle((160, 120), 40.0), Color::RED);
/// frame.text(&Font::BUILT_IN, (4, 4), "Paused", Color::WHITE);
/// frame.render(&mut screen);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
///
/// The batch also has entries of its own, which name their sprites by number and so borrow nothing.
/// They stay until they are cleared, and can be sorted in an [`Order`] or seen through a camera:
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
#[derive(Debug)]
pub struct Batch<I: Ink = Color> {
    list: DisplayList<I>,
    entries: Entries<I>,
    order: Order,
    /// Sort keys, and the commands in their order.
    sorted: (Vec<u64>, Vec<Command>),
}

impl<I: Ink> Default for Batch<I> {
    fn default() -> Self {
        let (entries, order, sorted) = Default::default();
        Self { list: DisplayList::with_threads(pool::threads), entries, order, sorted }
    }
}

impl<I: Ink> Batch<I> {
    /// An empty batch that draws from back to front, and at one depth in the order of recording.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins a frame of which a rectangle is visible. It is empty: the batch's own entries are no part of it.
    pub fn record(&mut self, visible: Rect) -> Recording<'_, I> {
        self.list.record(visible)
    }

    /// Forgets its entries. The order, the camera and the memory stay.
    pub fn clear(&mut self) {
        self.entries.clear();
    }

    /// The number of entries.
    pub fn len(&self) -> usize {
        self.entries.commands.len()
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
        self.entries.projection = camera;
    }

    /// Records a [`blit`](rasterbob_core::Raster::blit).
    #[inline]
    pub fn blit(&mut self, texture: TextureId, at: impl Into<Point>) -> Entry<'_, I> {
        self.entries.commands.push(Command::plain(texture, at.into()));
        Entry::last_of(&mut self.entries)
    }

    /// Records a [`draw`](rasterbob_core::Raster::draw) through a transform.
    pub fn draw(&mut self, texture: TextureId, transform: Transform) -> Entry<'_, I> {
        self.add(texture, Shape::Transformed(transform))
    }

    /// Records a [`fill`](rasterbob_core::Raster::fill).
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint<I>>) -> Entry<'_, I> {
        self.add(TextureId::NONE, Shape::Fill(rect, paint.into()))
    }

    /// Records a [`draw_mesh`](rasterbob_core::Raster::draw_mesh) of a copy of some triangles, with
    /// or without a texture.
    pub fn draw_mesh<'a>(
        &mut self,
        texture: Option<TextureId>,
        vertices: &[Vertex],
        indices: impl Into<Indices<'a>>,
    ) -> Entry<'_, I> {
        let shape = self.entries.keep_mesh(vertices, indices.into());
        self.add(texture.unwrap_or(TextureId::NONE), shape)
    }

    /// Draws its entries. Each [`TextureId`] picks a sprite from
    /// `textures`, with its key, palette, filter and blend; one that is out of range draws nothing.
    pub fn render<F: Format<Ink = I>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        textures: &[Sprite<'_, I>],
    ) {
        // What a camera sees hides nothing, so recording a crowd of it pays only on threads.
        if self.entries.projection.is_some() && self.len() >= CROWD && pool::threads().count == 1 {
            let Self { entries, order, sorted, .. } = self;
            let commands = sort(entries, *order, sorted);
            return Replay { entries, commands, textures }.draw(target);
        }
        self.record_entries(target.visible(), textures).render(target);
    }

    /// Like [`render`](Self::render), but only where the entries have changed, as [`Recording::redraw`] does.
    pub fn redraw<'l, F: Format<Ink = I>>(
        &mut self,
        last: &'l mut LastFrame<I>,
        target: &mut Raster<F, impl BufferMut>,
        textures: &[Sprite<'_, I>],
    ) -> &'l [Rect] {
        self.record_entries(target.visible(), textures).redraw(last, target)
    }

    fn record_entries<'a>(
        &'a mut self,
        visible: Rect,
        textures: &'a [Sprite<'a, I>],
    ) -> Recording<'a, I> {
        let Self { list, entries, order, sorted } = self;
        let (mut frame, commands) = (list.record(visible), sort(entries, *order, sorted));
        Replay { entries, commands, textures }.draw(&mut frame);
        frame
    }

    fn add(&mut self, texture: TextureId, shape: Shape<I>) -> Entry<'_, I> {
        self.entries.commands.push(Command::plain(texture, Point::ZERO));
        self.entries.last_detail().shape = shape;
        Entry::last_of(&mut self.entries)
    }
}
