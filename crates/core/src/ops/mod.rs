//! The drawing operations. Each clips once, reduces the request to the cheapest one that gives
//! the same bytes, and hands rows to the kernels.

mod blit;
#[cfg(feature = "alloc")]
mod convert;
mod fill;
mod scan;
mod scroll;
mod shapes;
mod stretch;
mod tile;
mod transform;
mod warp;

pub use blit::Stamp;
pub use fill::Paint;
pub use scan::Wanted;
#[cfg(feature = "alloc")]
pub(crate) use transform::draw;

use crate::kernels::Block;
use crate::raster::Target;
use crate::{Point, Rect};

impl Target<'_> {
    /// The pixels of a rectangle that is visible and not empty.
    #[inline(always)]
    pub(crate) fn block(&mut self, area: Rect) -> Block<'_> {
        self.block_at(area.origin(), area.width() as usize, area.height() as usize)
    }

    #[inline(always)]
    fn block_at(&mut self, at: Point, width: usize, height: usize) -> Block<'_> {
        let bytes = &mut self.buffer[self.layout.offset(at.x, at.y)..];
        Block { bytes, width, height, pitch: self.layout.pitch, at, spans: &[] }
    }
}
