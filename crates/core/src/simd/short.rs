//! Loading and storing fewer bytes than a vector holds, without masks.

#![allow(unsafe_code, reason = "an unaligned vector load")]

use fearless_simd::prelude::*;
use fearless_simd::{u8x16, u64x2};

use crate::few::Few;

/// Up to sixteen bytes. The rest are zero.
#[inline(always)]
pub(crate) fn read_block<S: Simd>(simd: S, bytes: &[u8]) -> u8x16<S> {
    if bytes.len() >= 16 {
        // SAFETY: there are enough bytes, and any are a vector. `simd` proves the level.
        return unsafe { bytes.as_ptr().cast::<u8x16<S>>().read_unaligned() };
    }
    let (low, high) = read_ends(bytes);
    u64x2::load_array(simd, [low, high]).bitcast()
}

/// Fewer than sixteen bytes, by two loads that may overlap.
#[inline]
pub(super) fn read_ends(bytes: &[u8]) -> (u64, u64) {
    macro_rules! ends {
        ($piece:ty) => {
            bytes.first_chunk().zip(bytes.last_chunk()).map(|(head, tail)| {
                [*head, *tail].mapped(|end| u64::from(<$piece>::from_le_bytes(end)))
            })
        };
    }
    let bits = 8 * bytes.len() as u32;
    if let Some([head, tail]) = ends!(u64) {
        (head, (tail >> 1).wrapping_shr(127 - bits))
    } else if let Some([head, tail]) = ends!(u32) {
        (head | tail << (bits - 32), 0)
    } else if let Some([head, tail]) = ends!(u16) {
        (head | tail << (bits - 16), 0)
    } else {
        (bytes.first().map_or(0, |&byte| byte.into()), 0)
    }
}

/// The reverse of [`read_ends`].
#[inline]
pub(super) fn write_ends((low, high): (u64, u64), bytes: &mut [u8]) {
    let len = bytes.len();
    macro_rules! ends {
        ($piece:ty, $tail:expr) => {{
            let size = size_of::<$piece>();
            bytes[len - size..].copy_from_slice(&($tail as $piece).to_le_bytes());
            bytes[..size].copy_from_slice(&(low as $piece).to_le_bytes());
        }};
    }
    match len {
        8.. => ends!(u64, low >> (8 * len - 64) | high << 1 << (127 - 8 * len)),
        4.. => ends!(u32, low >> (8 * len - 32)),
        2.. => ends!(u16, low >> (8 * len - 16)),
        1 => bytes[0] = low as u8,
        0 => {}
    }
}
