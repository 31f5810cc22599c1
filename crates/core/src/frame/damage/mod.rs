//! Partial redraw: a frame is drawn over the one before, only in the damaged rectangles.

mod diff;
mod grid;
mod hasher;
mod textures;

use alloc::vec::Vec;
use core::fmt;
use core::marker::PhantomData;

use bumpalo::Bump;

use self::diff::Record;
use self::grid::DamageGrid;
use self::hasher::FrameHasher;
use super::list::List;
use super::render::{Backdrop, Job, Renderer};
use crate::paint::Brush;
use crate::surface::{Layout, Pixels};
use crate::{AnyColor, Blend, Color, Ink, Paint, PixelFormat, Rect, Sprite, ViewMut};

/// What a target shows, so that a [`redraw`](crate::Recording::redraw) can leave alone all that has
/// not changed. Keep one for each buffer that you draw into.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Rgb565>::new((320, 240))?;
/// let (mut list, mut last) = (DisplayList::new(), LastFrame::new(Color::BLACK));
/// for (level, damage) in [(40, &[screen.visible()][..]), (40, &[]), (45, &[Rect::new(0, 0, 48, 16)])] {
///     let mut frame = list.record(screen.visible());
///     frame.fill(Rect::new(0, 0, level, 16), Color::RED);
///     assert_eq!(frame.redraw(&mut last, &mut screen), damage); // Send those to the display.
/// }
/// # Ok::<(), Error>(())
/// ```
///
/// Commands and their pixels are compared by 64-bit hashes, which are not meant to withstand someone
/// who seeks two that are equal. What a function of yours draws always counts as changed.
pub struct LastFrame<I = Color> {
    pub(super) tracker: Tracker,
    ink: PhantomData<I>,
}

enum Background {
    Solid(Brush),
    /// The target's rows as they were before the first frame, and its visible part and format then.
    Own(Vec<u8>, Option<(Rect, PixelFormat)>),
}

pub(super) struct Tracker {
    background: Background,
    /// The list's area, and the visible part and format of the target that shows `record`.
    layout: Option<(Rect, Rect, PixelFormat)>,
    /// Whether nothing but `record` has been drawn there.
    is_known: bool,
    record: Record,
    next: Record,
    hasher: FrameHasher,
    grid: DamageGrid,
    damage: Vec<Rect>,
}

impl<I: Ink> LastFrame<I> {
    /// For frames that are drawn on a background of one colour or index. The first is drawn whole.
    pub fn new(background: I) -> Self {
        Self::on(Background::Solid(Paint { ink: background, blend: Blend::Replace }.brush()))
    }

    /// For frames that are drawn on what the target holds before the first of them. It keeps a copy of that.
    pub fn keeping_background() -> Self {
        Self::on(Background::Own(Vec::new(), None))
    }

    fn on(background: Background) -> Self {
        let (layout, is_known, record, next, hasher, grid, damage) = Default::default();
        let tracker = Tracker { background, layout, is_known, record, next, hasher, grid, damage };
        Self { tracker, ink: PhantomData }
    }

    /// Makes the next frame a first one. Call it when anything else has written to the target, such
    /// as a new background. A change of the target's size or format is noticed without it.
    pub fn forget(&mut self) {
        self.tracker.layout = None;
        if let Background::Own(_, kept) = &mut self.tracker.background {
            *kept = None;
        }
    }

    /// Promises that a texture's pixels are as they were in the last frame if it had this `revision`
    /// then, so that they need not be read. It covers crops of the texture, and holds for the next redraw only.
    pub fn vouch<'a, T: Ink>(&mut self, texture: impl Into<Sprite<'a, T>>, revision: u64) {
        self.tracker.hasher.textures.vouch(texture.into().source.memory(), revision);
    }
}

impl<I> fmt::Debug for LastFrame<I> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("LastFrame").field("damage", &self.tracker.damage).finish_non_exhaustive()
    }
}

impl Tracker {
    pub(super) fn redraw<'a>(
        &mut self,
        (list, arena): (&mut List<'a>, &'a Bump),
        renderer: &mut Renderer,
        target: ViewMut<'_, AnyColor>,
    ) -> &[Rect] {
        let (whole, format) = (target.visible(), target.format());
        let visible = whole.intersect(list.area);
        let layout = Some((list.area, visible, format));
        let is_first = core::mem::replace(&mut self.layout, layout) != layout;
        // A mask may change, and lets earlier frames show through.
        let is_masked = target.has_clip_mask();
        // Should a draw panic, nothing is known of the target.
        let is_known = core::mem::take(&mut self.is_known) && !is_first && !is_masked;
        self.find_damage(list, renderer, is_known.then_some(visible));
        if !is_known {
            self.damage.extend(Some(visible).filter(|visible| !visible.is_empty()));
        }
        let backdrop = match &mut self.background {
            Background::Solid(brush) => Backdrop::Solid(*brush),
            // All of it is kept, since a later frame may cover another part.
            Background::Own(bytes, kept) => {
                if kept.replace((whole, format)) != Some((whole, format)) {
                    bytes.clear();
                    bytes.reserve_exact(whole.size().area() as usize * format.bytes());
                    target.rows().for_each(|row| bytes.extend_from_slice(row));
                }
                let pitch = (whole.width() as usize * format.bytes()) as isize;
                Backdrop::Pixels(Pixels::from_parts(
                    bytes,
                    Layout { visible: whole, pitch, format },
                ))
            }
        };
        let (pieces, target) = (Some(&self.record.pieces), target.into_clip(visible));
        renderer.render(
            (list, arena),
            target,
            Job { regions: &self.damage, backdrop: Some(backdrop), pieces },
        );
        self.is_known = !is_masked;
        &self.damage
    }

    /// Brings the record up to date. Damage is found only within the part of the target that is `known`.
    fn find_damage(&mut self, list: &List<'_>, renderer: &Renderer, known: Option<Rect>) {
        let Self { record, next, hasher, grid, damage, .. } = self;
        damage.clear();
        if known.is_none() {
            record.clear();
        }
        hasher.commands(list, &mut next.commands);
        if known.is_none() || next.commands != record.commands {
            let common = next.follow(record, (list, hasher), renderer);
            if let Some(visible) = known {
                grid.compare(list, [record.middle(common), next.middle(common)]);
                grid.join(list.area, visible, damage);
            }
            core::mem::swap(record, next);
        }
    }
}
