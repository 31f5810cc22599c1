//! Source-over on 32 bits, for a shader's vectors. Each says where it goes, so no loop depends on
//! the lengths of spans.

use fearless_simd::prelude::*;

use super::blitter::Blitter;
use super::rows::Block;
use super::target::Output;
use crate::paint::Compositing;
use crate::simd::{Lanes, enter, prefetch};
use crate::{Blend, Color, PixelFormat};

/// Gives the bytes that a [`Blitter`] would, for premultiplied or opaque pixels
/// that are in the target's order and need no other stage.
#[derive(Clone, Copy)]
pub(crate) struct SourceOver {
    from: PixelFormat,
    /// Whether every source pixel hides the target.
    is_opaque: bool,
    /// Whether either side has padding in place of alpha.
    is_padded: bool,
    /// Alpha 255 if the source has none, and otherwise nothing.
    missing_alpha: u32,
    /// The bits of a target pixel that count, and what the others become.
    written: [u32; 2],
}

/// Where a vector of pixels goes: two numbers in one word, so that one addition steps both.
#[derive(Clone, Copy)]
pub(crate) struct Slot(u64);

impl Slot {
    #[inline(always)]
    pub(crate) fn new(start: u32, rest: u32) -> Self {
        Self(u64::from(start) | u64::from(rest) << 32)
    }

    /// The target's byte at which it starts.
    #[inline(always)]
    pub(crate) fn start(self) -> usize {
        self.0 as u32 as usize
    }

    /// The pixels from there to the end of its span.
    #[inline(always)]
    pub(crate) fn rest(self) -> usize {
        (self.0 >> 32) as usize
    }

    /// The slot so many pixels further on, if the span has more.
    #[inline(always)]
    pub(crate) fn after(self, pixels: usize) -> Self {
        Self(self.0.wrapping_sub(((pixels as u64) << 32) - 4 * pixels as u64))
    }
}

impl SourceOver {
    /// `None` unless that is all that compositing does.
    #[inline(always)]
    pub(crate) fn new(
        from: PixelFormat,
        compositing: &Compositing<'_>,
        output: Output,
    ) -> Option<Self> {
        let (&Compositing { flash, tint, blend, .. }, to) = (compositing, output.format);
        let is_ready = |format: PixelFormat| format.bytes() == 4 && !format.is_straight();
        let is_plain = blend == Blend::Over && tint == Color::WHITE && flash.a == 0;
        (is_plain
            && !output.is_covered
            && is_ready(from)
            && is_ready(to)
            && from.working() == to.working())
        .then(|| Self {
            from,
            is_opaque: !from.has_alpha(),
            is_padded: !from.has_alpha() || !to.has_alpha(),
            missing_alpha: !from.used_bits(),
            written: [to.used_bits(), to.padding()],
        })
    }

    /// For a source that may be known to have only alpha 255.
    #[inline(always)]
    pub(crate) fn opaque_if(self, is_opaque: bool) -> Self {
        Self { is_opaque: self.is_opaque || is_opaque, ..self }
    }

    /// The same for rows in memory.
    pub(crate) fn blitter(self, output: Output) -> Blitter<'static> {
        let blend = if self.is_opaque { Blend::Replace } else { Blend::Over };
        Blitter::of_colors(self.from, None, &Compositing::of(blend), output)
    }

    /// Paints each vector in its slot. `coverage` is empty, or loses a byte for each pixel.
    #[inline(always)]
    pub(crate) fn paint<S: Lanes>(
        &self,
        simd: S,
        (vectors, slots): (&mut [S::u8s], &[Slot]),
        coverage: &mut &[u8],
        target: &mut Block<'_>,
    ) {
        enter(
            simd,
            #[inline(always)]
            move || {
                let this = *self;
                if this.missing_alpha != 0 {
                    vectors.iter_mut().for_each(
                        #[inline(always)]
                        |source| *source |= simd.repeat(this.missing_alpha, 4),
                    );
                }
                if !coverage.is_empty() {
                    *coverage = weigh(simd, vectors, slots, coverage);
                } else if this.is_opaque {
                    return for_each_slot(
                        simd,
                        vectors,
                        slots,
                        target,
                        #[inline(always)]
                        |source, _| this.padded(simd, source),
                    );
                }
                match this.is_padded {
                    false => for_each_slot(
                        simd,
                        vectors,
                        slots,
                        target,
                        #[inline(always)]
                        |source, old| over(simd, source, old),
                    ),
                    true => for_each_slot(
                        simd,
                        vectors,
                        slots,
                        target,
                        #[inline(always)]
                        |source, old| {
                            let new = this.padded(simd, over(simd, source, old));
                            simd.select_equal::<4>([source, simd.repeat(0, 4)], old, new)
                        },
                    ),
                }
            },
        );
    }

    #[inline(always)]
    fn padded<S: Lanes>(self, simd: S, pixels: S::u8s) -> S::u8s {
        pixels & simd.repeat(self.written[0], 4) | simd.repeat(self.written[1], 4)
    }
}

#[inline(always)]
fn over<S: Lanes>(simd: S, source: S::u8s, old: S::u8s) -> S::u8s {
    source.saturating_add(simd.scale_pixels(old, !source))
}

/// Scales each pixel by its coverage, and returns the coverage that is left.
#[inline(always)]
fn weigh<'a, S: Lanes>(
    simd: S,
    vectors: &mut [S::u8s],
    slots: &[Slot],
    mut coverage: &'a [u8],
) -> &'a [u8] {
    for (source, slot) in vectors.iter_mut().zip(slots) {
        let shares;
        (shares, coverage) = match coverage.split_at_checked(S::u32s::LEN) {
            Some((whole, rest)) if slot.rest() >= S::u32s::LEN => {
                (simd.load_spread::<4>(whole), rest)
            }
            _ => (simd.load_spread::<4>(coverage), &coverage[slot.rest()..]),
        };
        *source = simd.scale_pixels(*source, shares);
    }
    coverage
}

/// `blend` gives the new pixels of a slot, from the source's and the old ones.
#[inline(always)]
fn for_each_slot<S: Lanes>(
    simd: S,
    vectors: &[S::u8s],
    slots: &[Slot],
    target: &mut Block<'_>,
    blend: impl Fn(S::u8s, S::u8s) -> S::u8s,
) {
    let (below, target) =
        (target.bytes.as_ptr().wrapping_offset(target.pitch as isize), &mut *target.bytes);
    for (&source, slot) in vectors.iter().zip(slots) {
        prefetch(below.wrapping_add(slot.start()));
        let (start, rest) = (slot.start(), slot.rest());
        if rest >= S::u32s::LEN {
            let pixels = &mut target[start..start + S::BYTES];
            simd.store(blend(source, simd.load(pixels)), pixels);
        } else {
            let pixels = &mut target[start..start + 4 * rest];
            simd.store_lanes(blend(source, simd.load_lanes(pixels)), pixels);
        }
    }
}
