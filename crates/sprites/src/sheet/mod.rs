//! Frames and sequences, which any number of bobs share.

mod cut;
#[cfg(feature = "alloc")]
mod import;
#[cfg(feature = "alloc")]
mod owned;
mod sequence;

use core::time::Duration;

pub use cut::Cut;
#[cfg(feature = "alloc")]
pub use owned::OwnedSheet;
use rasterbob_core::{Color, Ink, Point, Rect, Sprite};
pub(crate) use sequence::Moment;
pub use sequence::{Sequence, SequenceId};

use crate::Error;
use crate::error::{Fault, Name};

/// A sixtieth of a second, rounded up so that six of them reach a tenth.
const DEFAULT_TICK_PERIOD: Duration = Duration::from_nanos(16_666_667);

/// Frames cut from borrowed pictures, and the sequences that play them.
///
/// Frames are numbered from 0, through each picture in turn. It needs no allocator, and can be a
/// constant. Whatever takes a sheet also takes a reference to one, or to an `OwnedSheet`.
///
/// ```
/// # use rasterbob_core::{Index, Indexed8, View};
/// # use rasterbob_sprites::{Cut, Grid, Sequence, Sheet};
/// const ART: View<Indexed8> = View::constant(&[1, 0, 0, 1, 1, 1], 6);
/// static LAMP: Sheet<Index> = Sheet::constant(
///     &[(ART.sprite().keyed(0), Cut::Grid(Grid::cells_of(2, 1)))],
///     &[Sequence::new("flash", &[0, 1]).ticks(10), Sequence::new("on", &[2])],
/// );
/// assert_eq!(LAMP.frames().len(), 3);
/// ```
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Sheet<'a, I = Color> {
    store: Store<'a, I>,
    frame_count: usize,
    tick_period: Duration,
}

#[derive(Clone, Copy, Debug)]
enum Store<'a, I> {
    Slices(&'a [(Sprite<'a, I>, Cut<'a>)], &'a [Sequence<'a>]),
    #[cfg(feature = "alloc")]
    Owned(&'a dyn owned::Pictures<I>, &'a owned::Contents),
}

/// Where a frame lies among a sheet's pictures.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Region {
    picture: usize,
    pub(crate) rect: Rect,
    pub(crate) pivot: Option<Point>,
}

impl<'a, I: Ink> Sheet<'a, I> {
    /// A sheet of these pictures, each with its cut. The frames look as their picture does: keyed,
    /// tinted, or through a palette.
    ///
    /// # Errors
    /// If a cell or a rectangle lies outside its picture, or a sequence is empty, needs a frame
    /// that is not there, or has the wrong number of durations.
    pub const fn new(
        pictures: &'a [(Sprite<'a, I>, Cut<'a>)],
        sequences: &'a [Sequence<'a>],
    ) -> Result<Self, Error> {
        let (mut frame_count, mut unchecked) = (0, pictures);
        while let [(picture, cut), rest @ ..] = unchecked {
            if let Err(error) = cut.check(picture.stored_bounds().size()) {
                return Err(error);
            }
            (frame_count, unchecked) =
                (frame_count + cut.count(picture.stored_bounds().size()), rest);
        }
        let mut unchecked = sequences;
        while let [sequence, rest @ ..] = unchecked {
            if let Err(error) = sequence.check(frame_count) {
                return Err(error);
            }
            unchecked = rest;
        }
        let store = Store::Slices(pictures, sequences);
        Ok(Self { store, frame_count, tick_period: DEFAULT_TICK_PERIOD })
    }

    /// Like [`new`](Self::new), for a `const` or a `static`.
    ///
    /// # Panics
    /// Where `new` gives an error. In a constant, that stops the compiler.
    pub const fn constant(
        pictures: &'a [(Sprite<'a, I>, Cut<'a>)],
        sequences: &'a [Sequence<'a>],
    ) -> Self {
        match Self::new(pictures, sequences) {
            Ok(sheet) => sheet,
            Err(error) => error.panic(),
        }
    }

    /// Sets how long a tick is for sequences that have [durations](Sequence::durations). The
    /// default is a sixtieth of a second.
    pub const fn tick_period(self, tick_period: Duration) -> Self {
        Self { tick_period, ..self }
    }

    /// The number of frames.
    pub const fn frame_count(self) -> usize {
        self.frame_count
    }

    /// A frame, if the sheet has that many.
    #[inline]
    pub fn frame(self, number: usize) -> Option<Sprite<'a, I>> {
        self.region(number).map(|region| self.sprite(region))
    }

    /// Every frame, in order. Collected, they are a batch's table of textures.
    pub fn frames(self) -> impl DoubleEndedIterator<Item = Sprite<'a, I>> + ExactSizeIterator {
        (0..self.frame_count)
            .map(move |number| self.sprite(self.region(number).unwrap_or_default()))
    }

    /// The first sequence of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn sequence(self, name: &str) -> Result<SequenceId, Error> {
        let mut sequences = (0..).map(SequenceId).map_while(|id| Some((id, self.sequence_of(id)?)));
        let found = sequences.find(|(_, sequence)| sequence.name == name);
        found.map(|(id, _)| id).ok_or(Error(Fault::UnknownSequence(Name::new(name))))
    }

    #[inline]
    fn sequence_of(self, SequenceId(place): SequenceId) -> Option<Sequence<'a>> {
        match self.store {
            Store::Slices(_, sequences) => sequences.get(place).copied(),
            #[cfg(feature = "alloc")]
            Store::Owned(_, contents) => contents.sequence(place),
        }
    }

    /// Where a sequence is after so many ticks. One that the sheet lacks is all its frames.
    #[inline]
    pub(crate) fn moment(self, id: SequenceId, ticks: u64, is_once: bool) -> Moment {
        match self.sequence_of(id) {
            Some(sequence) if is_once => sequence.once().at(ticks, self.tick_period),
            None if is_once => {
                Sequence::range("", 0..self.frame_count.max(1)).once().at(ticks, self.tick_period)
            }
            Some(sequence) => sequence.at(ticks, self.tick_period),
            None if self.frame_count <= 1 => Moment { frame: 0, is_done: false },
            None => Moment { frame: (ticks % self.frame_count as u64) as usize, is_done: false },
        }
    }

    #[inline]
    pub(crate) fn region(self, mut number: usize) -> Option<Region> {
        match self.store {
            Store::Slices(pictures, _) => {
                pictures.iter().enumerate().find_map(|(picture, (sprite, cut))| {
                    if let Some(later) =
                        number.checked_sub(cut.count(sprite.stored_bounds().size()))
                    {
                        number = later;
                        return None;
                    }
                    Some(Region {
                        picture,
                        rect: cut.rect(sprite.stored_bounds().size(), number),
                        pivot: None,
                    })
                })
            }
            #[cfg(feature = "alloc")]
            Store::Owned(_, contents) => contents.regions.get(number).copied(),
        }
    }

    #[inline]
    fn sprite(self, region: Region) -> Sprite<'a, I> {
        let picture = match self.store {
            Store::Slices(pictures, _) => pictures[region.picture].0,
            #[cfg(feature = "alloc")]
            Store::Owned(pictures, _) => pictures.picture(region.picture),
        };
        picture.crop(region.rect.translate(picture.stored_bounds().origin()))
    }
}

impl<I: Ink> From<&Self> for Sheet<'_, I> {
    #[inline]
    fn from(sheet: &Self) -> Self {
        *sheet
    }
}
