//! `cargo peers --sweep`: choose the cases, check each rival's picture, and time those that pass.

pub(crate) mod report;

use anyhow::{Result, ensure};
use rasterbob_benches::sweep::{Case, Scene, cases, ours};
use rasterbob_benches::{CHECKED_FRAMES, Mismatch};
use rasterbob_core::SimdLevel;

use crate::compare::{Contestant, LOOP, OURS};
use crate::libraries::Library;
use crate::timing::{Budget, race};

/// A quick run takes one case in so many. It is prime, so that every size and placement comes up.
const QUICK_STRIDE: usize = 17;

/// The cases whose names have all of `words`.
pub(crate) fn select(words: &[String]) -> Result<Vec<Case>> {
    let mut cases = cases();
    let example = cases[0];
    cases.retain(|case| {
        let name = case.to_string();
        let mut wanted = words.iter().flat_map(|words| words.split_whitespace());
        wanted.all(|wanted| name.split(' ').any(|word| word == wanted))
    });
    ensure!(!cases.is_empty(), "no case has all of {words:?}; names are like `{example}`");
    Ok(cases)
}

pub(crate) fn quick_slice(cases: Vec<Case>) -> Vec<Case> {
    cases.into_iter().step_by(QUICK_STRIDE).collect()
}

/// A rival's least time for a draw.
#[derive(Clone, Copy)]
pub(crate) struct Rival {
    pub(crate) name: &'static str,
    pub(crate) ns: f64,
}

pub(crate) struct Outcome {
    pub(crate) case: Case,
    pub(crate) ours_ns: f64,
    /// From the fastest.
    pub(crate) rivals: Vec<Rival>,
    /// Those that drew something else, and so were not timed.
    pub(crate) refused: Vec<(&'static str, Mismatch)>,
    /// Whether rasterbob changed any pixel.
    pub(crate) drew: bool,
}

impl Outcome {
    /// How many times the best rival's time rasterbob takes.
    pub(crate) fn cost(&self) -> Option<f64> {
        self.rivals.first().map(|best| self.ours_ns / best.ns)
    }
}

pub(crate) fn run(case: Case, libraries: &[Box<dyn Library>], budget: Budget) -> Outcome {
    let scene = Scene::new(case);
    let mut target = scene.background.clone();
    let mut field = vec![Contestant { name: OURS, draw: ours::prepare(&scene) }];
    if let Some(prepare) = case.kind.obvious_loop {
        field.push(Contestant { name: LOOP, draw: prepare(&scene, SimdLevel::current()) });
    }
    field.extend(ours::simpler_verb(&scene).map(|(name, draw)| Contestant { name, draw }));
    for library in libraries {
        field.extend(library.sweep_contestants(&scene, &mut target));
    }

    (field[0].draw)(&mut target, 0);
    let (expected, mut refused) = (target.clone(), Vec::new());
    for Contestant { name, draw } in &mut field[1..] {
        target.restore(&scene.background);
        draw(&mut target, 0);
        if target != expected
            && let Err(mismatch) = case.kind.tolerance().compare(&scene.background, &expected, &target)
            // They may differ in padding alone.
            && mismatch != Mismatch::NothingDrawn
        {
            refused.push((*name, mismatch));
        }
    }
    field.retain(|contestant| refused.iter().all(|(name, _)| *name != contestant.name));

    let times = race(field.len(), budget, |number, watch| {
        target.restore(&scene.background);
        watch.take_turn(&mut target, &mut *field[number].draw);
    });
    let ns = |us: f64| us * 1000.0 / scene.spots(CHECKED_FRAMES).len() as f64;
    let rival = |(contestant, &us): (&Contestant, _)| Rival { name: contestant.name, ns: ns(us) };
    let mut rivals: Vec<_> = field.iter().zip(&times).skip(1).map(rival).collect();
    rivals.sort_by(|a, b| a.ns.total_cmp(&b.ns));
    Outcome { case, ours_ns: ns(times[0]), rivals, refused, drew: expected != scene.background }
}
