//! rasterbob against itself: on two threads, and with ten times the work.

use anyhow::{Result, ensure};
use rasterbob_benches::{Draw, Image, Scalable, Work, checked_pictures, ours};
use rayon::{ThreadPool, ThreadPoolBuilder};

use crate::heap;
use crate::report::{Table, figure};
use crate::timing::{Budget, race};

const HEADINGS: [&str; 10] = [
    "Row",
    "1 thread, µs",
    "2 threads, µs",
    "Speed-up",
    "Ten times the",
    "Takes, µs",
    "Times as long",
    "Heap, KiB",
    "Then, KiB",
    "Times as much",
];

/// A workload that is ready to be drawn in one pool.
struct Entry<'a> {
    pool: &'a ThreadPool,
    draw: Draw<'a>,
    target: Image,
    /// For getting ready and drawing one frame. The workload's own pictures are not counted.
    peak_kib: f64,
}

impl<'a> Entry<'a> {
    fn new(work: &'a Work, pool: &'a ThreadPool) -> Self {
        let mut target = work.background();
        let first_frame = || {
            let mut draw = ours::prepare(work);
            draw(&mut target, 0);
            draw
        };
        let (draw, peak) = pool.install(|| heap::peak_during(first_frame));
        Self { pool, draw, target, peak_kib: peak as f64 / 1024.0 }
    }

    fn pictures(&mut self, work: &Work) -> Vec<Image> {
        let background = work.background();
        self.pool.install(|| checked_pictures(work, &background, &mut self.target, &mut self.draw))
    }
}

pub(crate) fn measure(rows: &[Scalable], budget: Budget) -> Result<Table> {
    let pool = |threads| ThreadPoolBuilder::new().num_threads(threads).build();
    let (one, two) = (pool(1)?, pool(2)?);
    let mut table = Table::new(&HEADINGS);
    for row in rows {
        let [work, tenfold] = [1, 10].map(row.work);
        let mut entries =
            [Entry::new(&work, &one), Entry::new(&work, &two), Entry::new(&tenfold, &one)];
        let same = entries[0].pictures(&work) == entries[1].pictures(&work);
        ensure!(same, "{}: two threads drew another picture than one", row.name);

        let times = race(entries.len(), budget, |number, watch| {
            let Entry { pool, draw, target, .. } = &mut entries[number];
            pool.install(|| watch.take_turn(target, draw));
        });
        let (heap, tenfold_heap) = (entries[0].peak_kib, entries[2].peak_kib);
        table.push(vec![
            row.name.to_owned(),
            figure(times[0]),
            figure(times[1]),
            figure(times[0] / times[1]),
            row.grows.to_owned(),
            figure(times[2]),
            figure(times[2] / times[0]),
            figure(heap),
            figure(tenfold_heap),
            figure(tenfold_heap / heap),
        ]);
    }
    Ok(table)
}
