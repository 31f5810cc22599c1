//! Levels and backdrops built from tiles.

mod draw;
mod render;
mod tile;

use core::ops::{Deref, DerefMut, Range};

use rasterbob_core::{Point, Rect, Size};
pub use render::{PlacedTile, draw_tiles};
pub use tile::Tile;

use crate::error::Fault;
use crate::{Error, Grid};

/// Rows of tiles. Drawing it costs what shows of it, however large it is.
///
/// `B` holds the cells: a slice, a `Vec` or the like. A cell is a [`Tile`], a `u8`, a `u16`, or
/// your own type that converts into a `Tile`. The tile set's picture is lent to each draw.
/// Pixels, columns and rows count from the map's top left corner.
///
/// ```
/// # use rasterbob_core::*;
/// # use rasterbob_sprites::{Grid, TileMap, Wrap};
/// const TILE_SET: View<Indexed8> = View::constant(&[1, 2, 8, 9], 4);
/// const HILLS: TileMap<&[u8]> =
///     TileMap::constant(&[1, 0, 0], 3, Grid::cells_of(2, 1)).wrap(Wrap::Horizontal);
///
/// let mut memory = [0; 8];
/// let mut screen = ViewMut::<Indexed8>::from_pixels(&mut memory, (8, 1), 8)?;
/// HILLS.draw_with(&mut screen, &[TILE_SET.sprite()], Transform::at((-1, 0)));
/// assert_eq!(memory, [9, 1, 2, 1, 2, 8, 9, 1]);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct TileMap<B> {
    cells: B,
    columns: u32,
    rows: u32,
    grid: Grid,
    wrap: Wrap,
}

/// The axes along which a [`TileMap`] repeats for ever.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub enum Wrap {
    /// Neither: there is nothing beyond its edges.
    #[default]
    None,
    /// To the left and the right.
    Horizontal,
    /// Up and down.
    Vertical,
    /// Both.
    Both,
}

impl<'a, T> TileMap<&'a [T]> {
    /// Like [`new`](Self::new), for a `const` or a `static`.
    ///
    /// # Panics
    /// Where `new` gives an error. In a constant, that stops the compiler.
    pub const fn constant(cells: &'a [T], columns: u32, grid: Grid) -> Self {
        match count_rows(cells.len(), columns, grid) {
            Ok(rows) => Self { cells, columns, rows, grid, wrap: Wrap::None },
            Err(error) => error.panic(),
        }
    }
}

impl<T: Copy, B: Deref<Target = [T]>> TileMap<B> {
    /// A map of `cells` in rows of `columns`, for a tile set that is laid out as `grid`.
    ///
    /// # Errors
    /// If the cells are not a whole number of rows, or the grid's cells have no pixels.
    pub fn new(cells: B, columns: u32, grid: Grid) -> Result<Self, Error> {
        let rows = count_rows(cells.len(), columns, grid)?;
        Ok(Self { cells, columns, rows, grid, wrap: Wrap::None })
    }

    /// Repeats the map, both to draw and to collide with.
    #[must_use]
    pub const fn wrap(mut self, wrap: Wrap) -> Self {
        self.wrap = wrap;
        self
    }

    /// The width and height of one copy of the map, in pixels.
    pub const fn size(&self) -> Size {
        let Size { width, height } = self.grid.cell;
        Size::new(width.saturating_mul(self.columns), height.saturating_mul(self.rows))
    }

    /// The cell in a column and a row, if there is one.
    pub fn get(&self, cell: impl Into<Point>) -> Option<T> {
        Some(self.cells[self.place_of(cell.into())?])
    }

    /// Like [`get`](Self::get), to change the cell.
    pub fn get_mut<'a>(&'a mut self, cell: impl Into<Point>) -> Option<&'a mut T>
    where
        B: DerefMut,
        T: 'a,
    {
        self.place_of(cell.into()).map(|place| &mut self.cells[place])
    }

    /// The column and row of the cell that holds a pixel.
    pub fn cell_at(&self, pixel: impl Into<Point>) -> Point {
        let (Point { x, y }, Size { width, height }) = (pixel.into(), self.grid.cell);
        let line = |pixel: i32, side: u32| i64::from(pixel).div_euclid(side.into()) as i32;
        Point::new(line(x, width), line(y, height))
    }

    /// Each cell that a rectangle touches, with the pixels that it covers, in reading order.
    ///
    /// ```
    /// # use rasterbob_core::Rect;
    /// # use rasterbob_sprites::{Grid, TileMap};
    /// const WALL: u8 = 3;
    /// let level = TileMap::new(vec![0, 0, WALL], 3, Grid::cells_of(16, 16))?;
    /// let is_solid = |rect| level.cells_in(rect).any(|(_, cell)| cell == WALL);
    /// assert!(!is_solid(Rect::new(22, 0, 10, 10)) && is_solid(Rect::new(23, 0, 10, 10)));
    /// # Ok::<(), rasterbob_sprites::Error>(())
    /// ```
    pub fn cells_in(&self, rect: Rect) -> impl Iterator<Item = (Rect, T)> {
        let Size { width, height } = self.grid.cell;
        let edge = |pixel: i64| pixel.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        self.places_in(rect, Point::ZERO).map(move |([x, y], place)| {
            let (right, bottom) = (x + i64::from(width), y + i64::from(height));
            (Rect::from_edges(edge(x), edge(y), edge(right), edge(bottom)), self.cells[place])
        })
    }

    fn place_of(&self, Point { x, y }: Point) -> Option<usize> {
        let line = |line: i32, count: u32, axis| match self.wraps(axis) {
            true => i64::from(line).checked_rem_euclid(count.into()).map(|line| line as usize),
            false => usize::try_from(line).ok().filter(|&line| line < count as usize),
        };
        let column = line(x, self.columns, Wrap::Horizontal)?;
        Some(line(y, self.rows, Wrap::Vertical)? * self.columns as usize + column)
    }

    fn wraps(&self, axis: Wrap) -> bool {
        self.wrap == axis || self.wrap == Wrap::Both
    }

    /// With the map's corner at `origin`: the corner of each cell in `area`, and its place in the list.
    fn places_in(
        &self,
        area: Rect,
        origin: Point,
    ) -> impl Iterator<Item = ([i64; 2], usize)> + use<T, B> {
        let area = if area.is_empty() { Rect::default() } else { area };
        let (Size { width, height }, stride) = (self.grid.cell, self.columns as usize);
        let wraps = |axis| self.wraps(axis);
        let columns = lines(area.columns(), origin.x, width, self.columns, wraps(Wrap::Horizontal));
        let rows = lines(area.rows(), origin.y, height, self.rows, wraps(Wrap::Vertical));
        let has_columns = columns.clone().next().is_some();
        rows.take_while(move |_| has_columns).flat_map(move |(y, row)| {
            columns.clone().map(move |(x, column)| ([x, y], row * stride + column))
        })
    }
}

const fn count_rows(tiles: usize, columns: u32, grid: Grid) -> Result<u32, Error> {
    if let Err(error) = grid.check() {
        return Err(error);
    }
    match tiles.checked_rem(columns as usize) {
        Some(0) => Ok((tiles / columns as usize) as u32),
        _ => Err(Error(Fault::RaggedMap { tiles, columns })),
    }
}

/// Along one axis of `count` columns or rows: the first pixel and the number of each that
/// `pixels` reaches.
fn lines(
    pixels: Range<i32>,
    origin: i32,
    side: u32,
    count: u32,
    wraps: bool,
) -> impl Iterator<Item = (i64, usize)> + Clone {
    let (origin, side, count) = (i64::from(origin), i64::from(side), i64::from(count));
    let line_of = |pixel: i32| (i64::from(pixel) - origin).div_euclid(side);
    let reached = match wraps {
        _ if pixels.is_empty() || count == 0 => 0..0,
        true => line_of(pixels.start)..line_of(pixels.end - 1) + 1,
        false => line_of(pixels.start).max(0)..count.min(line_of(pixels.end - 1) + 1),
    };
    let numbers = (reached.start.rem_euclid(count.max(1))..count).chain((0..count).cycle());
    reached.zip(numbers).map(move |(line, number)| (origin + line * side, number as usize))
}
