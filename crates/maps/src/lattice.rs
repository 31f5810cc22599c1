//! Orthogonal, isometric, staggered and hexagonal grids: where cells lie, and their painter's order.

use rasterbob_core::{Flip, Point, Rect, Size, Vec2};

use crate::cells::{CHUNK_CELLS, Cells};

/// So many cells are walked however few of them have tiles.
const MIN_SPARSE_CELLS: u64 = 1 << 16;
/// Beyond that, chunks must cover one cell in so many.
const MAX_SPARSENESS: u64 = 8;

#[derive(Clone, Copy, Debug)]
pub(crate) struct Lattice {
    /// The box round one cell. It is not empty.
    pub(crate) cell: Size,
    pub(crate) kind: Kind,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Kind {
    /// The flip says from which corner the cells are drawn.
    Orthogonal(Flip),
    /// The map has so many rows, which puts the left corner of the last at x = 0.
    Isometric(u32),
    /// Every other row is shifted by half a cell, or else every other column. Cells are hexagons
    /// with two sides of this length, or diamonds where it is 0.
    Staggered { shifts_rows: bool, shifts_even: bool, side: u32 },
}

impl Lattice {
    /// `None` if the cells would be empty or larger than a picture.
    pub(crate) fn new(Size { width, height }: Size, kind: Kind) -> Option<Self> {
        // As in Tiled, a hexagon's two points are whole and of one length.
        let with_points = |length: u32, side: u32| {
            (side as i32 + (length as i32 - side as i32) / 2 * 2).unsigned_abs()
        };
        let cell = match kind {
            Kind::Staggered { shifts_rows: true, side, .. } => {
                Size::new(width & !1, with_points(height, side))
            }
            Kind::Staggered { side, .. } => Size::new(with_points(width, side), height & !1),
            Kind::Orthogonal(_) | Kind::Isometric(_) => Size::new(width, height),
        };
        let is_valid = cell.area() > 0 && cell.width.max(cell.height) <= Size::MAX_SIDE;
        is_valid.then_some(Self { cell, kind })
    }

    /// The top left corner of a cell's box.
    #[inline]
    pub(crate) fn corner(&self, Point { x, y }: Point) -> [f64; 2] {
        let ([width, height], [column, row]) = (self.sides(), [x, y].map(f64::from));
        match self.kind {
            Kind::Orthogonal(_) => [column * width, row * height],
            Kind::Isometric(rows) => {
                let left = (f64::from(rows) * width / 2.0).floor() - (width / 2.0).floor();
                [left + (column - row) * width / 2.0, (column + row) * height / 2.0]
            }
            Kind::Staggered { shifts_rows, shifts_even, .. } => {
                let shift = |line: i32| if (line & 1 == 0) == shifts_even { 0.5 } else { 0.0 };
                let [across, down] = self.steps();
                match shifts_rows {
                    true => [(column + shift(y)) * across, row * down],
                    false => [column * across, (row + shift(x)) * down],
                }
            }
        }
    }

    pub(crate) fn rect(&self, cell: Point) -> Rect {
        let [x, y] = self.corner(cell);
        Rect::new(x as i32, y as i32, self.cell.width, self.cell.height)
    }

    /// The cell that holds a point.
    pub(crate) fn cell_at(&self, at: Vec2) -> Point {
        let near = self.near([at.x.into(), at.y.into()]);
        let Kind::Staggered { shifts_rows, side, .. } = self.kind else { return near };
        let [width, height] = self.sides();
        let distance = |cell: &Point| {
            let [left, top] = self.corner(*cell);
            let (x, y) =
                (f64::from(at.x) - left - width / 2.0, f64::from(at.y) - top - height / 2.0);
            // A cell's outline is where this is 1.
            let (side, x, y) = (f64::from(side), 2.0 * x.abs(), 2.0 * y.abs());
            let [(along, length), (across, breadth)] =
                if shifts_rows { [(y, height), (x, width)] } else { [(x, width), (y, height)] };
            (across / breadth).max((along + across * (length - side) / breadth) / length)
        };
        let around = (0..9).map(|place| near + Point::new(place % 3 - 1, place / 3 - 1));
        around.min_by(|a, b| distance(a).total_cmp(&distance(b))).unwrap_or(near)
    }

    /// The same or, in a staggered map, one beside it.
    fn near(&self, [x, y]: [f64; 2]) -> Point {
        let [across, down] = self.steps();
        let [column, row] = match self.kind {
            Kind::Isometric(_) => {
                let x = (x - self.corner(Point::ZERO)[0]) / across - 0.5;
                [y / down + x, y / down - x]
            }
            Kind::Orthogonal(_) | Kind::Staggered { .. } => [x / across, y / down],
        };
        Point::new(column.floor() as i32, row.floor() as i32)
    }

    /// Where a place of an object's lies. An isometric map measures both axes in cells' heights.
    pub(crate) fn project(&self, at: Vec2) -> Vec2 {
        let (Kind::Isometric(_), [width, height]) = (self.kind, self.sides()) else { return at };
        let top_corner = self.corner(Point::ZERO)[0] + (width / 2.0).floor();
        let x = top_corner + f64::from(at.x - at.y) * width / height / 2.0;
        Vec2::new(x as f32, (at.x + at.y) / 2.0)
    }

    /// The pixels of some columns and rows.
    pub(crate) fn bounds(&self, cells: Rect) -> Rect {
        let ends = |first: i32, end: i32| [first, first.saturating_add(1), end.saturating_sub(1)];
        let (columns, rows) =
            (ends(cells.left(), cells.right()), ends(cells.top(), cells.bottom()));
        let outermost = rows.into_iter().flat_map(|y| columns.map(|x| Point::new(x, y)));
        let boxes = outermost.filter(|&cell| cells.contains(cell)).map(|cell| self.rect(cell));
        boxes.fold(Rect::default(), Rect::union)
    }

    /// The cells of a layer whose boxes may touch `area`, from the back to the front. Some may be
    /// empty. Where few have tiles, those are gathered and sorted, so that the gaps cost nothing.
    #[inline]
    pub(crate) fn cells_in(
        &self,
        area: Rect,
        cells: &Cells,
    ) -> impl Iterator<Item = Point> + use<> {
        let (hull, mut chunks, mut filled) = (self.hull(area), 0, Rect::default());
        for chunk in cells.chunks_in(hull) {
            (chunks, filled) = (chunks + 1, filled.union(chunk.intersect(hull)));
        }
        let mut gathered = Vec::new();
        if filled.size().area() > MIN_SPARSE_CELLS.max(MAX_SPARSENESS * chunks * CHUNK_CELLS as u64)
        {
            gathered.extend(cells.filled_in(filled));
            gathered.sort_unstable_by_key(|&cell| self.depth(cell));
            filled = Rect::default();
        }
        self.walk(area, filled).chain(gathered)
    }

    /// The columns and rows of the cells whose boxes may touch `area`.
    pub(crate) fn hull(&self, area: Rect) -> Rect {
        let cells = self.corner_cells(area).map(|at| Rect::new(at.x, at.y, 1, 1));
        let margin = if let Kind::Orthogonal(_) = self.kind { 0 } else { 2 };
        cells.into_iter().fold(Rect::default(), Rect::union).inset(-margin)
    }

    /// In reading order.
    fn corner_cells(&self, area: Rect) -> [Point; 4] {
        let [left, right] = [area.left(), area.right()].map(f64::from);
        let [top, bottom] = [area.top(), area.bottom()].map(f64::from);
        [[left, top], [right, top], [left, bottom], [right, bottom]].map(|at| self.near(at))
    }

    /// A cell's line in the order of [`walk`](Self::walk), and its place along that line.
    fn depth(&self, cell: Point) -> [i64; 2] {
        let [x, y] = [cell.x, cell.y].map(i64::from);
        match self.kind {
            Kind::Orthogonal(order) => [
                if order.is_vertical() { -y } else { y },
                if order.is_horizontal() { -x } else { x },
            ],
            Kind::Isometric(_) => [x + y, x],
            Kind::Staggered { shifts_rows: true, .. } => [y, x],
            Kind::Staggered { shifts_even, .. } => [2 * y + ((x + i64::from(shifts_even)) & 1), x],
        }
    }

    /// Those of `cells` that may touch `area`, from the back to the front.
    #[inline]
    fn walk(&self, area: Rect, cells: Rect) -> impl Iterator<Item = Point> + use<> {
        let (kind, corners) = (self.kind, self.corner_cells(area));
        let [left, top, right, bottom] =
            [cells.left(), cells.top(), cells.right(), cells.bottom()].map(i64::from);
        let [top_left, .., bottom_right] = corners.map(|at| [at.x, at.y].map(i64::from));

        // Cells go in lines across the screen. On an isometric map x + y is constant along one.
        let lines = match kind {
            _ if cells.is_empty() => 0..0,
            Kind::Isometric(_) => {
                let first = (top_left[0] + top_left[1] - 2).max(left + top);
                first..(bottom_right[0] + bottom_right[1] + 3).min(right + bottom - 1)
            }
            Kind::Staggered { shifts_rows: false, .. } => 2 * top..2 * bottom,
            Kind::Orthogonal(_) | Kind::Staggered { .. } => top..bottom,
        };
        lines.flat_map(move |line| {
            let ([x, y], [across, down], count) = match kind {
                Kind::Orthogonal(order) => {
                    let y = if order.is_vertical() { top + bottom - 1 - line } else { line };
                    let (x, step) = if order.is_horizontal() { (right - 1, -1) } else { (left, 1) };
                    ([x, y], [step, 0], right - left)
                }
                Kind::Isometric(_) => {
                    let [from, to] = [top_left, bottom_right].map(|[x, y]| (line + x - y) >> 1);
                    let x = (from - 1).max(left).max(line - bottom + 1);
                    ([x, line - x], [1, -1], (to + 3).min(right).min(line - top + 1) - x)
                }
                Kind::Staggered { shifts_rows: true, .. } => ([left, line], [1, 0], right - left),
                // A row's upper cells, and then those that are shifted down.
                Kind::Staggered { shifts_even, .. } => {
                    let x = left + ((left + line + i64::from(shifts_even)) & 1);
                    ([x, line >> 1], [2, 0], (right - x + 1) / 2)
                }
            };
            (0..count).map(move |n| Point::new((x + n * across) as i32, (y + n * down) as i32))
        })
    }

    fn sides(&self) -> [f64; 2] {
        [self.cell.width, self.cell.height].map(f64::from)
    }

    /// From one column to the next, and from one row to the next.
    #[inline]
    fn steps(&self) -> [f64; 2] {
        let Kind::Staggered { shifts_rows, side, .. } = self.kind else { return self.sides() };
        let closer = |length: u32| f64::from((length + side) / 2);
        match shifts_rows {
            true => [self.cell.width.into(), closer(self.cell.height)],
            false => [closer(self.cell.width), self.cell.height.into()],
        }
    }
}
