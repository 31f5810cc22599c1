//! `cargo peers --agreement`: the same random pixels through rasterbob and pixman, in every mode and
//! pair of formats that both have, with and without a mask.

mod case;
mod reference;

use anyhow::{Context, Result, ensure};
use fastrand::Rng;
use rasterbob_core::{Blend, PixelFormat};

use crate::libraries::Library;
use crate::libraries::pixman::{self, Buffer, Pixman};
use crate::report::Table;
use case::{Case, Trial, cases, divides, is_straight};

/// With and without a mask, from 18 formats and a colour: 21 modes onto 16 formats, and the seven
/// that divide onto the 11 whose alpha is not straight.
const CASES: usize = 2 * 19 * (21 * 16 + 7 * 11);
/// Each has a size and pixels of its own and, if solid, a colour.
const TRIALS_A_CASE: usize = 16;
const FAULTS_SHOWN: usize = 20;

/// The most that a channel may differ by, in steps of the target's format.
fn bound(Case { blend, target, is_masked, .. }: Case) -> u32 {
    match (Depth::of(target), blend) {
        // pixman rounds both colours to premultiplied bytes first, where rasterbob rounds only the result.
        // Its three products for `Multiply` add a level, as they do on any target with alpha.
        (Depth::Straight, _) => 2 + u32::from(blend == Blend::Multiply),
        // pixman truncates its floats, and the two weigh by a mask at different steps.
        _ if divides(blend) => 1 + u32::from(is_masked),
        // rasterbob dithers what it blends, and pixman truncates.
        (Depth::Short, _) => 1,
        // Where the target is opaque, both round the same products.
        (Depth::Full, Blend::Multiply) => target.has_alpha().into(),
        // pixman rounds these formulas once, and rasterbob rounds each of two products.
        (Depth::Full, Blend::Overlay | Blend::HardLight | Blend::Difference | Blend::Exclusion) => {
            1
        }
        (Depth::Full, _) => 0,
    }
}

struct Outcome {
    case: Case,
    pixels: usize,
    worst: u32,
    /// A pixel that is beyond the bound, if any is.
    fault: Option<String>,
}

/// Prints the greatest differences, and fails if any is beyond its bound.
pub(crate) fn check(seed: u64) -> Result<()> {
    let pixman = pixman::load().context("pixman is missing; run benches/install-peers.sh")?;
    let mut random = Rng::with_seed(seed);
    let outcomes: Vec<_> =
        cases().into_iter().map(|case| run(&pixman, case, &mut random)).collect();

    let pixels: usize = outcomes.iter().map(|outcome| outcome.pixels).sum();
    println!("The greatest difference from {}, in steps of a channel:\n", pixman.describe());
    println!("{}\n{} cases, {pixels} pixels.", table(&outcomes).markdown(), outcomes.len());

    let faults: Vec<_> = outcomes.iter().filter_map(|outcome| outcome.fault.as_ref()).collect();
    faults.iter().take(FAULTS_SHOWN).for_each(|fault| eprintln!("{fault}"));
    ensure!(
        faults.is_empty(),
        "cases beyond their bounds: {}; `cargo peers --agreement --seed {seed}` replays them",
        faults.len()
    );
    ensure!(outcomes.len() == CASES, "{} cases were compared, and not {CASES}", outcomes.len());
    Ok(())
}

fn run(pixman: &Pixman, case: Case, random: &mut Rng) -> Outcome {
    let mut outcome = Outcome { case, pixels: 0, worst: 0, fault: None };
    for _ in 0..TRIALS_A_CASE {
        let trial = Trial::new(case, random);
        let ours = trial.ours();
        for (number, distance) in
            reference::distances(pixman, &trial, &ours).into_iter().enumerate()
        {
            if distance > outcome.worst.max(bound(case)) {
                outcome.fault = Some(describe(&trial, &ours, number, distance));
            }
            outcome.worst = outcome.worst.max(distance);
            outcome.pixels += 1;
        }
    }
    outcome
}

fn describe(trial: &Trial, ours: &Buffer, number: usize, distance: u32) -> String {
    // A solid colour has only the one pixel.
    let bits = |buffer: &Buffer| buffer.pixels().take(number + 1).last().unwrap_or_default();
    let (source, target, result) = (bits(&trial.source), bits(&trial.target), bits(ours));
    let (case, coverage) = (trial.case, trial.mask.as_ref().map_or(255, bits));
    format!(
        "{case}: {source:#x} on {target:#x} at coverage {coverage} gave {result:#x}, which is \
         {distance} from pixman's; the bound is {}",
        bound(case)
    )
}

/// Targets in which a step means much the same.
#[derive(Clone, Copy, PartialEq, Eq)]
enum Depth {
    /// Eight bits a channel.
    Full,
    /// Five or six.
    Short,
    /// Any, with straight alpha.
    Straight,
}

impl Depth {
    fn of(target: PixelFormat) -> Self {
        match target {
            _ if is_straight(target) => Self::Straight,
            _ if target.bits_per_pixel() == 16 => Self::Short,
            _ => Self::Full,
        }
    }
}

fn table(outcomes: &[Outcome]) -> Table {
    let mut table = Table::new(&[
        "Mode",
        "8 bits",
        "5 or 6",
        "Straight",
        "Masked, 8 bits",
        "5 or 6",
        "Straight",
    ]);
    for mode in outcomes.chunk_by(|a, b| a.case.blend == b.case.blend) {
        let mut cells = vec![format!("{:?}", mode[0].case.blend)];
        for half in mode.chunk_by(|a, b| a.case.is_masked == b.case.is_masked) {
            cells.extend([Depth::Full, Depth::Short, Depth::Straight].map(|depth| {
                let class = half.iter().filter(|outcome| Depth::of(outcome.case.target) == depth);
                class.map(|outcome| outcome.worst).max().map_or("-".to_owned(), |it| it.to_string())
            }));
        }
        table.push(cells);
    }
    table
}
