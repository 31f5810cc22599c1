//! Banded rendering: bin the commands, cull the occluded ones, and draw each band in the cache.

use alloc::vec::Vec;
use core::ops::Range;

use rasterbob_core::{Format, Ink, Point, Rect, Sprite, Threads, ViewMut};

use super::bins::{Bands, Bins, first_of};
use super::command::Command;
use super::frame::Frame;
use super::occlusion::{CoverageBuffer, OcclusionMasks};
use super::pieces::Pieces;

/// Half of a common second-level cache.
const BAND_BYTES: usize = 512 << 10;

/// Below this many pixels' worth of work, a frame is done before a thread could wake.
const MIN_WORK_FOR_THREADS: u64 = 1 << 20;

/// What starting any sprite or triangle costs, in pixels.
pub(super) const PIECE_WORK: u64 = 512;

/// Where buried sprites still show for every so many pixels, a band is drawn all over.
const DENSE: u64 = 1024;

/// What a draw works in, kept for the next.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    commands: Bins<Command>,
    /// One for each band.
    bounds: Vec<Rect>,
    coverage: Vec<CoverageBuffer>,
    masks: OcclusionMasks,
    pieces: Pieces,
    pub(super) binned_pieces: Bins<u32>,
}

/// Threads for so many pixels' worth of work, if they would pay.
pub(super) fn threads_for(work: u64) -> Threads {
    #[cfg(feature = "rayon")]
    if work >= MIN_WORK_FOR_THREADS
        && has_pool()
        && let count @ 2.. = rayon::current_num_threads()
    {
        return Threads { count, join: |early, late| _ = rayon::join(early, late) };
    }
    _ = work;
    Threads::ONE
}

#[cfg(feature = "rayon")]
fn has_pool() -> bool {
    use core::error::Error;
    // An error without a cause says that the program has started the pool already.
    let start = || {
        rayon::ThreadPoolBuilder::new().build_global().err().is_none_or(|it| it.source().is_none())
    };
    rayon::current_thread_index().is_some() || Threads::can_use_pool(start)
}

/// It stops counting at [`MIN_WORK_FOR_THREADS`].
fn work<I: Ink>(frame: Frame<'_, I>, area: Rect) -> u64 {
    let mut work = 0;
    for &command in frame.commands {
        // Pixels that are worked out cost several times those that are copied.
        let weight = if command.is_plain() && frame.recording.projection.is_none() { 1 } else { 4 };
        let pieces = frame.triangles(command).max(1) as u64;
        let shown = if pieces > 256 { area } else { frame.bounds(command, area).intersect(area) };
        work += PIECE_WORK * pieces + weight * shown.size().area();
        if work >= MIN_WORK_FOR_THREADS {
            break;
        }
    }
    work
}

pub(super) fn render<F: Format>(
    mut target: ViewMut<'_, F>,
    frame: Frame<'_, F::Ink>,
    scratch: &mut Scratch,
) {
    let (Frame { recording, commands, textures, meshes }, area) = (frame, target.visible());
    if area.is_empty() {
        return;
    }
    let threads = match threads_for(u64::MAX).count {
        1 => Threads::ONE,
        _ => threads_for(work(frame, area)),
    };
    let is_mostly_triangles = recording.projection.is_some()
        || !meshes.is_empty()
        || recording.indices.len() / 3 > commands.len();
    // Through a mask, what lies under an opaque sprite may show.
    let culls = !is_mostly_triangles
        && !target.has_clip_mask()
        && OcclusionMasks::would_pay(textures, commands.len(), area);
    let rows = (BAND_BYTES
        / (target.width() * target.format().bits_per_pixel()).div_ceil(8) as usize)
        as u32;
    if threads.count == 1 && !culls && (rows * 2 >= area.height() || is_mostly_triangles) {
        return commands.iter().for_each(|&command| frame.draw(&mut target, command));
    }
    let Scratch { commands: bins, bounds, coverage, masks, pieces, binned_pieces } = scratch;
    if is_mostly_triangles {
        pieces.count(frame);
        pieces.find_bounds(frame, 0..pieces.patches.len(), area, threads);
        return pieces.draw((target, threads), frame, (&[area], None), binned_pieces);
    }

    let bands = Bands::new(area, rows, threads);
    let run = |range: Range<usize>| commands[range].iter().copied();
    // A camera counts as triangles, so plain blits only move their sprites' bounds.
    bounds.clear();
    bounds.extend(textures.iter().take(commands.len()).map(Sprite::bounds));
    let bounds = &bounds[..];
    bins.fill((bands, threads), (commands.len(), run), move |command| {
        match bounds.get(command.texture.0 as usize).filter(|_| command.is_plain()) {
            Some(&bounds) => (bounds, command.at),
            None => (frame.bounds(command, area), Point::ZERO),
        }
    });
    if culls {
        masks.trace(textures);
    }
    bands.share(
        (target, threads),
        first_of(coverage, bands.count()),
        |mut band, number, coverage| {
            let (binned, visible) = (bins.of_band(number), band.visible());
            if !culls {
                return binned.flatten().for_each(|&command| frame.draw(&mut band, command));
            }
            let shown = coverage.shown(visible, masks, binned);
            if shown.len() as u64 * DENSE >= visible.size().area() {
                fetch(&band);
            }
            shown.for_each(|command| frame.draw(&mut band, command));
        },
    );
}

/// Brings a band into the cache. The CPU foresees lines that are read in order, where
/// each sprite would wait for its own.
fn fetch<F: Format>(band: &ViewMut<'_, F>) {
    for row in band.rows() {
        let lines = row.iter().step_by(64);
        core::hint::black_box(lines.fold(0, |all, byte| all | byte));
    }
}
