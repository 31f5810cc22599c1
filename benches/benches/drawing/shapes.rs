//! A selection of the fills and strokes of `cargo peers --paths`, and the generated scenes.

use std::cell::LazyCell;
use std::hint::black_box;

use criterion::Criterion;
use rasterbob_benches::paths::{Case, Drawing, SCENES};

pub(crate) fn all(criterion: &mut Criterion) {
    for case in Case::selection() {
        time(criterion, &format!("paths/{case}"), case.drawing());
    }
    for (name, make) in SCENES {
        match make() {
            Ok(drawing) => time(criterion, &format!("scenes/{name}"), drawing),
            Err(error) => eprintln!("Missing: {name} ({error:#})"),
        }
    }
}

fn time(criterion: &mut Criterion, name: &str, drawing: Drawing) {
    let mut draw = drawing.ours();
    // Lazy, so that scenes which a filter leaves out cost little.
    let background = LazyCell::new(|| drawing.background());
    criterion.bench_function(name, |bencher| {
        let mut target = background.clone();
        bencher.iter(|| draw(black_box(&mut target), 0));
    });
}
