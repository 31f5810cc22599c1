//! Drawing a frame in bands, so that each stays in a core's cache from one pass to the next.

use rasterbob::{Format, Surface, ViewMut};
use rayon::prelude::*;

/// About how many pixels a band has.
const PIXELS: u32 = 1 << 16;

/// The frame's bands, for all threads.
pub(crate) fn of<F: Format>(
    frame: &mut Surface<F>,
) -> impl ParallelIterator<Item = ViewMut<'_, F>> {
    let height = (PIXELS / frame.width().max(1)).clamp(16, 64);
    frame.bands(height).par_bridge()
}
