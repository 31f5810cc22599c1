//! Sparse storage for a layer's tiles: a hash map of square chunks, and an ordered index of them.

use std::collections::BTreeSet;
use std::iter;
use std::ops::Range;

use rasterbob_core::{Point, Rect};
use rustc_hash::FxHashMap;

use crate::Tile;

/// The columns and rows of a chunk, as in Tiled.
const SIDE: i32 = 16;
pub(crate) const CHUNK_CELLS: usize = (SIDE * SIDE) as usize;

type Chunk = [Tile; CHUNK_CELLS];

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    chunks: FxHashMap<Point, Box<Chunk>>,
    /// The top and left of each chunk, to find those in an area without trying its every place.
    corners: BTreeSet<(i32, i32)>,
    /// The cells of all the chunks.
    pub(crate) bounds: Rect,
    /// It holds the number of every tile that has been set.
    pub(crate) numbers: Range<usize>,
}

impl Cells {
    /// The memory that filling an area can take.
    pub(crate) fn max_bytes(area: Rect) -> u64 {
        let corner = split(area.origin()).0;
        let chunks = |first: i32, end: i32| u64::from(end.abs_diff(first).div_ceil(SIDE as u32));
        let count = chunks(corner.x, area.right()) * chunks(corner.y, area.bottom());
        // The rest is for its entries in the two tables.
        count * (size_of::<Chunk>() as u64 + 96)
    }

    #[inline]
    pub(crate) fn get(&self, cell: Point) -> Option<Tile> {
        let (corner, place) = split(cell);
        Some(self.chunks.get(&corner)?[place]).filter(|tile| tile.number != Tile::EMPTY.number)
    }

    pub(crate) fn set(&mut self, cell: Point, tile: Tile) {
        let (corner, place) = split(cell);
        let chunk = self.chunks.entry(corner).or_insert_with(|| {
            self.corners.insert((corner.y, corner.x));
            self.bounds = self.bounds.union(chunk_at(corner));
            Box::new([Tile::EMPTY; _])
        });
        chunk[place] = tile;
        if tile.number != Tile::EMPTY.number {
            let (number, Range { start, end }) = (usize::from(tile.number), self.numbers.clone());
            let start = if start == end { number } else { start.min(number) };
            self.numbers = start..end.max(number + 1);
        }
    }

    /// The cells of each chunk that touches an area.
    pub(crate) fn chunks_in(&self, area: Rect) -> impl Iterator<Item = Rect> {
        let Point { x: left, y: top } = split(area.origin()).0;
        let mut from = (top, left);
        iter::from_fn(move || {
            loop {
                let &(y, x) = self.corners.range(from..).next()?;
                if y >= area.bottom() || area.is_empty() {
                    return None;
                }
                // Each step skips to the area's left side, in this row of chunks or the next.
                match x {
                    _ if x < left => from = (y, left),
                    _ if x >= area.right() => from = (y + 1, left),
                    _ => {
                        from = (y, x + 1);
                        return Some(chunk_at(Point::new(x, y)));
                    }
                }
            }
        })
    }

    /// The cells of an area that are not empty, a chunk at a time.
    pub(crate) fn filled_in(&self, area: Rect) -> impl Iterator<Item = Point> {
        let parts = self.chunks_in(area).map(move |chunk| chunk.intersect(area));
        let cells = parts.flat_map(|part| {
            part.rows().flat_map(move |y| part.columns().map(move |x| Point { x, y }))
        });
        cells.filter(|&cell| self.get(cell).is_some())
    }

    /// In reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Point, Tile)> {
        let mut cells = Vec::from_iter(self.filled_in(self.bounds));
        cells.sort_unstable_by_key(|cell| (cell.y, cell.x));
        cells.into_iter().filter_map(|cell| Some((cell, self.get(cell)?)))
    }
}

fn chunk_at(corner: Point) -> Rect {
    Rect::new(corner.x, corner.y, SIDE as u32, SIDE as u32)
}

/// The corner of a cell's chunk, and its place there.
#[inline]
fn split(Point { x, y }: Point) -> (Point, usize) {
    (Point::new(x & -SIDE, y & -SIDE), (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize)
}
