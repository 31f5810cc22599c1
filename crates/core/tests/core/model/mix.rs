//! The blend functions of straight colours, rounded as the compositor rounds them.

use std::array::from_fn;

use rasterbob_core::Blend::{self, *};

type Rgb = [f32; 3];

/// The source's new straight colour, from two premultiplied ones.
pub(super) fn mixed(mode: Blend, source: [f32; 4], below: [f32; 4]) -> Rgb {
    let [s, d] = [source, below].map(|color| from_fn(|c| ratio(color[c].min(color[3]), color[3])));
    let function = match mode {
        Hue => combined(s, d, d),
        Saturation => combined(d, s, d),
        Color => combined(s, s, d),
        Luminosity => combined(d, d, s),
        ColorDodge => from_fn(|c| ratio(d[c], 1.0 - s[c]).min(1.0)),
        ColorBurn => from_fn(|c| 1.0 - ratio(1.0 - d[c], s[c]).min(1.0)),
        SoftLight => from_fn(|c| soft_light(s[c], d[c])),
        _ => panic!("{mode:?} is only a formula"),
    };
    from_fn(|c| s[c] + (function[c] - s[c]) * below[3])
}

fn ratio(dividend: f32, divisor: f32) -> f32 {
    dividend / divisor.max(1e-6)
}

fn soft_light(s: f32, d: f32) -> f32 {
    let lightened = match d <= 0.25 {
        true => ((d * 16.0 - 12.0) * d + 4.0) * d + 0.5 - 0.5,
        false => 0.5 + d.sqrt() - 0.5,
    };
    let amount = 2.0 * s - 1.0;
    d + if amount < 0.0 { amount * d * (1.0 - d) } else { amount * (lightened - d) }
}

fn combined(hue: Rgb, saturation: Rgb, luminosity: Rgb) -> Rgb {
    let weigh = |[r, g, b]: Rgb| r * 0.3 + g * 0.59 + b * 0.11;
    let least = |[r, g, b]: Rgb| r.min(g).min(b);
    let range = |color @ [r, g, b]: Rgb| r.max(g).max(b) - least(color);
    let chroma = hue.map(|channel| channel - least(hue));
    let (middle, goal) = (weigh(chroma), weigh(luminosity));
    let factor = ratio(range(saturation), range(hue))
        .min(ratio(goal, middle))
        .min(ratio(1.0 - goal, range(hue) - middle));
    chroma.map(|channel| goal + (channel - middle) * factor)
}
