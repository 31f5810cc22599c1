//! A diff of two frames' hashes that trims their common prefix and suffix. A piece is a triangle, a
//! block of a large sprite, or any other whole command. Those that are the same keep their bounds.

use alloc::vec::Vec;
use core::ops::Range;

use super::hasher::FrameHasher;
use crate::frame::list::{List, Op, Patch, Pieces};
use crate::frame::render::Renderer;

/// What surveying a triangle costs, in pixels.
const SURVEY_WORK: u64 = 256;

/// What is kept of a frame.
#[derive(Default)]
pub(super) struct Record {
    /// A hash for each command.
    pub(super) commands: Vec<u64>,
    /// The number of each command's first piece, and then the count of all.
    starts: Vec<u32>,
    pub(super) pieces: Pieces,
    /// One for each piece.
    hashes: Vec<u64>,
    /// From the first triangle whose patch the frame before could not give, to the last of each such run.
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
    pub(super) fn follow(
        &mut self,
        old: &Self,
        (list, hasher): (&List<'_>, &FrameHasher),
        renderer: &Renderer,
    ) -> Common {
        self.hash_pieces(old, list, hasher);
        let (now, before) = (&self.hashes, &old.hashes);
        let is_same = |(a, b): &(&u64, &u64)| a == b;
        let head = now.iter().zip(before).take_while(is_same).count();
        let tail =
            now[head..].iter().rev().zip(before[head..].iter().rev()).take_while(is_same).count();
        let (end, patches) = (now.len() - tail, &mut self.pieces.patches);
        patches[..head].copy_from_slice(&old.pieces.patches[..head]);
        patches[end..].copy_from_slice(&old.pieces.patches[before.len() - tail..]);
        // A survey looks at every mesh, so many runs are taken as one.
        if let [first, .., last] = &self.unplaced[..]
            && self.unplaced.len() > 8
        {
            self.unplaced[0] = first.start..last.end;
            self.unplaced.truncate(1);
        }
        for unplaced in &self.unplaced {
            let pieces = unplaced.start.max(head)..unplaced.end.min(end);
            if !pieces.is_empty() {
                let threads = renderer.threads_for(SURVEY_WORK * pieces.len() as u64);
                self.pieces.survey(list, pieces, threads);
            }
        }
        self.pieces.seal();
        Common([head, tail])
    }

    fn hash_pieces(&mut self, old: &Self, list: &List<'_>, hasher: &FrameHasher) {
        let Self { commands, starts, pieces: Pieces { patches, of_mesh, .. }, hashes, unplaced } =
            self;
        starts.clear();
        patches.clear();
        of_mesh.clear();
        hashes.clear();
        unplaced.clear();
        for (number, (command, &hash)) in list.commands.iter().zip(&*commands).enumerate() {
            let first = hashes.len();
            starts.push(first as u32);
            let mesh = match command.op {
                Op::Mesh(mesh) => Some(&list.meshes[mesh as usize]),
                _ => None,
            };
            of_mesh.extend(mesh.map(|mesh| mesh.is_divided.then_some(first as u32)));
            // Its place is the same from the start or from the end, unless both sides of it have changed.
            let places = [number, (number + old.commands.len()).wrapping_sub(commands.len())];
            if let Some(same) = places.into_iter().find(|&it| old.commands.get(it) == Some(&hash)) {
                for piece in old.starts[same] as usize..old.starts[same + 1] as usize {
                    hashes.push(old.hashes[piece]);
                    patches.push(old.pieces.patches[piece]);
                }
            } else if let Some(mesh) = mesh.filter(|mesh| mesh.is_divided) {
                hasher.triangles(list, mesh, hashes);
                patches.resize(hashes.len(), Patch::EMPTY);
                unplaced.push(first..hashes.len());
            } else {
                hasher.parts(list, (number, hash), |hash, patch| {
                    hashes.push(hash);
                    patches.push(patch);
                });
            }
        }
        starts.push(hashes.len() as u32);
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
