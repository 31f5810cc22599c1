//! The display list's public types: the memory that is kept, and a frame that is recorded in it.

use alloc::vec::Vec;
use core::marker::PhantomData;
use core::{fmt, mem};

use bumpalo::Bump;

use super::list::{List, OpenLayer, Place, Recorder};
use super::render::{Job, Renderer};
use crate::{
    BufferMut, Canvas, Color, Error, Format, Ink, LastFrame, Layer, Raster, Rect, Scope, Threads,
};

/// The memory in which frames are recorded and drawn. Keep it: once it has grown to a frame's needs,
/// it allocates no more. It draws on the calling thread; `rasterbob-sprites` wraps one in its `Batch`,
/// which brings rayon's.
pub struct DisplayList<I = Color> {
    arena: Bump,
    /// Empty, but with the capacity of the largest frame.
    spare: List<'static>,
    /// Those that are pushed, each with the scope that it lies in.
    layers: Vec<(Place, OpenLayer)>,
    renderer: Renderer,
    ink: PhantomData<I>,
}

impl<I: Ink> DisplayList<I> {
    /// One that holds no memory yet.
    pub fn new() -> Self {
        Self::with_threads(|| Threads::ONE)
    }

    /// One that asks `pool` for threads whenever a frame is large enough to repay them. Without the
    /// feature `std` it still draws on one.
    #[doc(hidden)]
    pub fn with_threads(pool: fn() -> Threads) -> Self {
        let (arena, spare, layers, ink) = Default::default();
        Self { arena, spare, layers, renderer: Renderer::new(pool), ink }
    }

    /// Begins a frame. What lies outside `visible` is left out, and so is what lies more than
    /// [`Size::MAX_SIDE`](crate::Size::MAX_SIDE) past its top left corner.
    pub fn record(&mut self, visible: Rect) -> Recording<'_, I> {
        let Self { arena, spare, layers, renderer, .. } = self;
        arena.reset();
        renderer.forget();
        let mut list = mem::take(spare);
        let place = list.begin(visible);
        layers.clear();
        Recording { list, place, layers, arena, spare, renderer, ink: PhantomData }
    }
}

impl<I: Ink> Default for DisplayList<I> {
    fn default() -> Self {
        Self::new()
    }
}

impl<I> fmt::Debug for DisplayList<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("DisplayList").finish_non_exhaustive()
    }
}

/// A frame that is drawn later: a [`Canvas`] that borrows its pixels for `'a`.
///
/// The result is exactly that of drawing one by one, on any number of threads. It comes sooner because
/// each draw is prepared once, the target is drawn a band at a time in the cache, and what is hidden is skipped.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut memory = [0; 320 * 16];
/// # let mut rows = ViewMut::<Rgb565>::from_pixels(&mut memory, (320, 16), 320)?;
/// let mut list = DisplayList::new();
/// let mut frame = list.record(Rect::new(0, 0, 320, 240));
/// frame.clear(Color::BLUE);
/// frame.text(&Font::BUILT_IN, (4, 12), "Recorded once", Color::WHITE);
/// rows.strips(240, |mut strip| frame.render(&mut strip));
/// # Ok::<(), Error>(())
/// ```
#[must_use = "nothing is drawn until it is rendered"]
pub struct Recording<'a, I = Color> {
    list: List<'a>,
    place: Place,
    layers: &'a mut Vec<(Place, OpenLayer)>,
    arena: &'a Bump,
    spare: &'a mut List<'static>,
    renderer: &'a mut Renderer,
    ink: PhantomData<I>,
}

impl Recording<'_> {
    /// Begins a [`layer`](Canvas::layer) that lasts until it is popped or the frame is drawn: for a host
    /// whose own list pushes and pops.
    ///
    /// # Errors
    /// If [`Layer::MAX_PUSHED`] are open already.
    pub fn push_layer(&mut self, layer: Layer<'_>) -> Result<(), Error> {
        if self.layers.len() >= Layer::MAX_PUSHED {
            return Err(Error::TooManyLayers);
        }
        let (outer, mut recorder) = (self.place, self.recorder());
        if let Some(shape) = &layer.clip {
            recorder = recorder.clipped_to_shape(shape);
        }
        let (group, open) = recorder.begin_layer(layer.mixing);
        self.place = group.place();
        self.layers.push((outer, open));
        Ok(())
    }
}

impl<'a, I: Ink> Recording<'a, I> {
    /// Ends the latest layer that was pushed, if there is one.
    pub fn pop_layer(&mut self) {
        if let Some((outer, open)) = self.layers.pop() {
            self.place = outer;
            self.recorder().end_layer(open);
        }
    }

    #[inline(always)]
    fn recorder(&mut self) -> Recorder<'_, 'a> {
        Recorder::new(&mut self.list, self.arena, self.place)
    }

    fn pop_all_layers(&mut self) {
        (0..self.layers.len()).for_each(|_| self.pop_layer());
    }

    /// Draws what has been recorded over what the target holds. It may be rendered again, on another
    /// part of the frame too.
    #[inline]
    pub fn render<F: Format<Ink = I>>(&mut self, target: &mut Raster<F, impl BufferMut>) {
        self.pop_all_layers();
        let target = target.view_mut().into_clip(self.list.area).cast();
        let job = Job { regions: &[target.visible()], backdrop: None, pieces: None };
        self.renderer.render((&mut self.list, self.arena), target, job);
    }

    /// Gives the bytes that restoring `last`'s background and [`render`](Self::render) would, but
    /// touches only the tiles that have changed since `last` was drawn there. Returns that damage, as
    /// rectangles that do not overlap.
    ///
    /// Tiles are 16 pixels a side in frames of up to 512 by 512 pixels' area, and 32 in larger ones.
    /// A target that [has a mask](Raster::has_clip_mask) is drawn whole each time.
    #[inline]
    pub fn redraw<'l, F: Format<Ink = I>>(
        &mut self,
        last: &'l mut LastFrame<I>,
        target: &mut Raster<F, impl BufferMut>,
    ) -> &'l [Rect] {
        self.pop_all_layers();
        last.tracker.redraw((&mut self.list, self.arena), self.renderer, target.view_mut().cast())
    }
}

impl<'a, I: Ink> Canvas<'a, I> for Recording<'a, I> {
    type Format = I::AnyFormat;

    #[inline(always)]
    fn scope(&mut self) -> Scope<'_, 'a, I::AnyFormat> {
        Scope::of_list(self.recorder())
    }

    #[inline(always)]
    fn visible(&self) -> Rect {
        self.place.visible
    }
}

impl<I> Drop for Recording<'_, I> {
    fn drop(&mut self) {
        *self.spare = mem::take(&mut self.list).recycle();
    }
}

impl<I> fmt::Debug for Recording<'_, I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let mut fields = f.debug_struct("Recording");
        fields.field("visible", &self.list.area).field("commands", &self.list.commands.len());
        fields.finish_non_exhaustive()
    }
}
