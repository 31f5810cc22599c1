//! Fills and strokes beside `Blend2D`, `vello_cpu` and tiny-skia: small cases, and whole scenes.

mod report;

use std::fs;

use anyhow::{Context, Result, ensure};
use rasterbob_benches::Image;
use rasterbob_benches::paths::{Case, Drawing, SCENES};

use crate::compare::{self, Contestant};
use crate::libraries::{self, Library, Wanted};
use crate::timing::race;
use crate::{Options, machine, page, save};

/// The scenes that `--quick` runs.
const QUICK_SCENES: [&str; 3] = ["tiger/200", "chart/1x", "outline/1k"];
/// More cases than this are shown as a grid, without the peers' times.
const LONGEST_LIST: usize = 60;

/// The least times for a case or a scene, in the report's unit.
struct Outcome {
    name: String,
    ours: f64,
    /// For each library, in its best form, unless it drew something else.
    peers: Vec<Option<f64>>,
}

/// The libraries, and what has been measured beside them.
struct Field<'a> {
    options: &'a Options,
    libraries: Vec<Box<dyn Library>>,
    notes: Vec<String>,
    outcomes: Vec<Outcome>,
    refused: usize,
}

impl<'a> Field<'a> {
    fn new(options: &'a Options, all: &[Wanted]) -> Result<Self> {
        let mut notes = vec![format!("{}, one thread", machine())];
        let libraries = libraries::open(&options.peers(all)?, &mut notes);
        let peers: Vec<_> = libraries.iter().map(|library| library.describe()).collect();
        notes.extend((!peers.is_empty()).then(|| format!("Peers: {}", peers.join("; "))));
        Ok(Self { options, libraries, notes, outcomes: Vec::new(), refused: 0 })
    }

    /// Checks the pictures, and then times everyone on one target. `unit_us` is the time for a
    /// frame that is reported as 1.
    fn run(&mut self, name: String, drawing: &Drawing, unit_us: f64) -> Result<()> {
        let background = drawing.background();
        let mut target = background.clone();
        let keep = |picture: &Image, contestant: &str| {
            let Some(folder) = &self.options.pictures else { return Ok(()) };
            fs::create_dir_all(folder).context("cannot make the pictures' folder")?;
            let file = format!("{} {contestant}.ppm", name.replace('/', "-"));
            compare::save(picture, &folder.join(file))
        };
        let mut ours = Contestant { name: "rasterbob", draw: drawing.ours() };
        (ours.draw)(&mut target, 0);
        keep(&target, ours.name)?;
        let expected = target.clone();

        let mut field = vec![(None, ours)];
        for (number, library) in self.libraries.iter().enumerate() {
            for mut peer in library.path_contestants(drawing, &mut target) {
                target.restore(&background);
                (peer.draw)(&mut target, 0);
                keep(&target, peer.name)?;
                match drawing.tolerance.compare(&background, &expected, &target) {
                    Ok(()) => field.push((Some(number), peer)),
                    Err(mismatch) => {
                        let (peer, allowed) = (peer.name, drawing.tolerance);
                        eprintln!("{name}: {peer} was not timed, as {mismatch} ({allowed})");
                        self.refused += 1;
                    }
                }
            }
        }

        let times = race(field.len(), self.options.budget(), |number, watch| {
            watch.take_turn(&mut target, &mut field[number].1.draw);
        });
        let best = |library| {
            let forms = field.iter().zip(&times).filter(|((of, _), _)| *of == Some(library));
            forms.map(|(_, us)| us / unit_us).reduce(f64::min)
        };
        let peers = (0..self.libraries.len()).map(best).collect();
        self.outcomes.push(Outcome { name, ours: times[0] / unit_us, peers });
        Ok(())
    }

    fn peers(&self) -> Vec<String> {
        let name = |text: String| text.split(' ').next().unwrap_or_default().to_owned();
        self.libraries.iter().map(|library| name(library.describe())).collect()
    }

    fn finish(self, page: String, unit: &str) -> Result<()> {
        print!("{page}");
        save(self.options.tsv.as_deref(), || report::tsv(&self.outcomes, &self.peers(), unit))?;
        save(self.options.markdown.as_deref(), || page)?;
        let refused = self.refused;
        ensure!(
            refused == 0,
            "pictures that differ from rasterbob's: {refused}; --pictures saves them"
        );
        Ok(())
    }
}

/// Whether a name has each of the words, or one of a word's alternatives, which commas separate.
fn has_all(name: &str, words: &[String]) -> bool {
    words.iter().all(|word| word.split(',').any(|part| name.contains(part)))
}

pub(crate) fn cases(options: &Options) -> Result<()> {
    let cases: Vec<_> = match options.quick && options.rows.is_empty() {
        true => Case::selection().collect(),
        false => Case::all().filter(|case| has_all(&case.to_string(), &options.rows)).collect(),
    };
    ensure!(!cases.is_empty(), "no case has those words; names are like fill/poly10/color/32");
    let mut field = Field::new(options, libraries::FOR_PATHS)?;
    for case in cases {
        let drawing = case.drawing();
        field.run(case.to_string(), &drawing, drawing.items.len() as f64 / 1000.0)?;
    }
    let (outcomes, peers) = (&field.outcomes, field.peers());
    let table = if outcomes.len() > LONGEST_LIST {
        let ratio = peers.first().map(|peer| format!(", and then {peer}'s time over ours"));
        field.notes.push(format!("A cell has our ns for a draw{}", ratio.unwrap_or_default()));
        report::grid(outcomes)
    } else {
        report::list(outcomes, &peers, "ns")
    };
    let page = page(&table, &field.notes) + &report::means(outcomes, &peers);
    let page = page + &report::summary(outcomes, &peers);
    field.finish(page, "ns")
}

pub(crate) fn scenes(options: &Options) -> Result<()> {
    let is_chosen = |name| match options.quick && options.rows.is_empty() {
        true => QUICK_SCENES.contains(&name),
        false => has_all(name, &options.rows),
    };
    let scenes: Vec<_> = SCENES.iter().filter(|(name, _)| is_chosen(name)).collect();
    let names = Vec::from_iter(SCENES.iter().map(|(name, _)| *name)).join(", ");
    ensure!(!scenes.is_empty(), "no scene has those words; there are {names}");
    let mut field = Field::new(options, libraries::FOR_SCENES)?;
    for (name, make) in scenes {
        match make() {
            Ok(drawing) => field.run(name.to_string(), &drawing, 1.0)?,
            Err(error) => field.notes.push(format!("Missing: {name} ({error:#})")),
        }
    }
    let (outcomes, peers) = (&field.outcomes, field.peers());
    let page = page(&report::list(outcomes, &peers, "µs"), &field.notes);
    let page = page + &report::summary(outcomes, &peers);
    field.finish(page, "us")
}
