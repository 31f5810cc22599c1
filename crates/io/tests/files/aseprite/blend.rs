//! Blend modes, against the formulas in floating point.

use rasterbob_io::{ErrorKind, decode};

use super::build::*;
use crate::support::*;

type Rgb = [f64; 3];

fn hard_light(b: f64, s: f64) -> f64 {
    if s <= 0.5 { 2.0 * b * s } else { 1.0 - 2.0 * (1.0 - b) * (1.0 - s) }
}

fn quotient(a: f64, b: f64) -> f64 {
    if a == 0.0 { 0.0 } else { (a / b).min(1.0) }
}

fn channel(mode: i32, b: f64, s: f64) -> f64 {
    let curve = if b <= 0.25 { ((16.0 * b - 12.0) * b + 4.0) * b } else { b.sqrt() };
    match mode {
        0 => s,
        1 => b * s,
        2 => b + s - b * s,
        3 => hard_light(s, b),
        4 => b.min(s),
        5 => b.max(s),
        6 => quotient(b, 1.0 - s),
        7 => 1.0 - quotient(1.0 - b, s),
        8 => hard_light(b, s),
        9 if s <= 0.5 => b - (1.0 - 2.0 * s) * b * (1.0 - b),
        9 => b + (2.0 * s - 1.0) * (curve - b),
        10 => (b - s).abs(),
        11 => b + s - 2.0 * b * s,
        16 => (b + s).min(1.0),
        17 => (b - s).max(0.0),
        _ => quotient(b, s),
    }
}

fn span(c: Rgb) -> (f64, f64) {
    (c[0].min(c[1]).min(c[2]), c[0].max(c[1]).max(c[2]))
}

fn set_lum(c: Rgb, model: Rgb) -> Rgb {
    let lum = |c: Rgb| 0.3 * c[0] + 0.59 * c[1] + 0.11 * c[2];
    let (l, c) = (lum(model), c.map(|v| v + lum(model) - lum(c)));
    match span(c) {
        (n, _) if n < 0.0 => c.map(|v| l + (v - l) * l / (l - n)),
        (_, x) if x > 1.0 => c.map(|v| l + (v - l) * (1.0 - l) / (x - l)),
        _ => c,
    }
}

fn set_sat(c: Rgb, model: Rgb) -> Rgb {
    let ((n, x), (low, high)) = (span(c), span(model));
    c.map(|v| if x > n { (v - n) * (high - low) / (x - n) } else { 0.0 })
}

fn blended(mode: i32, b: Rgb, s: Rgb) -> Rgb {
    match mode {
        12 => set_lum(set_sat(s, b), b),
        13 => set_lum(set_sat(b, s), b),
        14 => set_lum(s, b),
        15 => set_lum(b, s),
        _ => [0, 1, 2].map(|c| channel(mode, b[c], s[c])),
    }
}

#[test]
fn every_mode_follows_its_formula() {
    let mut rng = fastrand::Rng::with_seed(1);
    let mut level = || [0, 255, 255, rng.u8(..), rng.u8(..), rng.u8(..)][rng.usize(..6)];
    let mut row = || Vec::from_iter((0..2000).map(|_| [(); 4].map(|()| level()).into()));
    for mode in 0..=18 {
        let (lower, upper) = (row(), row());
        let layers = [LAYER, Layer { mode, ..LAYER }].map(Layer::chunk);
        let chunks = [layers, [cel(0, 0).colors(&lower), cel(1, 0).colors(&upper)]].concat();
        let result = colors(&decode(&file(32, 1, (2000, 1), &[&chunks])).unwrap());
        for pixels in lower.iter().zip(upper).zip(result).map(|((&b, s), got)| [b, s, got]) {
            let [(b, ab), (s, sa), (got, got_alpha)] = pixels.map(|color| {
                let [rgb @ .., alpha] = <[u8; 4]>::from(color).map(|v| f64::from(v) / 255.0);
                (rgb, alpha)
            });
            let alpha = sa + ab * (1.0 - sa);
            assert!((got_alpha - alpha).abs() < 0.51 / 255.0, "mode {mode}: {pixels:?}");
            for (c, mixed) in blended(mode, b, s).into_iter().enumerate() {
                // Aseprite moves from the plain colour to the mixed one twice: by `ab`, and by `ab * sa`.
                let share = 1.0 - (1.0 - ab) * (1.0 - ab * sa);
                let wanted = sa * (s[c] + share * (mixed - s[c])) + (1.0 - sa) * ab * b[c];
                let error = (got[c] * alpha - wanted).abs() * 255.0;
                // Aseprite truncates once, and rounds three times.
                assert!(error <= 2.5, "mode {mode} is {error} off: {pixels:?}");
            }
        }
    }
}

#[test]
fn an_unknown_mode_is_named() {
    let file = file(32, 1, (1, 1), &[&[Layer { mode: 19, ..LAYER }.chunk()]]);
    assert_refused(decode(&file), ErrorKind::Unsupported, "blend mode 19");
}
