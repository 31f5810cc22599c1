//! What a caller's own drawing depends on, for damage tracking.

use crate::paint::Source;
use crate::{Ink, Sprite};

/// All that decides what a [callback](crate::Canvas::callback) draws, so that a redraw can tell
/// whether it has changed.
#[derive(Clone, Copy, Debug)]
#[cfg_attr(not(feature = "alloc"), expect(dead_code, reason = "only a display list reads it"))]
pub struct CallbackInputs<'a, 's> {
    pub(super) known: Option<(Source<'a>, &'s [u32])>,
}

impl<'a, 's> CallbackInputs<'a, 's> {
    /// It may draw something else each time, so its bounds are always damaged.
    pub const UNKNOWN: Self = Self { known: None };

    /// It draws the same whenever this sprite, its pixels and these numbers are the same.
    pub fn new<I: Ink>(sprite: Sprite<'a, I>, settings: &'s [u32]) -> Self {
        Self { known: Some((sprite.source, settings)) }
    }
}
