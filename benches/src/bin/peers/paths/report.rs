//! Tables of times, and geometric means of ratios. The first peer is the yardstick.

use super::Outcome;
use crate::report::{Table, figure, geometric_mean};

/// A ratio under this counts as being behind.
const BEHIND: f64 = 0.9;
const WORST_SHOWN: usize = 6;

/// The parts of a case's name.
#[derive(Clone, Copy)]
enum Part {
    Operation,
    Kind,
    Style,
    Side,
}

impl Outcome {
    fn ratio(&self, peer: usize) -> Option<f64> {
        Some((*self.peers.get(peer)?)? / self.ours)
    }

    fn label(&self, parts: &[Part]) -> String {
        let words: Vec<_> = self.name.split('/').collect();
        Vec::from_iter(parts.iter().map(|&part| words[part as usize])).join("/")
    }
}

fn cell(value: Option<f64>) -> String {
    figure(value.unwrap_or(f64::NAN))
}

fn mean<'a>(outcomes: impl IntoIterator<Item = &'a Outcome>, peer: usize) -> f64 {
    geometric_mean(outcomes.into_iter().filter_map(|outcome| outcome.ratio(peer)))
}

/// The outcomes under each label, in order of appearance.
fn grouped<'a>(outcomes: &'a [Outcome], by: &[Part]) -> Vec<(String, Vec<&'a Outcome>)> {
    let mut groups: Vec<(String, Vec<_>)> = Vec::new();
    for outcome in outcomes {
        let label = outcome.label(by);
        match groups.iter_mut().find(|(known, _)| *known == label) {
            Some((_, group)) => group.push(outcome),
            None => groups.push((label, vec![outcome])),
        }
    }
    groups
}

fn table(headings: impl IntoIterator<Item = String>) -> Table {
    let headings = Vec::from_iter(headings);
    Table::new(&Vec::from_iter(headings.iter().map(String::as_str)))
}

/// A line for each outcome, with every peer's time.
pub(super) fn list(outcomes: &[Outcome], peers: &[String], unit: &str) -> Table {
    let peers = peers.iter().flat_map(|peer| [format!("{peer}, {unit}"), "Ratio".to_owned()]);
    let mut table =
        table(["Case".to_owned(), format!("rasterbob, {unit}")].into_iter().chain(peers));
    for outcome in outcomes {
        let mut cells = vec![outcome.name.clone(), figure(outcome.ours)];
        for (peer, &time) in outcome.peers.iter().enumerate() {
            cells.extend([cell(time), cell(outcome.ratio(peer))]);
        }
        table.push(cells);
    }
    table
}

/// A column for each side.
pub(super) fn grid(outcomes: &[Outcome]) -> Table {
    let sides = Vec::from_iter(grouped(outcomes, &[Part::Side]).into_iter().map(|(side, _)| side));
    let mut table = table(["Case".to_owned()].into_iter().chain(sides.clone()));
    for (label, row) in grouped(outcomes, &[Part::Operation, Part::Kind, Part::Style]) {
        let both = |side: &String| {
            let outcome = row.iter().find(|outcome| outcome.label(&[Part::Side]) == *side);
            let ratio = outcome.and_then(|outcome| outcome.ratio(0));
            format!("{:>6} {:>5}", cell(outcome.map(|outcome| outcome.ours)), cell(ratio))
        };
        table.push([label].into_iter().chain(sides.iter().map(both)).collect());
    }
    table
}

/// The yardstick's time over ours for each kind, by style and by side.
pub(super) fn means(outcomes: &[Outcome], peers: &[String]) -> String {
    let Some(peer) = peers.first() else { return String::new() };
    let labels = |part| grouped(outcomes, &[part]).into_iter().map(move |(label, _)| (part, label));
    let columns: Vec<_> = labels(Part::Style).chain(labels(Part::Side)).collect();
    let headings = columns.iter().map(|(_, label)| label.clone());
    let mut table =
        table([format!("{peer} over ours"), "all".to_owned()].into_iter().chain(headings));
    let mut rows = grouped(outcomes, &[Part::Operation, Part::Kind]);
    rows.extend(grouped(outcomes, &[Part::Operation]));
    rows.push(("all".to_owned(), outcomes.iter().collect()));
    for (label, row) in rows {
        let within = |(part, label): &(Part, String)| {
            let has_label = |outcome: &&Outcome| outcome.label(&[*part]) == *label;
            figure(mean(row.iter().copied().filter(has_label), 0))
        };
        let whole = figure(mean(row.iter().copied(), 0));
        table.push([label, whole].into_iter().chain(columns.iter().map(within)).collect());
    }
    format!("\n{}", table.markdown())
}

/// For each peer, the mean, and where we are behind.
pub(super) fn summary(outcomes: &[Outcome], peers: &[String]) -> String {
    let line = |(number, peer)| {
        let ratio = |outcome: &Outcome| Some((outcome.ratio(number)?, outcome.name.clone()));
        let mut ratios: Vec<_> = outcomes.iter().filter_map(ratio).collect();
        ratios.sort_by(|a, b| a.0.total_cmp(&b.0));
        let behind = ratios.partition_point(|(ratio, _)| *ratio < BEHIND);
        let (count, mean) = (ratios.len(), figure(mean(outcomes, number)));
        let worst = ratios[..behind.min(WORST_SHOWN)].iter();
        let worst: String = worst.map(|(ratio, name)| format!("- {name}: {ratio:.2}\n")).collect();
        format!(
            "\n{peer}'s time over ours, geometric mean of {count}: {mean}. \
             Under {BEHIND}: {behind}.\n{worst}"
        )
    };
    peers.iter().enumerate().map(line).collect()
}

/// A line for each outcome and peer.
pub(super) fn tsv(outcomes: &[Outcome], peers: &[String], unit: &str) -> String {
    let mut tsv = format!("row\tours_{unit}\tpeer\tpeer_{unit}\tratio\n");
    for Outcome { name, ours, peers: times } in outcomes {
        for (peer, time) in peers.iter().zip(times) {
            let Some(time) = time else { continue };
            tsv += &format!("{name}\t{ours:.1}\t{peer}\t{time:.1}\t{:.3}\n", time / ours);
        }
        if times.iter().all(Option::is_none) {
            tsv += &format!("{name}\t{ours:.1}\t\t\t\n");
        }
    }
    tsv
}
