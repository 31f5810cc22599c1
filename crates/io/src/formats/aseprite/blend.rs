//! Layer blend modes, in integers, as Aseprite's renderer has them.
//!
//! Over opaque pixels they are the W3C's. Over translucent ones, Aseprite leans towards `Normal`.

use std::array;

use rasterbob_core::Color;

use crate::{Error, Result};

type Rgb = [i32; 3];

/// How a layer's colours meet those below. Each function takes the lower colour first.
#[derive(Clone, Copy, Debug)]
pub(super) enum Mode {
    Normal,
    EachChannel(fn(u8, u8) -> u8),
    WholeColor(fn(Rgb, Rgb) -> Rgb),
}

impl Mode {
    pub(super) fn from_number(number: u16) -> Result<Self> {
        Ok(match number {
            0 => Self::Normal,
            1 => Self::EachChannel(multiply),
            2 => Self::EachChannel(screen),
            3 => Self::EachChannel(overlay),
            4 => Self::EachChannel(u8::min),
            5 => Self::EachChannel(u8::max),
            6 => Self::EachChannel(dodge),
            7 => Self::EachChannel(burn),
            8 => Self::EachChannel(hard_light),
            9 => Self::EachChannel(soft_light),
            10 => Self::EachChannel(u8::abs_diff),
            11 => Self::EachChannel(exclusion),
            12 => Self::WholeColor(|below, above| lit_like(saturated_like(above, below), below)),
            13 => Self::WholeColor(|below, above| lit_like(saturated_like(below, above), below)),
            14 => Self::WholeColor(|below, above| lit_like(above, below)),
            15 => Self::WholeColor(lit_like),
            16 => Self::EachChannel(u8::saturating_add),
            17 => Self::EachChannel(u8::saturating_sub),
            18 => Self::EachChannel(divide),
            _ => return Err(Error::unsupported(format!("Aseprite's blend mode {number}"))),
        })
    }

    #[inline]
    pub(super) fn blend(self, below: Color, above: Color, opacity: u8) -> Color {
        let (lower, upper) = ([below.r, below.g, below.b], [above.r, above.g, above.b]);
        let alpha = multiply(above.a, opacity);
        let plain = over(below, above.with_alpha(alpha));
        let [r, g, b] = match self {
            _ if alpha == 0 || below.a == 0 => return plain,
            Self::Normal => return plain,
            Self::EachChannel(blend) => array::from_fn(|c| blend(lower[c], upper[c])),
            Self::WholeColor(blend) => {
                blend(lower.map(i32::from), upper.map(i32::from)).map(|v| v.clamp(0, 255) as u8)
            }
        };
        let blended = over(below, Color::rgba(r, g, b, alpha));
        plain.mix(blended, below.a).mix(blended, multiply(below.a, alpha))
    }
}

/// Source-over in straight alpha, rounded towards the colour below.
#[inline]
fn over(below: Color, above: Color) -> Color {
    match (below.a, above.a) {
        (_, 0) => below,
        (0, _) | (_, 255) => above,
        _ => {
            let alpha = screen(below.a, above.a);
            let mix = |below: u8, upper: u8| {
                let gap = i32::from(upper) - i32::from(below);
                (i32::from(below) + gap * i32::from(above.a) / i32::from(alpha)) as u8
            };
            Color::rgba(mix(below.r, above.r), mix(below.g, above.g), mix(below.b, above.b), alpha)
        }
    }
}

/// `a * b / 255`, to the nearest.
pub(super) fn multiply(a: u8, b: u8) -> u8 {
    ((u16::from(a) * u16::from(b) + 127) / 255) as u8
}

fn divide(below: u8, above: u8) -> u8 {
    match below {
        0 => 0,
        _ if below >= above => 255,
        _ => ((u16::from(below) * 255 + u16::from(above) / 2) / u16::from(above)) as u8,
    }
}

fn screen(below: u8, above: u8) -> u8 {
    !multiply(!below, !above)
}

fn overlay(below: u8, above: u8) -> u8 {
    hard_light(above, below)
}

fn dodge(below: u8, above: u8) -> u8 {
    divide(below, !above)
}

fn burn(below: u8, above: u8) -> u8 {
    !divide(!below, above)
}

fn hard_light(below: u8, above: u8) -> u8 {
    if above < 128 { multiply(below, 2 * above) } else { screen(below, above - !above) }
}

fn soft_light(below: u8, above: u8) -> u8 {
    let (base, strength) = (i32::from(below), 2 * i32::from(above) - 255);
    // How far the base can move, in 255ths of a level.
    let reach = match below {
        _ if strength < 0 => base * (255 - base),
        ..64 => ((16 * base - 12 * 255) * base + 3 * 255 * 255) * base / 255,
        _ => (i64::from(base) * 255 * 255 * 255).isqrt() as i32 - 255 * base,
    };
    ((base * 255 * 255 + strength * reach + 255 * 255 / 2) / (255 * 255)) as u8
}

fn exclusion(below: u8, above: u8) -> u8 {
    let both = multiply(below, above);
    (below - both).saturating_add(above - both)
}

/// In hundredths of a level.
fn luminosity([r, g, b]: Rgb) -> i32 {
    30 * r + 59 * g + 11 * b
}

fn least_and_most([r, g, b]: Rgb) -> (i32, i32) {
    (r.min(g).min(b), r.max(g).max(b))
}

/// A colour with the luminosity of `model`, drawn towards grey if it would not fit.
fn lit_like(color: Rgb, model: Rgb) -> Rgb {
    const WHITE: i32 = 255 * 100;
    let grey = luminosity(model);
    let offsets = color.map(|value| 100 * value - luminosity(color));
    let (room, needed) = match least_and_most(offsets) {
        (least, _) if grey + least < 0 => (grey, -least),
        (_, most) if grey + most > WHITE => (WHITE - grey, most),
        _ => (1, 1),
    };
    offsets.map(|offset| (grey + offset * room / needed + 50) / 100)
}

/// A colour's hue with the saturation of `model`.
fn saturated_like(color: Rgb, model: Rgb) -> Rgb {
    let ((least, most), (low, high)) = (least_and_most(color), least_and_most(model));
    let span = (most - least).max(1);
    color.map(|value| ((value - least) * (high - low) + span / 2) / span)
}
