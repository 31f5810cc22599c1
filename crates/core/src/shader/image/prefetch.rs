//! Prefetching the texels of a large warp, by linear extrapolation. The hardware cannot predict
//! them, since each row of a strip follows a curve through many pages.

use super::texels::Texels;
use crate::Flip;
use crate::simd::{CHUNK, Chunk, prefetch};

/// One pixel in so many is followed, and a different one on each row.
const SPACING: usize = 8;
/// The rows ahead that are fetched. Within as many, every pixel has had its turn.
const AHEAD: f32 = SPACING as f32;

/// Predicts that each pixel goes on moving as it did from the row before.
#[derive(Default)]
pub(crate) struct Prefetcher {
    phase: usize,
    before: [[f32; CHUNK / SPACING]; 2],
}

impl Prefetcher {
    #[inline(never)]
    pub(crate) fn fetch_texels(&mut self, texels: &Texels<'_>, uv: &[Chunk<f32>; 2], flip: Flip) {
        let (now, next) = (self.phase % SPACING, (self.phase + 1) % SPACING);
        let mut offsets = [texels.first; CHUNK / SPACING];
        let axes = [
            (texels.width, texels.size as i32, flip.is_horizontal()),
            (texels.height, texels.pitch, flip.is_vertical()),
        ];
        for ((values, before), (side, step, is_flipped)) in
            uv.iter().zip(&mut self.before).zip(axes)
        {
            let (scale, start) =
                if is_flipped { (-side as f32, side as f32) } else { (side as f32, 0.0) };
            for ((group, before), offset) in
                values.as_chunks::<SPACING>().0.iter().zip(before).zip(&mut offsets)
            {
                let later = group[now] + (group[now] - *before) * AHEAD;
                // Adding this leaves a whole number in the low bits. A wild guess does no harm.
                let texel = (start + later * scale + (3 << 22) as f32).to_bits() as i16;
                (*offset, *before) =
                    (offset.wrapping_add(i32::from(texel).wrapping_mul(step)), group[next]);
            }
        }
        offsets.iter().for_each(|&at| prefetch(texels.bytes.as_ptr().wrapping_offset(at as isize)));
        self.phase = next;
    }
}
