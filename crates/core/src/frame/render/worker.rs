//! Drawing one region of a band, in one thread's scratch memory.

use alloc::vec::Vec;
use core::ops::Range;

use super::execute::{Executor, Scratch, Shown};
use super::occluders::Occluders;
use super::occlusion::CoverageBuffer;
use crate::canvas::store;
use crate::frame::list::{Patch, ROOT};
use crate::paint::Brush;
use crate::simd::CacheLine;
use crate::surface::Pixels;
use crate::{AnyColor, Point, Rect, ViewMut};

/// Where sprites of a crowd still show for every so many pixels, a region is drawn all over.
const DENSE: u64 = 1024;

/// What lies under a frame that is redrawn.
#[derive(Clone, Copy)]
pub(in crate::frame) enum Backdrop<'a> {
    Solid(Brush),
    /// In the target's own format and coordinates.
    Pixels(Pixels<'a>),
}

/// The commands between two barriers, and how they are drawn.
#[derive(Clone)]
pub(super) struct Pass<'p> {
    pub(super) executor: &'p Executor<'p>,
    pub(super) commands: Range<usize>,
    pub(super) backdrop: Option<Backdrop<'p>>,
    /// Without these, nothing is culled.
    pub(super) occluders: Option<&'p Occluders>,
}

#[derive(Default)]
pub(super) struct Worker {
    /// The numbers of commands, and later of triangles.
    selected: Vec<u32>,
    shown: Vec<Shown>,
    coverage: CoverageBuffer,
    /// A band of pixels, coverage or depths for each scope within another.
    levels: Vec<Vec<CacheLine>>,
}

impl Worker {
    /// Draws all that is visible of a view.
    pub(super) fn draw(&mut self, view: &mut ViewMut<'_, AnyColor>, pass: &Pass<'_>) {
        let (Self { selected, shown, coverage, levels }, list) = (self, pass.executor.list);
        let (visible, offset) = (view.visible(), list.nodes[ROOT as usize].offset);
        let region = Patch::new(visible, offset);
        shown.clear();
        if let Some(occluders) = pass.occluders {
            coverage.cull((pass, occluders), region, selected, shown);
            let commands = shown.len();
            if let Some(backdrop) = &pass.backdrop {
                coverage.find_open(0, region, shown);
                shown
                    .drain(commands..)
                    .for_each(|it| backdrop.restore(view, it.patch.rect_before(offset)));
            } else if occluders.has_masks() && commands as u64 * DENSE >= visible.size().area() {
                fetch(view);
            }
            shown.reverse();
        } else {
            pass.backdrop.iter().for_each(|backdrop| backdrop.restore(view, visible));
            list.patches.select(pass.commands.clone(), region, 0, selected);
            let patch = |command: u32| list.patches.get(command as usize).intersect(region);
            shown.extend(selected.iter().map(|&command| Shown { command, patch: patch(command) }));
        }
        levels.resize_with(levels.len().max(list.cost.levels), Vec::new);
        pass.executor.run(view, ROOT, shown, Scratch { triangles: selected, levels, depth: None });
    }

    /// Gives each the memory of the neediest, since any may take the hardest band of the next frame.
    pub(super) fn even_out(workers: &mut [Self]) {
        fn even<T>(workers: &mut [Worker], part: impl Fn(&mut Worker) -> &mut Vec<T>) {
            let most = workers.iter_mut().map(|worker| part(worker).capacity()).max().unwrap_or(0);
            // A list's first size is exact, and the next frame may need a little more.
            let most = if most == 0 { 0 } else { most.next_power_of_two() };
            for values in workers.iter_mut().map(part) {
                values.reserve_exact(most - values.len());
            }
        }
        even(workers, |worker| &mut worker.selected);
        even(workers, |worker| &mut worker.shown);
        even(workers, |worker| &mut worker.coverage.words);
        let count = workers.iter().map(|worker| worker.levels.len()).max().unwrap_or(0);
        workers.iter_mut().for_each(|worker| worker.levels.resize_with(count, Vec::new));
        (0..count).for_each(|level| even(workers, |worker| &mut worker.levels[level]));
    }
}

impl Backdrop<'_> {
    fn restore(&self, view: &mut ViewMut<'_, AnyColor>, rect: Rect) {
        match *self {
            Self::Solid(brush) => view.fill(rect, brush.paint()),
            Self::Pixels(pixels) => {
                let mut target = view.target();
                for (y, row) in rect.rows().zip(pixels.clip(rect).rows()) {
                    store(&mut target, Point::new(rect.left(), y), row);
                }
            }
        }
    }
}

/// Brings a region into the cache. The CPU foresees lines that are read in order, where
/// each sprite would wait for its own.
fn fetch(view: &ViewMut<'_, AnyColor>) {
    for row in view.rows() {
        core::hint::black_box(row.iter().step_by(64).fold(0, |all, byte| all | byte));
    }
}
