//! Showing a batch all that decides a sprite's pixels, for damage tracking.

use core::hash::{Hash, Hasher};

use super::source::{Compositing, Source};
use crate::surface::Pixels;
use crate::{Sprite, Transform};

/// Rows of `len` bytes that start `pitch` apart. It is not for users.
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct Memory<'a> {
    pub bytes: &'a [u8],
    pub pitch: usize,
    pub len: usize,
}

impl<'a> Memory<'a> {
    /// All the bytes, as one row.
    pub(crate) fn whole(bytes: &'a [u8]) -> Self {
        Self { bytes, pitch: bytes.len(), len: bytes.len() }
    }
}

/// A hasher of small values that is shown large memory separately. Not for users.
#[doc(hidden)]
pub trait Inspector: Hasher {
    fn memory(&mut self, memory: Memory<'_>);

    /// Notes a caller's function, which may give another result each time.
    fn function(&mut self);
}

impl<I> Sprite<'_, I> {
    #[doc(hidden)]
    pub fn inspect(&self, inspector: &mut impl Inspector) {
        self.source.inspect(inspector);
    }

    /// Where the sprite's pixels are stored.
    #[doc(hidden)]
    pub fn memory(&self) -> Memory<'_> {
        self.source.memory()
    }
}

impl Transform {
    #[doc(hidden)]
    #[inline]
    pub fn inspect(&self, hasher: &mut impl Hasher) {
        self.columns.as_flattened().iter().for_each(|value| hasher.write_u64(value.to_bits()));
    }
}

impl<'a> Pixels<'a> {
    fn memory(&self) -> Memory<'a> {
        let layout = self.layout;
        Memory {
            bytes: &self.buffer[..layout.span()],
            pitch: layout.pitch.unsigned_abs(),
            len: layout.row_len(),
        }
    }
}

impl<'a> Source<'a> {
    fn memory(&self) -> Memory<'a> {
        match self.packed {
            Some(_) => Memory::whole(self.pixels.buffer),
            None => self.pixels.memory(),
        }
    }

    // Every field is named, so that a new one cannot be forgotten.
    pub(crate) fn inspect(&self, inspector: &mut impl Inspector) {
        let Self {
            pixels,
            packed,
            key,
            key_color,
            palette,
            remap,
            outline,
            filter,
            tile_mode,
            flip,
            edges,
            is_solid,
            compositing,
            mask,
        } = self;
        let Compositing { flash, tint, blend, dithered, translucency } = compositing;
        let layout = |pixels: &Pixels<'_>| (pixels.visible(), pixels.layout.pitch, pixels.format());
        (layout(pixels), packed, key, key_color, outline, filter, tile_mode, flip, edges, is_solid)
            .hash(inspector);
        (flash, tint, blend, dithered, mask.as_ref().map(layout)).hash(inspector);
        inspector.memory(self.memory());
        mask.iter().for_each(|mask| inspector.memory(mask.memory()));
        (
            palette.map(|palette| (palette.format, palette.len())),
            remap.is_some(),
            translucency.is_some(),
        )
            .hash(inspector);
        let tables = [
            palette.map(|it| it.bytes),
            remap.map(|it| &it.0[..]),
            translucency.map(|it| it.0.as_flattened()),
        ];
        tables.into_iter().flatten().for_each(|table| inspector.memory(Memory::whole(table)));
    }
}
