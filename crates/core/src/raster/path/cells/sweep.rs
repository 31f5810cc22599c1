//! Summing cells to coverage. Only the tiles that an edge touched are summed and transposed;
//! between them, each row is the same all along.

use core::mem::take;

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u8x32, u16x16, u32x8, u64x4};

use super::samples::Windings;
use super::spans::{Spans, Tile};
use super::{Band, Cells, FIRST, FULL, Sampling, TILE};
use crate::Rect;
use crate::simd::{IS_SMALL, Lanes, Supported};

/// Which sums of windings are inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Winding {
    NonZero,
    Odd,
    Positive,
}

impl Winding {
    /// Coverage from 0 to [`FULL`], for signed areas.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn fold<S: Lanes>(self, areas: i32x8<S>) -> i32x8<S> {
        const SPARE_BITS: u32 = 31 - FULL.ilog2();
        match self {
            Self::NonZero => areas.abs().min(FULL),
            Self::Odd => (areas << SPARE_BITS >> SPARE_BITS).abs(),
            Self::Positive => areas.max(0).min(FULL),
        }
    }
}

/// What is wanted of a shape that has a second outline inside its first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Portion {
    Inside,
    Border,
    /// The whole shape, and the inside's coverage too.
    Both,
}

/// Gives `spans` the coverage of an outline's cells and any inner one's, and clears them.
/// `frame` is the target's visible rectangle, as far right as the page goes.
#[inline(always)]
pub(crate) fn sweep(
    outer: (&mut Cells<'_>, Winding),
    inner: Option<(&mut Cells<'_>, Winding, Portion)>,
    frame: Rect,
    spans: &mut Spans<'_, '_>,
) {
    let (level, (cells, rule)) = (Supported::current(), outer);
    match (cells.sampling, rule, inner) {
        (Sampling::Area | Sampling::Center, Winding::NonZero, None) if !IS_SMALL => {
            dispatch!(level, simd => sweep_bands::<_, 1>(simd, (cells, Winding::NonZero), None, frame, spans))
        }
        (Sampling::Area | Sampling::Center, Winding::Odd, None) if !IS_SMALL => {
            dispatch!(level, simd => sweep_bands::<_, 1>(simd, (cells, Winding::Odd), None, frame, spans))
        }
        (.., inner) => {
            dispatch!(level, simd => sweep_bands::<_, 2>(simd, (cells, rule), inner, frame, spans))
        }
    }
}

/// With two `PLANES`, there may be samples and an inner outline.
#[inline(always)]
fn sweep_bands<S: Lanes, const PLANES: usize>(
    simd: S,
    (cells, rule): (&mut Cells<'_>, Winding),
    mut inner: Option<(&mut Cells<'_>, Winding, Portion)>,
    frame: Rect,
    spans: &mut Spans<'_, '_>,
) {
    let (rect, bands) = (cells.rect, cells.bands());
    let (width, limit) = (rect.width() as usize, (frame.right() - rect.left()) as usize);
    let mut at = (rect.left() - frame.left()) as u64 | ((rect.top() - frame.top()) as u64) << 16;
    let in_last_tile = u64::MAX >> (8 * (width.wrapping_neg() % TILE));
    for number in 0..bands {
        let rows = (rect.height() as usize - number * TILE).min(TILE);
        let shown = i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]).simd_lt(rows as i32);
        let shown = shown.select(u32x8::splat(simd, !0), u32x8::splat(simd, 0));
        let mut outer = Sums::<S, PLANES>::new(simd, cells.band(number), rule);
        let mut inside = inner.as_mut().map(
            #[inline(always)]
            |(cells, rule, part)| (Sums::<S, PLANES>::new(simd, cells.band(number), *rule), *part),
        );
        let mut marks =
            take(outer.band.marks) | inside.as_mut().map_or(0, |(sums, _)| take(sums.band.marks));
        let mut x = 0;
        loop {
            let next = (marks.trailing_zeros() as usize * TILE).min(width);
            if next > x {
                let whole = to_levels(outer.coverage()) & shown;
                if whole.simd_ne(0).any_true() {
                    let mut levels = [whole; 2];
                    if let Some((sums, part)) = &inside {
                        levels = part
                            .of(whole.bitcast(), to_levels(sums.coverage()).bitcast())
                            .map(|bytes| bytes.bitcast());
                    }
                    let full = (levels[0] & levels[1]).simd_eq(255).to_bitmask();
                    spans.whole_rows(at + x as u64, next - x, full);
                    let mut partial = levels[0].simd_ne(0).to_bitmask() & !full;
                    while partial != 0 {
                        let row = partial.trailing_zeros() as usize % TILE;
                        let levels = [levels[0][row] as u8, levels[1][row] as u8];
                        spans.level_row(
                            at + (x | row << 16) as u64,
                            next - x,
                            &levels[..1 + usize::from(inside.is_some())],
                        );
                        partial &= partial - 1;
                    }
                }
            }
            if next == width {
                break;
            }
            (marks, x) = (marks & (marks - 1), next + TILE);
            let kept = if x >= width { in_last_tile } else { u64::MAX };
            let (mut tile, len) = (outer.tile(next, shown), (limit - next).min(TILE));
            tile = [tile[0] & kept, tile[1] & kept];
            match &mut inside {
                None => spans.tile(at + next as u64, len, [tile]),
                Some((sums, part)) => {
                    let mut planes = [tile, sums.tile(next, shown)];
                    for half in 0..2 {
                        let both = part.of(tile[half].bitcast(), planes[1][half].bitcast());
                        (planes[0][half], planes[1][half]) = (both[0].bitcast(), both[1].bitcast());
                    }
                    spans.tile(at + next as u64, len, planes);
                }
            }
        }
        outer.finish();
        if let Some((sums, _)) = inside {
            sums.finish();
        }
        at += (TILE as u64) << 16;
    }
}

impl Portion {
    /// The coverage of what is drawn, and of its inside.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn of<S: Lanes>(self, whole: u8x32<S>, inside: u8x32<S>) -> [u8x32<S>; 2] {
        let inside = inside.min(whole);
        match self {
            Self::Inside => [inside; 2],
            Self::Border => [whole - inside; 2],
            Self::Both => [whole, inside],
        }
    }
}

/// The running sums along a band.
struct Sums<'a, S: Lanes, const PLANES: usize> {
    band: Band<'a>,
    rule: Winding,
    areas: i32x8<S>,
    windings: Windings<S>,
}

impl<'a, S: Lanes, const PLANES: usize> Sums<'a, S, PLANES> {
    #[inline(always)]
    fn new(simd: S, band: Band<'a>, rule: Winding) -> Self {
        let start = usize::from(!band.is_continued);
        let mut sums =
            Self { band, rule, areas: i32x8::splat(simd, 0), windings: Windings::zero(simd) };
        sums.take(start);
        sums
    }

    #[inline(always)]
    fn has_samples(&self) -> bool {
        PLANES == 2 && !self.band.samples.is_empty()
    }

    /// Goes on by a column, and clears it.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn take(&mut self, column: usize) {
        self.areas += i32x8::load_array(self.areas.simd, take(&mut self.band.areas[column].0));
        if self.has_samples() {
            self.windings.take(&mut self.band.samples[column]);
        }
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn coverage(&self) -> u32x8<S> {
        match self.has_samples() {
            true => self.windings.coverage(self.areas, self.rule).bitcast(),
            false => self.rule.fold(self.areas).bitcast(),
        }
    }

    /// Sums the tile that begins at `x`. Only the `shown` rows have any coverage.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn tile(&mut self, x: usize, shown: u32x8<S>) -> Tile<S> {
        assert!(x <= self.band.areas.len() && self.band.areas.len() - x >= FIRST + TILE);
        let mut columns = [shown; TILE];
        for (at, column) in columns.iter_mut().enumerate() {
            self.take(FIRST + x + at);
            *column = self.coverage();
        }
        let mut halves = [shown; 2];
        for (half, [a, b, c, d]) in halves.iter_mut().zip(columns.as_chunks().0) {
            *half &= to_levels(*a | *c << 16) | to_levels(*b | *d << 16) << 8;
        }
        let (upper, lower) = halves[0].interleave(halves[1]);
        [upper.bitcast::<u64x4<S>>(), lower.bitcast()]
    }

    /// Clears the margin, and leaves the sums for a band that goes on from this one.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn finish(mut self) {
        let (areas, windings) = (self.areas, self.windings);
        for column in [FIRST - 1, FIRST + self.band.width, FIRST + self.band.width + 1] {
            self.take(column);
        }
        self.band.areas[0].0 = areas.to_array();
        if self.has_samples() {
            windings.store(&mut self.band.samples[0]);
        }
    }
}

/// Rounds each word of coverage to a level from 0 to 255.
#[cfg_attr(target_os = "none", inline(never))]
#[cfg_attr(not(target_os = "none"), inline(always))]
fn to_levels<S: Lanes>(coverage: u32x8<S>) -> u32x8<S> {
    const EXTRA_BITS: u32 = FULL.ilog2() - 8;
    let words: u16x16<S> = coverage.bitcast();
    ((words - (words >> 8) + (1 << (EXTRA_BITS - 1))) >> EXTRA_BITS).bitcast()
}
