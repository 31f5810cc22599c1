//! The drawing operations. Each clips once, reduces the request to the cheapest one that gives
//! the same bytes, and hands rows to the kernels.

mod blit;
mod fill;
mod scan;
mod scroll;
mod shapes;
mod stretch;
mod tile;
mod transform;
mod warp;

pub use blit::Stamp;
#[cfg(feature = "alloc")]
pub(crate) use blit::blit;
pub use fill::Paint;
pub use scan::Wanted;

use crate::Rect;
use crate::kernels::Block;
use crate::raster::Target;

impl Target<'_> {
    /// The pixels of a rectangle that is visible and not empty.
    #[inline(always)]
    pub(crate) fn block(&mut self, area: Rect) -> Block<'_> {
        Block {
            bytes: &mut self.buffer[self.layout.offset(area.left(), area.top())..],
            width: area.width() as usize,
            height: area.height() as usize,
            pitch: self.layout.pitch,
            at: area.origin(),
        }
    }
}
