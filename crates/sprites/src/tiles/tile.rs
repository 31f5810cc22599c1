//! What one cell of a map shows.

use rasterbob_core::Flip;

/// A cell of a tile set, by its number in reading order, and how it is mirrored.
///
/// It converts from a `u8` or a `u16`. A number that the tile set lacks draws nothing.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub struct Tile {
    /// Which cell, from 0.
    pub number: u16,
    /// How it is mirrored.
    pub flip: Flip,
    /// Whether its rows become columns, before it is mirrored. That is Tiled's diagonal flip, and
    /// with a mirror it rotates by 90 degrees.
    pub is_transposed: bool,
    /// Which palette it has, where a map is drawn with several.
    pub palette: u8,
}

impl Tile {
    /// Draws nothing, and is faster at it than a transparent tile. Its number is `u16::MAX`.
    pub const EMPTY: Self = Self::new(u16::MAX);

    /// A cell as it is.
    #[inline]
    pub const fn new(number: u16) -> Self {
        Self { number, flip: Flip::None, is_transposed: false, palette: 0 }
    }

    /// Mirrors it, on top of any earlier flip.
    #[inline]
    #[must_use]
    pub const fn flip(self, flip: Flip) -> Self {
        Self { flip: self.flip.then(flip), ..self }
    }

    /// Makes its rows columns, on top of any earlier flip.
    #[inline]
    #[must_use]
    pub const fn transposed(self) -> Self {
        let flip = match self.flip {
            Flip::Horizontal => Flip::Vertical,
            Flip::Vertical => Flip::Horizontal,
            same @ (Flip::None | Flip::Both) => same,
        };
        Self { flip, is_transposed: !self.is_transposed, ..self }
    }

    /// Gives it another palette.
    #[inline]
    #[must_use]
    pub const fn palette(self, palette: u8) -> Self {
        Self { palette, ..self }
    }
}

impl From<u8> for Tile {
    #[inline]
    fn from(number: u8) -> Self {
        Self::new(number.into())
    }
}

impl From<u16> for Tile {
    #[inline]
    fn from(number: u16) -> Self {
        Self::new(number)
    }
}
