//! The blend modes against the real-number formulas of the W3C's Compositing and Blending.

use std::array::from_fn;

use fastrand::Rng;
use rasterbob_core::Blend::*;
use rasterbob_core::{Color, *};

use crate::support::at_every_level;

/// Premultiplied channels and alpha, between 0 and 1.
type Real = [f64; 4];
type Rgb = [f64; 3];

fn lum([r, g, b]: Rgb) -> f64 {
    0.3 * r + 0.59 * g + 0.11 * b
}

fn ends([r, g, b]: Rgb) -> [f64; 2] {
    [r.min(g).min(b), r.max(g).max(b)]
}

fn set_lum(color: Rgb, of: Rgb) -> Rgb {
    let l = lum(of);
    let color = color.map(|c| c + l - lum(color));
    match ends(color) {
        [min, _] if min < -1e-12 => color.map(|c| l + (c - l) * l / (l - min)),
        [_, max] if max > 1.0 + 1e-12 => color.map(|c| l + (c - l) * (1.0 - l) / (max - l)),
        _ => color,
    }
}

fn set_sat(color: Rgb, of: Rgb) -> Rgb {
    let ([min, max], [low, high]) = (ends(color), ends(of));
    color.map(|c| if max > min { (c - min) * (high - low) / (max - min) } else { 0.0 })
}

fn hard_light(s: f64, d: f64) -> f64 {
    if s <= 0.5 { 2.0 * s * d } else { 1.0 - 2.0 * (1.0 - s) * (1.0 - d) }
}

fn soft_light(s: f64, d: f64) -> f64 {
    let lightened = if d <= 0.25 { ((16.0 * d - 12.0) * d + 4.0) * d } else { d.sqrt() };
    match s <= 0.5 {
        true => d - (1.0 - 2.0 * s) * d * (1.0 - d),
        false => d + (2.0 * s - 1.0) * (lightened - d),
    }
}

fn real(bytes: &[u8], at: usize) -> Real {
    from_fn(|channel| f64::from(bytes[at / 4 * 4 + channel]) / 255.0)
}

/// A channel of the result, through a mask of this share.
fn masked(mode: Blend, source: Real, target: Real, channel: usize, share: f64) -> f64 {
    match mode {
        // Sums are weighed before they stop at their ends, as in pixman.
        Add | Subtract => formula(mode, source.map(|value| value * share), target, channel),
        _ => formula(mode, source, target, channel) * share + target[channel] * (1.0 - share),
    }
}

fn formula(mode: Blend, source: Real, target: Real, channel: usize) -> f64 {
    let ([s, sa], [d, da]) = ([source[channel], source[3]], [target[channel], target[3]]);
    let is_alpha = channel == 3;
    let composite = |of_source: f64, of_target: f64| (s * of_source + d * of_target).min(1.0);
    let whole = |mix: &dyn Fn(Rgb, Rgb) -> Rgb| {
        let [s, d] = [source, target].map(|color| from_fn(|c| color[c] / color[3]));
        let mixed = if is_alpha || sa * da == 0.0 { 1.0 } else { mix(s, d)[channel] };
        composite(1.0 - da, 1.0 - sa) + sa * da * mixed
    };
    let separable = |mix: fn(f64, f64) -> f64| whole(&|s, d| from_fn(|c| mix(s[c], d[c])));
    match mode {
        Clear => 0.0,
        Replace => s,
        Destination => d,
        Over => composite(1.0, 1.0 - sa),
        DestinationOver => composite(1.0 - da, 1.0),
        SourceIn => composite(da, 0.0),
        DestinationIn => composite(0.0, sa),
        SourceOut => composite(1.0 - da, 0.0),
        DestinationOut => composite(0.0, 1.0 - sa),
        SourceAtop => composite(da, 1.0 - sa),
        DestinationAtop => composite(1.0 - da, sa),
        Xor => composite(1.0 - da, 1.0 - sa),
        Add => composite(1.0, 1.0),
        Subtract => {
            if is_alpha {
                d
            } else {
                (d - s).max(0.0)
            }
        }
        Multiply => separable(|s, d| s * d),
        Screen => separable(|s, d| s + d - s * d),
        Darken => separable(f64::min),
        Lighten => separable(f64::max),
        Overlay => separable(|s, d| hard_light(d, s)),
        HardLight => separable(hard_light),
        SoftLight => separable(soft_light),
        Exclusion => separable(|s, d| s + d - 2.0 * s * d),
        ColorDodge => separable(|s, d| if d == 0.0 { 0.0 } else { (d / (1.0 - s)).min(1.0) }),
        ColorBurn => separable(|s, d| if d == 1.0 { 1.0 } else { 1.0 - ((1.0 - d) / s).min(1.0) }),
        Hue => whole(&|s, d| set_lum(set_sat(s, d), d)),
        Saturation => whole(&|s, d| set_lum(set_sat(d, s), d)),
        Blend::Color => whole(&set_lum),
        Luminosity => whole(&|s, d| set_lum(d, s)),
        Difference => separable(|s, d| (s - d).abs()),
        _ => panic!("no formula for {mode:?}"),
    }
}

#[test]
fn modes_are_within_two_levels_of_their_formulas_with_and_without_a_mask() {
    let mut rng = Rng::with_seed(12);
    let mut random = || {
        // The formulas have special cases at the ends of the scale, and for greys.
        let any = |_| {
            let [r, g, b, a] = from_fn(|_| rng.i32(-20..276).clamp(0, 255) as u8);
            if rng.u8(..8) == 0 { Color::rgba(g, g, g, a) } else { Color::rgba(r, g, b, a) }
        };
        Surface::<PremulRgba8888>::from_fn((251, 60), any).unwrap()
    };
    let (source, target, mask) =
        (random(), random(), Surface::<Coverage8>::from_sprite(&random()).unwrap());
    let mut compared = 0;
    for (&mode, is_masked) in Blend::ALL
        .iter()
        .filter(|&&mode| mode != Blend::Fade)
        .flat_map(|mode| [(mode, false), (mode, true)])
    {
        let (mut drawn, sprite) = (target.clone(), source.sprite().blend(mode));
        drawn.blit(if is_masked { sprite.masked(&mask, (0, 0)) } else { sprite }, (0, 0));
        for (at, &byte) in drawn.bytes().iter().enumerate() {
            let [s, d] = [&source, &target].map(|picture| real(picture.bytes(), at));
            let share = if is_masked { f64::from(mask.bytes()[at / 4]) / 255.0 } else { 1.0 };
            let right = masked(mode, s, d, at % 4, share);
            let most = if is_masked { 2.0 } else { 1.0 };
            assert!(
                (f64::from(byte) - 255.0 * right).abs() <= most + 1e-6,
                "{mode:?} of {s:?} on {d:?} by {share} gave {byte}"
            );
            compared += 1;
        }
    }
    assert_eq!(compared, (Blend::ALL.len() - 1) * 2 * 251 * 60 * 4);
}

#[test]
fn a_fade_reaches_its_end_and_keeps_greys_grey() {
    let formats = [
        PixelFormat::Rgb565,
        PixelFormat::Rgb565Swapped,
        PixelFormat::Bgr555,
        PixelFormat::Xrgb8888,
        PixelFormat::Argb4444,
        PixelFormat::Gray8,
    ];
    at_every_level(|_| {
        for (format, goal) in formats.iter().flat_map(|&format| {
            [Color::BLACK, Color::WHITE, Color::hex(0x3366cc)].map(|goal| (format, goal))
        }) {
            let mut screen = Surface::with_format(format, (256, 1)).unwrap();
            (0..=255).for_each(|grey| screen.set((grey.into(), 0), Color::rgb(grey, grey, grey)));
            for _ in 0..1000 {
                screen.fill(screen.visible(), Paint::new(goal.with_alpha(8), Blend::Fade));
                for Color { r, g, b, .. } in
                    (0..256).filter_map(|x| screen.get((x, 0))).filter(|_| goal.r == goal.b)
                {
                    // Green has a bit more than the others, and is as near as that lets it be.
                    assert!(
                        r == b && r.abs_diff(g) <= 4,
                        "{format:?} went through ({r}, {g}, {b})"
                    );
                }
            }
            let mut end = screen.clone();
            end.clear(goal);
            assert!(screen == end, "{format:?} to {goal}");
        }
    });
}

#[test]
fn on_a_straight_target_modes_are_within_a_level_in_straight_colour() {
    let mut rng = Rng::with_seed(13);
    let mut random = || {
        let any = |_| {
            let alphas = [0, 255, rng.u8(1..9), rng.u8(..), rng.u8(..)];
            Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), alphas[rng.usize(..5)])
        };
        Surface::<Rgba8888>::from_fn((251, 20), any).unwrap()
    };
    let (source, target, mask) =
        (random(), random(), Surface::<Coverage8>::from_sprite(&random()).unwrap());
    let (tint, mut compared) = ([250, 90, 255, 140], 0);
    for &mode in Blend::ALL.iter().filter(|&&mode| mode != Blend::Fade) {
        let mut drawn = target.clone();
        drawn.blit(source.sprite().tint(tint.into()).blend(mode).masked(&mask, (0, 0)), (0, 0));
        for (at, &byte) in drawn.bytes().iter().enumerate() {
            let share = f64::from(mask.bytes()[at / 4]) / 255.0;
            let [own, by, d] = [real(source.bytes(), at), real(&tint, 0), real(target.bytes(), at)]
                .map(|[r, g, b, a]| [r * a, g * a, b * a, a]);
            let premultiplied =
                |at: usize| masked(mode, from_fn(|c| own[c] * by[c]), d, at % 4, share);
            let alpha = premultiplied(at | 3);
            // A pixel that comes out clear has no colour.
            if at % 4 == 3 || drawn.bytes()[at | 3] > 0 {
                let right = if at % 4 == 3 { alpha } else { (premultiplied(at) / alpha).min(1.0) };
                assert!(
                    (f64::from(byte) - 255.0 * right).abs() <= 0.6,
                    "{mode:?} gave {byte} for {right} at {at}"
                );
                compared += 1;
            }
        }
    }
    assert!(compared > 300_000, "{compared}");
}
