//! Sharing a view's rows among threads.

use rasterbob_core::{Format, ViewMut};

/// Calls `draw` on bands that make up the view. None is smaller than `least_pixels`, which is
/// what it takes to repay waking a thread. Bands meet on multiples of four rows.
pub(crate) fn in_bands<F: Format>(
    view: ViewMut<'_, F>,
    least_pixels: u64,
    draw: &(impl Fn(ViewMut<'_, F>) + Sync),
) {
    let worthwhile = view.size().area() / least_pixels;
    let bands = match worthwhile < 2 || rayon::current_num_threads() == 1 {
        true => 1,
        // Spare bands even out threads that start late or get the costly rows.
        false => worthwhile.min(4 * rayon::current_num_threads() as u64),
    };
    split(view, bands, draw);
}

fn split<F: Format>(view: ViewMut<'_, F>, bands: u64, draw: &(impl Fn(ViewMut<'_, F>) + Sync)) {
    if bands < 2 {
        return draw(view);
    }
    let middle = view.visible().top() + (view.height() / 2) as i32;
    let (upper, lower) = view.split_at_row(middle & !3);
    rayon::join(|| split(upper, bands / 2, draw), || split(lower, bands / 2, draw));
}
