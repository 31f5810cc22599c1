//! Whole frames, recording included: through a batch beside direct calls and other libraries, on
//! one thread and two.

mod games;
mod scenes;
mod yardsticks;

use anyhow::Result;
use rasterbob_benches::games::GAMES;
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::report::Table;
use crate::timing::{Budget, Stopwatch, race};
use crate::{Options, machine, save};

type Draw<'a, T> = dyn FnMut(&mut T, u32) + 'a;
type SendDraw<'a, T> = dyn FnMut(&mut T, u32) + Send + 'a;

/// One way to draw frames on a `T`.
enum Runner<'a, T> {
    /// On this thread, and any that a peer starts.
    Here(Box<Draw<'a, T>>),
    InPool(&'a ThreadPool, Box<SendDraw<'a, T>>),
}

impl<'a, T: Send + 'a> Runner<'a, T> {
    /// One that draws all of so many frames each time, since they differ in cost.
    fn over_frames(self, count: u32) -> Self {
        match self {
            Self::Here(mut draw) => {
                Self::Here(Box::new(move |on, _| (0..count).for_each(|frame| draw(on, frame))))
            }
            Self::InPool(pool, mut draw) => {
                Self::InPool(pool, Box::new(move |on, _| (0..count).for_each(|it| draw(on, it))))
            }
        }
    }

    fn draw(&mut self, target: &mut T, frame: u32) {
        match self {
            Self::Here(draw) => draw(target, frame),
            Self::InPool(pool, draw) => pool.install(|| draw(target, frame)),
        }
    }

    fn take_turn(&mut self, target: &mut T, watch: &mut Stopwatch) {
        match self {
            Self::Here(draw) => watch.take_turn(target, draw),
            Self::InPool(pool, draw) => pool.install(|| watch.take_turn(target, draw)),
        }
    }
}

/// Each one's least time on one target, in microseconds.
fn time<'a, T: Send + 'a>(
    runners: &mut [Runner<'a, T>],
    target: &mut T,
    budget: Budget,
) -> Vec<f64> {
    race(runners.len(), budget, |number, watch| runners[number].take_turn(target, watch))
}

/// What all the rows share.
struct Bench<'a> {
    options: &'a Options,
    chosen: Vec<&'static str>,
    two_threads: ThreadPool,
}

impl Bench<'_> {
    fn wants(&self, row: &str) -> bool {
        self.chosen.contains(&row)
    }
}

pub(crate) fn run(options: &Options) -> Result<()> {
    let games = GAMES.iter().map(|&(name, _)| name);
    let rows = Vec::from_iter(games.chain(scenes::ROWS).chain(yardsticks::ROWS));
    let mut chosen = options.select(&rows, |row| row)?;
    // It takes minutes to build.
    chosen.retain(|&row| row != "egui" || !options.quick || !options.rows.is_empty());
    let two_threads = ThreadPoolBuilder::new().num_threads(2).build()?;
    let bench = Bench { options, chosen, two_threads };

    let mut notes = vec![format!("{}, {} cores", machine(), std::thread::available_parallelism()?)];
    let mut page = String::new();
    let mut show = |table: Table| {
        if !table.is_empty() {
            let text = table.markdown() + "\n";
            print!("{text}");
            page += &text;
        }
    };
    show(games::table(&bench)?);
    show(scenes::table(&bench, &mut notes)?);
    show(yardsticks::table(&bench)?);
    let notes: String = notes.iter().map(|note| format!("- {note}.\n")).collect();
    print!("{notes}");
    save(options.markdown.as_deref(), || page + &notes)
}
