//! Looking up a sheet's frames and sequences, whoever holds its memory.

use core::time::Duration;

use rasterbob_core::{Ink, Point, Rect, Sprite};

use super::sequence::{DEFAULT_TICK_PERIOD, Moment, Sequence, SequenceId};
use crate::error::{Error, Fault, Name};

/// Frames cut from pictures, and the sequences that play them.
///
/// Frames are numbered from 0, through each picture in turn. A [`Sheet`](crate::Sheet) borrows all
/// that, and an `OwnedSheet` owns it.
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct SpriteSheet<S> {
    pub(crate) store: S,
    tick_period: Duration,
}

/// The memory of a [`SpriteSheet`]: borrowed or owned. The trait is sealed.
pub trait Store {
    /// What its frames draw with.
    type Ink: Ink;
    #[doc(hidden)]
    fn frame_count(&self) -> usize;
    #[doc(hidden)]
    fn region(&self, frame: usize) -> Option<Region>;
    #[doc(hidden)]
    fn picture(&self, number: usize) -> Sprite<'_, Self::Ink>;
    #[doc(hidden)]
    fn sequence(&self, id: SequenceId) -> Option<Sequence<'_>>;
}

/// Where a frame lies among a sheet's pictures. No other crate can name it, which seals [`Store`].
#[derive(Clone, Copy, Debug, Default)]
pub struct Region {
    pub(super) picture: usize,
    pub(crate) rect: Rect,
    pub(crate) pivot: Option<Point>,
}

impl<S: Store> SpriteSheet<S> {
    pub(super) const fn of(store: S) -> Self {
        Self { store, tick_period: DEFAULT_TICK_PERIOD }
    }

    /// Sets how long a tick is for sequences that have [durations](Sequence::durations). The
    /// default is a sixtieth of a second.
    pub const fn tick_period(mut self, tick_period: Duration) -> Self {
        self.tick_period = tick_period;
        self
    }

    /// A frame, if the sheet has that many.
    #[inline]
    pub fn frame(&self, number: usize) -> Option<Sprite<'_, S::Ink>> {
        self.store.region(number).map(|region| self.sprite(region))
    }

    /// Every frame, in order. Collected, they are a batch's table of textures.
    pub fn frames(
        &self,
    ) -> impl DoubleEndedIterator<Item = Sprite<'_, S::Ink>> + ExactSizeIterator {
        (0..self.store.frame_count())
            .map(|number| self.sprite(self.store.region(number).unwrap_or_default()))
    }

    /// The first sequence of this name.
    ///
    /// # Errors
    /// If there is none.
    pub fn sequence(&self, name: &str) -> Result<SequenceId, Error> {
        let mut all = (0..).map(SequenceId).map_while(|id| Some((id, self.store.sequence(id)?)));
        let found = all.find(|(_, sequence)| sequence.name == name);
        found.map(|(id, _)| id).ok_or(Error(Fault::UnknownSequence(Name::new(name))))
    }

    /// Where a sequence is after so many ticks. One that the sheet lacks is all its frames.
    #[inline]
    pub(crate) fn moment(&self, id: SequenceId, ticks: u64, is_once: bool) -> Moment {
        let count = self.store.frame_count();
        let sequence = match self.store.sequence(id) {
            Some(sequence) => sequence,
            // A crowd of still bobs is spared the divisions.
            None if count <= 1 && !is_once => return Moment { frame: 0, is_done: false },
            None => Sequence::range("", 0..count.max(1)),
        };
        if is_once { sequence.once() } else { sequence }.at(ticks, self.tick_period)
    }

    #[inline]
    fn sprite(&self, region: Region) -> Sprite<'_, S::Ink> {
        let picture = self.store.picture(region.picture);
        picture.crop(region.rect.translate(picture.stored_bounds().origin()))
    }
}
