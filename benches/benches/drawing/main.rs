//! `cargo bench`: rasterbob in an ordinary release build, on one thread.

mod paths;

use std::cell::LazyCell;
use std::hint::black_box;
use std::time::Duration;

use criterion::Criterion;
use rasterbob_benches::{CHECKED_FRAMES, Draw, NEIGHBOURS, ROWS, Row, Work, loops, ours};
use rasterbob_core::SimdLevel;

fn main() -> Result<(), Box<dyn std::error::Error>> {
    ours::use_one_thread()?;
    let mut criterion = Criterion::default()
        .warm_up_time(Duration::from_millis(100))
        .measurement_time(Duration::from_millis(400))
        .sample_size(10)
        .nresamples(2000)
        .configure_from_args();
    for row in ROWS.iter().chain(NEIGHBOURS) {
        beside_the_loop(&mut criterion, row);
    }
    paths::all(&mut criterion)?;
    criterion.final_summary();
    Ok(())
}

/// The loop as it comes out of a build with no flags.
fn ordinary_loop(work: &Work) -> Draw<'_> {
    loops::prepare(work, SimdLevel::available().next().expect("every CPU has the scalar level"))
}

fn beside_the_loop(criterion: &mut Criterion, row: &Row) {
    // Lazy, so that rows which a filter leaves out cost nothing.
    let work = LazyCell::new(row.work);
    let mut group = criterion.benchmark_group(row.name);
    let (rasterbob, obvious): (fn(&Work) -> Draw<'_>, _) = (ours::prepare, ordinary_loop);
    for (name, prepare) in [("rasterbob", rasterbob), ("loop", obvious)] {
        let (mut ready, mut frame) = (None, CHECKED_FRAMES);
        group.bench_function(name, |bencher| {
            let (draw, target) = ready.get_or_insert_with(|| (prepare(&work), work.background()));
            bencher.iter(|| {
                frame += 1;
                draw(black_box(target), frame);
            });
        });
    }
    group.finish();
}
