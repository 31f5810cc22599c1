//! The sweep's results as text, in nanoseconds a draw.

use std::collections::BTreeMap;

use rasterbob_benches::sweep::Case;

use super::Outcome;
use crate::report::{Table, figure, geometric_mean};

/// No case is to cost more than this many times its best rival.
const LIMIT: f64 = 1.5;

pub(crate) fn sort_worst_first(outcomes: &mut [Outcome]) {
    let cost = |outcome: &Outcome| outcome.cost().unwrap_or(f64::INFINITY);
    outcomes.sort_by(|a, b| cost(b).total_cmp(&cost(a)));
}

fn cells(outcome: &Outcome, number: fn(f64) -> String) -> Vec<String> {
    let best = outcome.rivals.first();
    let slower = outcome.rivals.iter().skip(1);
    let slower: Vec<_> =
        slower.map(|rival| format!("{} {}", rival.name, figure(rival.ns))).collect();
    vec![
        outcome.case.to_string(),
        number(outcome.ours_ns),
        best.map(|best| best.name.to_owned()).unwrap_or_default(),
        best.map(|best| number(best.ns)).unwrap_or_default(),
        outcome.cost().map(number).unwrap_or_default(),
        slower.join(", "),
    ]
}

pub(crate) fn table(outcomes: &[Outcome]) -> Table {
    let mut table = Table::new(&[
        "Case",
        "rasterbob, ns",
        "Best rival",
        "Rival, ns",
        "Cost",
        "Slower rivals, ns",
    ]);
    outcomes.iter().for_each(|outcome| table.push(cells(outcome, figure)));
    table
}

pub(crate) fn tsv(outcomes: &[Outcome]) -> String {
    let line = |outcome| cells(outcome, |number| format!("{number:.3}")).join("\t") + "\n";
    "case\tours_ns\trival\trival_ns\tcost\tslower_rivals\n".to_owned()
        + &outcomes.iter().map(line).collect::<String>()
}

/// A line for each group of cases. `group` gives what it is sorted by, and its name.
fn breakdown<K: Ord>(title: &str, outcomes: &[Outcome], group: fn(Case) -> (K, String)) -> String {
    let mut groups = BTreeMap::<_, Vec<f64>>::new();
    for outcome in outcomes {
        groups.entry(group(outcome.case)).or_default().extend(outcome.cost());
    }
    let mut table =
        Table::new(&[title, "Cases", &format!("Over {LIMIT}"), "Geometric mean", "Worst"]);
    for ((_, name), costs) in groups {
        table.push(vec![
            name,
            costs.len().to_string(),
            over_limit(&costs).to_string(),
            figure(geometric_mean(costs.iter().copied())),
            figure(costs.into_iter().fold(0.0, f64::max)),
        ]);
    }
    table.markdown()
}

fn over_limit(costs: &[f64]) -> usize {
    costs.iter().filter(|&&cost| cost > LIMIT).count()
}

pub(crate) fn summary(outcomes: &[Outcome]) -> String {
    let breakdowns = [
        breakdown("Verb", outcomes, |case| ((), case.kind.verb.to_string())),
        breakdown("Target", outcomes, |case| ((), format!("{:?}", case.kind.target))),
        breakdown("Size", outcomes, |Case { size, .. }| (size.area(), size.to_string())),
        breakdown("Placement", outcomes, |case| (case.placement as u8, case.placement.to_string())),
    ];
    let costs: Vec<_> = outcomes.iter().filter_map(Outcome::cost).collect();
    let total = |count: fn(&Outcome) -> usize| outcomes.iter().map(count).sum::<usize>();
    let refused = total(|outcome| outcome.refused.len());
    format!(
        "{}\nCompared {} rivals' pictures in {} cases, of which {} change pixels; {refused} differ.\n\
         Of {} cases, {} cost more than {LIMIT} times the best rival. Geometric mean: {}.\n",
        breakdowns.join("\n"),
        total(|outcome| outcome.rivals.len()) + refused,
        outcomes.len(),
        total(|outcome| outcome.drew.into()),
        costs.len(),
        over_limit(&costs),
        figure(geometric_mean(costs.iter().copied())),
    )
}
