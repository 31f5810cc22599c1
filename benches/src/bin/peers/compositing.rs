//! The compositing results as text: each peer apart, since each has a goal of its own.

use crate::compare::Outcome;
use crate::everyday::{EverydayReport, case, grid, ns_a_draw};
use crate::libraries::FOR_COMPOSITING;
use crate::report::{Report, Table, figure, geometric_mean};

pub(crate) struct CompositingReport;

fn peers() -> impl Iterator<Item = &'static str> {
    FOR_COMPOSITING.iter().map(|&(name, _)| name)
}

fn ratio(outcome: &Outcome, peer: &str) -> Option<f64> {
    outcome.library(peer).map(|time| outcome.ratio(time))
}

fn headings() -> Vec<String> {
    let peers = peers().flat_map(|peer| [format!("{peer}, ns"), "Ratio".to_owned()]);
    let ours = ["Row", "rasterbob, ns"].map(str::to_owned);
    ours.into_iter().chain(peers).chain(["Short of".to_owned()]).collect()
}

fn cells(outcome: &Outcome) -> Vec<String> {
    let ns = |us| figure(ns_a_draw(outcome, us));
    let peers = peers().flat_map(|peer| match outcome.library(peer) {
        Some(time) => [ns(time.us), figure(outcome.ratio(time))],
        None => ["-"; 2].map(str::to_owned),
    });
    let is_missed = |&&(peer, goal): &&_| ratio(outcome, peer).is_some_and(|ratio| ratio < goal);
    let missed = case(outcome).group.goals.iter().filter(is_missed);
    let missed: Vec<_> = missed.map(|&(peer, _)| peer).collect();
    let ours = [outcome.row.name.to_owned(), ns(outcome.ours_us)];
    ours.into_iter().chain(peers).chain([missed.join(", ")]).collect()
}

fn terminal_line(cells: &[String]) -> String {
    let [row, figures @ .., missed] = cells else { unreachable!("a line has several cells") };
    let pad = |(cell, heading): (_, &String)| format!(" {cell:>0$}", heading.len() + 1);
    let figures: String = figures.iter().zip(&headings()[1..]).map(pad).collect();
    format!("{row:33}{figures}  {missed}").trim_end().to_owned()
}

/// How one group's rows stand beside `peer`, if it drew any.
fn verdict(outcomes: &[Outcome], peer: &str, goal: f64) -> Option<Vec<String>> {
    let named = |outcome: &Outcome| Some((ratio(outcome, peer)?, outcome.row.name));
    let ratios: Vec<_> = outcomes.iter().filter_map(named).collect();
    let &(lowest, row) = ratios.iter().min_by(|a, b| a.0.total_cmp(&b.0))?;
    Some(vec![
        case(&outcomes[0]).group.name.to_owned(),
        peer.to_owned(),
        goal.to_string(),
        ratios.len().to_string(),
        figure(geometric_mean(ratios.iter().map(|&(ratio, _)| ratio))),
        ratios.iter().filter(|&&(ratio, _)| ratio < goal).count().to_string(),
        figure(lowest),
        row.to_owned(),
    ])
}

impl Report for CompositingReport {
    fn terminal_heading(&self) -> String {
        terminal_line(&headings())
    }

    fn terminal_row(&self, outcome: &Outcome) -> String {
        terminal_line(&cells(outcome))
    }

    fn table(&self, outcomes: &[Outcome]) -> Table {
        let mut table = Table::new(&Vec::from_iter(headings().iter().map(String::as_str)));
        outcomes.iter().for_each(|outcome| table.push(cells(outcome)));
        table
    }

    fn summary(&self, outcomes: &[Outcome]) -> String {
        if outcomes.iter().all(|outcome| outcome.libraries.is_empty()) {
            return EverydayReport.summary(outcomes);
        }
        let mut grids = String::new();
        let mut verdicts = Table::new(&[
            "Group",
            "Peer",
            "Goal",
            "Rows",
            "Geometric mean",
            "Misses",
            "Lowest",
            "In",
        ]);
        for group in outcomes.chunk_by(|a, b| case(a).group.name == case(b).group.name) {
            for &(peer, goal) in case(&group[0]).group.goals {
                let Some(verdict) = verdict(group, peer, goal) else { continue };
                verdicts.push(verdict);
                grids += &grid(&format!("Ratio to {peer}"), group, |one| ratio(one, peer));
                grids += "\n";
            }
        }
        grids + &verdicts.markdown()
    }

    /// A line for each row and peer.
    fn tsv(&self, outcomes: &[Outcome]) -> String {
        let mut lines = Vec::new();
        for outcome in outcomes {
            let mut times = peers().filter_map(|peer| outcome.library(peer));
            lines.push((outcome, times.next()));
            lines.extend(times.map(|time| (outcome, Some(time))));
        }
        crate::report::tsv_beside("ns", lines, ns_a_draw)
    }
}
