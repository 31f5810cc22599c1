//! Barycentric interpolation over a warp's grid of triangles. The grid is regular, so it needs no
//! rasterizer.

use std::ops::Range;

use rasterbob_core::{Point, SimdLevel, Vec2};

pub(crate) const MAX_CELLS: u32 = 4096;

/// The columns of pixels that a [`Grid`] serves.
pub(crate) const STRIP: usize = 256;

/// A strip's columns and one on either side, which a filter may ask for.
const SERVED: usize = STRIP + 2;

/// Fills `u` and `v` for the corners of one line of the grid, from one column of it on.
type MapCorners<'a> = &'a dyn Fn(i32, i32, &mut [f32], &mut [f32]);

/// The columns that are filled at a time with the values of one cell.
const BLOCK: usize = 8;

/// One row of cells, spread over a strip of pixels so that rows of them can be done on vectors.
pub(crate) struct Grid {
    cells: u32,
    cells_a_pixel: Vec2,
    left: i32,
    /// The first pixel of each run of up to a [`BLOCK`] that lie in one cell, and that cell.
    blocks: Vec<(u16, u16)>,
    /// How far across its cell each pixel is.
    across: [f32; SERVED],
    /// The latest even and odd lines of the grid to be spread, and their numbers.
    lines: [Line; 2],
    held: [Option<i32>; 2],
    /// `u` and `v` at a line's corners.
    corners: [Vec<f32>; 2],
}

/// For `u` and for `v`, at each pixel: its cell's left corner, and its right one.
type Line = [[[f32; SERVED + BLOCK]; 2]; 2];

/// The cell that a pixel's centre is in, and how far through it.
fn locate(pixel: i32, cells_a_pixel: f32, cells: u32) -> (i32, f32) {
    let place = (pixel as f32 + 0.5) * cells_a_pixel;
    let cell = (place as i32).clamp(0, cells as i32 - 1);
    (cell, place - cell as f32)
}

impl Grid {
    /// For a rectangle of `size` at the origin.
    pub(crate) fn new(cells: u32, size: Vec2) -> Self {
        Self {
            cells,
            cells_a_pixel: Vec2::new(cells as f32 / size.x, cells as f32 / size.y),
            left: 0,
            blocks: Vec::with_capacity(SERVED),
            across: [0.0; _],
            lines: [[[[0.0; _]; _]; _]; _],
            held: [None; 2],
            corners: [(); 2].map(|()| vec![0.0; cells as usize + 1]),
        }
    }

    pub(crate) fn cells(&self) -> u32 {
        self.cells
    }

    /// Moves to a strip of at most [`STRIP`] columns.
    pub(crate) fn serve(&mut self, columns: Range<i32>) {
        let columns = columns.start - 1..columns.end.saturating_add(1);
        (self.left, self.held) = (columns.start, [None; 2]);
        self.blocks.clear();
        let (mut latest, mut end) = (-1, 0);
        for (at, (column, across)) in columns.zip(&mut self.across).enumerate() {
            let cell;
            (cell, *across) = locate(column, self.cells_a_pixel.x, self.cells);
            if cell != latest || at == end {
                self.blocks.push((at as u16, cell as u16));
                (latest, end) = (cell, at + BLOCK);
            }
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
        let [upper, lower] = [row, row + 1].map(|line| self.spread(line, map));
        let skipped = (first.x - self.left) as usize;
        let (across, upper, lower) =
            (&self.across[skipped..], &self.lines[upper], &self.lines[lower]);
        SimdLevel::current().vectorize(
            #[inline(always)]
            || {
                for ((values, [a, b]), [c, d]) in [u, v].into_iter().zip(upper).zip(lower) {
                    blend(
                        values,
                        across,
                        down,
                        [&a[skipped..], &b[skipped..], &c[skipped..], &d[skipped..]],
                    );
                }
            },
        );
    }

    /// Spreads a line of the grid over the strip, and returns which of `lines` holds it.
    fn spread(&mut self, line: i32, map: MapCorners<'_>) -> usize {
        let slot = (line & 1) as usize;
        if self.held[slot].replace(line) != Some(line) {
            let cell = |block: usize| usize::from(self.blocks[block].1);
            let (used, [u, v]) = (cell(0)..cell(self.blocks.len() - 1) + 2, &mut self.corners);
            map(used.start as i32, line, &mut u[used.clone()], &mut v[used]);
            for (sides, corners) in self.lines[slot].iter_mut().zip(&self.corners) {
                // A block that is short spills over the next, which is written after it.
                for &(first, cell) in &self.blocks {
                    for (side, &corner) in sides.iter_mut().zip(&corners[cell.into()..][..2]) {
                        side[first.into()..][..BLOCK].fill(corner);
                    }
                }
            }
        }
        slot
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
