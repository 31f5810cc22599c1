//! Adding to what was just recorded.

use rasterbob_core::{Color, Ink, Rect};

use super::command::Recording;

/// The latest entry of a [`Batch`](super::Batch). It is already recorded; these methods add to it.
#[derive(Debug)]
pub struct Entry<'a, I: Ink = Color> {
    recording: &'a mut Recording<I>,
}

impl<'a, I: Ink> Entry<'a, I> {
    #[inline]
    pub(super) fn last_of(recording: &'a mut Recording<I>) -> Self {
        Self { recording }
    }

    /// Sets how far back it is, for the [`Order`](super::Order)s that sort by depth. The default is 0.
    #[inline]
    pub fn depth(self, depth: f32) -> Self {
        let Recording { depths, commands, .. } = &mut *self.recording;
        depths.resize(commands.len(), 0.0);
        depths[commands.len() - 1] = depth;
        self
    }

    /// Uses only a [`crop`](rasterbob_core::Sprite::crop) of its texture.
    pub fn part(self, part: Rect) -> Self {
        self.recording.last_detail().part = Some(part);
        self
    }
}

impl Entry<'_, Color> {
    /// Multiplies its texture by a colour, as [`Sprite::tint`](rasterbob_core::Sprite::tint) does.
    pub fn tint(self, tint: Color) -> Self {
        self.recording.last_detail().tint = Some((tint, |sprite, tint| sprite.tint(tint)));
        self
    }
}
