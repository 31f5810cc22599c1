//! Reaching what only sprites of colours have, from code that is generic over the ink.

use core::any::Any;

use rasterbob_core::{Color, Ink, Sprite};

/// Types that borrow cannot be downcast, but a function between them can.
type Cast<A, B> = for<'a> fn(Sprite<'a, A>) -> Sprite<'a, B>;

/// The same sprite, if `A` is `B`.
#[inline]
pub(crate) fn cast<A: Ink, B: Ink>(sprite: Sprite<'_, A>) -> Option<Sprite<'_, B>> {
    let same: Cast<A, A> = |sprite| sprite;
    (&same as &dyn Any).downcast_ref::<Cast<A, B>>().map(|same| same(sprite))
}

/// Changes a sprite of colours, and leaves one of indices.
#[inline]
pub(crate) fn if_colors<'a, I: Ink>(
    sprite: Sprite<'a, I>,
    change: impl FnOnce(Sprite<'a, Color>) -> Sprite<'a, Color>,
) -> Sprite<'a, I> {
    cast(sprite).map(change).and_then(cast).unwrap_or(sprite)
}
