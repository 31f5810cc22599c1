//! Aseprite's slices, which its own files and its atlases list alike.

use rasterbob_core::{Animation, Point, Rect, Slice};

/// Every key holds a copy of its slice's name, so a name is cut to this many characters.
const LONGEST_NAME: usize = 256;

/// Where a slice lies from one frame until the next key.
#[derive(Clone, Copy, Debug)]
pub(crate) struct SliceKey {
    pub(crate) frame: usize,
    /// Empty where the slice is hidden.
    pub(crate) bounds: Rect,
    pub(crate) middle: Option<Rect>,
    pub(crate) pivot: Option<Point>,
}

/// Adds a slice to the frames that exist. The first that has a pivot gives the frames theirs.
pub(crate) fn add_slice(animation: &mut Animation, name: &str, mut keys: Vec<SliceKey>) {
    keys.sort_by_key(|key| key.frame);
    let name = String::from_iter(name.chars().take(LONGEST_NAME));
    let gives_pivots = keys.iter().any(|key| key.pivot.is_some())
        && animation.slices.iter().rev().all(|slice| slice.pivot.is_none());
    let count = animation.frames.len();
    let ends = keys.iter().skip(1).map(|next| next.frame.min(count)).chain([count]);
    for (key, end) in keys.iter().zip(ends) {
        if key.frame >= end || key.bounds.is_empty() {
            continue;
        }
        let mut slice = Slice::new(&name, key.frame..end, key.bounds);
        (slice.middle, slice.pivot) = (key.middle, key.pivot);
        animation.slices.push(slice);
        if gives_pivots {
            let pivot = key.pivot.map(|pivot| key.bounds.origin() + pivot);
            animation.frames[key.frame..end].iter_mut().for_each(|frame| frame.pivot = pivot);
        }
    }
}
