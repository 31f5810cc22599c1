//! The caller's pixels.

use core::ffi::c_void;
use core::mem::offset_of;

use rasterbob_core::Rect;

use crate::arguments::grown;
use crate::clipping::rasterbob_clipping;
use crate::format::{RASTERBOB_FORMAT_BATCH, rasterbob_format};
use crate::frame::Frame;
use crate::geometry::rasterbob_rect;
use crate::status::{Checked, rasterbob_status, status_of};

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
    /// Null, or what else a target is clipped to. That of a source or a mask is ignored.
    pub clipping: *const rasterbob_clipping,
}

impl rasterbob_view {
    /// # Safety
    /// The pointer is null, or to a view of any size that there has been.
    #[inline(always)]
    pub(crate) unsafe fn at(view: *const Self) -> Checked<Self> {
        // SAFETY: the caller's promise.
        unsafe { grown(view, offset_of!(Self, clipping)) }
    }

    pub(crate) fn area(&self) -> Rect {
        rasterbob_rect { x: self.x, y: self.y, width: self.width, height: self.height }.into()
    }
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
        let (given, rect) = (rasterbob_view::at(view)?, Rect::from(rect));
        let (pixels, area) = match given.format {
            RASTERBOB_FORMAT_BATCH => (given.pixels, given.area().intersect(rect)),
            _ => {
                Frame::new(view).map(|it| it.clip(rect)).map(|it| (it.row(0).cast(), it.area()))?
            }
        };
        let rasterbob_rect { x, y, width, height } = area.into();
        // Field by field, since an older caller's struct is shorter.
        ((*view).pixels, (*view).x, (*view).y) = (pixels, x, y);
        ((*view).width, (*view).height) = (width, height);
        Ok(())
    })
}
