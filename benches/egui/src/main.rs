//! `cargo egui-peer`: times our back end beside `egui_software_backend`, and prints a table.
//! A word after it keeps only the rows that have that word.

use std::error::Error;
use std::time::{Duration, Instant};

use rasterbob_core::{SimdLevel, Surface, Xrgb8888};
use rasterbob_egui_bench::{BACKGROUND, Contestant, Scene, contestants};
use rayon::{ThreadPool, ThreadPoolBuilder};

/// Short turns, so that a busy spell of the machine falls on everyone.
const TURN: Duration = Duration::from_millis(25);
const ROUNDS: usize = 40;

/// A contestant with a screen and threads of its own.
struct Runner<'a> {
    contestant: Contestant<'a>,
    screen: Surface<Xrgb8888>,
    pool: ThreadPool,
    /// The least time for two frames: a cursor's coming and going may differ in cost.
    least: Duration,
}

impl<'a> Runner<'a> {
    fn new(contestant: Contestant<'a>, scene: &Scene) -> Result<Self, Box<dyn Error>> {
        let pool = ThreadPoolBuilder::new().num_threads(contestant.threads).build()?;
        let screen = Surface::from_fn(scene.size(), |_| BACKGROUND)?;
        Ok(Self { contestant, screen, pool, least: Duration::MAX })
    }

    fn take_turn(&mut self) {
        self.pool.install(|| {
            let turn = Instant::now();
            while turn.elapsed() < TURN {
                let pair = Instant::now();
                (0..2).for_each(|frame| (self.contestant.paint)(&mut self.screen, frame));
                self.least = self.least.min(pair.elapsed());
            }
        });
    }
}

/// Holds the first frame of each of our ways to that of plain painting.
fn check(scene: &Scene) -> Result<(), Box<dyn Error>> {
    let mut expected = None;
    for contestant in contestants(scene).into_iter().filter(|it| it.library == "rasterbob") {
        let Runner { mut contestant, mut screen, pool, .. } = Runner::new(contestant, scene)?;
        pool.install(|| (contestant.paint)(&mut screen, 0));
        if expected.get_or_insert_with(|| screen.clone()).bytes() != screen.bytes() {
            return Err(
                format!("{}: \"{}\" gives another picture", scene.name, contestant.work).into()
            );
        }
    }
    Ok(())
}

fn race(scene: &Scene) -> Result<Vec<Runner<'_>>, Box<dyn Error>> {
    // For a profiler.
    let wanted = std::env::args().nth(1).unwrap_or_default();
    let chosen = contestants(scene).into_iter().filter(|it| it.work.contains(&wanted));
    let runners = chosen.map(|contestant| Runner::new(contestant, scene));
    let mut runners = runners.collect::<Result<Vec<_>, _>>()?;
    for _ in 0..ROUNDS {
        runners.iter_mut().for_each(Runner::take_turn);
    }
    Ok(runners)
}

fn main() -> Result<(), Box<dyn Error>> {
    let [gallery, busy] = [Scene::gallery(1.0), Scene::busy(1.0)];
    for scene in [&gallery, &busy] {
        check(scene)?;
        let (width, height) = scene.size();
        println!("{}: {width}x{height}, {} triangles", scene.name, scene.triangles());
    }
    println!("rasterbob uses {}.\n", SimdLevel::current().name());
    println!("| Back end | Frame | Gallery, ms | Busy, ms |\n|---|---|--:|--:|");
    for (on_gallery, on_busy) in race(&gallery)?.iter().zip(&race(&busy)?) {
        let Contestant { library, work, .. } = on_gallery.contestant;
        let [gallery, busy] =
            [on_gallery, on_busy].map(|runner| (runner.least / 2).as_secs_f64() * 1e3);
        println!("| {library} | {work} | {gallery:.3} | {busy:.3} |");
    }
    Ok(())
}
