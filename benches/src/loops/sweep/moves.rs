//! Moving pixels within the target, a row at a time.

use std::hint::black_box;

use rasterbob_core::SimdLevel;

use super::calls::{each, each_plain};
use super::canvas::Canvas;
use super::codec::Bits;
use crate::Draw;
use crate::sweep::{Scene, Spot};

/// Copies the area aside, into room that is kept, and then back to its new place.
pub(crate) fn scroll<P: Bits>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let (mut aside, shift) = (Vec::new(), black_box(Scene::SHIFT));
    let draw = move |canvas: &mut Canvas<'_, P>, spot: &Spot| {
        let Some((columns, rows)) = canvas.clip(spot.area) else { return };
        aside.clear();
        rows.clone().for_each(|y| aside.extend_from_slice(canvas.row(y, &columns)));
        let (width, across) = (columns.len(), shift.x as usize % columns.len());
        let mut y = rows.start + shift.y % rows.len() as i32;
        for from in aside.chunks_exact(width) {
            let (wrapped, moved) = canvas.row(y, &columns).split_at_mut(across);
            moved.copy_from_slice(&from[..width - across]);
            wrapped.copy_from_slice(&from[width - across..]);
            y = if y + 1 == rows.end { rows.start } else { y + 1 };
        }
    };
    each(scene, Box::new(draw))
}

/// The shift is downwards, so the last row goes first.
pub(crate) fn copy_within<P: Bits>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let shift = black_box(Scene::SHIFT);
    each_plain(scene, move |canvas: Canvas<'_, P>, spot| {
        let Some((columns, rows)) = canvas.clip(spot.area) else { return };
        let width = (columns.end.min(canvas.width - shift.x) - columns.start).max(0) as usize;
        for y in (rows.start..rows.end.min(canvas.height - shift.y)).rev() {
            let from = (y * canvas.width + columns.start) as usize;
            let to = from + (shift.y * canvas.width + shift.x) as usize;
            canvas.pixels.copy_within(from..from + width, to);
        }
    })
}
