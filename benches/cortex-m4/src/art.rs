//! The sprites. They are grainy, so that a pixel in the wrong place shows.

use core::array;

use rasterbob_core::Color;

use crate::loops::Screen;

pub const KEY: Color = Color::MAGENTA;
const MOST_PIXELS: usize = 64 * 64;

/// A colour for each number. It is never the key, even at 16 bits.
pub fn grain(number: usize) -> [u8; 3] {
    let [_, r, g, b] = (number as u32).wrapping_mul(0x9e37_79b1).to_le_bytes();
    [r, g.max(4), b]
}

/// One square in each form, in packed rows.
pub struct Art<F: Screen> {
    pub picture: [F::Word; MOST_PIXELS],
    pub keyed: [F::Word; MOST_PIXELS],
    pub mask: [u8; MOST_PIXELS],
    pub straight: [u32; MOST_PIXELS],
    pub premultiplied: [u32; MOST_PIXELS],
}

impl<F: Screen> Art<F> {
    /// All but the picture are a disc, which fades to nothing over the outer eighth of its radius.
    pub fn new(side: usize) -> Self {
        let mask: [u8; MOST_PIXELS] = array::from_fn(|at| {
            let [x, y] = [at % side, at / side].map(|along| (2 * along + 1).abs_diff(side));
            let distance = (256 * (x * x + y * y)).isqrt() * 16 / side;
            (8 * 256_usize.saturating_sub(distance)).min(255) as u8
        });
        let picture = array::from_fn(|at| F::pack(grain(at)) | F::PADDING);
        let key = F::pack([KEY.r, KEY.g, KEY.b]) | F::PADDING;
        let word = |[r, g, b]: [u8; 3], a| u32::from_le_bytes([b, g, r, a]);
        let weigh = |channel, a| (u16::from(channel) * u16::from(a) / 255) as u8;
        Self {
            keyed: array::from_fn(|at| if mask[at] == 0 { key } else { picture[at] }),
            straight: array::from_fn(|at| word(grain(at), mask[at])),
            premultiplied: array::from_fn(|at| {
                word(grain(at).map(|c| weigh(c, mask[at])), mask[at])
            }),
            picture,
            mask,
        }
    }
}
