//! Where the cells of a map lie, and the order in which they overlap.

use rasterbob_core::{Flip, Point, Rect, Size, Vec2};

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

    /// Calls `each` with those of `cells` whose boxes may touch `area`, from the back to the front.
    #[inline]
    pub(crate) fn visit(&self, area: Rect, cells: Rect, mut each: impl FnMut(Point)) {
        let [left, right] = [area.left(), area.right()].map(f64::from);
        let [top, bottom] = [area.top(), area.bottom()].map(f64::from);
        let corners =
            [[left, top], [right, top], [left, bottom], [right, bottom]].map(|at| self.near(at));
        let hull =
            corners.iter().fold(Rect::default(), |all, at| all.union(Rect::new(at.x, at.y, 1, 1)));
        let margin = if let Kind::Orthogonal(_) = self.kind { 0 } else { 2 };
        let cells = hull.inset(-margin).intersect(cells);
        if cells.is_empty() {
            return;
        }
        match self.kind {
            Kind::Orthogonal(order) => {
                for row in 0..cells.height() as i32 {
                    let y = if order.is_vertical() {
                        cells.bottom() - 1 - row
                    } else {
                        cells.top() + row
                    };
                    match order.is_horizontal() {
                        true => cells.columns().rev().for_each(|x| each(Point::new(x, y))),
                        false => cells.columns().for_each(|x| each(Point::new(x, y))),
                    }
                }
            }
            Kind::Isometric(_) => {
                // Along a row of the screen x + y is constant, and down a column x - y.
                let [top_left, .., bottom_right] = corners.map(|at| [at.x, at.y].map(i64::from));
                let [left, top, right, bottom] =
                    [cells.left(), cells.top(), cells.right() - 1, cells.bottom() - 1]
                        .map(i64::from);
                let first = (top_left[0] + top_left[1] - 2).max(left + top);
                for sum in first..=(bottom_right[0] + bottom_right[1] + 2).min(right + bottom) {
                    let [from, to] = [top_left, bottom_right].map(|[x, y]| (sum + x - y) >> 1);
                    for x in
                        (from - 1).max(left).max(sum - bottom)..=(to + 2).min(right).min(sum - top)
                    {
                        each(Point::new(x as i32, (sum - x) as i32));
                    }
                }
            }
            Kind::Staggered { shifts_rows: true, .. } => {
                cells.rows().for_each(|y| cells.columns().for_each(|x| each(Point::new(x, y))));
            }
            Kind::Staggered { shifts_even, .. } => {
                for (y, is_lower) in cells.rows().flat_map(|y| [(y, false), (y, true)]) {
                    let columns =
                        cells.columns().filter(|x| ((x & 1 == 0) == shifts_even) == is_lower);
                    columns.for_each(|x| each(Point::new(x, y)));
                }
            }
        }
    }

    fn sides(&self) -> [f64; 2] {
        [self.cell.width, self.cell.height].map(f64::from)
    }

    /// From one column to the next, and from one row to the next.
    #[inline]
    fn steps(&self) -> [f64; 2] {
        let Kind::Staggered { shifts_rows, side, .. } = self.kind else { return self.sides() };
        let closer = |length: u32| f64::from(length.saturating_sub(side) / 2 + side);
        match shifts_rows {
            true => [self.cell.width.into(), closer(self.cell.height)],
            false => [closer(self.cell.width), self.cell.height.into()],
        }
    }
}
