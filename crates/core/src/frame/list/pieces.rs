//! Binning by primitive: the bounds of each triangle, so that a region is given only those that lie in it.

use alloc::vec::Vec;
use core::ops::Range;

use super::{List, Patch, Patches};
use crate::Threads;

/// Fewer are surveyed before a thread could wake.
const MIN_RUN: usize = 1024;

/// The parts into which some commands are divided, and where each may draw.
#[derive(Default)]
pub(in crate::frame) struct Pieces {
    pub(in crate::frame) patches: Vec<Patch>,
    /// For each of a list's meshes, the number of its first triangle's piece, if it is divided.
    pub(in crate::frame) of_mesh: Vec<Option<u32>>,
    /// The same patches, to search.
    pub(in crate::frame) index: Patches,
}

impl Pieces {
    /// Numbers the triangles of a list's meshes, and finds their patches.
    pub(in crate::frame) fn survey_all(&mut self, list: &List<'_>, threads: Threads) {
        let mut total = 0;
        self.of_mesh.clear();
        self.of_mesh.extend(list.meshes.iter().map(|mesh| {
            let first = total as u32;
            total += if mesh.is_divided { mesh.plan.triangles() } else { 0 };
            mesh.is_divided.then_some(first)
        }));
        self.patches.resize(total, Patch::EMPTY);
        self.survey(list, 0..total, threads);
        self.seal();
    }

    /// Finds the patches of the triangles among some pieces.
    pub(in crate::frame) fn survey(
        &mut self,
        list: &List<'_>,
        pieces: Range<usize>,
        threads: Threads,
    ) {
        let (firsts, len) = (&self.of_mesh, pieces.len().div_ceil(4 * threads.count).max(MIN_RUN));
        threads.for_each_run(&mut self.patches[pieces.clone()], len, |skipped, patches| {
            let run = pieces.start + skipped..pieces.start + skipped + patches.len();
            for (mesh, first) in list.meshes.iter().zip(firsts) {
                let Some(first) = first.map(|first| first as usize) else { continue };
                let own = first.max(run.start)..run.end.min(first + mesh.plan.triangles());
                if own.is_empty() {
                    continue;
                }
                let patches = &mut patches[own.start - run.start..own.end - run.start];
                let (triangles, offset) =
                    (own.start - first..own.end - first, list.offset_of(mesh.command as usize));
                patches.fill(Patch::EMPTY);
                mesh.plan.survey(triangles.clone(), |triangle, bounds| {
                    // A triangle that is cut is reported in parts.
                    let patch = &mut patches[triangle - triangles.start];
                    *patch = patch.union(Patch::new(bounds, offset));
                });
            }
        });
    }

    /// Readies the index, if any mesh needs it.
    pub(in crate::frame) fn seal(&mut self) {
        self.index.clear();
        if self.of_mesh.iter().any(Option::is_some) {
            self.patches.iter().for_each(|&patch| self.index.push(patch));
        }
        self.index.seal();
    }
}
