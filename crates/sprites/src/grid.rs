//! Equal cells in rows and columns, as sheets and tile sets are laid out.

use rasterbob_core::{Rect, Size};

use crate::Error;
use crate::error::Fault;

/// How a picture divides into equal cells.
///
/// ```
/// # use rasterbob_sprites::Grid;
/// const PACKED: Grid = Grid::cells_of(16, 16);
/// const BETWEEN_GRID_LINES: Grid = Grid::cells_of(72, 74).margin(1).spacing(1);
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Grid {
    pub(crate) cell: Size,
    margin: u32,
    spacing: u32,
}

impl Grid {
    /// Cells of this many pixels, side by side from the top left corner.
    pub const fn cells_of(width: u32, height: u32) -> Self {
        Self { cell: Size::new(width, height), margin: 0, spacing: 0 }
    }

    /// Leaves this many pixels above and to the left of the first cell.
    pub const fn margin(self, margin: u32) -> Self {
        Self { margin, ..self }
    }

    /// Leaves this many pixels between cells.
    pub const fn spacing(self, spacing: u32) -> Self {
        Self { spacing, ..self }
    }

    pub(crate) const fn check(self) -> Result<(), Error> {
        if self.cell.area() == 0 { Err(Error(Fault::EmptyCell)) } else { Ok(()) }
    }

    /// The columns and rows of whole cells in a picture.
    pub(crate) const fn shape(self, picture: Size) -> (u32, u32) {
        (
            self.fitting(picture.width, self.cell.width),
            self.fitting(picture.height, self.cell.height),
        )
    }

    const fn fitting(self, length: u32, side: u32) -> u32 {
        match length.checked_sub(self.margin.saturating_add(side)) {
            Some(spare) if side > 0 => 1 + spare / side.saturating_add(self.spacing),
            _ => 0,
        }
    }

    /// Where a cell within the [`shape`](Self::shape) lies.
    #[inline]
    pub(crate) const fn rect(self, column: u32, row: u32) -> Rect {
        let Size { width, height } = self.cell;
        let left = self.margin + column * width.saturating_add(self.spacing);
        let top = self.margin + row * height.saturating_add(self.spacing);
        Rect::new(left as i32, top as i32, width, height)
    }
}
