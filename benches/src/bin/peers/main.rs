//! `cargo peers`: rasterbob beside other libraries and the obvious loop, in one process.

#![allow(unsafe_code, reason = "it calls C libraries, and counts allocations")]

mod chart;
mod compare;
mod heap;
mod libraries;
mod report;
mod scaling;
mod timing;

use std::path::{Path, PathBuf};
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::Parser;
use rasterbob_benches::{NEIGHBOURS, ROWS, SCALING, ours};
use rasterbob_core::SimdLevel;

use compare::{Contestant, Field};
use timing::Budget;

/// Times rasterbob beside other libraries and the obvious loop, after checking that they all draw
/// the same picture. `benches/install-peers.sh` installs the C libraries.
#[derive(Parser)]
#[command(name = "cargo peers", bin_name = "cargo peers")]
struct Options {
    /// Only the rows whose names start with one of these
    rows: Vec<String>,
    /// Check every picture, but time only briefly
    #[arg(long)]
    quick: bool,
    /// Run rasterbob alone, for a profiler
    #[arg(long, conflicts_with = "chart")]
    ours: bool,
    /// Run variations of the rows instead, beside SDL3 and the loop
    #[arg(long)]
    neighbours: bool,
    /// Measure two threads against one, and ten times the work, instead
    #[arg(long, conflicts_with_all = ["ours", "neighbours", "tsv", "chart", "pictures"])]
    scaling: bool,
    /// Write each row's fastest peer as tab-separated values
    #[arg(long, value_name = "FILE")]
    tsv: Option<PathBuf>,
    /// Write the table, the machine and the versions as Markdown
    #[arg(long, value_name = "FILE")]
    markdown: Option<PathBuf>,
    /// Draw the ratios as an SVG chart
    #[arg(long, value_name = "FILE")]
    chart: Option<PathBuf>,
    /// Save each contestant's picture, as PPM
    #[arg(long, value_name = "FOLDER")]
    pictures: Option<PathBuf>,
}

impl Options {
    fn budget(&self) -> Budget {
        if self.quick { Budget::QUICK } else { Budget::FULL }
    }

    fn select<T: Copy>(&self, all: &[T], name: fn(&T) -> &str) -> Result<Vec<T>> {
        let names: Vec<_> = all.iter().map(name).collect();
        for prefix in &self.rows {
            let known = names.iter().any(|name| name.starts_with(prefix));
            ensure!(known, "no row starts with `{prefix}`; there are {}", names.join(", "));
        }
        let wanted = |row: &&T| {
            self.rows.is_empty() || self.rows.iter().any(|prefix| name(row).starts_with(prefix))
        };
        Ok(all.iter().filter(wanted).copied().collect())
    }
}

fn main() -> Result<()> {
    // SAFETY: nothing has started a thread yet.
    unsafe { libraries::use_one_thread() };
    ours::use_one_thread()?;
    let options = Options::parse();
    if options.scaling { scale(&options) } else { compare(&options) }
}

fn compare(options: &Options) -> Result<()> {
    let rows =
        options.select(if options.neighbours { NEIGHBOURS } else { ROWS }, |row| row.name)?;
    let wanted = match options {
        Options { ours: true, .. } => &[],
        Options { neighbours: true, .. } => libraries::FOR_NEIGHBOURS,
        _ => libraries::ALL,
    };
    let machine = format!("{}, one thread", machine());
    let (mut libraries, mut notes) = (Vec::new(), vec![machine.clone()]);
    for (name, open) in wanted {
        match open() {
            Ok(library) => libraries.push(library),
            Err(error) => {
                notes.push(format!("Missing: {name} ({error:#}). Run benches/install-peers.sh"))
            }
        }
    }
    if !options.ours {
        let level = SimdLevel::current();
        let versions = libraries.iter().map(|library| library.describe() + "; ");
        notes.push(format!(
            "Peers: {}the obvious loop, compiled for {level}",
            versions.collect::<String>()
        ));
    }
    println!("{}\n\n{}", notes.join("\n"), report::terminal_heading());

    let pictures = options.pictures.as_deref();
    pictures.map(fs::create_dir_all).transpose().context("cannot make the pictures' folder")?;
    let field = Field { libraries, with_loop: !options.ours, budget: options.budget(), pictures };
    let mut outcomes = Vec::new();
    for row in rows {
        let outcome = field.run(row)?;
        println!("{}", report::terminal_row(&outcome));
        for (name, mismatch) in &outcome.refused {
            eprintln!("{}: {name} was not timed, as {mismatch} ({})", row.name, row.tolerance);
        }
        outcomes.push(outcome);
    }

    save(options.tsv.as_deref(), || report::tsv(&outcomes))?;
    save(options.markdown.as_deref(), || page(&report::table(&outcomes), &notes))?;
    save(options.chart.as_deref(), || chart::svg(&outcomes, &machine))?;
    let refused: usize = outcomes.iter().map(|outcome| outcome.refused.len()).sum();
    ensure!(
        refused == 0,
        "pictures that differ from rasterbob's: {refused}; --pictures saves them"
    );
    Ok(())
}

fn scale(options: &Options) -> Result<()> {
    let table = scaling::measure(&options.select(SCALING, |row| row.name)?, options.budget())?;
    let cores = std::thread::available_parallelism()?;
    let page = page(&table, &[format!("{}, {cores} cores", machine())]);
    print!("{page}");
    save(options.markdown.as_deref(), || page)
}

/// The CPU, and the vector instructions in use.
fn machine() -> String {
    let info = fs::read_to_string("/proc/cpuinfo").unwrap_or_default();
    let field = |name: &str| {
        let mut fields = info.lines().filter_map(|line| line.split_once(':'));
        fields.find(|(key, _)| key.trim() == name).map(|(_, value)| value.trim())
    };
    let cpu = match ["model name", "cpu family", "model"].map(field) {
        [Some(name), Some(family), Some(model)] => {
            format!("{name} (family {family}, model {model})")
        }
        _ => env::consts::ARCH.to_owned(),
    };
    let level = SimdLevel::current();
    let is_capped = SimdLevel::available().any(|available| available > level);
    let cap =
        if is_capped { " (rasterbob and the loop are capped; the libraries are not)" } else { "" };
    format!("{cpu}, {level}{cap}")
}

fn page(table: &report::Table, notes: &[String]) -> String {
    let notes: String = notes.iter().map(|note| format!("- {note}.\n")).collect();
    format!("{}\n{notes}", table.markdown())
}

fn save(path: Option<&Path>, text: impl FnOnce() -> String) -> Result<()> {
    let Some(path) = path else { return Ok(()) };
    fs::write(path, text()).with_context(|| format!("cannot write {}", path.display()))
}
