//! One row: gather the contestants, check their pictures, and time those that pass.

use std::fs;
use std::path::Path;

use anyhow::{Context, Result};
use rasterbob_benches::{Image, Mismatch, Row, checked_pictures, loops, ours};
use rasterbob_core::SimdLevel;

use crate::libraries::Library;
use crate::timing::{Budget, race};

pub(crate) const OURS: &str = "rasterbob";
pub(crate) const LOOP: &str = "loop";

type Draw<'a> = Box<dyn FnMut(&mut Image, u32) + 'a>;

/// One library's way to draw a row's frames.
pub(crate) struct Contestant<'a> {
    pub(crate) name: &'static str,
    pub(crate) draw: Draw<'a>,
}

impl<'a> Contestant<'a> {
    pub(crate) fn new(name: &'static str, draw: impl FnMut(&mut Image, u32) + 'a) -> Self {
        Self { name, draw: Box::new(draw) }
    }
}

/// A contestant's least time for a frame.
#[derive(Clone, Copy)]
pub(crate) struct Time {
    pub(crate) name: &'static str,
    pub(crate) us: f64,
}

pub(crate) struct Outcome {
    pub(crate) row: Row,
    pub(crate) ours_us: f64,
    pub(crate) obvious_loop: Option<Time>,
    /// From the fastest.
    pub(crate) libraries: Vec<Time>,
    /// Those that drew something else, and so were not timed.
    pub(crate) refused: Vec<(&'static str, Mismatch)>,
}

impl Outcome {
    /// The fastest library or, where none does the job, the loop.
    pub(crate) fn peer(&self) -> Option<Time> {
        self.libraries.first().copied().or(self.obvious_loop)
    }

    /// A library in its fastest form. The names of its forms start with its own.
    pub(crate) fn library(&self, name: &str) -> Option<Time> {
        self.libraries.iter().copied().find(|form| form.name.starts_with(name))
    }

    /// How many times as fast as its peer rasterbob is.
    pub(crate) fn peer_ratio(&self) -> Option<f64> {
        self.peer().map(|peer| self.ratio(peer))
    }

    /// How many times as fast as `other` rasterbob is.
    pub(crate) fn ratio(&self, other: Time) -> f64 {
        other.us / self.ours_us
    }
}

/// Who rasterbob is compared with, and how.
pub(crate) struct Field<'a> {
    pub(crate) libraries: Vec<Box<dyn Library>>,
    pub(crate) with_loop: bool,
    pub(crate) budget: Budget,
    /// Where each contestant's first frame is saved.
    pub(crate) pictures: Option<&'a Path>,
}

impl Field<'_> {
    pub(crate) fn run(&self, row: Row) -> Result<Outcome> {
        let work = row.work();
        let background = work.background();
        // One target for all: how memory falls on the caches changes times by a tenth or more.
        let mut target = background.clone();
        let mut field = vec![Contestant { name: OURS, draw: ours::prepare(&work) }];
        if self.with_loop {
            field
                .push(Contestant { name: LOOP, draw: loops::prepare(&work, SimdLevel::current()) });
        }
        for library in &self.libraries {
            field.extend(library.contestants(&work, &mut target));
        }

        let (mut expected, mut refused) = (Vec::new(), Vec::new());
        for Contestant { name, draw } in &mut field {
            let pictures = checked_pictures(&work, &background, &mut target, draw);
            if let Some(folder) = self.pictures {
                save(&pictures[0], &folder.join(format!("{} {name}.ppm", row.name)))?;
            }
            if *name == OURS {
                expected = pictures;
                continue;
            }
            let compare = |(ours, theirs)| row.tolerance.compare(&background, ours, theirs);
            if let Err(mismatch) = expected.iter().zip(&pictures).try_for_each(compare) {
                refused.push((*name, mismatch));
            }
        }
        field.retain(|contestant| refused.iter().all(|(name, _)| *name != contestant.name));

        let times = race(field.len(), self.budget, |number, watch| {
            let draw = &mut *field[number].draw;
            if row.starts_afresh() {
                watch.take_turn_afresh(&mut target, &background, draw);
            } else {
                watch.take_turn(&mut target, draw);
            }
        });
        let others = field
            .iter()
            .zip(&times)
            .skip(1)
            .map(|(&Contestant { name, .. }, &us)| Time { name, us });
        let (mut loops, mut libraries): (Vec<_>, Vec<_>) =
            others.partition(|time| time.name == LOOP);
        libraries.sort_by(|a, b| a.us.total_cmp(&b.us));
        Ok(Outcome { row, ours_us: times[0], obvious_loop: loops.pop(), libraries, refused })
    }
}

pub(crate) fn save(picture: &Image, path: &Path) -> Result<()> {
    let size = picture.size();
    let mut file = format!("P6 {} {} 255\n", size.width, size.height).into_bytes();
    file.extend(picture.colors().iter().flat_map(|color| [color.r, color.g, color.b]));
    fs::write(path, file).with_context(|| format!("cannot write {}", path.display()))
}
