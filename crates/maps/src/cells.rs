//! Sparse storage for a layer's tiles: a hash map of square chunks.

use rasterbob_core::{Point, Rect};
use rustc_hash::FxHashMap;

use crate::Tile;

/// The columns and rows of a chunk, as in Tiled.
pub(crate) const SIDE: i32 = 16;

#[derive(Clone, Debug, Default)]
pub(crate) struct Cells {
    chunks: FxHashMap<Point, Box<[Tile; (SIDE * SIDE) as usize]>>,
    /// The cells of all the chunks.
    pub(crate) bounds: Rect,
}

impl Cells {
    #[inline]
    pub(crate) fn get(&self, cell: Point) -> Option<Tile> {
        let (corner, place) = split(cell);
        Some(self.chunks.get(&corner)?[place]).filter(|tile| tile.number != Tile::EMPTY.number)
    }

    pub(crate) fn set(&mut self, cell: Point, tile: Tile) {
        let (corner, place) = split(cell);
        self.chunks.entry(corner).or_insert_with(|| Box::new([Tile::EMPTY; _]))[place] = tile;
        self.bounds = self.bounds.union(Rect::new(corner.x, corner.y, SIDE as u32, SIDE as u32));
    }

    /// In reading order.
    pub(crate) fn iter(&self) -> impl Iterator<Item = (Point, Tile)> {
        let places = |corner: Point| {
            (0..SIDE * SIDE).map(move |at| corner + Point::new(at % SIDE, at / SIDE))
        };
        let cells = self.chunks.keys().flat_map(|&corner| places(corner));
        let mut tiles = Vec::from_iter(cells.filter_map(|cell| Some((cell, self.get(cell)?))));
        tiles.sort_unstable_by_key(|(cell, _)| (cell.y, cell.x));
        tiles.into_iter()
    }
}

/// The corner of a cell's chunk, and its place there.
#[inline]
fn split(Point { x, y }: Point) -> (Point, usize) {
    (Point::new(x & -SIDE, y & -SIDE), (y.rem_euclid(SIDE) * SIDE + x.rem_euclid(SIDE)) as usize)
}
