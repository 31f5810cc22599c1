//! Aseprite's slices, which its own files and its atlases list alike.

use rasterbob_core::{Animation, Point, Rect, Slice};

use super::Budget;
use crate::Result;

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

/// A slice's name and keys.
pub(crate) type SliceKeys = (String, Vec<SliceKey>);

/// Adds slices to the frames that exist. The first that has a pivot gives the frames theirs.
pub(crate) fn add_slices(
    animation: &mut Animation,
    slices: Vec<SliceKeys>,
    budget: &mut Budget,
) -> Result<()> {
    let mut has_pivots = false;
    for (name, keys) in slices {
        let name = String::from_iter(name.chars().take(LONGEST_NAME));
        budget.hold((2 * size_of::<Slice>() + name.len()) as u64 * keys.len() as u64)?;
        let before = animation.slices.len();
        add_slice(animation, &name, keys);
        let added = &animation.slices[before..];
        if !has_pivots && added.iter().any(|slice| slice.pivot.is_some()) {
            has_pivots = true;
            for slice in added {
                let pivot = slice.pivot.map(|pivot| slice.bounds.origin() + pivot);
                animation.frames[slice.frames.clone()].iter_mut().for_each(|it| it.pivot = pivot);
            }
        }
    }
    Ok(())
}

fn add_slice(animation: &mut Animation, name: &str, mut keys: Vec<SliceKey>) {
    keys.sort_by_key(|key| key.frame);
    let count = animation.frames.len();
    let ends = keys.iter().skip(1).map(|next| next.frame.min(count)).chain([count]);
    for (key, end) in keys.iter().zip(ends) {
        if key.frame >= end || key.bounds.is_empty() {
            continue;
        }
        let mut slice = Slice::new(name, key.frame..end, key.bounds);
        (slice.middle, slice.pivot) = (key.middle, key.pivot);
        animation.slices.push(slice);
    }
}
