//! Summing the areas that edges leave in cells, to spans and their coverage.

use fearless_simd::prelude::*;
use fearless_simd::{i32x4, i32x8, u8x32, u16x8, u64x2};

use super::lanes::Lanes;
use super::level::Supported;
use super::{BLOCK, Scratch, Span};

/// The cells that one mark stands for.
pub(crate) const GROUP: usize = 8;

/// What one winding adds to a pixel, as a power of two.
pub(crate) const FULL_BITS: u32 = 21;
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
pub(crate) enum Part {
    Inside,
    Border,
    /// All of it, and the inside's coverage too.
    Both,
}

/// Some rows of cells. Each holds how much more of its pixel is covered than of the one before.
pub(crate) struct Band<'a> {
    /// Each row has those of the outline, and then those of any inner one.
    pub(crate) cells: &'a mut [[i32; GROUP]],
    /// For each row, a bit for each group that may not be zero.
    pub(crate) marks: &'a mut [u64],
    /// The groups that one outline has in a row.
    pub(crate) groups: usize,
    pub(crate) width: usize,
    /// Its place among the target's pixels.
    pub(crate) corner: [u16; 2],
}

/// Spans that wait to be painted.
#[derive(Default)]
pub(crate) struct Runs {
    pub(crate) full: Scratch<Span, SPANS>,
    pub(crate) partial: Scratch<Span, SPANS>,
    coverage: [Scratch<u8, ROOM>; 2],
    len: usize,
}

const ROOM: usize = 2 * BLOCK;
const SPANS: usize = 96;
/// Marks that are closer than four groups are joined, so a row has no more runs and gaps than this.
const SPANS_A_ROW: usize = 2 * 64 / 5 + 3;

impl Runs {
    /// That of the partial spans, one after another, and that of their inside.
    pub(crate) fn coverage(&self) -> [&[u8]; 2] {
        self.coverage.each_ref().map(|plane| plane.get(..self.len).unwrap_or_default())
    }

    fn clear(&mut self) {
        self.full.clear();
        self.partial.clear();
        self.len = 0;
    }
}

impl Band<'_> {
    /// Adds its spans to the runs, and clears it. `paint` is called to make room.
    pub(crate) fn sweep(
        &mut self,
        rule: Winding,
        inner: Option<(Winding, Part)>,
        runs: &mut Runs,
        paint: &mut dyn FnMut(&Runs),
    ) {
        dispatch!(Supported::current(), simd => match inner {
            None => self.sweep_planes::<_, 1>(simd, ([rule; 2], Part::Inside), runs, paint),
            Some((inner, part)) => self.sweep_planes::<_, 2>(simd, ([rule, inner], part), runs, paint),
        });
    }

    #[inline(always)]
    fn sweep_planes<S: Lanes, const PLANES: usize>(
        &mut self,
        simd: S,
        (rules, part): ([Winding; 2], Part),
        runs: &mut Runs,
        paint: &mut dyn FnMut(&Runs),
    ) {
        let Self { groups, width, corner: [left, top], .. } = *self;
        let (folds, shown) =
            ([Fold::new(simd, rules[0]), Fold::new(simd, rules[1])], width.div_ceil(GROUP));
        // A row so short is quicker whole than divided by branches that cannot be foreseen.
        let always = if shown <= 3 { !(!0 << shown) } else { 0 };
        for plane in &mut runs.coverage[..PLANES] {
            plane.room(ROOM);
        }
        for (y, (row, marks)) in
            (top..).zip(self.cells.chunks_exact_mut(PLANES * groups).zip(&mut *self.marks))
        {
            if runs.len + shown * GROUP > ROOM
                || runs.partial.len().max(runs.full.len()) + SPANS_A_ROW > SPANS
            {
                paint(runs);
                runs.clear();
            }
            let mut marks = joined(core::mem::take(marks) | always) & !(!0 << shown);
            let (mut sums, mut done) = ([i32x8::splat(simd, 0); 2], 0);
            let span = |from: usize, to: usize| Span {
                x: left + (from * GROUP) as u16,
                y,
                len: (width.min(to * GROUP) - from * GROUP) as u32,
            };
            macro_rules! coverage {
                ($sums:expr) => {{
                    let whole = folds[0].coverage($sums[0]);
                    let inside =
                        if PLANES == 1 { whole } else { folds[1].coverage($sums[1]).min(whole) };
                    match part {
                        _ if PLANES == 1 => [whole; 2],
                        Part::Inside => [inside; 2],
                        Part::Border => [whole - inside; 2],
                        Part::Both => [whole, inside],
                    }
                }};
            }
            loop {
                let start = (marks.trailing_zeros() as usize).min(shown);
                if sums[0][0] != 0 && start > done {
                    let (gap, levels) = (span(done, start), coverage!(sums));
                    match [levels[0][0] as u8, levels[1][0] as u8] {
                        [0, _] => {}
                        [255, 255] => runs.full.push(gap),
                        levels => {
                            for (plane, level) in runs.coverage[..PLANES].iter_mut().zip(levels) {
                                plane[runs.len..][..gap.len as usize].fill(level);
                            }
                            runs.partial.push(gap);
                            runs.len += gap.len as usize;
                        }
                    }
                }
                if marks == 0 {
                    break;
                }
                let rest = marks + (1 << start);
                done = rest.trailing_zeros() as usize;
                marks &= rest;
                let (outer, inner) = row.split_at_mut(groups);
                let ([first, second], count) = (&mut runs.coverage, done - start);
                let written = first[runs.len..].as_chunks_mut::<GROUP>().0[..count].iter_mut();
                for (at, (cells, bytes)) in outer[start..done].iter_mut().zip(written).enumerate() {
                    let mut levels = sums;
                    levels[0] = take_running(simd, cells, &mut sums[0]);
                    if PLANES == 2 {
                        levels[1] = take_running(simd, &mut inner[start + at], &mut sums[1]);
                    }
                    let levels = coverage!(levels);
                    *bytes = narrowed(levels[0]);
                    if PLANES == 2 {
                        second[runs.len + at * GROUP..][..GROUP]
                            .copy_from_slice(&narrowed(levels[1]));
                    }
                }
                let run = span(start, done);
                runs.partial.push(run);
                runs.len += run.len as usize;
            }
            for plane in 0..PLANES {
                row[plane * groups + shown] = [0; GROUP];
            }
        }
    }
}

/// Sets the bits in gaps of up to three.
#[inline(always)]
fn joined(marks: u64) -> u64 {
    let grown = marks | marks << 1;
    let grown = grown | grown << 2;
    let shrunk = grown & grown >> 1;
    marks | shrunk & shrunk >> 2
}

/// Clears some cells, and gives the sum up to each. `before` is that of all earlier ones, in every lane.
#[inline(always)]
fn take_running<S: Lanes>(simd: S, cells: &mut [i32; GROUP], before: &mut i32x8<S>) -> i32x8<S> {
    let (mut sums, zero) = (i32x8::load_array(simd, core::mem::take(cells)), i32x8::splat(simd, 0));
    sums += zero.slide_within_blocks::<3>(sums);
    sums += zero.slide_within_blocks::<2>(sums);
    let last: u8x32<S> = i32x8::splat(simd, 0x0f0e_0d0c).bitcast();
    let (low, high) = sums.to_bytes().swizzle_dyn_within_blocks(last).bitcast::<i32x8<S>>().split();
    sums += *before + i32x4::splat(simd, 0).combine(low);
    *before += low.combine(high) + high.combine(low);
    sums
}

#[inline(always)]
fn narrowed<S: Lanes>(levels: i32x8<S>) -> [u8; GROUP] {
    let (low, high) = levels.split();
    let words: u16x8<S> = low.saturating_narrow(high).bitcast();
    words.relaxed_narrow(words).bitcast::<u64x2<S>>()[0].to_le_bytes()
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

    /// From 0 to 255.
    #[inline(always)]
    fn coverage(&self, sums: i32x8<S>) -> i32x8<S> {
        let area = sums.max(-sums & self.negatives) & self.period;
        let area = area.min(area ^ self.period).min(FULL);
        ((area << 8) - area + FULL / 2) >> FULL_BITS
    }
}
