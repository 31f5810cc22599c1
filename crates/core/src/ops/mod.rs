//! The drawing operations. Each clips once, reduces the request to the cheapest one that gives
//! the same bytes, and hands rows to the kernels.

mod bitmap;
mod blit;
mod blur;
#[cfg(feature = "alloc")]
mod convert;
mod effects;
mod fill;
mod pack;
mod scan;
mod scroll;
mod shapes;
mod stretch;
mod tile;
mod transform;
mod warp;

pub use bitmap::Bitmap;
pub(crate) use blit::sealed;
pub use blit::{Parts, Stamp};
pub use fill::Paint;
pub use pack::Panel;
pub use scan::Wanted;
pub(crate) use transform::Pattern;
#[cfg(feature = "alloc")]
pub(crate) use transform::draw;

use crate::kernels::{Block, Rows};
use crate::raster::{Pixels, Target};
use crate::{Point, Rect};

impl Target<'_> {
    /// The pixels of a rectangle that is visible and not empty.
    #[inline(always)]
    pub(crate) fn block(&mut self, area: Rect) -> Block<'_> {
        self.block_at(area.origin(), area.width() as usize, area.height() as usize)
    }

    #[inline(always)]
    pub(crate) fn block_at(&mut self, at: Point, width: usize, height: usize) -> Block<'_> {
        let (first, pitch) = (self.layout.offset(at.x, at.y) as u32, self.layout.pitch as i32);
        Block { bytes: self.buffer, width, height, first, pitch, at, spans: &[] }
    }
}

impl<'a> Pixels<'a> {
    /// The rows from a pixel on, which is counted from the top left one.
    #[inline(always)]
    pub(crate) fn rows_from(&self, [column, row]: [usize; 2]) -> Rows<'a> {
        let corner = self.visible().origin();
        let first = self.layout.offset(corner.x + column as i32, corner.y + row as i32);
        Rows { bytes: self.buffer, first: first as u32, pitch: self.layout.pitch as i32 }
    }
}
