//! Each tile gets a rolling hash of the pieces that touch it, and runs of tiles whose hashes differ are
//! joined into rectangles.

use alloc::vec::Vec;
use core::ops::Range;

use crate::Rect;
use crate::frame::list::{List, Patch};

#[derive(Default)]
pub(super) struct DamageGrid {
    side: u32,
    columns: usize,
    /// For each tile, a hash of the old pieces that touch it, in order, and one of the new.
    hashes: [Vec<u64>; 2],
    /// For each column, the latest rectangle that starts there.
    latest: Vec<usize>,
}

impl DamageGrid {
    /// The tiles that a patch touches, row by row.
    fn tiles(&self, patch: Patch) -> impl Iterator<Item = Range<usize>> + Clone + use<> {
        let (rect, shift, columns) = (patch.rect(), self.side.ilog2(), self.columns);
        let tiles = move |Range { start, end }: Range<i32>| {
            start as usize >> shift..(end as usize + (1 << shift) - 1) >> shift
        };
        let (across, down) =
            (tiles(rect.columns()), if patch.is_empty() { 0..0 } else { tiles(rect.rows()) });
        down.map(move |row| row * columns + across.start..row * columns + across.end)
    }

    pub(super) fn compare(
        &mut self,
        list: &List<'_>,
        frames: [impl Iterator<Item = (u64, Patch)>; 2],
    ) {
        // A small display's time goes on sending pixels, and a large one's on visiting tiles.
        self.side = if list.area.size().area() <= 512 * 512 { 16 } else { 32 };
        self.columns = list.area.width().div_ceil(self.side) as usize;
        let len = self.columns * list.area.height().div_ceil(self.side) as usize;
        for (frame, pieces) in frames.into_iter().enumerate() {
            self.hashes[frame].clear();
            self.hashes[frame].resize(len, 0);
            for (piece, patch) in pieces {
                for tiles in self.tiles(patch) {
                    for hash in &mut self.hashes[frame][tiles] {
                        *hash = (hash.rotate_left(29) ^ piece).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                    }
                }
            }
        }
        while list.barriers.iter().fold(false, |grew, it| grew | self.spread(it.patch)) {}
    }

    /// A barrier reads all its pixels, so it damages all if any is. Returns whether that added a tile.
    fn spread(&mut self, barrier: Patch) -> bool {
        let (tiles, [old, new]) = (self.tiles(barrier).flatten(), &mut self.hashes);
        let damaged = tiles.clone().filter(|&tile| old[tile] != new[tile]).count();
        let grows = damaged > 0 && damaged < tiles.clone().count();
        if grows {
            tiles.for_each(|tile| new[tile] = !old[tile]);
        }
        grows
    }

    /// Adds the visible damage of an area, as disjoint rectangles.
    pub(super) fn join(&mut self, area: Rect, visible: Rect, damage: &mut Vec<Rect>) {
        let (side, columns, [old, new]) = (self.side, self.columns, &self.hashes);
        self.latest.clear();
        self.latest.resize(columns, usize::MAX);
        let rows = old.chunks_exact(columns.max(1)).zip(new.chunks_exact(columns.max(1)));
        for (row, (old, new)) in rows.enumerate().filter(|(_, (old, new))| old != new) {
            let (differs, mut rest) = (|&column: &usize| old[column] != new[column], 0..columns);
            while let Some(first) = rest.find(differs) {
                let end = rest.find(|column| !differs(column)).unwrap_or(columns);
                let [x, y, width] = [first, row, end - first].map(|tiles| tiles as u32 * side);
                let run = Rect::new(x as i32, y as i32, width, side)
                    .translate(area.origin())
                    .intersect(visible);
                match damage.get_mut(self.latest[first]) {
                    _ if run.is_empty() => {}
                    Some(above) if (above.bottom(), above.right()) == (run.top(), run.right()) => {
                        *above = above.union(run)
                    }
                    _ => {
                        self.latest[first] = damage.len();
                        damage.push(run);
                    }
                }
            }
        }
    }
}
