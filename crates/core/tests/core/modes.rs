//! The blend modes against the real-number formulas of the W3C's Compositing and Blending.

use fastrand::Rng;
use rasterbob_core::Blend::*;
use rasterbob_core::*;

use crate::support::at_every_level;

/// A premultiplied channel of the result, from premultiplied channels and alphas between 0 and 1.
fn formula(mode: Blend, [s, sa]: [f64; 2], [d, da]: [f64; 2], is_alpha: bool) -> f64 {
    let composite = |of_source: f64, of_target: f64| (s * of_source + d * of_target).min(1.0);
    let separable = |mix: fn(f64, f64) -> f64| {
        let mixed = if is_alpha || sa * da == 0.0 { 1.0 } else { mix(s / sa, d / da) };
        composite(1.0 - da, 1.0 - sa) + sa * da * mixed
    };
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
        Overlay => {
            separable(|s, d| if d <= 0.5 { 2.0 * s * d } else { 1.0 - 2.0 * (1.0 - s) * (1.0 - d) })
        }
        Difference => separable(|s, d| (s - d).abs()),
        _ => panic!("no formula for {mode:?}"),
    }
}

#[test]
fn modes_are_within_two_levels_of_their_formulas_with_and_without_a_mask() {
    let mut rng = Rng::with_seed(12);
    let mut random = || {
        let any = |_| {
            Color::rgba(rng.u8(..), rng.u8(..), rng.u8(..), rng.i32(-20..276).clamp(0, 255) as u8)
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
            let [s, d] = [&source, &target]
                .map(|picture| [at, at | 3].map(|at| f64::from(picture.bytes()[at]) / 255.0));
            let share = if is_masked { f64::from(mask.bytes()[at / 4]) / 255.0 } else { 1.0 };
            // Sums are weighed before they stop at their ends, as in pixman.
            let right = match mode {
                Add | Subtract => formula(mode, s.map(|value| value * share), d, at % 4 == 3),
                _ => formula(mode, s, d, at % 4 == 3) * share + d[0] * (1.0 - share),
            };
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
            let premultiplied = |at: usize| {
                let pair = |bytes: &[u8], at: usize| {
                    let [value, alpha] = [at, at | 3].map(|at| f64::from(bytes[at]) / 255.0);
                    [if at % 4 == 3 { alpha } else { value * alpha }, alpha]
                };
                let (own, by, d) =
                    (pair(source.bytes(), at), pair(&tint, at % 4), pair(target.bytes(), at));
                let s = [own[0] * by[0], own[1] * by[1]];
                match mode {
                    Add | Subtract => formula(mode, s.map(|value| value * share), d, at % 4 == 3),
                    _ => formula(mode, s, d, at % 4 == 3) * share + d[0] * (1.0 - share),
                }
            };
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
