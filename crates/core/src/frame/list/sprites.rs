//! Interning: a sprite that is drawn many times is stored, prepared, traced and hashed once.

use alloc::vec::Vec;
use core::ops::Index;

use crate::composite::Blitter;
use crate::paint::Source;

/// A sprite that has left this cache is merely stored again.
const SLOTS: usize = 1024;

/// So many are stored sooner than they are compared.
const FEW: usize = 256;

/// A number in a list's sprites.
#[derive(Clone, Copy, Debug)]
pub(in crate::frame) struct SpriteId(pub(in crate::frame) u32);

pub(in crate::frame) struct KeptSprite<'a> {
    pub(in crate::frame) source: Source<'a>,
    pub(in crate::frame) blits: u32,
    /// For the frame's own format with no mask, once that is known.
    pub(in crate::frame) blitter: Option<&'a Blitter<'a>>,
}

#[derive(Default)]
pub(in crate::frame) struct Sprites<'a> {
    pub(in crate::frame) all: Vec<KeptSprite<'a>>,
    /// A direct-mapped cache of numbers, by address. Those of earlier frames do no harm.
    slots: Vec<u32>,
}

impl<'a> Sprites<'a> {
    /// Whether looking for a sprite is likely to repay its cost. A palette is slow to prepare.
    #[inline(always)]
    pub(super) fn would_intern(&self, source: &Source<'_>) -> bool {
        self.all.len() >= FEW || source.palette.is_some()
    }

    #[inline(always)]
    pub(super) fn push(&mut self, source: Source<'a>) -> SpriteId {
        self.all.push(KeptSprite { source, blits: 0, blitter: None });
        SpriteId(self.all.len() as u32 - 1)
    }

    #[inline(never)]
    pub(super) fn intern(&mut self, source: &Source<'a>) -> SpriteId {
        if self.slots.is_empty() {
            self.slots.resize(SLOTS, u32::MAX);
        }
        let hash = source.rough_hash().wrapping_mul(0x9e37_79b9_7f4a_7c15) >> (64 - SLOTS.ilog2());
        let known = SpriteId(self.slots[hash as usize]);
        if self.all.get(known.0 as usize).is_some_and(|kept| kept.source.is_same(source)) {
            return known;
        }
        self.slots[hash as usize] = self.all.len() as u32;
        self.push(*source)
    }

    pub(super) fn recycle<'b>(self) -> Sprites<'b> {
        Sprites { all: super::recycle(self.all), slots: self.slots }
    }
}

impl<'a> Index<SpriteId> for Sprites<'a> {
    type Output = KeptSprite<'a>;

    #[inline(always)]
    fn index(&self, SpriteId(number): SpriteId) -> &KeptSprite<'a> {
        &self.all[number as usize]
    }
}
