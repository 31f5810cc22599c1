//! Damage tracking: each tile gets a rolling hash of the pieces that touch it, and runs of tiles whose
//! hashes differ are joined into rectangles.

use alloc::vec::Vec;

use rasterbob_core::Rect;

use super::pieces::Patch;

#[derive(Debug, Default)]
pub(super) struct DamageGrid {
    /// For each tile, a hash of the old pieces that touch it, in order, and one of the new.
    hashes: [Vec<u64>; 2],
    /// For each column, the latest rectangle that starts there.
    latest: Vec<usize>,
}

impl DamageGrid {
    /// Adds disjoint rectangles to `damage`.
    pub(super) fn compare(
        &mut self,
        area: Rect,
        lists: [impl Iterator<Item = (u64, Patch)>; 2],
        damage: &mut Vec<Rect>,
    ) {
        // A small display's time goes on sending pixels, and a large one's on visiting tiles.
        let side: u32 = if area.size().area() <= 512 * 512 { 16 } else { 32 };
        let [columns, rows] = [area.width(), area.height()].map(|len| len.div_ceil(side) as usize);
        let tiles_of = |start: i32, end: i32| {
            start as usize >> side.ilog2()..(end as usize + side as usize - 1) >> side.ilog2()
        };
        for (hashes, pieces) in self.hashes.iter_mut().zip(lists) {
            hashes.clear();
            hashes.resize(columns * rows, 0);
            for (piece, patch) in pieces {
                let rect = patch.rect();
                for row in tiles_of(rect.top(), rect.bottom()) {
                    for hash in &mut hashes[row * columns..][tiles_of(rect.left(), rect.right())] {
                        *hash = (hash.rotate_left(29) ^ piece).wrapping_mul(0x9e37_79b9_7f4a_7c15);
                    }
                }
            }
        }

        self.latest.clear();
        self.latest.resize(columns, usize::MAX);
        let [old, new] = &self.hashes;
        for row in 0..rows {
            let differs =
                |column: &usize| old[row * columns + column] != new[row * columns + column];
            let mut rest = 0..columns;
            while let Some(first) = rest.find(differs) {
                let end = rest.find(|column| !differs(column)).unwrap_or(columns);
                let [x, y, width] = [first, row, end - first].map(|tiles| tiles as u32 * side);
                let run = Rect::new(x as i32, y as i32, width, side)
                    .translate(area.origin())
                    .intersect(area);
                match damage.get_mut(self.latest[first]) {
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
