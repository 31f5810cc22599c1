//! The numbers of blend modes.

use rasterbob_core::Blend;

use crate::arguments::look_up;
use crate::status::{Checked, RASTERBOB_BAD_VALUE};

/// One of `RASTERBOB_BLEND_*`. An indexed target supports only `OVER` and `REPLACE`.
pub type rasterbob_blend = u32;

/// Source-over: the default. A premultiplied colour whose alpha is 0 is added, as on a GPU.
pub const RASTERBOB_BLEND_OVER: rasterbob_blend = 0;
/// Stores the source, transparent and keyed pixels too. On a target without alpha it lies over black.
pub const RASTERBOB_BLEND_REPLACE: rasterbob_blend = 1;
/// Adds the source, weighed by its alpha.
pub const RASTERBOB_BLEND_ADD: rasterbob_blend = 2;
/// Takes the source, weighed by its alpha, from the target's colour.
pub const RASTERBOB_BLEND_SUBTRACT: rasterbob_blend = 3;
/// The product of the colours.
pub const RASTERBOB_BLEND_MULTIPLY: rasterbob_blend = 4;
/// The inverse of the product of their inverses.
pub const RASTERBOB_BLEND_SCREEN: rasterbob_blend = 5;
/// The lesser of each channel.
pub const RASTERBOB_BLEND_DARKEN: rasterbob_blend = 6;
/// The greater of each channel.
pub const RASTERBOB_BLEND_LIGHTEN: rasterbob_blend = 7;
/// Multiplies where the target is dark, and screens where it is light.
pub const RASTERBOB_BLEND_OVERLAY: rasterbob_blend = 8;
/// The distance between the colours.
pub const RASTERBOB_BLEND_DIFFERENCE: rasterbob_blend = 9;
/// Transparent, or black on a target without alpha.
pub const RASTERBOB_BLEND_CLEAR: rasterbob_blend = 10;
/// Leaves the target.
pub const RASTERBOB_BLEND_DESTINATION: rasterbob_blend = 11;
/// The source behind the target.
pub const RASTERBOB_BLEND_DESTINATION_OVER: rasterbob_blend = 12;
/// The source where the target is.
pub const RASTERBOB_BLEND_SOURCE_IN: rasterbob_blend = 13;
/// The target where the source is.
pub const RASTERBOB_BLEND_DESTINATION_IN: rasterbob_blend = 14;
/// The source where the target is not.
pub const RASTERBOB_BLEND_SOURCE_OUT: rasterbob_blend = 15;
/// The target where the source is not: it erases.
pub const RASTERBOB_BLEND_DESTINATION_OUT: rasterbob_blend = 16;
/// The source over the target, only where the target is.
pub const RASTERBOB_BLEND_SOURCE_ATOP: rasterbob_blend = 17;
/// The source behind the target, only where the source is.
pub const RASTERBOB_BLEND_DESTINATION_ATOP: rasterbob_blend = 18;
/// Each where the other is not.
pub const RASTERBOB_BLEND_XOR: rasterbob_blend = 19;
/// Source-over, but every channel moves at least one step, so that repeating it arrives.
pub const RASTERBOB_BLEND_FADE: rasterbob_blend = 20;
/// Programs built against the first release pass this for a mode that `OVER` now includes.
const EMISSIVE: rasterbob_blend = 21;
/// Like `DIFFERENCE`, with less contrast.
pub const RASTERBOB_BLEND_EXCLUSION: rasterbob_blend = 22;
/// Brightens the target, by dividing it by the source's inverse.
pub const RASTERBOB_BLEND_COLOR_DODGE: rasterbob_blend = 23;
/// Darkens the target, by dividing its inverse by the source.
pub const RASTERBOB_BLEND_COLOR_BURN: rasterbob_blend = 24;
/// Like `HARD_LIGHT`, but gentler.
pub const RASTERBOB_BLEND_SOFT_LIGHT: rasterbob_blend = 25;
/// The source's hue, with the target's saturation and luminosity.
pub const RASTERBOB_BLEND_HUE: rasterbob_blend = 26;
/// The source's saturation, with the target's hue and luminosity.
pub const RASTERBOB_BLEND_SATURATION: rasterbob_blend = 27;
/// The source's hue and saturation, with the target's luminosity.
pub const RASTERBOB_BLEND_COLOR: rasterbob_blend = 28;
/// The source's luminosity, with the target's hue and saturation.
pub const RASTERBOB_BLEND_LUMINOSITY: rasterbob_blend = 29;
/// Multiplies where the source is dark, and screens where it is light.
pub const RASTERBOB_BLEND_HARD_LIGHT: rasterbob_blend = 30;

#[inline(always)]
pub(crate) fn blend_of(code: rasterbob_blend) -> Checked<Blend> {
    look_up!(code, RASTERBOB_BAD_VALUE, [
        RASTERBOB_BLEND_OVER => Blend::Over,
        RASTERBOB_BLEND_REPLACE => Blend::Replace,
        RASTERBOB_BLEND_ADD => Blend::Add,
        RASTERBOB_BLEND_SUBTRACT => Blend::Subtract,
        RASTERBOB_BLEND_MULTIPLY => Blend::Multiply,
        RASTERBOB_BLEND_SCREEN => Blend::Screen,
        RASTERBOB_BLEND_DARKEN => Blend::Darken,
        RASTERBOB_BLEND_LIGHTEN => Blend::Lighten,
        RASTERBOB_BLEND_OVERLAY => Blend::Overlay,
        RASTERBOB_BLEND_DIFFERENCE => Blend::Difference,
        RASTERBOB_BLEND_CLEAR => Blend::Clear,
        RASTERBOB_BLEND_DESTINATION => Blend::Destination,
        RASTERBOB_BLEND_DESTINATION_OVER => Blend::DestinationOver,
        RASTERBOB_BLEND_SOURCE_IN => Blend::SourceIn,
        RASTERBOB_BLEND_DESTINATION_IN => Blend::DestinationIn,
        RASTERBOB_BLEND_SOURCE_OUT => Blend::SourceOut,
        RASTERBOB_BLEND_DESTINATION_OUT => Blend::DestinationOut,
        RASTERBOB_BLEND_SOURCE_ATOP => Blend::SourceAtop,
        RASTERBOB_BLEND_DESTINATION_ATOP => Blend::DestinationAtop,
        RASTERBOB_BLEND_XOR => Blend::Xor,
        RASTERBOB_BLEND_FADE => Blend::Fade,
        EMISSIVE => Blend::Over,
        RASTERBOB_BLEND_EXCLUSION => Blend::Exclusion,
        RASTERBOB_BLEND_COLOR_DODGE => Blend::ColorDodge,
        RASTERBOB_BLEND_COLOR_BURN => Blend::ColorBurn,
        RASTERBOB_BLEND_SOFT_LIGHT => Blend::SoftLight,
        RASTERBOB_BLEND_HUE => Blend::Hue,
        RASTERBOB_BLEND_SATURATION => Blend::Saturation,
        RASTERBOB_BLEND_COLOR => Blend::Color,
        RASTERBOB_BLEND_LUMINOSITY => Blend::Luminosity,
        RASTERBOB_BLEND_HARD_LIGHT => Blend::HardLight,
    ])
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn every_blend_has_one_code() {
        for &blend in Blend::ALL {
            let codes = (0..256).filter(|&code| code != EMISSIVE && blend_of(code) == Ok(blend));
            assert_eq!(codes.count(), 1, "{blend:?}");
        }
    }

    #[test]
    fn a_released_code_keeps_its_meaning() {
        assert_eq!(blend_of(21), Ok(Blend::Over));
    }
}
