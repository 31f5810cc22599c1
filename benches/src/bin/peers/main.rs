//! `cargo peers`: rasterbob beside other libraries and the obvious loop, in one process.

#![allow(unsafe_code, reason = "it calls C libraries, and counts allocations")]

mod agreement;
mod chart;
mod cliffs;
mod compare;
mod compositing;
mod everyday;
mod frames;
mod games;
mod heap;
mod libraries;
mod paths;
mod report;
mod scaling;
mod sweep;
mod text;
mod timing;

use std::path::{Path, PathBuf};
use std::time::Duration;
use std::{env, fs};

use anyhow::{Context, Result, ensure};
use clap::{ArgGroup, Parser};
use rasterbob_benches::{COMPOSITING, EVERYDAY, Everyday, NEIGHBOURS, ROWS, SCALING, ours};
use rasterbob_core::{PixelFormat, SimdLevel};

use compare::{Contestant, Field};
use compositing::CompositingReport;
use everyday::EverydayReport;
use libraries::Wanted;
use report::{FrameReport, Report};
use timing::Budget;

/// Times rasterbob beside other libraries and the obvious loop, after checking that they all draw
/// the same picture. `benches/install-peers.sh` installs the C libraries.
#[derive(Clone, Parser)]
#[command(name = "cargo peers", bin_name = "cargo peers")]
#[command(group = ArgGroup::new("outlines").conflicts_with_all([
    "neighbours", "small", "games", "cliffs", "scaling", "sweep", "agreement", "chart",
]))]
struct Options {
    /// Only the rows whose names start with one of these or, with --sweep, --paths or --scenes,
    /// the cases whose names have all of these words. With the last two, `a,b` is either word
    rows: Vec<String>,
    /// Check every picture, but time only briefly. With no other choice, also run the
    /// compositing rows, the games, the frames, the text, the cliffs, and slices of
    /// the paths, the scenes and the sweep
    #[arg(long)]
    quick: bool,
    /// How long to time each row [default: 3, 0.5 with --everyday, --compositing, --cliffs, --text or --scenes, 0.01 with --paths, or 0.005 with --sweep]
    #[arg(long, value_parser = seconds, conflicts_with = "quick")]
    seconds: Option<Duration>,
    /// Run rasterbob alone, for a profiler
    #[arg(long, conflicts_with = "chart")]
    ours: bool,
    /// Run variations of the rows instead, beside SDL3, llvmpipe and the loop
    #[arg(long)]
    neighbours: bool,
    /// Run many small draws instead: 14 kinds at 6 sizes
    #[arg(long, group = "small", conflicts_with_all = ["neighbours", "scaling", "chart"])]
    everyday: bool,
    /// Run many small draws in each mode, through masks and of smooth shapes instead
    #[arg(long, group = "small", conflicts_with_all = ["neighbours", "scaling", "chart"])]
    compositing: bool,
    /// Make the small draws at odd sizes
    #[arg(long, requires = "small")]
    odd: bool,
    /// Make the small draws on a target with alpha, as the modes always are
    #[arg(long, requires = "small")]
    alpha: bool,
    /// Fill and stroke shapes as `bl_bench` does instead, in cases named like
    /// fill/poly10/color/32
    #[arg(long, group = "outlines")]
    paths: bool,
    /// Draw whole scenes of paths instead
    #[arg(long, group = "outlines")]
    scenes: bool,
    /// Run the rows, paths or scenes beside only the library whose name starts with this
    #[arg(long, value_name = "NAME", conflicts_with_all = [
        "ours", "games", "cliffs", "scaling", "sweep", "agreement",
    ])]
    peer: Option<String>,
    /// Write pages and labels in an outline font instead, beside `Blend2D`
    #[arg(long, conflicts_with_all = [
        "neighbours", "small", "outlines", "games", "frames", "cliffs", "scaling", "sweep",
        "agreement", "chart",
    ])]
    text: bool,
    /// The font to write in
    #[arg(long, value_name = "FILE", requires = "text")]
    #[arg(default_value = "/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf")]
    font: PathBuf,
    /// Take the pages' words from this file [default: the Apache licence]
    #[arg(long, value_name = "FILE", requires = "text")]
    prose: Option<PathBuf>,
    /// Replay real games' frames instead, beside SDL3
    #[arg(long, conflicts_with_all = ["neighbours", "small", "scaling", "sweep", "agreement", "chart"])]
    games: bool,
    /// Draw whole frames through a batch instead, on one thread and two: the games, tiger,
    /// dashboard, clock, egui, vortex and sprite2d
    #[arg(long, conflicts_with_all = [
        "neighbours", "small", "outlines", "games", "cliffs", "scaling", "sweep", "agreement", "tsv",
        "chart",
    ])]
    frames: bool,
    /// Take the games' targets with alpha as straight, not as premultiplied
    #[arg(long, requires = "games")]
    straight: bool,
    /// Time calls that can cost far more than they should instead, each beside a yardstick
    #[arg(long, conflicts_with_all = [
        "neighbours", "small", "games", "scaling", "sweep", "agreement", "tsv", "chart",
    ])]
    cliffs: bool,
    /// Measure two threads against one, and ten times the work, instead
    #[arg(long, conflicts_with_all = ["ours", "neighbours", "tsv", "chart", "pictures"])]
    scaling: bool,
    /// Run every verb, format, mode, size and placement instead, and show the worst first
    #[arg(long, conflicts_with_all = ["ours", "neighbours", "small", "scaling", "chart", "pictures"])]
    sweep: bool,
    /// How many of the sweep's worst cases to show
    #[arg(long, value_name = "COUNT", default_value_t = 60, requires = "sweep")]
    top: usize,
    /// Time nothing, but compare pixels with pixman's in every mode and format that both have
    #[arg(long, conflicts_with_all = [
        "rows", "quick", "seconds", "ours", "neighbours", "small", "scaling", "sweep", "tsv",
        "markdown", "chart", "pictures",
    ])]
    agreement: bool,
    /// Where the agreement's random pixels start
    #[arg(long, default_value_t = 0, requires = "agreement")]
    seed: u64,
    /// Write each row's fastest peer, or with --compositing, --paths or --scenes every peer, as tab-separated values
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

fn seconds(text: &str) -> Result<Duration> {
    Ok(Duration::try_from_secs_f64(text.parse()?)?)
}

impl Options {
    fn has_small_draws(&self) -> bool {
        self.everyday || self.compositing
    }

    fn budget(&self) -> Budget {
        let budget = Budget::lasting(self.seconds.unwrap_or(match self {
            Self { quick: true, .. } => Duration::ZERO,
            _ if self.has_small_draws() || self.cliffs || self.text || self.scenes => {
                Duration::from_millis(500)
            }
            Self { sweep: true, .. } => Duration::from_millis(5),
            Self { paths: true, .. } => Duration::from_millis(10),
            _ => Duration::from_secs(3),
        }));
        if self.sweep || self.paths { budget.in_short_turns() } else { budget }
    }

    /// Those of `all` that `--peer` and `--ours` leave.
    fn peers(&self, all: &[Wanted]) -> Result<Vec<Wanted>> {
        let is_chosen = |(name, _): &&Wanted| match &self.peer {
            Some(peer) => name.to_lowercase().starts_with(&peer.to_lowercase()),
            None => !self.ours,
        };
        let wanted: Vec<_> = all.iter().filter(is_chosen).copied().collect();
        let names = Vec::from_iter(all.iter().map(|(name, _)| *name)).join(", ");
        ensure!(self.ours || !wanted.is_empty(), "the peers here are {names}");
        Ok(wanted)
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
    match options {
        Options { agreement: true, .. } => agreement::check(options.seed),
        Options { scaling: true, .. } => scale(&options),
        Options { sweep: true, .. } => sweep(&options),
        Options { frames: true, .. } => frames::run(&options),
        Options { text: true, .. } => text::run(&options),
        Options { games: true, .. } => games::run(&options),
        Options { paths: true, .. } => paths::cases(&options),
        Options { scenes: true, .. } => paths::scenes(&options),
        Options { cliffs: true, .. } => cliffs::run(&options),
        Options { quick: true, ours: false, neighbours: false, peer: None, .. }
            if options.rows.is_empty() && !options.has_small_draws() =>
        {
            compare(&options)?;
            let options = Options { tsv: None, markdown: None, chart: None, ..options };
            println!();
            compare(&Options { compositing: true, ..options.clone() })?;
            println!();
            games::run(&options)?;
            println!();
            frames::run(&options)?;
            println!();
            text::run(&options)?;
            println!();
            cliffs::run(&options)?;
            println!();
            paths::cases(&Options { paths: true, ..options.clone() })?;
            println!();
            paths::scenes(&options)?;
            println!();
            sweep(&Options { sweep: true, top: 5, ..options })
        }
        _ => compare(&options),
    }
}

fn compare(options: &Options) -> Result<()> {
    let sides = if options.odd { Everyday::ODD_SIDES } else { Everyday::SIDES };
    let format = if options.alpha { PixelFormat::PremulBgra8888 } else { PixelFormat::Xrgb8888 };
    let (rows, report): (_, &dyn Report) = match options {
        Options { everyday: true, .. } => (EVERYDAY.rows(sides, format), &EverydayReport),
        Options { compositing: true, .. } => {
            let rows = COMPOSITING.iter().flat_map(|group| group.rows(sides, format));
            (rows.collect(), &CompositingReport)
        }
        Options { neighbours: true, .. } => (NEIGHBOURS.to_vec(), &FrameReport),
        _ => (ROWS.to_vec(), &FrameReport),
    };
    let rows = options.select(&rows, |row| row.name)?;
    let wanted = match options {
        Options { neighbours: true, .. } => libraries::FOR_NEIGHBOURS,
        Options { everyday: true, .. } => libraries::FOR_EVERYDAY,
        Options { compositing: true, .. } => libraries::FOR_COMPOSITING,
        _ => libraries::ALL,
    };
    let machine = format!("{}, one thread", machine());
    let mut notes = vec![machine.clone()];
    if options.everyday {
        notes.push(format!("The target is {format:?}"));
    } else if options.compositing {
        notes.push(format!("The target is PremulBgra8888 for modes, and {format:?} for the rest"));
    }
    let libraries = libraries::open(&options.peers(wanted)?, &mut notes);
    let with_loop = !options.ours && options.peer.is_none() && !options.has_small_draws();
    let mut peers: Vec<_> = libraries.iter().map(|library| library.describe()).collect();
    peers.extend(
        with_loop.then(|| format!("the obvious loop, compiled for {}", SimdLevel::current())),
    );
    if !peers.is_empty() {
        notes.push(format!("Peers: {}", peers.join("; ")));
    }
    println!("{}\n\n{}", notes.join("\n"), report.terminal_heading());

    let pictures = options.pictures.as_deref();
    pictures.map(fs::create_dir_all).transpose().context("cannot make the pictures' folder")?;
    let field = Field { libraries, with_loop, budget: options.budget(), pictures };
    let mut outcomes = Vec::new();
    for row in rows {
        let outcome = field.run(row)?;
        println!("{}", report.terminal_row(&outcome));
        for (name, mismatch) in &outcome.refused {
            eprintln!("{}: {name} was not timed, as {mismatch} ({})", row.name, row.tolerance);
        }
        outcomes.push(outcome);
    }

    let summary = report.summary(&outcomes);
    print!("\n{summary}");
    save(options.tsv.as_deref(), || report.tsv(&outcomes))?;
    save(options.markdown.as_deref(), || page(&report.table(&outcomes), &notes) + "\n" + &summary)?;
    save(options.chart.as_deref(), || chart::svg(&outcomes, &machine))?;
    let refused: usize = outcomes.iter().map(|outcome| outcome.refused.len()).sum();
    ensure!(
        refused == 0,
        "pictures that differ from rasterbob's: {refused}; --pictures saves them"
    );
    Ok(())
}

fn sweep(options: &Options) -> Result<()> {
    let mut cases = sweep::select(&options.rows)?;
    if options.quick && options.rows.is_empty() {
        cases = sweep::quick_slice(cases);
    }
    let mut notes = vec![format!("{}, one thread", machine())];
    let libraries = libraries::open(libraries::FOR_SWEEP, &mut notes);
    let rivals: String = libraries.iter().map(|library| library.describe() + "; ").collect();
    notes.push(format!("Rivals: {rivals}the obvious loop; our own stretch and blit, for draw"));
    println!("{}\nSweeping {} cases\n", notes.join("\n"), cases.len());

    let budget = options.budget();
    let mut outcomes: Vec<_> =
        cases.into_iter().map(|case| sweep::run(case, &libraries, budget)).collect();
    for sweep::Outcome { case, refused, .. } in &outcomes {
        for (name, mismatch) in refused {
            eprintln!("{case}: {name} was not timed, as {mismatch} ({})", case.kind.tolerance());
        }
    }
    sweep::report::sort_worst_first(&mut outcomes);
    let worst = sweep::report::table(&outcomes[..options.top.min(outcomes.len())]);
    let summary = sweep::report::summary(&outcomes);
    print!("{}\n{summary}", worst.markdown());
    save(options.tsv.as_deref(), || sweep::report::tsv(&outcomes))?;
    save(options.markdown.as_deref(), || page(&worst, &notes) + "\n" + &summary)?;
    let refused: usize = outcomes.iter().map(|outcome| outcome.refused.len()).sum();
    ensure!(refused == 0, "pictures that differ from rasterbob's: {refused}");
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
