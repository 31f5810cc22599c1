//! A diff of two frames' hashes that trims their common prefix and suffix. Pieces that are the same
//! keep their bounds.

use alloc::vec::Vec;
use core::ops::Range;

use rasterbob_core::{Ink, Rect};

use super::frame::Frame;
use super::hasher::FrameHasher;
use super::pieces::{Patch, Pieces};
use super::render::{PIECE_WORK, threads_for};

/// What is kept of a frame.
#[derive(Debug, Default)]
pub(super) struct Record {
    /// A hash for each command.
    pub(super) commands: Vec<u64>,
    pub(super) pieces: Pieces,
    /// One for each piece.
    hashes: Vec<u64>,
    /// The pieces whose patches the frame before could not give.
    unplaced: Vec<Range<usize>>,
}

/// How many pieces two frames have in common at their starts, and at their ends.
#[derive(Clone, Copy)]
pub(super) struct Common([usize; 2]);

impl Record {
    pub(super) fn clear(&mut self) {
        self.commands.clear();
        self.hashes.clear();
        self.pieces.patches.clear();
    }

    /// Fills in the pieces of the frame whose commands it has. The work follows what has changed.
    pub(super) fn follow<I: Ink>(
        &mut self,
        old: &Self,
        (frame, area): (Frame<'_, I>, Rect),
        hasher: &mut FrameHasher,
    ) -> Common {
        self.hash_pieces(old, frame, hasher);
        let (now, before) = (&self.hashes, &old.hashes);
        let head = now.iter().zip(before).take_while(|(a, b)| a == b).count();
        let tail = now[head..]
            .iter()
            .rev()
            .zip(before[head..].iter().rev())
            .take_while(|(a, b)| a == b)
            .count();
        let (end, patches) = (now.len() - tail, &mut self.pieces.patches);
        patches[..head].copy_from_slice(&old.pieces.patches[..head]);
        patches[end..].copy_from_slice(&old.pieces.patches[before.len() - tail..]);
        for unplaced in &self.unplaced {
            let pieces = unplaced.start.max(head)..unplaced.end.min(end);
            if !pieces.is_empty() {
                let threads = threads_for(PIECE_WORK * pieces.len() as u64);
                self.pieces.find_bounds(frame, pieces, area, threads);
            }
        }
        Common([head, tail])
    }

    fn hash_pieces<I: Ink>(&mut self, old: &Self, frame: Frame<'_, I>, hasher: &mut FrameHasher) {
        self.pieces.count(frame);
        self.hashes.resize(self.pieces.patches.len(), 0);
        self.unplaced.clear();
        for (number, (&command, &hash)) in frame.commands.iter().zip(&self.commands).enumerate() {
            let own = self.pieces.of_command(number);
            // Its place is the same from the start or from the end, unless both sides of it have changed.
            let places = [number, (number + old.commands.len()).wrapping_sub(self.commands.len())];
            let same = places.into_iter().find(|&place| old.commands.get(place) == Some(&hash));
            if let Some(same) = same
                .map(|place| old.pieces.of_command(place))
                .filter(|same| same.len() == own.len())
            {
                self.hashes[own.clone()].copy_from_slice(&old.hashes[same.clone()]);
                self.pieces.patches[own].copy_from_slice(&old.pieces.patches[same]);
                continue;
            }
            self.hashes[own.clone()].fill(hash);
            if own.len() > 1
                && let Some(mesh) = frame.mesh(command)
            {
                hasher.triangles(&mesh, &mut self.hashes[own.clone()]);
            }
            match self.unplaced.last_mut() {
                Some(last) if last.end == own.start => last.end = own.end,
                _ => self.unplaced.push(own),
            }
        }
    }

    /// The hash and patch of each piece between those that the frames have in common.
    pub(super) fn middle(
        &self,
        Common([head, tail]): Common,
    ) -> impl Iterator<Item = (u64, Patch)> {
        let middle = head..self.hashes.len() - tail;
        self.hashes[middle.clone()].iter().copied().zip(self.pieces.patches[middle].iter().copied())
    }
}
