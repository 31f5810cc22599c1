//! A warp's grid of triangles. It is regular, so a pixel's triangle and its place in it need no
//! rasterising.

use std::ops::Range;

use rasterbob_core::{Point, SimdLevel, Vec2};

pub(crate) const MOST_CELLS: u32 = 4096;

/// The columns of pixels that a [`Grid`] serves.
pub(crate) const STRIP: usize = 256;

/// Fills `u` and `v` for the corners of one line of the grid, from one column of it on.
type MapCorners<'a> = &'a dyn Fn(i32, i32, &mut [f32], &mut [f32]);

/// One row of cells, spread over a strip of pixels so that rows of them can be done on vectors.
pub(crate) struct Grid {
    cells: u32,
    cells_a_pixel: Vec2,
    columns: Range<i32>,
    /// Each pixel's cell, and how far across it the pixel is.
    cell: [usize; STRIP],
    across: [f32; STRIP],
    row: Option<i32>,
    /// For `u` and for `v`, at each pixel: its cell's top left, top right, bottom left and bottom right.
    corners: [[[f32; STRIP]; 4]; 2],
    line: [[f32; MOST_CELLS as usize + 1]; 2],
}

/// The cell that a pixel's centre is in, and how far through it.
fn locate(pixel: i32, cells_a_pixel: f32, cells: u32) -> (i32, f32) {
    let place = (pixel as f32 + 0.5) * cells_a_pixel;
    let cell = (place as i32).min(cells as i32 - 1);
    (cell, place - cell as f32)
}

impl Grid {
    /// `columns` are at most [`STRIP`], of a rectangle of `size` at the origin.
    pub(crate) fn new(cells: u32, size: Vec2, columns: Range<i32>) -> Self {
        let cells_a_pixel = Vec2::new(cells as f32 / size.x, cells as f32 / size.y);
        let places: [_; STRIP] = std::array::from_fn(|column| {
            locate(columns.start.saturating_add(column as i32), cells_a_pixel.x, cells)
        });
        let (cell, across) =
            (places.map(|(cell, _)| cell as usize), places.map(|(_, across)| across));
        Self {
            cells,
            cells_a_pixel,
            columns,
            cell,
            across,
            row: None,
            corners: [[[0.0; _]; _]; _],
            line: [[0.0; _]; _],
        }
    }

    /// Fills in a run of pixels.
    pub(crate) fn interpolate(
        &mut self,
        first: Point,
        u: &mut [f32],
        v: &mut [f32],
        map: MapCorners<'_>,
    ) {
        let (row, down) = locate(first.y, self.cells_a_pixel.y, self.cells);
        if self.row.replace(row) != Some(row) {
            self.map_row(row, map);
        }
        let skipped = (first.x - self.columns.start) as usize;
        for (values, corners) in [u, v].into_iter().zip(&self.corners) {
            let run = skipped..skipped + values.len();
            let corners = corners.each_ref().map(|corner| &corner[run.clone()]);
            SimdLevel::current().vectorize(
                #[inline(always)]
                || blend(values, &self.across[run], down, corners),
            );
        }
    }

    fn map_row(&mut self, row: i32, map: MapCorners<'_>) {
        let cells = &self.cell[..self.columns.len()];
        let used = cells[0]..cells[cells.len() - 1] + 2;
        for lower in 0..2 {
            let [u, v] = &mut self.line;
            map(used.start as i32, row + lower as i32, &mut u[used.clone()], &mut v[used.clone()]);
            for (corners, line) in self.corners.iter_mut().zip(&self.line) {
                let [left, right] = &mut corners.as_chunks_mut().0[lower];
                for ((left, right), &cell) in left.iter_mut().zip(right).zip(cells) {
                    (*left, *right) = (line[cell], line[cell + 1]);
                }
            }
        }
    }
}

/// Goes from the top left corner to the bottom right by way of the triangle's third corner.
#[inline(always)]
fn blend(values: &mut [f32], across: &[f32], down: f32, [from, upper, lower, to]: [&[f32]; 4]) {
    let corners = from.iter().zip(upper).zip(lower).zip(to);
    for ((value, &across), (((&from, &upper), &lower), &to)) in
        values.iter_mut().zip(across).zip(corners)
    {
        // Choosing the corner first would compile to a gather, which costs more than both ways.
        let by_way_of = |by: f32, far, near| from + (by - from) * far + (to - by) * near;
        let (below, above) = (by_way_of(lower, down, across), by_way_of(upper, across, down));
        *value = if down > across { below } else { above };
    }
}
