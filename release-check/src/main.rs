//! Holds `rasterbob-core`, at every SIMD level, byte-equal to its last release on random draws
//! and on that release's own hashed scenes.
//!
//! A draw depends only on its seed. For a long run:
//!
//! ```sh
//! RASTERBOB_RELEASE_COUNT=1000000 RASTERBOB_RELEASE_SEED=0 .ci/run release
//! ```

#![expect(clippy::duplicate_mod, reason = "the draws are compiled against each library")]

extern crate current_core as rasterbob_core;

mod dice;
mod hashes;
mod scene;

#[path = "."]
mod current {
    use current_core as library;
    pub mod draws;
}

#[path = "."]
mod released {
    use released_core as library;
    pub mod draws;
}

use std::collections::BTreeMap;
use std::{env, panic};

use current_core::SimdLevel;
use scene::{Outcome, Scene, Verb};

#[derive(Default)]
struct Tally {
    compared: u64,
    with_effect: u64,
    has_failed: bool,
}

fn main() {
    hashes::check();

    let setting =
        |name, default: u64| env::var(name).map_or(default, |text| text.parse().expect(name));
    let first = setting("RASTERBOB_RELEASE_SEED", 0);
    let count = setting("RASTERBOB_RELEASE_COUNT", 40_000);
    let mut tallies = BTreeMap::<Verb, Tally>::new();
    for seed in first..first + count {
        let scene = Scene::new(seed);
        let tally = tallies.entry(scene.verb).or_default();
        // Going on with the other verbs shows how far a fault reaches.
        if tally.has_failed {
            continue;
        }
        match compare(&scene) {
            Ok(has_effect) => {
                tally.compared += 1;
                tally.with_effect += u64::from(has_effect);
            }
            Err(fault) => {
                tally.has_failed = true;
                eprintln!("{:?} {fault}\n{}", scene.verb, describe(&scene));
                eprintln!("  RASTERBOB_RELEASE_SEED={seed} RASTERBOB_RELEASE_COUNT=1\n");
            }
        }
    }

    println!("{:<16}{:>10}{:>13}", "verb", "compared", "with effect");
    for (verb, Tally { compared, with_effect, has_failed }) in &tallies {
        let (verb, verdict) = (format!("{verb:?}"), if *has_failed { "  FAILED" } else { "" });
        println!("{verb:<16}{compared:>10}{with_effect:>13}{verdict}");
    }
    let compared: u64 = tallies.values().map(|tally| tally.compared).sum();
    assert_eq!(compared, count, "not every draw equals the release's");
    for (verb, tally) in tallies.iter().filter(|(_, tally)| tally.compared >= 500) {
        assert!(2 * tally.with_effect > tally.compared, "most of {verb:?} drew nothing");
    }
    let levels: Vec<_> = SimdLevel::available().map(SimdLevel::name).collect();
    println!("{compared} draws equal the release's at {}", levels.join(", "));
}

/// Whether the draw had any effect, or how it differs from the release's.
fn compare(scene: &Scene) -> Result<bool, String> {
    let expected = panic::catch_unwind(|| released::draws::run(scene, &mut scene.dice()))
        .map_err(|_| "panicked in the release")?;
    for level in SimdLevel::available() {
        SimdLevel::cap(level);
        let drawn = panic::catch_unwind(|| current::draws::run(scene, &mut scene.dice()))
            .map_err(|_| format!("panicked at {level}"))?;
        if drawn != expected {
            return Err(format!("differs at {level}: {}", difference(scene, &drawn, &expected)));
        }
    }
    let has_set_bits = scene.verb.is_query() && expected.words.iter().skip(4).any(|&bits| bits > 0);
    Ok(has_set_bits || expected.bytes != scene.target.bytes)
}

fn difference(scene: &Scene, drawn: &Outcome, expected: &Outcome) -> String {
    let Some(byte) = drawn.bytes.iter().zip(&expected.bytes).position(|(a, b)| a != b) else {
        let at = drawn.words.iter().zip(&expected.words).take_while(|(a, b)| a == b).count();
        let [new, wanted] = [drawn, expected].map(|outcome| outcome.words.get(at));
        return format!("word {at} of the depths or mask is {new:x?} instead of {wanted:x?}");
    };
    let Some((place, pixel)) = scene.target.pixel_holding(byte) else {
        return format!("byte {byte}, which is in no pixel, changed");
    };
    let [old, new, wanted] =
        [&scene.target.bytes, &drawn.bytes, &expected.bytes].map(|bytes| &bytes[pixel.clone()]);
    format!("buffer pixel {place:?} went from {old:02x?} to {new:02x?} instead of {wanted:02x?}")
}

/// The pictures and the arguments, which are found by rolling them again.
fn describe(scene: &Scene) -> String {
    let mut dice = scene.dice().taking_notes();
    _ = panic::catch_unwind(panic::AssertUnwindSafe(|| released::draws::run(scene, &mut dice)));
    format!("  target: {}\n  source: {}{}", scene.target, scene.source, dice.notes())
}
