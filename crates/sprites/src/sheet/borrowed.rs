//! A sheet over slices, whose frames are worked out from their cuts.

use rasterbob_core::{Color, Ink, Sprite};

use super::frames::{Region, SpriteSheet, Store};
use super::{Cut, Sequence, SequenceId};
use crate::Error;

/// A [`SpriteSheet`] of borrowed pictures. It needs no allocator, and can be a constant.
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
pub type Sheet<'a, I = Color> = SpriteSheet<BorrowedStore<'a, I>>;

/// The memory of a [`Sheet`].
#[derive(Clone, Copy, Debug)]
pub struct BorrowedStore<'a, I> {
    pictures: &'a [(Sprite<'a, I>, Cut<'a>)],
    sequences: &'a [Sequence<'a>],
    frame_count: usize,
}

impl<'a, I: Ink> Sheet<'a, I> {
    /// A sheet of these pictures, each with its cut. The frames are drawn as their picture is: keyed,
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
        Ok(Self::of(BorrowedStore { pictures, sequences, frame_count }))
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
}

impl<I: Ink> Store for BorrowedStore<'_, I> {
    type Ink = I;

    fn frame_count(&self) -> usize {
        self.frame_count
    }

    #[inline]
    fn region(&self, mut frame: usize) -> Option<Region> {
        for (picture, (sprite, cut)) in self.pictures.iter().enumerate() {
            let size = sprite.stored_bounds().size();
            match frame.checked_sub(cut.count(size)) {
                Some(later) => frame = later,
                None => return Some(Region { picture, rect: cut.rect(size, frame), pivot: None }),
            }
        }
        None
    }

    fn picture(&self, number: usize) -> Sprite<'_, I> {
        self.pictures[number].0
    }

    fn sequence(&self, SequenceId(place): SequenceId) -> Option<Sequence<'_>> {
        self.sequences.get(place).copied()
    }
}
