//! Pixel-exact collision, by intersecting bit masks a word at a time.

use alloc::vec::Vec;

use crate::canvas::draw_transformed;
use crate::paint::Source;
use crate::simd::{BLOCK, Scratch};
use crate::surface::{Layout, PixelsMut};
use crate::{Blend, Error, Ink, PaletteRef, PixelFormat, Point, Rect, Sprite, Transform};

/// A bit for each pixel of a sprite, set where it is solid.
///
/// ```
/// # use rasterbob_core::*;
/// let corner = Mask::new(View::<Indexed8>::constant(&[1, 1, 1, 0], 2).keyed(0), 128);
/// assert!(!corner.overlaps(&corner, (1, 1)));
/// assert_eq!(corner.first_overlap(&corner, (1, 0)), Some(Point::new(1, 0)));
/// assert_eq!(corner.overlap_count(&corner, (0, 0)), 3);
/// ```
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash)]
pub struct Mask {
    bounds: Rect,
    /// Rows of whole words, the leftmost pixel in the lowest bit.
    words: Vec<u64>,
}

impl Mask {
    /// The pixels that a sprite draws with an alpha of `threshold` or more, flip included. Keyed
    /// and wholly transparent pixels are never set.
    pub fn new<'a, I: Ink>(sprite: impl Into<Sprite<'a, I>>, threshold: u8) -> Self {
        let mut mask = Self::default();
        mask.rebuild(sprite, threshold);
        mask
    }

    /// Like [`new`](Self::new), in this mask's memory.
    pub fn rebuild<'a, I: Ink>(&mut self, sprite: impl Into<Sprite<'a, I>>, threshold: u8) {
        let sprite = sprite.into();
        self.bounds = sprite.bounds();
        self.trace(sprite.source, Transform::IDENTITY, threshold.max(1));
    }

    /// Like [`new`](Self::new), for the pixels that [`draw`](crate::Raster::draw) covers. The mask
    /// lies where they do, so two such masks meet at an offset of zero.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let stick = View::<Indexed8>::constant(&[1, 1, 0], 3).keyed(0);
    /// let rotated = Mask::transformed(stick, Transform::at((9, 5)).rotate(Angle::degrees(90.0)), 128)?;
    /// assert_eq!([5, 6, 7].map(|y| rotated.get((8, y))), [true, true, false]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If it would be larger than a view can be.
    pub fn transformed<'a, I: Ink>(
        sprite: impl Into<Sprite<'a, I>>,
        transform: Transform,
        threshold: u8,
    ) -> Result<Self, Error> {
        let sprite = sprite.into();
        let mut mask = Self { bounds: sprite.reach(transform), words: Vec::new() };
        Layout::packed(PixelFormat::Coverage8, mask.bounds.size(), usize::MAX)?;
        mask.words
            .try_reserve_exact(mask.words_a_row() * mask.bounds.height() as usize)
            .map_err(|_| Error::OutOfMemory(mask.bounds.size()))?;
        mask.trace(sprite.source, transform, threshold.max(1));
        Ok(mask)
    }

    fn trace(&mut self, mut source: Source<'_>, transform: Transform, threshold: u8) {
        if source.pixels.format() == PixelFormat::Indexed8 {
            source.palette.get_or_insert(PaletteRef::new(&[]));
        }
        source.compositing.blend = Blend::Replace;
        let words_a_row = self.words_a_row();
        self.words.clear();
        self.words.resize(words_a_row * self.bounds.height() as usize, 0);

        // A column of words at a time, as many rows as fit the stack.
        let (mut scratch, rows) =
            (Scratch::<u8, { BLOCK * 2 }>::new(), (BLOCK / 32).min(self.bounds.height() as usize));
        let alphas = scratch.buffer(64 * rows);
        for (top, y) in self.bounds.rows().enumerate().step_by(rows.max(1)) {
            for (column, x) in self.bounds.columns().step_by(64).enumerate() {
                alphas.fill(0);
                let visible = Rect::new(x, y, 64, rows as u32).intersect(self.bounds);
                let layout = Layout { visible, pitch: 64, format: PixelFormat::Coverage8 };
                // The sprite's own mask belongs to a place on some target, and is left out.
                draw_transformed(
                    &mut PixelsMut::from_parts(alphas, layout).target(),
                    &source,
                    &transform,
                );
                let words =
                    self.words[top * words_a_row + column..].iter_mut().step_by(words_a_row);
                for (word, alphas) in words.zip(alphas.chunks_exact(64)) {
                    *word = alphas
                        .iter()
                        .rfold(0, |word, &alpha| word << 1 | u64::from(alpha >= threshold));
                }
            }
        }
    }

    fn words_a_row(&self) -> usize {
        self.bounds.width().div_ceil(64) as usize
    }

    /// The bounds of the sprite that it was made from, after any transform.
    pub const fn bounds(&self) -> Rect {
        self.bounds
    }

    /// Whether a pixel is set.
    pub fn get(&self, at: impl Into<Point>) -> bool {
        self.bits(at) & 1 == 1
    }

    /// The 64 pixels that start at a point inside and run right, the first in the lowest bit.
    /// A point outside gives 0.
    #[inline]
    pub fn bits(&self, at: impl Into<Point>) -> u64 {
        let at = at.into();
        if !self.bounds.contains(at) {
            return 0;
        }
        let (at, words_a_row) = (at - self.bounds.origin(), self.words_a_row());
        let row = &self.words[at.y as usize * words_a_row..][at.x as usize / 64..words_a_row];
        let pair = u128::from(row[0]) | u128::from(row.get(1).copied().unwrap_or(0)) << 64;
        (pair >> (at.x % 64)) as u64
    }

    /// Whether a set pixel meets one of `other`, whose origin is at `offset` from this one's.
    pub fn overlaps(&self, other: &Self, offset: impl Into<Point>) -> bool {
        self.first_overlap(other, offset).is_some()
    }

    /// The first pixel that is set in both, row by row, in this mask's coordinates.
    pub fn first_overlap(&self, other: &Self, offset: impl Into<Point>) -> Option<Point> {
        let (at, bits) = self.shared(other, offset.into()).find(|&(_, bits)| bits != 0)?;
        Some(at + Point::new(bits.trailing_zeros() as i32, 0))
    }

    /// How many pixels are set in both.
    pub fn overlap_count(&self, other: &Self, offset: impl Into<Point>) -> u32 {
        self.shared(other, offset.into()).map(|(_, bits)| bits.count_ones()).sum()
    }

    fn shared(&self, other: &Self, offset: Point) -> impl Iterator<Item = (Point, u64)> {
        let area = self.bounds.intersect(other.bounds.translate(offset));
        let starts =
            area.rows().flat_map(move |y| area.columns().step_by(64).map(move |x| Point { x, y }));
        starts.map(move |at| (at, self.bits(at) & other.bits(at - offset)))
    }
}
