//! Reading IFF pictures: the Amiga's planar ILBM, and the PBM of Deluxe Paint for the PC.

mod body;
mod cycling;
mod form;

use rasterbob_core::{Animation, Palette};

use crate::Result;
use crate::read::{Budget, rgb_colors, whole_palette};

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let form = form::Form::parse(bytes)?;
    let mut animation = body::animation(&form, budget)?;
    animation.frames.iter_mut().for_each(|frame| frame.pivot = form.handle);
    Ok(animation)
}

/// The colours of a file with no pixels, which is how Amiga programs save a palette.
pub(super) fn lone_palette(bytes: &[u8]) -> Option<Result<Palette>> {
    let form = form::Form::parse(bytes).ok().filter(|form| form.body.is_none())?;
    let colors = Vec::from_iter(rgb_colors(form.colors));
    (!colors.is_empty()).then(|| whole_palette(&colors))
}
