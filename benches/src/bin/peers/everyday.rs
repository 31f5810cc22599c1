//! The everyday results as text, in nanoseconds a draw.

use rasterbob_benches::Everyday;

use crate::compare::Outcome;
use crate::report::{Report, Table, figure, geometric_mean};

const HEADINGS: [&str; 6] =
    ["Row", "rasterbob, ns", "Fastest peer", "Peer, ns", "Ratio", "Slower peers, ns"];

pub(crate) struct EverydayReport;

pub(crate) fn case(outcome: &Outcome) -> Everyday {
    outcome.row.everyday().expect("the row is an everyday one")
}

pub(crate) fn ns_a_draw(outcome: &Outcome, us_a_frame: f64) -> f64 {
    us_a_frame * 1000.0 / f64::from(case(outcome).draws())
}

fn cells(outcome: &Outcome) -> [String; 6] {
    let ns = |us| figure(ns_a_draw(outcome, us));
    let [peer, peer_ns, ratio] = match outcome.peer() {
        Some(peer) => [peer.name.to_owned(), ns(peer.us), figure(outcome.ratio(peer))],
        None => ["-"; 3].map(str::to_owned),
    };
    let slower = outcome.libraries.iter().skip(1);
    let slower: Vec<_> = slower.map(|other| format!("{} {}", other.name, ns(other.us))).collect();
    [outcome.row.name.to_owned(), ns(outcome.ours_us), peer, peer_ns, ratio, slower.join(", ")]
}

fn terminal_line([row, ours, peer, peer_ns, ratio, slower]: [&str; 6]) -> String {
    let line = format!("{row:22} {ours:>13}  {peer:17} {peer_ns:>8} {ratio:>6}  {slower}");
    line.trim_end().to_owned()
}

/// Kinds down and sizes across.
pub(crate) fn grid(
    title: &str,
    outcomes: &[Outcome],
    value: impl Fn(&Outcome) -> Option<f64>,
) -> String {
    let mut sides: Vec<_> = outcomes.iter().map(|outcome| case(outcome).side).collect();
    sides.sort_unstable();
    sides.dedup();
    let sizes: Vec<_> = sides.iter().map(|side| format!("{side}x{side}")).collect();
    let mut table =
        Table::new(&Vec::from_iter([title].into_iter().chain(sizes.iter().map(|size| &**size))));
    for kind in outcomes.chunk_by(|a, b| case(a).kind() == case(b).kind()) {
        let cell = |&side: &u32| {
            let outcome = kind.iter().find(|outcome| case(outcome).side == side);
            outcome.and_then(&value).map_or("-".to_owned(), figure)
        };
        let name = case(&kind[0]).kind().to_owned();
        table.push([name].into_iter().chain(sides.iter().map(cell)).collect());
    }
    table.markdown()
}

impl Report for EverydayReport {
    fn terminal_heading(&self) -> String {
        terminal_line(HEADINGS)
    }

    fn terminal_row(&self, outcome: &Outcome) -> String {
        terminal_line(cells(outcome).each_ref().map(String::as_str))
    }

    fn table(&self, outcomes: &[Outcome]) -> Table {
        let mut table = Table::new(&HEADINGS);
        outcomes.iter().for_each(|outcome| table.push(cells(outcome).into()));
        table
    }

    fn summary(&self, outcomes: &[Outcome]) -> String {
        let named = |outcome: &Outcome| Some((outcome.peer_ratio()?, outcome.row.name));
        let ratios: Vec<_> = outcomes.iter().filter_map(named).collect();
        let Some((lowest, name)) = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0)) else {
            let ours = |outcome: &Outcome| ns_a_draw(outcome, outcome.ours_us);
            let mean = figure(geometric_mean(outcomes.iter().map(ours)));
            let grid = grid("ns a draw", outcomes, |outcome| Some(ours(outcome)));
            return format!("{grid}\nGeometric mean: {mean} ns.\n");
        };
        format!(
            "{}\nGeometric mean of {} ratios: {}. Lowest: {} ({name}). Under {}: {}.\n",
            grid("Ratio", outcomes, Outcome::peer_ratio),
            ratios.len(),
            figure(geometric_mean(ratios.iter().map(|&(ratio, _)| ratio))),
            figure(*lowest),
            Everyday::GOAL,
            ratios.iter().filter(|(ratio, _)| *ratio < Everyday::GOAL).count(),
        )
    }

    fn tsv(&self, outcomes: &[Outcome]) -> String {
        let lines = crate::report::tsv("ns", outcomes, ns_a_draw);
        let summary = self.summary(outcomes);
        let comments = summary.lines().filter(|line| !line.is_empty());
        comments.fold(lines, |lines, comment| format!("{lines}# {comment}\n"))
    }
}
