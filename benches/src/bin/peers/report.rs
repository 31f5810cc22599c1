//! The results as text: for the terminal, for the manual and for scripts.

use crate::compare::{Outcome, Time};

/// How one set of rows is shown.
pub(crate) trait Report {
    fn terminal_heading(&self) -> String;
    fn terminal_row(&self, outcome: &Outcome) -> String;
    fn table(&self, outcomes: &[Outcome]) -> Table;
    /// What follows the rows, in Markdown that reads as well in a terminal.
    fn summary(&self, outcomes: &[Outcome]) -> String;
    fn tsv(&self, outcomes: &[Outcome]) -> String;
}

pub(crate) fn geometric_mean(values: impl IntoIterator<Item = f64>) -> f64 {
    let logarithms: Vec<_> = values.into_iter().map(f64::ln).collect();
    (logarithms.iter().sum::<f64>() / logarithms.len() as f64).exp()
}

/// A number to about three figures.
pub(crate) fn figure(value: f64) -> String {
    match value {
        0.0 => "0".to_owned(),
        ..0.1 => format!("{value:.3}"),
        ..9.995 => format!("{value:.2}"),
        ..99.95 => format!("{value:.1}"),
        _ if value.is_finite() => format!("{value:.0}"),
        _ => "-".to_owned(),
    }
}

pub(crate) struct Table {
    /// The headings first.
    lines: Vec<Vec<String>>,
}

impl Table {
    pub(crate) fn new(headings: &[&str]) -> Self {
        Self { lines: vec![headings.iter().map(ToString::to_string).collect()] }
    }

    pub(crate) fn push(&mut self, cells: Vec<String>) {
        self.lines.push(cells);
    }

    /// Padded, so that it reads as well in a terminal.
    pub(crate) fn is_empty(&self) -> bool {
        self.lines.len() < 2
    }

    pub(crate) fn markdown(&self) -> String {
        let column = |number: usize| self.lines.iter().map(move |cells| &cells[number]);
        let layout = |number| {
            let width = column(number).map(|cell| cell.chars().count()).fold(2, usize::max);
            (width, column(number).skip(1).any(|cell| cell.parse::<f64>().is_ok()))
        };
        let columns: Vec<(usize, bool)> = (0..self.lines[0].len()).map(layout).collect();
        let line = |cells: &Vec<String>| {
            let pad = |(cell, &(width, is_number)): (&String, &(usize, bool))| {
                if is_number { format!(" {cell:>width$} |") } else { format!(" {cell:width$} |") }
            };
            format!("|{}\n", cells.iter().zip(&columns).map(pad).collect::<String>())
        };
        let dashes =
            |&(width, is_number)| "-".repeat(width - 1) + if is_number { ":" } else { "-" };
        let rule = columns.iter().map(dashes).collect();
        [&self.lines[0], &rule].into_iter().chain(&self.lines[1..]).map(line).collect()
    }
}

const HEADINGS: [&str; 9] = [
    "Row",
    "rasterbob, µs",
    "Fastest peer",
    "Peer, µs",
    "Ratio",
    "Goal",
    "Loop, µs",
    "Ratio",
    "Pictures",
];

fn cells(outcome: &Outcome) -> [String; 9] {
    let or_dash = |text: Option<String>| text.unwrap_or_else(|| "-".to_owned());
    let time = |other: Option<Time>| or_dash(other.map(|other| figure(other.us)));
    let ratio = |other: Option<Time>| or_dash(other.map(|other| figure(outcome.ratio(other))));
    [
        outcome.row.name.to_owned(),
        figure(outcome.ours_us),
        or_dash(outcome.peer().map(|peer| peer.name.to_owned())),
        time(outcome.peer()),
        ratio(outcome.peer()),
        outcome.row.goal.to_string(),
        time(outcome.obvious_loop),
        ratio(outcome.obvious_loop),
        or_dash(outcome.peer().map(|_| outcome.row.tolerance.to_string())),
    ]
}

fn slower_peers(outcome: &Outcome) -> String {
    let others = outcome.libraries.iter().skip(1);
    others
        .map(|other| format!("{} {}", other.name, figure(other.us)))
        .collect::<Vec<_>>()
        .join(", ")
}

/// Fixed widths, so that each row can be shown as soon as it is known.
fn terminal_line(cells: [&str; 9], shortfall: &str, others: &str) -> String {
    let [row, ours, peer, peer_us, ratio, goal, loop_us, loop_ratio, pictures] = cells;
    let line = format!(
        "{row:17} {ours:>13}  {peer:14} {peer_us:>8} {ratio:>6} {goal:>4} {loop_us:>9} {loop_ratio:>6}  \
         {shortfall:10} {pictures:27} {others}"
    );
    line.trim_end().to_owned()
}

/// The headline rows and their neighbours, in microseconds a frame.
pub(crate) struct FrameReport;

impl Report for FrameReport {
    fn terminal_heading(&self) -> String {
        terminal_line(HEADINGS, "Short of", "Slower peers, µs")
    }

    fn terminal_row(&self, outcome: &Outcome) -> String {
        let short_of =
            |other: Option<Time>, goal| other.is_some_and(|other| outcome.ratio(other) < goal);
        let shortfall =
            match (short_of(outcome.peer(), outcome.row.goal), short_of(outcome.obvious_loop, 1.0))
            {
                (true, true) => "goal, loop",
                (true, false) => "goal",
                (false, true) => "loop",
                (false, false) => "",
            };
        terminal_line(
            cells(outcome).each_ref().map(String::as_str),
            shortfall,
            &slower_peers(outcome),
        )
    }

    fn table(&self, outcomes: &[Outcome]) -> Table {
        let mut table = Table::new(&[&HEADINGS[..], &["Slower peers, µs"]].concat());
        for outcome in outcomes {
            table.push(cells(outcome).into_iter().chain([slower_peers(outcome)]).collect());
        }
        table
    }

    /// Fills and copies are left out, as they run at the speed of memory for everyone.
    fn summary(&self, outcomes: &[Outcome]) -> String {
        let counts = |outcome: &&Outcome| {
            !["fill-", "copy-"].iter().any(|prefix| outcome.row.name.starts_with(prefix))
        };
        let ratios: Vec<_> =
            outcomes.iter().filter(counts).filter_map(Outcome::peer_ratio).collect();
        if ratios.is_empty() {
            return String::new();
        }
        let (count, mean) = (ratios.len(), figure(geometric_mean(ratios)));
        format!("Geometric mean of the {count} rows that are not fills or copies: {mean}.\n")
    }

    fn tsv(&self, outcomes: &[Outcome]) -> String {
        tsv("us", outcomes, |_, us| us)
    }
}

/// Each row's fastest peer. `convert` takes microseconds a frame to `unit`.
pub(crate) fn tsv(unit: &str, outcomes: &[Outcome], convert: fn(&Outcome, f64) -> f64) -> String {
    tsv_beside(unit, outcomes.iter().map(|outcome| (outcome, outcome.peer())), convert)
}

/// The same, with a line for each row and peer that is given.
pub(crate) fn tsv_beside<'a>(
    unit: &str,
    lines: impl IntoIterator<Item = (&'a Outcome, Option<Time>)>,
    convert: fn(&Outcome, f64) -> f64,
) -> String {
    let line = |(outcome, peer): (&Outcome, Option<Time>)| {
        let peer = peer.map_or("\t\t".to_owned(), |peer| {
            format!("{}\t{:.4}\t{:.3}", peer.name, convert(outcome, peer.us), outcome.ratio(peer))
        });
        format!("{}\t{:.4}\t{peer}\n", outcome.row.name, convert(outcome, outcome.ours_us))
    };
    format!("row\tours_{unit}\tpeer\tpeer_{unit}\tratio\n")
        + &lines.into_iter().map(line).collect::<String>()
}
