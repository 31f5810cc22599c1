//! A colour over partly covered spans of a 32-bit target: the edges of most shapes.
//!
//! It gives the bytes of the compositor's kernel in two thirds of the instructions, since most such
//! spans have eight pixels, and the weighed colour is blended before it is packed.

use fearless_simd::prelude::*;

use super::rows::{Block, Span};
use super::target::Target;
use crate::paint::Brush;
use crate::simd::{Lanes, Supported};
use crate::{Blend, PixelFormat};

/// The pixels in a row of the rasterizer's tiles.
const USUAL: usize = 8;

/// Returns false if it does not suit this brush and target.
#[inline(always)]
pub(super) fn paint_solid_spans(
    Brush { color, blend }: Brush,
    spans: &[Span],
    coverage: &[u8],
    target: &mut Target<'_>,
) -> bool {
    let (format, level) = (target.format(), Supported::current().narrow());
    let suits = blend == Blend::Over
        && format.bytes() == 4
        && !format.is_straight()
        && !target.is_masked()
        && level.has_shuffle();
    if suits {
        let (color, block) = (
            u32::from_le_bytes(format.working_color(color).0),
            &mut Block { spans, ..target.corner() },
        );
        dispatch!(level, simd => match format.has_alpha() {
            true => paint::<_, false>(simd, (color, format), coverage, block),
            false => paint::<_, true>(simd, (color, format), coverage, block),
        });
    }
    suits
}

#[inline(always)]
fn paint<S: Lanes, const IS_PADDED: bool>(
    simd: S,
    (color, format): (u32, PixelFormat),
    mut coverage: &[u8],
    block: &mut Block<'_>,
) {
    if const { S::BYTES > 32 || !S::HAS_SHUFFLE } {
        unreachable!("the level was narrowed, and shuffles");
    }
    let (color, lanes) = (simd.repeat(color, 4).bitcast::<S::u16s>(), S::u32s::LEN);
    let (even, odd) = (color & 0xff, color >> 8);
    let (used, padding) = (simd.repeat(format.used_bits(), 4), simd.repeat(format.padding(), 4));
    macro_rules! blend {
        ($pixels:expr, $shares:expr) => {
            for (pixels, shares) in $pixels.chunks_mut(S::BYTES).zip($shares.chunks(lanes)) {
                let shares = simd.load_spread::<4>(shares).bitcast::<S::u16s>() & 0xff;
                let (even, odd, old) = (simd.scale(even, shares), simd.scale(odd, shares), simd.load_lanes(pixels));
                let alphas = odd.to_bytes().swizzle_dyn_within_blocks(pattern!(simd, lane => lane & 12 | 2 | (lane % 2)));
                let (rest, below) = (alphas.bitcast::<S::u16s>() ^ 0xff, old.bitcast::<S::u16s>());
                // No channel of a colour is above its alpha, so no sum passes 255.
                let new = ((even + simd.scale(below & 0xff, rest)) | (odd + simd.scale(below >> 8, rest)) << 8).to_bytes();
                let padded = simd.select_equal::<4>([alphas, simd.repeat(0, 4)], old, new & used | padding);
                simd.store_lanes(if IS_PADDED { padded } else { new }, pixels);
            }
        };
    }
    let Block { spans, first, pitch, .. } = *block;
    let target = &mut *block.bytes;
    for span in spans {
        let start = (first.wrapping_add_signed(i32::from(span.y).wrapping_mul(pitch))
            + 4 * u32::from(span.x)) as usize;
        if span.len as usize == USUAL
            && let Some((shares, rest)) = coverage.split_first_chunk::<USUAL>()
        {
            blend!(target[start..start + 4 * USUAL], shares);
            coverage = rest;
        } else {
            let shares;
            (shares, coverage) = coverage.split_at(span.len as usize);
            blend!(target[start..][..4 * shares.len()], shares);
        }
    }
}
