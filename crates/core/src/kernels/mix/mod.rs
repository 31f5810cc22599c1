//! Converting, keying, tinting and blending colours, from any format to any other.
//!
//! [`Recipe::apply`] defines the result for one pixel, and `vector` gives the same for many.

mod fade;
mod halve;
mod vector;
mod words;

use super::level::Supported;
use super::{Block, Rows};
use crate::pixel::{Alpha, Premultiplied};
use crate::{Blend, PixelFormat};

/// What happens to each pixel on its way to the target.
#[derive(Clone, Copy)]
pub(crate) struct Recipe {
    pub(crate) from: PixelFormat,
    pub(crate) to: PixelFormat,
    pub(crate) key: Option<u32>,
    pub(crate) tint: Option<Premultiplied>,
    pub(crate) blend: Blend,
}

impl Recipe {
    /// Whether straight alpha goes through as it is, where premultiplying would lose precision.
    #[inline]
    pub(crate) fn stays_straight(&self) -> bool {
        self.blend == Blend::Replace
            && self.tint.is_none()
            && self.from.encoding().alpha == Alpha::Straight
            && self.to.encoding().alpha != Alpha::Premultiplied
    }

    /// Whether one pass has vector code. Other pairs of formats go through 32 bits.
    #[inline]
    pub(crate) fn is_one_pass(&self) -> bool {
        matches!((self.from.bytes(), self.to.bytes()), (4, _) | (_, 4) | (2, 2))
    }

    /// The target's new pixel.
    #[inline]
    pub(crate) fn apply(&self, source: u32, target: u32) -> u32 {
        let Self { from, to, .. } = *self;
        let source = (self.key != Some(source & from.used_bits())).then_some(source);
        if self.stays_straight() {
            return to.pack(source.map_or([0; 4], |source| from.unpack(source)));
        }
        let color = source.map_or(Premultiplied([0; 4]), |source| from.premultiplied(source));
        let color = self.tint.map_or(color, |tint| color.modulate(tint));
        let color = match (self.blend, color.alpha()) {
            (Blend::Replace, _) | (Blend::Over, 255) => color,
            (_, 0) => return target,
            (Blend::Over, alpha) => color.add_to(to.premultiplied(target), 255 - alpha),
            (Blend::Add, _) => color.add_to(to.premultiplied(target), 255),
        };
        match to.encoding().alpha {
            Alpha::Straight => to.encode(color.to_color()),
            _ => to.pack(color.0),
        }
    }
}

/// Applies a recipe to every pixel.
pub(crate) fn mix(recipe: &Recipe, source: &Rows<'_>, target: &mut Block<'_>) {
    let level = Supported::current();
    match fade::tint_of(recipe) {
        Some(tint) => dispatch!(
            level,
            simd => fade::fade(simd, recipe.to, tint, source, target),
            else one_by_one(recipe, source, target)
        ),
        None => vector::mix(level, recipe, source, target),
    }
}

fn one_by_one(recipe: &Recipe, source: &Rows<'_>, target: &mut Block<'_>) {
    let Recipe { from, to, .. } = *recipe;
    target.zip(source, [from.bytes(), to.bytes()], |source, target| {
        let pixels = source.chunks_exact(from.bytes()).zip(target.chunks_exact_mut(to.bytes()));
        for (source, target) in pixels {
            to.write(target, recipe.apply(from.read(source), to.read(target)));
        }
    });
}
