//! What a file's colour cycles mean in each of the Amiga's modes.

use std::collections::BTreeSet;
use std::time::Duration;

use rasterbob_core::{Cycle, Index, Palette};

/// The colour registers behind half-brite's 64 entries.
pub(super) const REGISTERS: Index = 32;

/// The most frames that a hold-and-modify picture's cycling becomes.
const MOST_FRAMES: usize = 256;

/// Each cycle of the registers, and the same cycle of their darker partners.
pub(super) fn with_half_brite(cycles: &[Cycle]) -> Vec<Cycle> {
    let pair = |cycle: &Cycle| {
        let (first, last) = (*cycle.range().start(), (*cycle.range().end()).min(REGISTERS - 1));
        let (step, is_reversed) = (cycle.step(), cycle.is_reversed());
        [0, REGISTERS].into_iter().filter(move |_| first < last).map(move |shift| {
            let moved = Cycle::new(first + shift..=last + shift, step);
            if is_reversed { moved.reversed() } else { moved }
        })
    };
    cycles.iter().flat_map(pair).collect()
}

/// The cycles, made to leave the palette's holes where they are.
pub(super) fn around_holes(cycles: &[Cycle], palette: &Palette) -> Vec<Cycle> {
    let has_hole = |cycle: &Cycle| cycle.range().any(|index| palette.get(index).a < 255);
    cycles
        .iter()
        .map(|cycle| if has_hole(cycle) { cycle.keeping_alpha() } else { *cycle })
        .collect()
}

/// Time zero and each time that a cycle moves, until the slowest has come round.
pub(super) fn moves(cycles: &[Cycle]) -> Vec<Duration> {
    let round = |cycle: &Cycle| cycle.step() * cycle.range().len() as u32;
    let end = cycles.iter().map(round).max().unwrap_or_default();
    let mut times = BTreeSet::from([Duration::ZERO]);
    for cycle in cycles {
        let steps = (1..=MOST_FRAMES as u32).map(|count| cycle.step() * count);
        times.extend(steps.take_while(|&time| time <= end));
    }
    // Rates are rounded to nanoseconds, so moves that belong together may lie just apart.
    let mut times = Vec::from_iter(times.into_iter().rev());
    times.dedup_by(|early, late| *late - *early < Duration::from_micros(1));
    times.into_iter().rev().take(MOST_FRAMES + 1).collect()
}
