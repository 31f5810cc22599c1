//! What a batch's handle holds between calls: a recording of either ink, and the memory that it borrows.

use core::hint::black_box;
use std::boxed::Box;
use std::vec::Vec;

use rasterbob_core::{
    AnyColor, Canvas, Color, Index, Indexed8, Ink, LastFrame, Layer, PixelFormat, Recording, Rect,
    ViewMut,
};
use rasterbob_sprites::Batch;

use crate::format::rasterbob_color;
use crate::frame::Frame;
use crate::geometry::rasterbob_rect;
use crate::ink::{color_of, index_of};
use crate::region::Region;
use crate::status::{
    Checked, RASTERBOB_BAD_SIZE, RASTERBOB_BAD_VALUE, RASTERBOB_NOT_SUPPORTED,
    RASTERBOB_OUT_OF_MEMORY, require,
};
use crate::target::Operation;

/// More than a call takes to record and draw, besides its arrays.
const BYTES_A_CALL: usize = 2048;

/// More than the edges of a point, or what is kept of a stamp or a triangle.
const BYTES_A_PRIMITIVE: usize = 256;

/// The buffers that a display may flip between.
const MAX_BUFFERS: usize = 3;

/// More than the scratch memory of a band, on a few threads.
const BYTES_A_LEVEL: usize = 8 << 20;

/// A batch of one ink, and the frame that borrows it.
struct Side<I: Ink> {
    frame: Option<Recording<'static, I>>,
    /// From a box, which is freed after the frame.
    batch: *mut Batch<I>,
    /// The latest comes last.
    buffers: Vec<Buffer<I>>,
}

/// Pixels that have been redrawn, and what they show.
struct Buffer<I> {
    region: Region,
    /// `None` for its own.
    background: Option<I>,
    last: LastFrame<I>,
}

impl<I: Ink> Side<I> {
    const EMPTY: Self = Self { frame: None, batch: core::ptr::null_mut(), buffers: Vec::new() };

    fn begin(&mut self, visible: Rect) {
        if self.batch.is_null() {
            self.batch = Box::into_raw(Box::default());
        }
        self.frame = None;
        // SAFETY: the only borrow of the batch has just ended, and the new one ends before it is freed.
        self.frame = Some(unsafe { &mut *self.batch }.record(visible));
    }

    fn frame(&mut self) -> Checked<&mut Recording<'static, I>> {
        self.frame.as_mut().ok_or(RASTERBOB_BAD_VALUE)
    }

    fn forget(&mut self, is_stale: impl Fn(Region) -> bool) {
        let stale = self.buffers.iter_mut().filter(|buffer| is_stale(buffer.region));
        stale.for_each(|buffer| buffer.last.forget());
    }

    /// What some pixels show. Others that share their bytes are about to be drawn over.
    fn last_frame(&mut self, region: Region, background: Option<I>) -> &mut LastFrame<I> {
        let is_same =
            |it: &Buffer<I>| it.region.start == region.start && it.background == background;
        let known = self.buffers.iter().position(is_same).map(|at| self.buffers.remove(at));
        self.buffers.retain(|other| !other.region.shares_bytes(region));
        if self.buffers.len() == MAX_BUFFERS {
            self.buffers.remove(0);
        }
        let new = || background.map_or_else(LastFrame::keeping_background, LastFrame::new);
        let (at, last) = (self.buffers.len(), known.map_or_else(new, |known| known.last));
        self.buffers.push(Buffer { region, background, last });
        &mut self.buffers[at].last
    }

    /// # Safety
    /// The vouched frames can be read, and `lend` gives a view that nothing which was recorded meets.
    unsafe fn redraw<'t>(
        &mut self,
        (region, background): (Region, Option<I>),
        vouched: &[(Frame, u64)],
        lend: impl FnOnce() -> Checked<ViewMut<'t, I::AnyFormat>>,
    ) -> Checked<&[Rect]> {
        let mut frame = self.frame.take().ok_or(RASTERBOB_BAD_VALUE)?;
        let last = self.last_frame(region, background);
        for (source, revision) in vouched {
            // SAFETY: the caller's promise, and the target is not yet lent.
            match unsafe { source.colors() } {
                Ok(colors) => last.vouch(colors, *revision),
                // SAFETY: as above.
                Err(_) => last.vouch(unsafe { source.known::<Indexed8>() }?, *revision),
            }
        }
        Ok(frame.redraw(last, &mut lend()?))
    }
}

impl<I: Ink> Drop for Side<I> {
    fn drop(&mut self) {
        self.frame = None;
        if !self.batch.is_null() {
            // SAFETY: it came from a box, and nothing borrows it now.
            drop(unsafe { Box::from_raw(self.batch) });
        }
    }
}

/// Rust aborts when a list cannot grow. So each call first makes sure that the heap has what the frame
/// may come to need, and is refused if not.
#[derive(Default)]
struct Budget {
    needed: usize,
    /// The most that has been found, which the lists have probably kept.
    found: usize,
}

impl Budget {
    fn add(&mut self, bytes: usize) -> Checked {
        let needed = self.needed.saturating_add(bytes);
        if needed > self.found {
            let (mut probe, ample) = (Vec::<u8>::new(), needed.saturating_mul(2));
            probe.try_reserve_exact(ample).or(Err(RASTERBOB_OUT_OF_MEMORY))?;
            // The optimiser would remove an allocation that nothing uses.
            black_box(probe);
            self.found = ample;
        }
        self.needed = needed;
        Ok(())
    }
}

pub(crate) struct Recorder {
    colors: Side<Color>,
    indices: Side<Index>,
    /// That of the latest frame.
    target: Option<Frame>,
    layers: u32,
    /// The most layers and clippings that have lain within each other.
    levels: usize,
    vouched: Vec<(Frame, u64)>,
    damage: Vec<rasterbob_rect>,
    budget: Budget,
}

impl Recorder {
    pub(crate) fn new() -> Self {
        let (target, layers, levels, vouched, damage, budget) = Default::default();
        Self {
            colors: Side::EMPTY,
            indices: Side::EMPTY,
            target,
            layers,
            levels,
            vouched,
            damage,
            budget,
        }
    }

    /// That of the frame that is being recorded.
    pub(crate) fn target(&self) -> Checked<Frame> {
        let is_open = self.colors.frame.is_some() || self.indices.frame.is_some();
        self.target.filter(|_| is_open).ok_or(RASTERBOB_BAD_VALUE)
    }

    pub(crate) fn begin(&mut self, target: Frame) -> Checked {
        self.budget.needed = 0;
        self.budget.add(BYTES_A_LEVEL)?;
        // Buffers of another layout have probably been freed, and their addresses may come again.
        let layout = |frame: Frame| (frame.area(), frame.pitch(), frame.format());
        if self.target.replace(target).map(layout) != Some(layout(target)) {
            self.forget();
        }
        (self.colors.frame, self.indices.frame, self.layers, self.levels) = (None, None, 0, 0);
        self.vouched.clear();
        match target.format() {
            PixelFormat::Indexed8 => self.indices.begin(target.area()),
            _ => self.colors.begin(target.area()),
        }
        Ok(())
    }

    /// Records an operation under so many clippings.
    ///
    /// # Safety
    /// What it borrows keeps the contract of `rasterbob_batch_begin`.
    pub(crate) unsafe fn record(
        &mut self,
        operation: &impl Operation,
        clip: Rect,
        clippings: usize,
    ) -> Checked {
        let target = self.target()?;
        require(
            !operation.reads(|read| read.spans_meet(target.region())),
            RASTERBOB_NOT_SUPPORTED,
        )?;
        self.reserve(operation.primitives(), self.layers as usize + clippings)?;
        // SAFETY: the caller's promise, and the test.
        unsafe {
            match target.format() {
                PixelFormat::Indexed8 => {
                    operation.draw::<Indexed8>(&mut self.indices.frame()?.clip_mut(clip))
                }
                _ => operation.draw::<AnyColor>(&mut self.colors.frame()?.clip_mut(clip)),
            }
        }
    }

    fn reserve(&mut self, primitives: usize, levels: usize) -> Checked {
        let scratch = levels.saturating_sub(self.levels) * BYTES_A_LEVEL;
        self.budget.add(
            primitives.saturating_mul(BYTES_A_PRIMITIVE).saturating_add(BYTES_A_CALL + scratch),
        )?;
        self.levels = self.levels.max(levels);
        Ok(())
    }

    /// Its clip has so many primitives.
    pub(crate) fn push_layer(&mut self, layer: Layer<'_>, primitives: usize) -> Checked {
        self.reserve(primitives, 2 * (self.layers as usize + 1))?;
        self.colors.frame()?.push_layer(layer).or(Err(RASTERBOB_BAD_SIZE))?;
        self.layers += 1;
        Ok(())
    }

    pub(crate) fn pop_layer(&mut self) -> Checked {
        let (frame, layers) = (self.colors.frame()?, self.layers.checked_sub(1));
        self.layers = layers.ok_or(RASTERBOB_BAD_VALUE)?;
        frame.pop_layer();
        Ok(())
    }

    pub(crate) fn vouch(&mut self, source: Frame, revision: u64) -> Checked {
        self.target()?;
        self.reserve(0, 0)?;
        self.vouched.push((source, revision));
        Ok(())
    }

    pub(crate) fn forget(&mut self) {
        self.colors.forget(|_| true);
        self.indices.forget(|_| true);
    }

    /// # Safety
    /// The target and all that was recorded keep the header's contract.
    pub(crate) unsafe fn render(&mut self) -> Checked {
        let target = self.target()?;
        let is_drawn_over = |region: Region| region.shares_bytes(target.region());
        self.colors.forget(is_drawn_over);
        self.indices.forget(is_drawn_over);
        // SAFETY: the caller's promise, and nothing that was recorded meets the target.
        unsafe {
            if let Some(mut frame) = self.indices.frame.take() {
                frame.render(&mut target.known_mut::<Indexed8>()?);
            } else if let Some(mut frame) = self.colors.frame.take() {
                frame.render(&mut target.colors_mut()?);
            }
        }
        Ok(())
    }

    /// # Safety
    /// As for [`render`](Self::render).
    pub(crate) unsafe fn redraw(
        &mut self,
        background: Option<rasterbob_color>,
    ) -> Checked<&[rasterbob_rect]> {
        let (target, vouched) = (self.target()?, &self.vouched);
        // For the tiles' hashes, and any copy of the background.
        self.budget.add(target.region().span >> if background.is_some() { 2 } else { 0 })?;
        // SAFETY: the caller's promise, and nothing that was recorded meets the target.
        let damage = unsafe {
            if target.format() == PixelFormat::Indexed8 {
                let background = background.map(index_of).transpose()?;
                self.indices.redraw((target.region(), background), vouched, || target.known_mut())
            } else {
                self.colors.redraw((target.region(), background.map(color_of)), vouched, || {
                    target.colors_mut()
                })
            }
        }?;
        self.damage.clear();
        self.damage.extend(damage.iter().map(|&rect| rasterbob_rect::from(rect)));
        Ok(&self.damage)
    }
}
