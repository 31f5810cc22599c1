//! Signed-area accumulation: prefix sums over sparse cells give spans and their coverage.

#![allow(unsafe_code, reason = "capacity is checked once for each row")]

use core::hint::select_unpredictable;

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8, u8x32, u16x8, u64x2};

use crate::composite::Span;
use crate::few::Few;
use crate::simd::{BLOCK, Lanes, Supported};

/// The cells that one mark stands for.
pub(crate) const GROUP: usize = 8;

/// What one winding adds to a pixel, as a power of two.
pub(super) const FULL_BITS: u32 = 21;
const FULL: i32 = 1 << FULL_BITS;

/// The most columns of a band. A group beyond them takes what spills over, and needs a mark too.
pub(crate) const WIDEST_BAND: usize = BLOCK - GROUP;

/// Which sums of windings are inside.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Winding {
    NonZero,
    Odd,
    Positive,
}

/// What is wanted of a shape that has a second outline inside its first.
#[derive(Clone, Copy, Debug, PartialEq)]
pub(crate) enum Portion {
    Inside,
    Border,
    /// The whole shape, and the inside's coverage too.
    Both,
}

/// Some rows of cells. Each holds how much more of its pixel is covered than of the one before.
pub(crate) struct Band<'a> {
    /// Each row has the outline's cells, and then those of any inner outline.
    pub(crate) cells: &'a mut [[i32; GROUP]],
    /// For each row, a bit for each group that may not be zero.
    pub(crate) marks: &'a mut [u64],
    /// The groups that one outline has in a row.
    pub(crate) groups: usize,
    /// The outlines: 1 or 2.
    pub(crate) planes: usize,
    pub(crate) width: usize,
    /// The width to which spans may be padded with no coverage, to fill their last group and make
    /// whole vectors.
    pub(crate) padded_width: usize,
    /// The band's position among the target's pixels.
    pub(crate) corner: [u16; 2],
}

/// Spans that wait to be painted.
pub(crate) struct Runs {
    /// Partly covered spans, and wholly covered ones.
    spans: [[Span; SPANS]; 2],
    counts: [usize; 2],
    coverage: [[u8; CAPACITY]; 2],
    len: usize,
}

/// Half as much again as the widest row takes.
const CAPACITY: usize = BLOCK * 3 / 2;
const SPANS: usize = CAPACITY / GROUP;

impl Runs {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self {
            spans: [[Span { x: 0, y: 0, len: 0 }; _]; 2],
            counts: [0; 2],
            coverage: [[0; _]; 2],
            len: 0,
        }
    }

    pub(crate) fn full(&self) -> &[Span] {
        &self.spans[1][..self.counts[1]]
    }

    /// The other spans, their coverage one after another, and that of their inside.
    pub(crate) fn partial(&self) -> (&[Span], [&[u8]; 2]) {
        (
            &self.spans[0][..self.counts[0]],
            self.coverage.each_ref().mapped(|plane| &plane[..self.len]),
        )
    }
}

impl Band<'_> {
    /// Adds the band's spans to the runs, and clears its cells. `paint` is called when the runs are
    /// full.
    pub(crate) fn sweep(
        &mut self,
        rule: Winding,
        inner: Option<(Winding, Portion)>,
        runs: &mut Runs,
        paint: &mut dyn FnMut(&Runs),
    ) {
        dispatch!(Supported::current(), simd => match inner {
            None => self.sweep_planes::<_, 1>(simd, ([rule; 2], Portion::Inside), runs, paint),
            Some((inner, part)) => self.sweep_planes::<_, 2>(simd, ([rule, inner], part), runs, paint),
        });
    }

    #[inline(always)]
    fn sweep_planes<S: Lanes, const PLANES: usize>(
        &mut self,
        simd: S,
        (rules, part): ([Winding; 2], Portion),
        runs: &mut Runs,
        paint: &mut dyn FnMut(&Runs),
    ) {
        let Self { groups, width, padded_width, corner: [left, top], .. } = *self;
        assert!(
            width <= WIDEST_BAND
                && width.div_ceil(GROUP) < groups
                && (width..=width.next_multiple_of(GROUP)).contains(&padded_width)
        );
        let in_last_group = u64::MAX >> (8 * (width.wrapping_neg() % GROUP));
        let (folds, shown) =
            ([Fold::new(simd, rules[0]), Fold::new(simd, rules[1])], width.div_ceil(GROUP));
        for (y, (row, marks)) in
            (top..).zip(self.cells.chunks_exact_mut(PLANES * groups).zip(&mut *self.marks))
        {
            if runs.len + shown * GROUP > CAPACITY
                || runs.counts[0].max(runs.counts[1]) + shown > SPANS
            {
                paint(runs);
                (runs.len, runs.counts) = (0, [0; 2]);
            }
            let (mut marks, mut sums) =
                (core::mem::take(marks) & !(!0 << shown), [i32x8::splat(simd, 0); 2]);
            let (mut len, [mut partials, mut fulls]) = (runs.len, runs.counts);
            let Runs { spans: [partial, full], coverage, .. } = runs;
            // Writes a group's coverage, and gives that of its last pixel.
            macro_rules! take {
                ($group:expr, $at:expr) => {{
                    let whole = folds[0].coverage(take_running(
                        simd,
                        row.get_unchecked_mut($group),
                        &mut sums[0],
                    ));
                    let mut levels = [whole; 2];
                    if PLANES == 2 {
                        let inner = take_running(simd, &mut row[groups + $group], &mut sums[1]);
                        let inside = folds[1].coverage(inner).min(whole);
                        levels = match part {
                            Portion::Inside => [inside; 2],
                            Portion::Border => [whole - inside; 2],
                            Portion::Both => [whole, inside],
                        };
                    }
                    let kept = select_unpredictable($group + 1 == shown, in_last_group, u64::MAX);
                    let bytes = [narrowed(levels[0]) & kept, narrowed(levels[1]) & kept];
                    for plane in 0..PLANES {
                        coverage[plane]
                            .get_unchecked_mut($at..$at + GROUP)
                            .copy_from_slice(&bytes[plane].to_le_bytes());
                    }
                    [(bytes[0] >> 56) as u8, (bytes[1] >> 56) as u8]
                }};
            }
            // As one word, a span takes fewer instructions to make.
            let place = u64::from(left) | u64::from(y) << 16;
            let span = |from: usize, len: usize| {
                bytemuck::must_cast(place + from as u64 + ((len as u64) << 32))
            };
            if shown <= FEW_GROUPS {
                for group in 0..shown {
                    // SAFETY: the row has these groups, and the runs have space for them all.
                    unsafe { take!(group, len + group * GROUP) };
                }
                partial[partials] = span(0, padded_width);
                (len, partials, marks) = (len + padded_width, partials + 1, 0);
            }
            // Each group is a span of its own, so that few branches here or in the compositor depend on the shape.
            let mut start = marks.trailing_zeros() as usize * GROUP;
            while marks != 0 {
                marks &= marks - 1;
                let (own, next) =
                    ((padded_width - start).min(GROUP), marks.trailing_zeros() as usize * GROUP);
                let gap = next.min(width).saturating_sub(start + GROUP);
                // SAFETY: as above, and each group takes at most one span of either kind.
                let levels = unsafe {
                    *partial.get_unchecked_mut(partials) = span(start, own);
                    *full.get_unchecked_mut(fulls) = span(start + GROUP, gap);
                    take!(start / GROUP, len)
                };
                (len, partials) = (len + own, partials + 1);
                let filling = select_unpredictable(gap == 0, 0, levels[0]);
                let is_full = if PLANES == 1 { filling == 255 } else { filling & levels[1] == 255 };
                fulls += usize::from(is_full);
                if filling.wrapping_add(is_full.into()) != 0 {
                    level_out(&mut coverage[..PLANES], len..len + gap, levels);
                    partial[partials - 1].len += gap as u32;
                    len += gap;
                }
                start = next;
            }
            (runs.len, runs.counts) = (len, [partials, fulls]);
            for plane in 0..PLANES {
                row[plane * groups + shown] = [0; GROUP];
            }
        }
    }
}

/// Under a horizontal edge, coverage is the same all along.
#[cold]
fn level_out(coverage: &mut [[u8; CAPACITY]], places: core::ops::Range<usize>, levels: [u8; 2]) {
    for (plane, level) in coverage.iter_mut().zip(levels) {
        plane[places.clone()].fill(level);
    }
}

/// A row of at most so many groups is quicker as one span than as several.
const FEW_GROUPS: usize = 3;

/// Clears some cells, and gives the sum up to each. `before` is that of all earlier ones, in every lane.
#[inline(always)]
fn take_running<S: Lanes>(simd: S, cells: &mut [i32; GROUP], before: &mut i32x8<S>) -> i32x8<S> {
    once!(simd, {
        let (mut sums, zero) =
            (i32x8::load_array(simd, core::mem::take(cells)), i32x8::splat(simd, 0));
        sums += zero.slide_within_blocks::<3>(sums);
        sums += zero.slide_within_blocks::<2>(sums);
        let last: u8x32<S> = i32x8::splat(simd, 0x0f0e_0d0c).bitcast();
        let (low, high) =
            sums.to_bytes().swizzle_dyn_within_blocks(last).bitcast::<i32x8<S>>().split();
        sums += *before + i32x4::splat(simd, 0).combine(low);
        *before += low.combine(high) + high.combine(low);
        sums
    })
}

#[inline(always)]
fn narrowed<S: Lanes>(levels: i32x8<S>) -> u64 {
    once!(levels.simd, {
        let (low, high) = levels.split();
        let words: u16x8<S> = low.saturating_narrow(high).bitcast();
        words.relaxed_narrow(words).bitcast::<u64x2<S>>()[0]
    })
}

/// A [`Winding`] as values, so that every rule takes the same few steps.
struct Fold<S: Lanes> {
    negatives: i32x8<S>,
    period: i32x8<S>,
}

impl<S: Lanes> Fold<S> {
    #[inline(always)]
    fn new(simd: S, rule: Winding) -> Self {
        let negatives = if rule == Winding::Positive { 0 } else { !0 };
        let period = if rule == Winding::Odd { 2 * FULL - 1 } else { i32::MAX };
        Self { negatives: i32x8::splat(simd, negatives), period: i32x8::splat(simd, period) }
    }

    /// Coverage from 0 to 255.
    #[inline(always)]
    fn coverage(&self, sums: i32x8<S>) -> i32x8<S> {
        once!(sums.simd, {
            let area = sums.max(-sums & self.negatives) & self.period;
            let area = area.min(area ^ self.period).min(FULL);
            ((area << 8) - area + FULL / 2) >> FULL_BITS
        })
    }
}
