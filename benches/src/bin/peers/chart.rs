//! The results as an SVG bar chart, on a scale of doublings.

use crate::compare::Outcome;
use crate::report::figure;

const WIDTH: f64 = 760.0;
const ROW_HEIGHT: f64 = 19.0;
const PLOT_LEFT: f64 = 140.0;
/// Leaves room for the longest bar's label.
const PLOT_RIGHT: f64 = WIDTH - 140.0;
const PLOT_TOP: f64 = 78.0;

const STYLE: &str = "text{font:12px sans-serif;fill:#1f2328}.title{font-size:16px;font-weight:bold}\
    .note{fill:#59636e}.grid{stroke:#d1d9e0}.level{stroke:#1f2328}.ahead{fill:#1a6fc4}.behind{fill:#d9730d}";

fn text(x: f64, y: f64, anchor: &str, class: &str, markup: &str) -> String {
    format!(r#"<text x="{x:.1}" y="{y}" text-anchor="{anchor}" class="{class}">{markup}</text>"#)
}

pub(crate) fn svg(outcomes: &[Outcome], machine: &str) -> String {
    let bar = |outcome: &Outcome| {
        outcome.peer().map(|peer| (outcome.row.name, peer.name, outcome.ratio(peer)))
    };
    let bars: Vec<_> = outcomes.iter().filter_map(bar).collect();
    let doublings = bars.iter().map(|(.., ratio)| ratio.log2());
    let least = doublings.clone().fold(0.0, f64::min).floor();
    let most = doublings.fold(1.0, f64::max).ceil();
    let x_of =
        |ratio: f64| PLOT_LEFT + (ratio.log2() - least) / (most - least) * (PLOT_RIGHT - PLOT_LEFT);
    let bottom = PLOT_TOP + ROW_HEIGHT * bars.len() as f64;
    let height = bottom + 16.0;

    let mut parts = vec![
        format!(
            r#"<svg xmlns="http://www.w3.org/2000/svg" width="{WIDTH}" height="{height}" viewBox="0 0 {WIDTH} {height}">"#
        ),
        format!(r##"<style>{STYLE}</style><rect width="{WIDTH}" height="{height}" fill="#fff"/>"##),
        text(16.0, 26.0, "start", "title", "rasterbob’s speed over that of the fastest peer"),
        text(16.0, 45.0, "start", "note", &machine.replace('&', "&amp;").replace('<', "&lt;")),
    ];
    for doubling in least as i32..=most as i32 {
        let ratio = 2_f64.powi(doubling);
        let (x, class) = (x_of(ratio), if doubling == 0 { "level" } else { "grid" });
        parts.push(format!(
            r#"<line x1="{x:.1}" x2="{x:.1}" y1="{PLOT_TOP}" y2="{bottom}" class="{class}"/>"#
        ));
        parts.push(text(x, PLOT_TOP - 6.0, "middle", "note", &format!("{ratio}×")));
    }
    for (number, &(row, peer, ratio)) in bars.iter().enumerate() {
        let top = PLOT_TOP + ROW_HEIGHT * number as f64 + 3.0;
        let (left, right) = (x_of(ratio.min(1.0)), x_of(ratio.max(1.0)));
        let (width, class) = (right - left, if ratio < 1.0 { "behind" } else { "ahead" });
        let label = format!("{}× {peer}", figure(ratio));
        parts.push(text(PLOT_LEFT - 10.0, top + 11.0, "end", "row", row));
        parts.push(format!(
            r#"<rect x="{left:.1}" y="{top}" width="{width:.1}" height="13" class="{class}"/>"#
        ));
        parts.push(text(right + 6.0, top + 11.0, "start", "ratio", &label));
    }
    parts.join("\n") + "\n</svg>\n"
}
