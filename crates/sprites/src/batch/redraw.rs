//! Partial redraw: a frame is drawn over the one before, only in the damaged rectangles.

use alloc::vec::Vec;

use rasterbob_core::{BufferMut, Color, Format, Ink, PixelFormat, Raster, Rect, Sprite, ViewMut};

use super::Batch;
use super::damage::DamageGrid;
use super::diff::Record;
use super::frame::Frame;
use super::hasher::FrameHasher;
use super::render::{Scratch, threads_for};

/// What a target shows, so that [`Batch::redraw`] or [`MeshBatch::redraw`](super::MeshBatch::redraw)
/// can leave alone all that has not changed. Keep one for each buffer that you draw into.
///
/// ```
/// use rasterbob_core::{Color, Rect, Rgb565, Surface};
/// use rasterbob_sprites::{Batch, LastFrame};
///
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// let (mut batch, mut last) = (Batch::new(), LastFrame::new(Color::BLACK));
/// batch.fill(Rect::new(10, 10, 200, 20), Color::BLUE);
/// assert_eq!(batch.redraw(&mut last, &mut screen, &[]), [Rect::new(0, 0, 320, 240)]);
/// assert_eq!(batch.redraw(&mut last, &mut screen, &[]), []);
///
/// batch.fill(Rect::new(50, 12, 2, 16), Color::WHITE);
/// for &rect in batch.redraw(&mut last, &mut screen, &[]) {
///     assert_eq!(rect, Rect::new(48, 0, 16, 32)); // Send `screen.crop(rect)` to the display.
/// }
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
///
/// Commands and the textures that they use are compared by 64-bit hashes, which are not meant to
/// withstand someone who seeks two that are equal. A mesh with a vertex or pixel function always
/// counts as changed.
#[derive(Debug)]
pub struct LastFrame<I: Ink = Color> {
    background: I,
    /// That of the target which shows `record`.
    layout: Option<(Rect, PixelFormat)>,
    record: Record,
    next: Record,
    hasher: FrameHasher,
    tiles: DamageGrid,
    damage: Vec<Rect>,
}

impl<I: Ink> LastFrame<I> {
    /// For frames that are drawn on a background of one colour or index. The first is drawn whole.
    pub fn new(background: I) -> Self {
        let (record, next, hasher, tiles, damage) = Default::default();
        Self { background, layout: None, record, next, hasher, tiles, damage }
    }

    /// Has the next frame drawn whole. Call it when anything else has written to the target.
    /// A change of the target's size or format is noticed without it.
    pub fn forget(&mut self) {
        self.layout = None;
    }

    /// Promises that a texture's pixels are as they were whenever it had this `revision`, so that
    /// they need not be read. It covers crops of the texture, and holds for the next redraw only.
    pub fn vouch<'a, T: Ink>(&mut self, texture: impl Into<Sprite<'a, T>>, revision: u64) {
        self.hasher.vouch(texture.into().memory(), revision);
    }

    pub(super) fn redraw<F: Format<Ink = I>>(
        &mut self,
        target: ViewMut<'_, F>,
        frame: Frame<'_, I>,
        scratch: &mut Scratch,
    ) -> &[Rect] {
        let layout = (target.visible(), target.format());
        // A mask may change, and lets earlier frames show through.
        let is_masked = target.has_clip_mask();
        // Should a draw panic, nothing is known of the target.
        let is_known = self.layout.take() == Some(layout) && !is_masked;
        self.find_damage(frame, layout.0, is_known);
        if !self.damage.is_empty() {
            let work = self.damage.iter().map(|rect| 8 * rect.size().area()).sum();
            let regions = (&self.damage[..], Some(self.background));
            self.record.pieces.draw(
                (target, threads_for(work)),
                frame,
                regions,
                &mut scratch.binned_pieces,
            );
        }
        self.layout = (!is_masked).then_some(layout);
        &self.damage
    }

    fn find_damage(&mut self, frame: Frame<'_, I>, area: Rect, is_known: bool) {
        let Self { record, next, hasher, tiles, damage, .. } = self;
        damage.clear();
        if !is_known {
            record.clear();
            damage.extend(Some(area).filter(|area| !area.is_empty()));
        }
        hasher.commands(frame, &mut next.commands);
        if next.commands != record.commands {
            let common = next.follow(record, (frame, area), hasher);
            if is_known {
                tiles.compare(area, [record.middle(common), next.middle(common)], damage);
            }
            core::mem::swap(record, next);
        }
        hasher.end_frame();
    }
}

impl<I: Ink> Batch<I> {
    /// Gives the target the bytes that clearing it to `last`'s background and [`render`](Self::render)
    /// would, but touches only the tiles whose entries or textures have changed since `last` was drawn
    /// there. Returns those, joined into rectangles that do not overlap.
    ///
    /// Tiles are 16 pixels a side on targets of up to 512 by 512 pixels' area, and 32 on larger ones.
    /// A target that [has a mask](Raster::has_clip_mask) is drawn whole each time.
    pub fn redraw<'l, F: Format<Ink = I>>(
        &mut self,
        last: &'l mut LastFrame<I>,
        target: &mut Raster<F, impl BufferMut>,
        textures: &[Sprite<'_, I>],
    ) -> &'l [Rect] {
        let (frame, scratch) = self.frame(textures, &[]);
        last.redraw(target.view_mut(), frame, scratch)
    }
}
