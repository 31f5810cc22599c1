//! Cutting one picture into frames.

use rasterbob_core::{Rect, Size};

use crate::error::Fault;
use crate::{Error, Grid};

/// Which parts of a picture are frames, and in what order.
///
/// Places count from the picture's top left pixel.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cut<'a> {
    /// The whole picture is one frame.
    Whole,
    /// Every whole cell, in reading order.
    Grid(Grid),
    /// These cells, each given as `(column, row)`.
    Cells(Grid, &'a [(u32, u32)]),
    /// These rectangles.
    Rects(&'a [Rect]),
}

impl Cut<'_> {
    pub(super) const fn check(self, picture: Size) -> Result<(), Error> {
        match self {
            Self::Whole => Ok(()),
            Self::Grid(grid) => check_cells(grid, &[(0, 0)], picture),
            Self::Cells(grid, cells) => check_cells(grid, cells, picture),
            Self::Rects(rects) => check_rects(rects, picture),
        }
    }

    pub(super) const fn count(self, picture: Size) -> usize {
        match self {
            Self::Whole => 1,
            Self::Grid(grid) => {
                let (columns, rows) = grid.shape(picture);
                (columns * rows) as usize
            }
            Self::Cells(_, cells) => cells.len(),
            Self::Rects(rects) => rects.len(),
        }
    }

    /// Where a frame below the [`count`](Self::count) lies, once the cut has been checked.
    pub(super) fn rect(self, picture: Size, number: usize) -> Rect {
        match self {
            Self::Whole => picture.into(),
            Self::Grid(grid) => {
                let (columns, _) = grid.shape(picture);
                grid.rect(number as u32 % columns, number as u32 / columns)
            }
            Self::Cells(grid, cells) => grid.rect(cells[number].0, cells[number].1),
            Self::Rects(rects) => rects[number],
        }
    }
}

const fn check_cells(grid: Grid, mut cells: &[(u32, u32)], picture: Size) -> Result<(), Error> {
    let (columns, rows) = grid.shape(picture);
    if let Err(error) = grid.check() {
        return Err(error);
    }
    while let &[(column, row), ref rest @ ..] = cells {
        if column >= columns || row >= rows {
            return Err(Error(Fault::CellOutside { column, row, picture }));
        }
        cells = rest;
    }
    Ok(())
}

const fn check_rects(mut rects: &[Rect], picture: Size) -> Result<(), Error> {
    let (right, bottom) = (picture.width as i32, picture.height as i32);
    while let &[rect, ref rest @ ..] = rects {
        if rect.left() < 0 || rect.top() < 0 || rect.right() > right || rect.bottom() > bottom {
            return Err(Error(Fault::RectOutside { rect, picture }));
        }
        rects = rest;
    }
    Ok(())
}
