//! Banded rendering. Threads take bands of rows in turn; each selects its commands, culls the occluded
//! ones, and draws the rest while the band is in the cache.

mod bands;
mod execute;
mod occluders;
mod occlusion;
mod prepare;
mod worker;

use alloc::vec::Vec;

use bumpalo::Bump;

use self::bands::Bands;
use self::execute::Executor;
use self::occluders::Occluders;
use self::prepare::SharedOutlines;
pub(super) use self::worker::Backdrop;
use self::worker::{Pass, Worker};
use super::list::{List, Patch, Pieces, ROOT};
use crate::{AnyColor, PixelFormat, Rect, Threads, ViewMut};

/// Below this many pixels' worth of work, a frame is done before a thread could wake.
const MIN_WORK_FOR_THREADS: u64 = 1 << 20;

/// What starting any command costs, in pixels.
const COMMAND_WORK: u64 = 256;

/// Of more regions, only the bounds are compared with shapes.
const FEW_REGIONS: usize = 16;

/// What is to be drawn of a list.
pub(super) struct Job<'j> {
    /// Disjoint, and visible on the target. A barrier that meets one lies wholly in them.
    pub(super) regions: &'j [Rect],
    /// What they are first restored to.
    pub(super) backdrop: Option<Backdrop<'j>>,
    /// The list's triangles, if they have been surveyed.
    pub(super) pieces: Option<&'j Pieces>,
}

/// The memory that rendering works in.
pub(super) struct Renderer {
    pool: fn() -> Threads,
    workers: Vec<Worker>,
    occluders: Occluders,
    outlines: SharedOutlines,
    pieces: Pieces,
    prepared: Prepared,
}

/// What has been done for a list of so many commands, and serves again if it is rendered again.
#[derive(Default)]
struct Prepared {
    commands: Option<usize>,
    blitters: Option<PixelFormat>,
    has_pieces: bool,
    has_occluders: bool,
}

impl Renderer {
    pub(super) fn new(pool: fn() -> Threads) -> Self {
        let (workers, occluders, outlines, pieces, prepared) = Default::default();
        Self { pool, workers, occluders, outlines, pieces, prepared }
    }

    /// The next list is another.
    pub(super) fn forget(&mut self) {
        self.prepared = Prepared::default();
    }

    /// Threads for so many pixels' worth of work, if they would pay.
    pub(super) fn threads_for(&self, work: u64) -> Threads {
        match cfg!(feature = "std") && work >= MIN_WORK_FOR_THREADS {
            true => Some((self.pool)()).filter(|it| it.count > 1).unwrap_or(Threads::ONE),
            false => Threads::ONE,
        }
    }

    pub(super) fn render<'a>(
        &mut self,
        (list, arena): (&mut List<'a>, &'a Bump),
        mut target: ViewMut<'_, AnyColor>,
        Job { regions, backdrop, pieces }: Job<'_>,
    ) {
        let wanted = regions.iter().fold(Rect::default(), |all, &region| all.union(region));
        if wanted.is_empty() {
            return;
        }
        let (area, cost) = (list.area.size().area(), list.cost);
        let drawn: u64 = regions.iter().map(|region| region.size().area()).sum();
        let pixels = cost.pixels + if backdrop.is_some() { area } else { 0 };
        let work = pixels + cost.extra + COMMAND_WORK * list.commands.len() as u64;
        let threads = self.threads_for((work as f64 * (drawn as f64 / area as f64)) as u64);
        let bands = Bands::new(wanted, target.format(), (&cost, area), threads);
        let is_whole = bands.count() == 1 && drawn == area;
        // Through a mask, what lies under an opaque draw may show.
        let culls = !target.has_clip_mask() && occlusion::would_pay(pixels, area);

        if self.prepared.commands != Some(list.commands.len()) {
            self.prepared = Prepared { commands: Some(list.commands.len()), ..Prepared::default() };
            list.patches.seal();
        }
        let Prepared { blitters, has_pieces, has_occluders, .. } = &mut self.prepared;
        if blitters.replace(target.format()) != Some(target.format()) {
            prepare::blitters(list, arena, target.output());
            self.outlines.clear();
        }
        // A frame that is rendered in parts is likely to be rendered again.
        if bands.count() > 1 || regions.len() > 1 || (!is_whole && backdrop.is_none()) {
            let near = if regions.len() > FEW_REGIONS { &[wanted] } else { regions };
            self.outlines.trace((list, target.format()), threads, |bounds| {
                2 * bounds.height() > bands.height && near.iter().any(|it| it.overlaps(bounds))
            });
        }
        if pieces.is_none() && !is_whole && !core::mem::replace(has_pieces, true) {
            self.pieces.survey_all(list, threads);
        }
        // Tracing sprites would not pay for a little damage.
        if culls && 4 * drawn >= area && !core::mem::replace(has_occluders, true) {
            self.occluders.trace(list);
        }

        let (list, offset) = (&*list, list.nodes[ROOT as usize].offset);
        let executor = &Executor {
            list,
            format: target.format(),
            outlines: &self.outlines,
            pieces: pieces.or(has_pieces.then_some(&self.pieces)),
        };
        let occluders =
            culls.then_some(if *has_occluders { &self.occluders } else { Occluders::NONE });
        self.workers.resize_with(self.workers.len().max(threads.count), Worker::default);
        let workers = &mut self.workers[..threads.count];
        let mut pass = Pass { executor, commands: 0..0, backdrop, occluders };
        for barrier in list.barriers.iter().map(Some).chain([None]) {
            pass.commands.end = barrier.map_or(list.commands.len(), |it| it.commands.start);
            if !pass.commands.is_empty() || pass.backdrop.is_some() {
                bands.share(target.clip_mut(wanted), threads, workers, |mut band, worker| {
                    let whole = band.visible();
                    for &region in regions.iter().filter(|region| region.overlaps(whole)) {
                        worker.draw(&mut band.clip_mut(region), &pass);
                    }
                });
            }
            let Some(barrier) = barrier else { break };
            let meets = |&it: &Rect| !Patch::new(it, offset).intersect(barrier.patch).is_empty();
            (pass.commands, pass.backdrop) = (barrier.commands.clone(), None);
            if regions.iter().any(meets) {
                let whole = &Pass { occluders: None, ..pass.clone() };
                workers[0].draw(&mut target.clip_mut(barrier.patch.rect_before(offset)), whole);
            }
            pass.commands.start = barrier.commands.end;
        }
        Worker::even_out(workers);
    }
}
