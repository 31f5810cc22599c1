//! Adding to what was just recorded.

use rasterbob_core::{Color, Flip, Ink, Rect};

use super::command::Entries;

/// The latest entry of a [`Batch`](super::Batch). It is already recorded; these methods add to it.
#[derive(Debug)]
pub struct Entry<'a, I: Ink = Color> {
    entries: &'a mut Entries<I>,
}

impl<'a, I: Ink> Entry<'a, I> {
    #[inline]
    pub(super) fn last_of(entries: &'a mut Entries<I>) -> Self {
        Self { entries }
    }

    /// Sets how far back it is: see [`Order`](super::Order). The default is 0, and so is NaN.
    #[inline]
    pub fn depth(self, depth: f32) -> Self {
        let Entries { depths, commands, .. } = &mut *self.entries;
        depths.resize(commands.len(), 0.0);
        depths[commands.len() - 1] = if depth.is_nan() { 0.0 } else { depth };
        self
    }

    /// Uses only a [`crop`](rasterbob_core::Sprite::crop) of its texture, in place of any earlier one.
    /// A fill counts as a texture of its own size.
    pub fn crop(self, rect: Rect) -> Self {
        self.entries.last_detail().part = Some(rect);
        self
    }

    /// Mirrors its texture, on top of any earlier flip.
    pub fn flip(self, flip: Flip) -> Self {
        let detail = self.entries.last_detail();
        detail.flip = detail.flip.then(flip);
        self
    }
}

impl Entry<'_, Color> {
    /// Multiplies its colours by a colour, as [`Sprite::tint`](rasterbob_core::Sprite::tint) does,
    /// on top of any earlier tint.
    pub fn tint(self, tint: Color) -> Self {
        let detail = self.entries.last_detail();
        detail.tint = Some(detail.tint.map_or(tint, |earlier| earlier.multiply(tint)));
        self
    }
}
