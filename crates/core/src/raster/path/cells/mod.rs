//! The accumulation buffer. A cell holds how much more of its pixel is covered than of the one before.
//!
//! A band is eight rows, stored by column, so that a vector is one column and a running sum is one
//! addition. What an edge adds to a pixel follows from the two alone, and never from the band.
//!
//! ```text
//! | carry | left | tile 0: 8 columns | tile 1 | ... | 2 columns that take what spills over |
//! ```
//!
//! `left` takes what lies left of the band. Where the band goes on from another, that one has
//! counted those edges already, and `carry` holds its sums.

mod arcs;
mod areas;
mod centers;
mod samples;
mod select;
mod spans;
mod sweep;

use bytemuck::Zeroable;

pub(super) use spans::{SpanBuffers, Spans};
pub(super) use sweep::{Portion, Winding, sweep};

use super::edges::{LANES, Sealed};
use crate::Rect;
use crate::simd::{IS_SMALL, Supported};

/// The side of a tile.
pub(super) const TILE: usize = LANES;

/// A band has a bit for each tile, and one for its margin.
pub(super) const MAX_WIDTH: usize = 63 * TILE;
pub(super) const MAX_BANDS: usize = if IS_SMALL { 2 } else { 16 };

/// The columns that a band has besides its pixels'.
pub(super) const MARGIN: usize = 4;

/// The column of a band's first pixel.
const FIRST: usize = 2;

/// What one winding adds to a pixel.
const FULL: i32 = 1 << 14;

/// The cells of one column of a band.
#[derive(Clone, Copy)]
#[cfg_attr(not(target_os = "none"), repr(align(32)))]
#[repr(C)]
pub(crate) struct Column([i32; TILE]);

#[allow(unsafe_code, reason = "`Column` is `Zeroable`")]
// SAFETY: it is an array of integers.
unsafe impl Zeroable for Column {}

/// How a pixel's coverage is measured.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Sampling {
    /// By its signed area, which is exact unless the outline overlaps itself there.
    Area,
    /// By its area, which the windings at sixteen points correct for overlaps.
    Multisample,
    /// By its centre: aliased.
    Center,
}

impl Sampling {
    /// The [`Column`]s that a column of pixels takes.
    pub(super) fn depth(self) -> usize {
        if self == Self::Multisample { 1 + samples::COLUMNS } else { 1 }
    }
}

/// Some bands, one below another. Between sweeps, all but the carries are zero.
pub(crate) struct Cells<'a> {
    /// Band after band: its areas, and then any samples.
    pub(super) columns: &'a mut [Column],
    pub(super) sampling: Sampling,
    /// The columns of a band, with its margin.
    pub(super) stride: usize,
    /// For each band, a bit for each tile that may not be zero.
    pub(super) marks: [u64; MAX_BANDS],
    /// The pixels that the cells now stand for.
    pub(super) rect: Rect,
    /// Whether they go on from others, on their left.
    pub(super) is_continued: bool,
}

/// One band of [`Cells`].
struct Band<'a> {
    areas: &'a mut [Column],
    samples: &'a mut [[Column; samples::COLUMNS]],
    marks: &'a mut u64,
    /// The position of the column `left`, and of the top row.
    corner: [f32; 2],
    /// In whole tiles.
    width: usize,
    is_continued: bool,
}

impl Cells<'_> {
    #[inline(always)]
    fn bands(&self) -> usize {
        (self.rect.height() as usize).div_ceil(TILE)
    }

    #[inline(always)]
    fn band(&mut self, number: usize) -> Band<'_> {
        let len = self.stride * self.sampling.depth();
        let (areas, samples) = self.columns[number * len..][..len].split_at_mut(self.stride);
        let width = (self.rect.width() as usize).next_multiple_of(TILE);
        assert!(width <= MAX_WIDTH && width + MARGIN <= areas.len());
        Band {
            areas,
            samples: samples.as_chunks_mut().0,
            marks: &mut self.marks[number],
            corner: [
                (self.rect.left() - 1) as f32,
                (self.rect.top() + (number * TILE) as i32) as f32,
            ],
            width,
            is_continued: self.is_continued,
        }
    }

    #[inline(always)]
    pub(super) fn add(&mut self, edges: &Sealed<'_>) {
        let level = Supported::current();
        macro_rules! in_each_band {
            ($add:ident) => {
                dispatch!(level, simd => for number in 0..self.bands() {
                    self.band(number).$add(simd, edges);
                })
            };
        }
        match self.sampling {
            Sampling::Area => in_each_band!(add_areas),
            Sampling::Multisample => in_each_band!(add_samples),
            Sampling::Center => in_each_band!(add_centers),
        }
        if !edges.arcs.is_empty() {
            in_each_band!(add_arcs);
        }
    }
}
