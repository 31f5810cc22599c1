//! The tiger and the dashboard, beside `Blend2D` and `vello_cpu` on as many threads.

use std::fs;

use anyhow::{Context, Result, anyhow, ensure};
use rasterbob_benches::frames::{self, Observatory};
use rasterbob_benches::paths::Drawing;
use rasterbob_benches::{Draw, Image};

use super::{Bench, Runner, time};
use crate::compare;
use crate::libraries::{self, Library};
use crate::report::{Table, figure};

pub(super) const ROWS: [&str; 2] = ["tiger", "dashboard"];

/// Whose a runner is, and on how many threads.
type Column = (&'static str, u16);

pub(super) fn table(bench: &Bench<'_>, notes: &mut Vec<String>) -> Result<Table> {
    let mut table = Table::new(&[
        "Frame",
        "Threads",
        "Direct, µs",
        "Batch, µs",
        "Blend2D, µs",
        "vello_cpu, µs",
        "The faster over batch",
    ]);
    let is_alone = bench.options.ours || !ROWS.into_iter().any(|row| bench.wants(row));
    let libraries = libraries::open(if is_alone { &[] } else { libraries::FOR_SCENES }, notes);
    let peers = Vec::from_iter(libraries.iter().map(|library| library.describe())).join("; ");
    notes.extend((!peers.is_empty()).then(|| format!("Peers: {peers}")));

    let mut add = |name: &str, drawing: &Drawing, ours: [Draw<'_>; 3]| {
        let times = measure(bench, name, drawing, ours, &libraries)?;
        for threads in [1, 2] {
            let [direct, batch, blend2d, vello] =
                ["direct", "batch", "Blend2D", "vello_cpu"].map(|who| {
                    let forms = times.iter().filter(|(column, _)| *column == (who, threads));
                    forms.fold(f64::NAN, |least, &(_, us)| least.min(us))
                });
            let figures = [direct, batch, blend2d, vello, blend2d.min(vello) / batch].map(figure);
            table.push([name.to_owned(), threads.to_string()].into_iter().chain(figures).collect());
        }
        anyhow::Ok(())
    };
    match bench.wants("tiger").then(frames::tiger) {
        Some(Ok(tiger)) => add("tiger", &tiger, [tiger.ours(), tiger.batched(), tiger.batched()])?,
        Some(Err(error)) => notes.push(format!("Missing: tiger ({error:#})")),
        None => {}
    }
    if bench.wants("dashboard") {
        let scene = Observatory::new()?;
        add("dashboard", &scene.drawing(), [scene.direct(), scene.batched(), scene.batched()])?;
        notes.push("The peers are given the dashboard's text and shadows as ready pictures".into());
    }
    Ok(table)
}

/// Checks the pictures, and then times everyone on one target.
fn measure(
    bench: &Bench<'_>,
    name: &str,
    drawing: &Drawing,
    [direct, one, two]: [Draw<'_>; 3],
    libraries: &[Box<dyn Library>],
) -> Result<Vec<(Column, f64)>> {
    let background = drawing.background();
    let mut target = background.clone();
    let mut columns = vec![("direct", 1), ("batch", 1), ("batch", 2)];
    let mut runners =
        vec![Runner::Here(direct), Runner::Here(one), Runner::InPool(&bench.two_threads, two)];
    let ours = runners.len();
    for (library, threads) in libraries.iter().flat_map(|library| [(library, 1), (library, 2)]) {
        for peer in library.frame_contestants(drawing, &mut target, threads) {
            columns.push((peer.name, threads));
            runners.push(Runner::Here(peer.draw));
        }
    }

    let mut expected: Option<Image> = None;
    for (number, (runner, (who, threads))) in runners.iter_mut().zip(&columns).enumerate() {
        target.restore(&background);
        runner.draw(&mut target, 0);
        if let Some(folder) = &bench.options.pictures {
            fs::create_dir_all(folder).context("cannot make the pictures' folder")?;
            compare::save(&target, &folder.join(format!("{name} {who} {threads}.ppm")))?;
        }
        let expected = expected.get_or_insert_with(|| target.clone());
        ensure!(number >= ours || target == *expected, "{name}: a batch drew it otherwise");
        let allowed = drawing.tolerance;
        allowed.compare(&background, expected, &target).map_err(|mismatch| {
            anyhow!("{name}: {who} on {threads} drew another picture, as {mismatch} ({allowed})")
        })?;
    }
    Ok(columns.into_iter().zip(time(&mut runners, &mut target, bench.options.budget())).collect())
}
