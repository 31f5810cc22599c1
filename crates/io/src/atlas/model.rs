//! What an atlas of any format says, and making an animation of that.

use std::collections::HashMap;
use std::ops::Range;
use std::path::Path;
use std::rc::Rc;

use rasterbob_core::{Animation, Slice, Tag};

use super::entry::Entry;
use crate::read::{Alpha, Budget, Pages, Reading, SliceKeys, add_slices};
use crate::{Error, Result};

#[derive(Debug, Default)]
pub(super) struct Atlas {
    pub(super) pages: Vec<Page>,
    pub(super) entries: Vec<Entry>,
    pub(super) tags: Vec<Tag>,
    pub(super) slices: Vec<SliceKeys>,
}

/// One of an atlas's pictures.
#[derive(Debug)]
pub(super) struct Page {
    /// The file that names it.
    pub(super) file: Rc<Path>,
    /// It may be empty.
    pub(super) name: String,
    /// Whether that file names others.
    pub(super) among: Pages,
    pub(super) alpha: Alpha,
}

impl Atlas {
    /// Adds a picture, and gives its number.
    pub(super) fn add_page(&mut self, file: &Rc<Path>, name: &str, alpha: Alpha) -> usize {
        let mut among = Pages::One;
        if let Some(last) = self.pages.last_mut().filter(|last| Rc::ptr_eq(&last.file, file)) {
            (last.among, among) = (Pages::Several, Pages::Several);
        }
        self.pages.push(Page { file: Rc::clone(file), name: name.into(), among, alpha });
        self.pages.len() - 1
    }

    pub(super) fn sort(&mut self) {
        self.entries.sort_by(|a, b| a.name.natural_order(&b.name));
    }

    /// Tags each run of numbered names.
    pub(super) fn tag_runs(&mut self) {
        for run in runs(&self.entries, |a, b| a.name.stem() == b.name.stem()) {
            self.tags.extend(self.entries[run.start].name.stem().map(|stem| Tag::new(stem, run)));
        }
    }

    /// Sorts the frames, and tags each list of their names. A tag is a range, so the frames of a
    /// list that skips, repeats or goes back are added again.
    pub(super) fn tag_lists(
        &mut self,
        lists: &[(&str, Vec<&str>)],
        budget: &mut Budget,
    ) -> Result<()> {
        self.sort();
        let names = self.entries.iter().map(|entry| entry.name.text().to_owned());
        let places = HashMap::<_, _>::from_iter(names.zip(0..self.entries.len()).rev());
        for (tag, names) in lists {
            let place = |&name: &&str| {
                let cause =
                    || format!("the animation {tag:?} has a frame {name:?} that is missing");
                places.get(name).copied().ok_or_else(|| Error::malformed(cause()))
            };
            let places = names.iter().map(place).collect::<Result<Vec<_>>>()?;
            let mut first = places[0];
            if !places.is_sorted_by(|a, b| a + 1 == *b) {
                budget.hold(2 * size_of::<Entry>() as u64 * places.len() as u64)?;
                first = self.entries.len();
                places.iter().for_each(|&at| self.entries.extend_from_within(at..=at));
            }
            self.tags.push(Tag::new(*tag, first..first + places.len()));
        }
        Ok(())
    }

    pub(super) fn into_animation(self, reading: &mut Reading) -> Result<Animation> {
        if self.entries.is_empty() {
            return Err(Error::malformed("the atlas has no frames"));
        }
        self.entries.iter().try_for_each(|entry| reading.budget.frame(entry.size()))?;
        let sheets = self.pages.iter().map(|page| reading.page(&page.file, &page.name, page.among));
        let sheets = sheets.collect::<Result<Vec<_>>>()?;

        let mut animation = Animation::default();
        for (number, entry) in self.entries.iter().enumerate() {
            animation.frames.push(entry.frame(&sheets[entry.page], self.pages[entry.page].alpha)?);
            if entry.middle.is_some() {
                let (name, bounds) = (entry.name.text(), entry.size().into());
                let mut slice = Slice::new(name, number..number + 1, bounds);
                slice.middle = entry.middle;
                animation.slices.push(slice);
            }
        }
        animation.tags = self.tags;
        add_slices(&mut animation, self.slices, &mut reading.budget)?;
        Ok(animation)
    }
}

/// The ranges in which each item `goes_on` from the one before.
pub(super) fn runs<T>(items: &[T], goes_on: impl FnMut(&T, &T) -> bool) -> Vec<Range<usize>> {
    let mut end = 0;
    let range = |run: &[T]| {
        end += run.len();
        end - run.len()..end
    };
    items.chunk_by(goes_on).map(range).collect()
}
