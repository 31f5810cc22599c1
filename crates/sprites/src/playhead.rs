//! The state of an animation.

use crate::sheet::Moment;
use crate::{SequenceId, SpriteSheet, Store};

/// What is playing, and for how many ticks it has.
///
/// The default plays a sheet's first sequence. Where the sheet lacks the sequence, all its frames
/// loop at a tick each.
///
/// ```
/// # use rasterbob_core::{Indexed8, View};
/// # use rasterbob_sprites::{Cut, Grid, Playhead, Sequence, Sheet};
/// # let pictures = [(View::<Indexed8>::constant(&[0; 3], 3).sprite(), Cut::Grid(Grid::cells_of(1, 1)))];
/// let sequences = [Sequence::range("burst", 0..3).ticks(4).once()];
/// let sheet = Sheet::new(&pictures, &sequences)?;
///
/// let mut playhead = Playhead::new(sheet.sequence("burst")?);
/// playhead.advance(5);
/// assert_eq!((playhead.frame(&sheet), playhead.is_done(&sheet)), (1, false));
/// playhead.advance(100);
/// assert_eq!((playhead.frame(&sheet), playhead.is_done(&sheet)), (2, true));
/// # Ok::<(), rasterbob_sprites::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Playhead(State);

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum State {
    Still { frame: usize },
    Playing { sequence: SequenceId, ticks: u64, is_once: bool },
}

impl Playhead {
    /// At the start of a sequence.
    pub const fn new(sequence: SequenceId) -> Self {
        Self(State::Playing { sequence, ticks: 0, is_once: false })
    }

    /// At the start of a sequence that is to play [once](crate::Sequence::once), even if it loops,
    /// as those from a file mostly do.
    pub const fn once(sequence: SequenceId) -> Self {
        Self(State::Playing { sequence, ticks: 0, is_once: true })
    }

    /// Holding a single frame. One that the sheet lacks is empty.
    pub const fn still(frame: usize) -> Self {
        Self(State::Still { frame })
    }

    /// Starts a sequence from its first frame, unless it is the one that is playing. So it can be
    /// called on every tick.
    pub fn play(&mut self, sequence: SequenceId) {
        if self.sequence() != Some(sequence) {
            *self = Self::new(sequence);
        }
    }

    /// The sequence that is playing, unless a single frame is held.
    pub const fn sequence(&self) -> Option<SequenceId> {
        match self.0 {
            State::Still { .. } => None,
            State::Playing { sequence, .. } => Some(sequence),
        }
    }

    /// Moves on by this many ticks.
    #[inline]
    pub const fn advance(&mut self, ticks: u64) {
        if let State::Playing { ticks: played, .. } = &mut self.0 {
            *played = played.saturating_add(ticks);
        }
    }

    /// The number of the frame that shows.
    #[inline]
    pub fn frame(&self, sheet: &SpriteSheet<impl Store>) -> usize {
        self.moment(sheet).frame
    }

    /// Whether nothing more will happen: it holds a single frame, or the last frame of a sequence
    /// that ends has had its time.
    #[inline]
    pub fn is_done(&self, sheet: &SpriteSheet<impl Store>) -> bool {
        self.moment(sheet).is_done
    }

    #[inline]
    fn moment(&self, sheet: &SpriteSheet<impl Store>) -> Moment {
        match self.0 {
            State::Still { frame } => Moment { frame, is_done: true },
            State::Playing { sequence, ticks, is_once } => sheet.moment(sequence, ticks, is_once),
        }
    }
}

impl From<SequenceId> for Playhead {
    fn from(sequence: SequenceId) -> Self {
        Self::new(sequence)
    }
}

impl Default for Playhead {
    fn default() -> Self {
        Self::new(SequenceId::default())
    }
}
