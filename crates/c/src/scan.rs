//! The colour scan.

use rasterbob_core::{Indexed8, PixelFormat};

use crate::frame::Frame;
use crate::geometry::rasterbob_rect;
use crate::ink::index_of;
use crate::status::{RASTERBOB_NULL_POINTER, rasterbob_status, require, status_of};
use crate::view::rasterbob_view;

/// Looks in a rectangle, row by row from the top left, for a pixel whose stored value is from
/// `least` to `most`: collision with whatever is painted. Values are the pixel's bytes as a
/// little-endian number, without padding bits. `found` gets that pixel, or an empty rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_scan(
    view: *const rasterbob_view,
    rect: rasterbob_rect,
    least: u32,
    most: u32,
    found: *mut rasterbob_rect,
) -> rasterbob_status {
    // SAFETY: the header's contract. The view has gone by the time that `found` is written.
    status_of(|| unsafe {
        let frame = Frame::new(view)?;
        require(!found.is_null(), RASTERBOB_NULL_POINTER)?;
        let pixel = match frame.format() {
            PixelFormat::Indexed8 => {
                frame.known::<Indexed8>()?.find(rect.into(), index_of(least)?..=index_of(most)?)
            }
            _ => frame.colors()?.find(rect.into(), least..=most),
        };
        let pixel = pixel.map(|at| rasterbob_rect { x: at.x, y: at.y, width: 1, height: 1 });
        found.write(pixel.unwrap_or_default());
        Ok(())
    })
}
