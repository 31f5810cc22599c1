//! How much the page takes on.

use rasterbob::Size;
use rasterbob::io::Loader;

/// A phone has no larger canvas.
const MOST_PIXELS: u64 = 1 << 24;

/// Reads the user's file. A phone has no memory for more frames.
pub const LOADER: Loader = Loader::new().max_pixels(MOST_PIXELS).max_total_pixels(4 * MOST_PIXELS);

/// Gives back a frame's size.
///
/// # Errors
/// If it is too large for a canvas.
pub fn within_limit(size: Size) -> Result<Size, String> {
    if size.area() > MOST_PIXELS {
        return Err(format!("this page's limit is {} megapixels", MOST_PIXELS >> 20));
    }
    Ok(size)
}
