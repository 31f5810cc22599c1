//! The caller's pixels.

use core::ffi::c_void;

use crate::format::rasterbob_format;
use crate::frame::Frame;
use crate::geometry::rasterbob_rect;
use crate::status::{rasterbob_status, status_of};

/// Pixels in your memory, at any alignment. A view has at most 32,767 pixels a side, spans less
/// than 2 GiB, and has edges that fit an `int32_t`.
///
/// What a call reads may lie beside its target in one buffer. If they share bytes, the call
/// returns `RASTERBOB_NOT_SUPPORTED`, except as `rasterbob_blit` says.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_view {
    /// `sizeof(rasterbob_view)`.
    pub struct_size: u32,
    /// What a pixel holds.
    pub format: rasterbob_format,
    /// The top left pixel. Only a target's pixels are written to.
    pub pixels: *mut c_void,
    /// Bytes from a row to the one below it: negative if the bottom row comes first in memory.
    pub pitch: isize,
    /// Its columns.
    pub width: i32,
    /// Its rows.
    pub height: i32,
    /// The column of its top left pixel, as for a camera or a strip. A source's is ignored.
    pub x: i32,
    /// The row of that pixel. A source's is ignored.
    pub y: i32,
}

/// Narrows a view to the pixels inside `rect`, which keep their coordinates. It makes a clip of a
/// target, and a cell of a source.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_clip(
    view: *mut rasterbob_view,
    rect: rasterbob_rect,
) -> rasterbob_status {
    // SAFETY: the header's contract, and `Frame::new` has checked the pointer.
    status_of(|| unsafe {
        let part = Frame::new(view)?.clip(rect.into());
        let area = part.area();
        let (x, y, width, height) =
            (area.left(), area.top(), area.width() as i32, area.height() as i32);
        *view = rasterbob_view { pixels: part.row(0).cast(), x, y, width, height, ..*view };
        Ok(())
    })
}
