//! `cargo bench`: rasterbob in an ordinary release build, on one thread.

mod games;
mod paths;
mod shapes;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::{Duration, Instant};

use criterion::{Criterion, Throughput};
use rasterbob_benches::{
    CHECKED_FRAMES, COMPOSITING, Draw, EVERYDAY, Everyday, NEIGHBOURS, ROWS, Row, Work, loops, ours,
};
use rasterbob_core::{PixelFormat, SimdLevel};

type Contestant = (&'static str, fn(&Work) -> Draw<'_>);

const RASTERBOB: Contestant = ("rasterbob", ours::prepare);

fn main() -> Result<(), Box<dyn std::error::Error>> {
    ours::use_one_thread()?;
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    for row in ROWS.iter().chain(NEIGHBOURS) {
        time(&mut criterion, row, &[RASTERBOB, ("loop", ordinary_loop)]);
    }
    for group in [&EVERYDAY].into_iter().chain(COMPOSITING) {
        for row in group.rows(Everyday::SIDES, PixelFormat::Xrgb8888) {
            time(&mut criterion, &row, &[RASTERBOB]);
        }
    }
    paths::all(&mut criterion)?;
    shapes::all(&mut criterion);
    games::all(&mut criterion);
    criterion.final_summary();
    Ok(())
}

/// The loop as it comes out of a build with no flags.
fn ordinary_loop(work: &Work) -> Draw<'_> {
    loops::prepare(work, SimdLevel::available().next().expect("every CPU has the scalar level"))
}

fn time(criterion: &mut Criterion, row: &Row, contestants: &[Contestant]) {
    // Lazy, so that rows which a filter leaves out cost nothing.
    let work = LazyCell::new(|| row.work());
    let background = LazyCell::new(|| work.background());
    let mut group = criterion.benchmark_group(row.name);
    if let Some(case) = row.everyday() {
        group.throughput(Throughput::Elements(case.draws().into()));
    }
    for &(name, prepare) in contestants {
        let (mut ready, mut frame) = (None, CHECKED_FRAMES);
        group.bench_function(name, |bencher| {
            let (draw, target) = ready.get_or_insert_with(|| (prepare(&work), background.clone()));
            let mut draw = |target: &mut _| {
                frame += 1;
                draw(black_box(target), frame);
            };
            if !row.starts_afresh() {
                return bencher.iter(|| draw(target));
            }
            let mut time_afresh = |_| {
                target.restore(&background);
                let start = Instant::now();
                draw(target);
                start.elapsed()
            };
            bencher.iter_custom(|frames| (0..frames).map(&mut time_afresh).sum());
        });
    }
    group.finish();
}
