//! Bit fields: where the channels lie in a pixel.

use rasterbob_core::Color;

use crate::{Error, Result};

/// The bits of red, green, blue and alpha. Each is one run, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) struct Masks([u32; 4]);

impl Masks {
    pub(super) const RGB555: Self = Self([0x7c00, 0x03e0, 0x001f, 0]);
    pub(super) const RGB565: Self = Self([0xf800, 0x07e0, 0x001f, 0]);
    pub(super) const RGB888: Self = Self([0xff_0000, 0xff00, 0xff, 0]);
    pub(super) const ARGB8888: Self = Self([0xff_0000, 0xff00, 0xff, 0xff00_0000]);

    /// The masks of a pixel of `bits` bits.
    pub(super) fn new(masks: [u32; 4], bits: u8) -> Result<Self> {
        let masks = masks.map(|mask| mask & u32::MAX >> (32 - bits));
        let is_run = |&mask: &u32| {
            mask == 0 || mask.leading_zeros() + mask.count_ones() + mask.trailing_zeros() == 32
        };
        if masks == [0; 4] || !masks.iter().all(is_run) {
            return Err(Error::malformed(format!("the BMP's bit fields {masks:x?} are not valid")));
        }
        Ok(Self(masks))
    }

    pub(super) const fn to_array(self) -> [u32; 4] {
        self.0
    }

    pub(super) const fn has_alpha(self) -> bool {
        self.0[3] != 0
    }

    pub(super) fn color(self, pixel: u32) -> Color {
        let [r, g, b, a] = self.0.map(|mask| channel(pixel, mask));
        Color::rgba(r, g, b, if self.has_alpha() { a } else { 255 })
    }
}

/// A field as 8 bits: a short one repeats its bits, and a long one loses its lowest.
fn channel(pixel: u32, mask: u32) -> u8 {
    if mask == 0 {
        return 0;
    }
    let (mut value, mut known) = ((pixel & mask) << mask.leading_zeros(), mask.count_ones());
    while known < 8 {
        value |= value >> known;
        known *= 2;
    }
    (value >> 24) as u8
}
