//! A sheet that owns its pictures.

use alloc::boxed::Box;
use alloc::collections::BTreeMap;
use alloc::vec::Vec;
use core::ops::Range;
use core::time::Duration;

use rasterbob_core::{Format, Sprite, Surface};

use super::frames::{Region, SpriteSheet, Store};
use super::sequence::Course;
use super::{Cut, Sequence, SequenceId};
use crate::Error;
use crate::error::{Fault, Name};

/// A [`SpriteSheet`] that owns its pictures and sequences, so that one struct can hold both the art
/// and the bobs.
///
/// ```
/// # use rasterbob_core::{Indexed8, Surface};
/// # use rasterbob_sprites::{Bob, Cut, Grid, OwnedSheet, Sequence};
/// # let (picture, mut screen) = (Surface::<Indexed8>::new((64, 16))?, Surface::<Indexed8>::new((64, 64))?);
/// let mut sheet = OwnedSheet::new(picture, Cut::Grid(Grid::cells_of(16, 16)))?.keyed(0);
/// let run = sheet.add_sequence(Sequence::range("run", 1..4).ticks(5))?;
///
/// let mut hero = Bob::new((10.0, 20.0));
/// hero.playhead.play(run);
/// hero.draw(&mut screen, &sheet);
/// # Ok::<(), Box<dyn std::error::Error>>(())
/// ```
pub type OwnedSheet<F> = SpriteSheet<OwnedStore<F>>;

/// The memory of an [`OwnedSheet`].
#[derive(Clone, Debug)]
pub struct OwnedStore<F: Format> {
    pub(super) pictures: Vec<Page<F>>,
    key: Option<F::Ink>,
    pub(super) regions: Vec<Region>,
    pub(super) names: BTreeMap<Box<str>, usize>,
    sequences: Vec<KeptSequence>,
    /// One list for all, since a file's tags share their frames' durations.
    pub(super) durations: Vec<Duration>,
}

/// One of a sheet's pictures.
#[derive(Clone, Debug)]
pub(super) struct Page<F: Format> {
    pub(super) pixels: Surface<F>,
    /// The key that stands for a file's transparency, where the format has no alpha.
    pub(super) holes: Option<F::Ink>,
}

#[derive(Clone, Debug)]
struct KeptSequence {
    name: Box<str>,
    list: Option<Box<[usize]>>,
    first_duration: Option<usize>,
    course: Course,
}

impl<F: Format> OwnedStore<F> {
    /// Adds a checked sequence, whose durations are in the list already.
    pub(super) fn keep(&mut self, sequence: Sequence, first_duration: Option<usize>) -> SequenceId {
        let Sequence { name, list, course, .. } = sequence;
        let (name, list) = (name.into(), list.map(Into::into));
        self.sequences.push(KeptSequence { name, list, first_duration, course });
        SequenceId(self.sequences.len() - 1)
    }
}

impl<F: Format> Store for OwnedStore<F> {
    type Ink = F::Ink;

    fn frame_count(&self) -> usize {
        self.regions.len()
    }

    fn region(&self, frame: usize) -> Option<Region> {
        self.regions.get(frame).copied()
    }

    #[inline]
    fn sequence(&self, SequenceId(place): SequenceId) -> Option<Sequence<'_>> {
        let KeptSequence { name, list, first_duration, course } = self.sequences.get(place)?;
        let durations = first_duration.map(|first| &self.durations[first..][..course.len]);
        Some(Sequence { name, list: list.as_deref(), durations, course: *course })
    }

    fn picture(&self, number: usize) -> Sprite<'_, F::Ink> {
        let Page { pixels, holes } = &self.pictures[number];
        self.key.or(*holes).map_or_else(|| pixels.sprite(), |key| pixels.keyed(key))
    }
}

impl<F: Format> OwnedSheet<F> {
    /// A sheet of one picture's frames.
    ///
    /// # Errors
    /// If a cell or a rectangle lies outside the picture.
    pub fn new(picture: Surface<F>, cut: Cut<'_>) -> Result<Self, Error> {
        let mut sheet = Self::default();
        sheet.add_picture(picture, cut)?;
        Ok(sheet)
    }

    /// Makes this index or colour transparent in every picture. What was transparent in a file takes it too.
    pub fn keyed(mut self, key: F::Ink) -> Self {
        for Page { pixels, holes } in &mut self.store.pictures {
            let (Some(old), area) = (holes.filter(|&old| old != key), pixels.visible()) else {
                continue;
            };
            for at in area.rows().flat_map(|y| area.columns().map(move |x| (x, y))) {
                if pixels.get(at) == Some(old) {
                    pixels.set(at, key);
                    *holes = pixels.get(at);
                }
            }
        }
        self.store.key = Some(key);
        self
    }

    /// Adds another picture's frames, and gives their numbers.
    ///
    /// # Errors
    /// If a cell or a rectangle lies outside the picture.
    pub fn add_picture(
        &mut self,
        picture: Surface<F>,
        cut: Cut<'_>,
    ) -> Result<Range<usize>, Error> {
        let (size, regions) = (picture.size(), &mut self.store.regions);
        cut.check(size)?;
        let first = regions.len();
        let rects = (0..cut.count(size)).map(|number| cut.rect(size, number));
        regions.extend(rects.map(|rect| Region {
            picture: self.store.pictures.len(),
            rect,
            pivot: None,
        }));
        self.store.pictures.push(Page { pixels: picture, holes: None });
        Ok(first..regions.len())
    }

    /// Adds a sequence. Of two with one name, [`sequence`](Self::sequence) finds the first.
    ///
    /// # Errors
    /// If it is empty, needs a frame that is not there, or has the wrong number of durations.
    pub fn add_sequence(&mut self, sequence: Sequence<'_>) -> Result<SequenceId, Error> {
        sequence.check(self.store.regions.len())?;
        let first_duration = sequence.durations.map(|_| self.store.durations.len());
        self.store.durations.extend(sequence.durations.unwrap_or_default());
        Ok(self.store.keep(sequence, first_duration))
    }

    /// The number of the first frame that an atlas gives this name, such as `"ui/heart.png"`.
    ///
    /// # Errors
    /// If there is none.
    pub fn frame_named(&self, name: &str) -> Result<usize, Error> {
        self.store.names.get(name).copied().ok_or(Error(Fault::UnknownFrame(Name::new(name))))
    }
}

impl<F: Format> Default for OwnedSheet<F> {
    /// A sheet with no frames yet.
    fn default() -> Self {
        let (pictures, key, regions, names, sequences, durations) = Default::default();
        Self::of(OwnedStore { pictures, key, regions, names, sequences, durations })
    }
}
