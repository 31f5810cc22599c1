//! Binning by primitive: a piece is a triangle of a mesh or a whole other command, so that a part of
//! the target is given only those that lie in it.

use alloc::vec::Vec;
use core::ops::Range;

use rasterbob_core::{Format, Ink, Rect, Threads, ViewMut};

use super::bins::{Bands, Bins};
use super::frame::Frame;

/// A rectangle within the target, counted from its corner, in half the bytes.
#[derive(Clone, Copy, Debug, Default)]
pub(super) struct Patch([u16; 4]);

impl Patch {
    /// `rect` lies within `area`.
    #[inline]
    fn new(rect: Rect, area: Rect) -> Self {
        let (left, top) = (
            rect.left().wrapping_sub(area.left()) as u16,
            rect.top().wrapping_sub(area.top()) as u16,
        );
        match rect.is_empty() {
            true => Self::default(),
            false => Self([left, top, left + rect.width() as u16, top + rect.height() as u16]),
        }
    }

    /// Counted from the target's corner.
    #[inline]
    pub(super) fn rect(self) -> Rect {
        let [left, top, right, bottom] = self.0.map(i32::from);
        Rect::from_edges(left, top, right, bottom)
    }

    #[inline]
    fn overlaps(self, Self([left, top, right, bottom]): Self) -> bool {
        (self.0[0] < right) & (left < self.0[2]) & (self.0[1] < bottom) & (top < self.0[3])
    }
}

#[derive(Debug, Default)]
pub(super) struct Pieces {
    /// The number of each command's first piece, and then the count of all.
    starts: Vec<u32>,
    /// Where each may draw.
    pub(super) patches: Vec<Patch>,
}

impl Pieces {
    /// Numbers a frame's pieces. Their patches are yet to be found.
    pub(super) fn count<I: Ink>(&mut self, frame: Frame<'_, I>) {
        let mut total = 0_u32;
        self.starts.clear();
        self.starts.push(0);
        self.starts.extend(frame.commands.iter().map(|&command| {
            total += frame.triangles(command).max(1) as u32;
            total
        }));
        self.patches.resize(total as usize, Patch::default());
    }

    #[inline]
    pub(super) fn of_command(&self, command: usize) -> Range<usize> {
        self.starts[command] as usize..self.starts[command + 1] as usize
    }

    /// Finds the patches of some pieces.
    pub(super) fn find_bounds<I: Ink>(
        &mut self,
        frame: Frame<'_, I>,
        pieces: Range<usize>,
        area: Rect,
        threads: Threads,
    ) {
        /// Fewer are done before a thread could wake.
        const MIN_RUN: usize = 1024;
        let (starts, len) = (&self.starts, pieces.len().div_ceil(4 * threads.count).max(MIN_RUN));
        threads.for_each_run(&mut self.patches[pieces.clone()], len, |first, mut patches| {
            let mut next = pieces.start + first;
            for command in owner(starts, next as u32).. {
                let (start, end) = (starts[command] as usize, starts[command + 1] as usize);
                let (own, rest) = patches.split_at_mut(patches.len().min(end - next));
                let (command, first) = (frame.commands[command], next - start);
                own.fill(Patch::default());
                if frame.triangles(command) == 0 {
                    own[0] = Patch::new(frame.bounds(command, area).intersect(area), area);
                } else if let Some(mesh) = frame.mesh(command) {
                    mesh.survey(first..first + own.len(), area, |triangle, bounds| {
                        let patch = &mut own[triangle - first];
                        // A triangle that is cut is reported in parts.
                        *patch =
                            Patch::new(bounds.union(patch.rect().translate(area.origin())), area);
                    });
                }
                (patches, next) = (rest, end);
                if patches.is_empty() {
                    break;
                }
            }
        });
    }

    /// Draws disjoint regions of the target, each after filling it with any background.
    pub(super) fn draw<F: Format>(
        &self,
        (target, threads): (ViewMut<'_, F>, Threads),
        frame: Frame<'_, F::Ink>,
        (regions, background): (&[Rect], Option<F::Ink>),
        bins: &mut Bins<u32>,
    ) {
        let area = target.visible();
        let wanted = regions.iter().fold(Rect::default(), |all, &region| all.union(region));
        // Each region looks at every piece in its bands.
        let bands = Bands::new(wanted, if regions.len() > 4 { 64 } else { 1 << 15 }, threads);
        let numbers = |range: Range<usize>| range.start as u32..range.end as u32;
        let bounds = |piece: u32| (self.patches[piece as usize].rect(), area.origin());
        bins.fill((bands, threads), (self.patches.len(), numbers), bounds);

        let (mut target, bins) = (target, &*bins);
        let jobs = &mut alloc::vec![(); bands.count()];
        bands.share((target.clip_mut(wanted), threads), jobs, |mut band, number, ()| {
            let whole = band.visible();
            for &region in regions.iter().filter(|region| region.overlaps(whole)) {
                let mut part = band.clip_mut(region);
                background.into_iter().for_each(|background| part.clear(background));
                let patch = Patch::new(part.visible(), area);
                let pieces = bins.of_band(number).flatten().copied();
                self.draw_these(
                    &mut part,
                    frame,
                    pieces.filter(|&piece| self.patches[piece as usize].overlaps(patch)),
                );
            }
        });
    }

    fn draw_these<F: Format>(
        &self,
        target: &mut ViewMut<'_, F>,
        frame: Frame<'_, F::Ink>,
        pieces: impl Iterator<Item = u32>,
    ) {
        let (mut pieces, mut command, mut triangles) = (pieces.peekable(), 0, [0; 512]);
        while let Some(&piece) = pieces.peek() {
            command += owner(&self.starts[command..], piece);
            let (start, end, whole) =
                (self.starts[command], self.starts[command + 1], frame.commands[command]);
            if end - start == 1 {
                frame.draw(target, whole);
                pieces.next();
                continue;
            }
            let own = core::iter::from_fn(|| pieces.next_if(|&piece| piece < end));
            let count =
                triangles.iter_mut().zip(own).map(|(slot, piece)| *slot = piece - start).count();
            if let Some(mesh) = frame.mesh(whole) {
                target.draw_mesh(&mesh.only(&triangles[..count]));
            }
        }
    }
}

/// The last command that starts at or before a piece.
#[inline]
fn owner(starts: &[u32], piece: u32) -> usize {
    // Each has a piece at least, and where none is a mesh, exactly one.
    let latest = ((piece - starts[0]) as usize).min(starts.len() - 1);
    if starts[latest] <= piece {
        latest
    } else {
        starts[..latest].partition_point(|&start| start <= piece) - 1
    }
}
