//! Drawing a whole batch: sort, bin into bands, skip what is hidden, and draw each band.

use alloc::vec::Vec;

use rasterbob_core::{BufferMut, Format, Ink, Raster, Rect, Sprite, Threads, ViewMut};

use super::bins::{Bands, Bins};
use super::command::{Command, Recording};
use super::occlusion::{Cover, Silhouettes};
use super::{Batch, Order};

/// Half of a common second-level cache.
const BAND_BYTES: usize = 512 << 10;

/// Below this many pixels' worth of work, a frame is done before a thread could wake.
const LEAST_WORK_FOR_THREADS: u64 = 1 << 20;

/// What a draw works in, kept for the next.
#[derive(Debug, Default)]
pub(super) struct Scratch {
    /// One for each thread's run of the commands.
    bins: Vec<Bins>,
    /// One for each band.
    covers: Vec<Cover>,
    silhouettes: Silhouettes,
}

impl<I: Ink> Batch<I> {
    /// Draws everything recorded. Each [`TextureId`](super::TextureId) picks a sprite from
    /// `textures`, with its key, palette, filter and blend; one that is out of range draws nothing.
    pub fn render<F: Format<Ink = I>>(
        &mut self,
        target: &mut Raster<F, impl BufferMut>,
        textures: &[Sprite<'_, I>],
    ) {
        let commands = sort(&self.recording, self.order, &mut self.sorted);
        if !target.visible().is_empty() {
            draw(
                target.view_mut(),
                Frame { recording: &self.recording, commands, textures },
                &mut self.scratch,
            );
        }
    }
}

fn sort<'a, I>(
    recording: &'a Recording<I>,
    order: Order,
    (keys, sorted): &'a mut (Vec<u64>, Vec<Command>),
) -> &'a [Command] {
    if order == Order::Recorded {
        return &recording.commands;
    }
    let rank = |place: usize, command: &Command| {
        // Adding zero makes -0 tie with 0. Then floats sort as these bits do.
        let depth = (recording.depths.get(place).unwrap_or(&0.0) + 0.0).to_bits();
        let nearness = if depth >> 31 == 1 { !depth } else { depth | 1 << 31 };
        match order {
            Order::BackToFront => !nearness,
            Order::FrontToBack => nearness,
            _ => command.texture.0.wrapping_add(1),
        }
    };
    // The place in the key makes the order stable, without the memory that a stable sort takes.
    keys.clear();
    keys.extend(
        recording
            .commands
            .iter()
            .enumerate()
            .map(|(place, command)| u64::from(rank(place, command)) << 32 | place as u64),
    );
    keys.sort_unstable();
    sorted.clear();
    sorted.extend(keys.iter().map(|&key| recording.commands[key as u32 as usize]));
    sorted
}

#[derive(Clone, Copy)]
struct Frame<'a, I> {
    recording: &'a Recording<I>,
    commands: &'a [Command],
    textures: &'a [Sprite<'a, I>],
}

impl<I: Ink> Frame<'_, I> {
    fn threads(self, area: Rect) -> Threads {
        /// What starting any command costs, in pixels.
        const OVERHEAD: u64 = 512;
        let mut work = 0;
        let is_large = self.commands.iter().any(|&command| {
            // Pixels that are worked out cost several times those that are copied.
            let weight = if command.is_plain() { 1 } else { 4 };
            work += OVERHEAD
                + weight
                    * self.recording.reach(command, self.textures).intersect(area).size().area();
            work >= LEAST_WORK_FOR_THREADS
        });
        if is_large { pool() } else { Threads::ONE }
    }
}

fn draw<F: Format>(mut target: ViewMut<'_, F>, frame: Frame<'_, F::Ink>, scratch: &mut Scratch) {
    let (Frame { recording, commands, textures }, area) = (frame, target.visible());
    let threads = frame.threads(area);
    let culls =
        recording.projection.is_none() && Silhouettes::would_pay(textures, commands.len(), area);
    let mut rows = (BAND_BYTES
        / (target.width() * target.format().bits_per_pixel()).div_ceil(8) as usize)
        as u32;
    if threads.count > 1 {
        rows = rows.min(area.height() / (2 * threads.count as u32));
    } else if !culls && (rows * 2 >= area.height() || recording.projection.is_some()) {
        return commands.iter().for_each(|&command| recording.draw(&mut target, command, textures));
    }
    let bands = Bands { area, height: 1 << rows.max(32).ilog2() };

    let Scratch { bins, covers, silhouettes } = scratch;
    let (bins, covers) = (first_of(bins, threads.count), first_of(covers, bands.count()));
    let run = commands.len().div_ceil(threads.count);
    threads.for_each(bins, |number, bins| {
        let first = commands.len().min(number * run);
        let commands = &commands[first..commands.len().min(first + run)];
        bins.fill(commands, bands, |command| recording.reach(command, textures));
    });
    if culls {
        silhouettes.trace(textures);
    }

    let top_of = |band: usize| area.top() + (band as u32 * bands.height) as i32;
    threads.for_each_band(target, top_of, covers, |mut band, number, cover| {
        let (binned, visible) = (bins.iter().map(|bins| bins.of_band(number)), band.visible());
        let draw = |command| recording.draw(&mut band, command, textures);
        match culls {
            true => cover.shown(visible, silhouettes, binned).for_each(draw),
            false => binned.flatten().copied().for_each(draw),
        }
    });
}

fn first_of<T: Default>(kept: &mut Vec<T>, count: usize) -> &mut [T] {
    kept.resize_with(kept.len().max(count), T::default);
    &mut kept[..count]
}

fn pool() -> Threads {
    #[cfg(feature = "rayon")]
    if let count @ 2.. = rayon::current_num_threads() {
        return Threads { count, join: |early, late| _ = rayon::join(early, late) };
    }
    Threads::ONE
}
