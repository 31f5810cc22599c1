//! What x86 does better than the portable code.

mod keyed;
mod lanes;
mod lookup;
mod turn;

pub(super) use keyed::{clip_and_copy_keyed, copy_keyed};
pub(super) use lookup::look_up;
pub(crate) use turn::copy_turned;

use fearless_simd::Avx512;

use super::level::{Kind, Supported};

/// The token for AVX-512, if that is the level.
#[inline]
pub(super) fn avx512(level: Supported) -> Option<Avx512> {
    // SAFETY: a `Supported` holds only a level whose features the CPU has.
    (level.kind() == Kind::Avx512).then(|| unsafe { Avx512::assume_supported() })
}

/// A mask of the first `count` lanes, or of all 64.
#[inline(always)]
fn first_lanes(count: usize) -> u64 {
    !u64::MAX.unbounded_shl(count.min(64) as u32)
}
