//! Source-over on 32 bits, for pixels that a shader hands over in a register.

use fearless_simd::prelude::*;

use super::target::Output;
use crate::paint::Compositing;
use crate::simd::Lanes;
use crate::{Blend, Color, PixelFormat};

/// Gives the bytes that a [`Blitter`](super::Blitter) would, for premultiplied or opaque pixels
/// that are in the target's order and need no other stage.
#[derive(Clone, Copy)]
pub(crate) struct SourceOver {
    /// Whether every source pixel hides the target.
    is_opaque: bool,
    /// Whether either side has padding in place of alpha.
    is_padded: bool,
    /// Alpha 255 if the source has none, and otherwise nothing.
    missing_alpha: u32,
    /// The bits of a target pixel that count, and what the others become.
    written: [u32; 2],
}

impl SourceOver {
    /// Stores any pixels as they are.
    pub(crate) const COPY: Self =
        Self { is_opaque: true, is_padded: false, missing_alpha: 0, written: [u32::MAX, 0] };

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

    /// Paints a vector of pixels, or as many as the target has.
    #[inline(always)]
    pub(crate) fn paint<S: Lanes>(self, simd: S, source: S::u8s, target: &mut [u8]) {
        let new = match (self.is_opaque, self.is_padded) {
            (true, false) => source,
            (true, true) => self.padded(simd, source | simd.repeat(self.missing_alpha, 4)),
            (false, _) => self.blended(simd, source, simd.load_lanes(target)),
        };
        simd.store_lanes(new, target);
    }

    /// Like [`paint`](Self::paint), with a byte of coverage for each pixel, and perhaps more.
    #[inline(always)]
    pub(crate) fn paint_covered<S: Lanes>(
        self,
        simd: S,
        source: S::u8s,
        coverage: &[u8],
        target: &mut [u8],
    ) {
        let source = source | simd.repeat(self.missing_alpha, 4);
        let source = simd.scale_pixels(source, simd.load_spread::<4>(coverage));
        simd.store_lanes(self.blended(simd, source, simd.load_lanes(target)), target);
    }

    #[inline(always)]
    fn blended<S: Lanes>(self, simd: S, source: S::u8s, old: S::u8s) -> S::u8s {
        let new = source.saturating_add(simd.scale_pixels(old, !source));
        match self.is_padded {
            true => {
                simd.select_equal::<4>([source, simd.repeat(0, 4)], old, self.padded(simd, new))
            }
            false => new,
        }
    }

    #[inline(always)]
    fn padded<S: Lanes>(self, simd: S, pixels: S::u8s) -> S::u8s {
        pixels & simd.repeat(self.written[0], 4) | simd.repeat(self.written[1], 4)
    }
}
