//! Seeded random operations, each held equal to the model at every SIMD level.
//!
//! Every third runs again, with its target clipped to masks.
//!
//! A case depends only on its seed. `RASTERBOB_STRESS_COUNT` cases run, with the seeds from
//! `RASTERBOB_STRESS_SEED` on, and a failure says how to run that case alone. For a long run:
//!
//! ```sh
//! RASTERBOB_STRESS_COUNT=10000000 cargo test --release -p rasterbob-core --test core stress
//! ```
//!
//! Add `-- --nocapture` to see how many cases and pixels of each operation were compared.

mod blits;
mod derived;
mod fills;
mod floors;
mod interface;
mod meshes;
mod moves;
mod sampling;
mod searches;
mod shading;
mod smooth;

use std::collections::BTreeMap;
use std::{env, panic};

use rasterbob_core::{AnyColor, Indexed8, Point, Rect};

use self::floors::Totals;
use crate::support::{Dice, Tally, edges};

type Case = fn(&mut Dice);

/// A case that draws on colours, or less often on indices.
macro_rules! on_any_target {
    ($module:ident::$case:ident) => {
        (stringify!($case), |dice| match dice.one_in(8) {
            true => $module::$case::<Indexed8>(dice),
            false => $module::$case::<AnyColor>(dice),
        })
    };
}

/// Blits and transforms have the most paths to cover, so they have several places.
const CASES: &[(&str, Case)] = &[
    on_any_target!(blits::blit),
    on_any_target!(blits::blit),
    on_any_target!(blits::blit),
    on_any_target!(blits::blit),
    on_any_target!(blits::blit_parts),
    on_any_target!(blits::tile),
    ("blit_scanlines", blits::blit_scanlines),
    on_any_target!(fills::fill),
    on_any_target!(fills::fill_mask),
    on_any_target!(fills::shape),
    on_any_target!(sampling::stretch),
    on_any_target!(sampling::nine_slice),
    on_any_target!(sampling::draw),
    on_any_target!(sampling::draw),
    on_any_target!(sampling::warp),
    on_any_target!(moves::copy_within),
    on_any_target!(moves::scroll),
    ("find", searches::find),
    ("mask", searches::mask),
    ("flat_triangles", meshes::flat_triangles),
    on_any_target!(meshes::textured_quad),
    ("any_mesh", meshes::any_mesh),
    ("shaded_mesh", shading::shaded_mesh),
    ("interface", interface::interface),
    ("packed", derived::packed),
    ("outlined", derived::outlined),
    on_any_target!(smooth::solid_shape),
    on_any_target!(smooth::sprite_shape),
    ("bordered_shape", smooth::bordered_shape),
    ("steady_look", smooth::steady_look),
];

/// Cases that only a long run meets: padding under clear or glowing triangles, and a flashed fade.
const RARE_SEEDS: [u64; 5] = [192_383, 458_512, 3_531_652, 7_604_550, 7_960_613];

#[test]
fn random_operations_equal_the_model() {
    let setting =
        |name, default: u64| env::var(name).map_or(default, |text| text.parse().expect(name));
    let first = setting("RASTERBOB_STRESS_SEED", 0);
    let mut failures: Vec<(&str, u64)> = Vec::new();
    let mut totals = BTreeMap::<&str, Totals>::new();
    for seed in (first..).take(setting("RASTERBOB_STRESS_COUNT", 75_000) as usize).chain(RARE_SEEDS)
    {
        let (name, case) = CASES[(seed % CASES.len() as u64) as usize];
        // Going on with the other operations shows how far a fault reaches.
        let has_failed = failures.iter().any(|&(failed, _)| failed == name);
        let run = || {
            case(&mut Dice::new(seed));
            let tally = Tally::take();
            if (seed / CASES.len() as u64).is_multiple_of(3) {
                case(&mut Dice::new(seed).with_masks());
                Tally::take();
            }
            tally
        };
        let outcome = if has_failed { Ok(None) } else { panic::catch_unwind(run) };
        if outcome.is_err() {
            eprintln!("{name} failed: RASTERBOB_STRESS_SEED={seed} RASTERBOB_STRESS_COUNT=1");
            failures.push((name, seed));
        }
        totals.entry(name).or_default().add_case(outcome.ok().flatten());
    }
    assert!(failures.is_empty(), "these operations failed, at these seeds: {failures:?}");
    println!("{:16}{}", "", Totals::HEADINGS);
    totals.iter().for_each(|(name, totals)| println!("{name:16}{totals}"));
    totals.iter().for_each(|(name, totals)| totals.assert_floors(name));
}

fn wide(point: Point) -> [i64; 2] {
    [point.x.into(), point.y.into()]
}

fn minus(a: [i64; 2], b: [i64; 2]) -> [i64; 2] {
    [a[0] - b[0], a[1] - b[1]]
}

fn sides(rect: Rect) -> [i64; 2] {
    edges(rect).map(|[start, end]| end - start)
}

/// A place counted from a rectangle's corner, if it is inside.
fn within(rect: Rect, at: [i64; 2]) -> Option<[i64; 2]> {
    let (inner, sides) = (minus(at, wide(rect.origin())), sides(rect));
    ((0..sides[0]).contains(&inner[0]) && (0..sides[1]).contains(&inner[1])).then_some(inner)
}
