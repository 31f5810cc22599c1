//! Drawing a frame in bands, so that each stays in a core's cache from one pass to the next.

use rasterbob::{Format, Rect, Size, ViewMut};
use rayon::prelude::*;

/// About how many pixels a band has.
const PIXELS: u32 = 1 << 16;
/// Too small for an effect to share it among threads again.
const TILE: Size = Size::new(512, 120);

/// The frame's bands, for all threads.
pub(crate) fn of<'a, F: Format>(
    frame: &'a mut ViewMut<'_, F>,
) -> impl ParallelIterator<Item = ViewMut<'a, F>> {
    let height = (PIXELS / frame.width().max(1)).clamp(16, 64);
    frame.bands(height).par_bridge()
}

/// Draws the frame's tiles on all threads, a row of them on each.
pub(crate) fn for_each_tile<F: Format>(
    frame: &mut ViewMut<'_, F>,
    draw: impl Fn(ViewMut<'_, F>) + Sync,
) {
    frame.bands(TILE.height).par_bridge().for_each(|mut band| {
        let row = band.visible();
        for left in row.columns().step_by(TILE.width as usize) {
            draw(band.clip_mut(Rect::new(left, row.top(), TILE.width, TILE.height)));
        }
    });
}
