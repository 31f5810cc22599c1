//! Aliased polygons, by even-odd scanline filling. A y-monotone one is walked down both sides instead.

use super::Style;
use super::monotone::Monotone;
use super::spans::{SpanWriter, write_solid_spans};
use crate::composite::Target;
use crate::geometry::{Stepper, edges};
use crate::paint::Brush;
use crate::simd::{BLOCK, Scratch};
use crate::{Point, Rect};

pub(crate) fn draw_polygon(target: &mut Target<'_>, brush: Brush, corners: &[Point], style: Style) {
    let Some(&first) = corners.first() else { return };
    let (mut min, mut max, mut highest) = (first, first, 0);
    // How often the outline turns from rising to falling, or back, but for the last turn.
    let (mut turns, mut heading) = (0, 0);
    for (number, (from, to)) in edges(corners).enumerate() {
        highest = if to.y < min.y { number } else { highest };
        min = Point::new(min.x.min(to.x), min.y.min(to.y));
        max = Point::new(max.x.max(to.x), max.y.max(to.y));
        let direction = to.y.cmp(&from.y) as i32;
        turns += usize::from(direction * heading < 0);
        heading = if direction == 0 { heading } else { direction };
    }
    let bounds = Rect::from_edges(min.x, min.y, max.x, max.y);
    write_solid_spans(target, brush, bounds, |spans, area| match turns {
        ..=2 if style == Style::Filled => corners.for_each_row(
            highest,
            area.rows(),
            #[inline(always)]
            |y, [a, b]| spans.span(y, a.min(b)..a.max(b)),
        ),
        _ => by_crossings(spans, area, corners, style),
    });
}

/// From row `y` down, the first column whose centre is not left of an edge that crosses that row.
#[inline(always)]
fn crossings(upper: Point, lower: Point, y: i32) -> Stepper {
    let (run, rise) =
        (i64::from(lower.x) - i64::from(upper.x), i64::from(lower.y.abs_diff(upper.y)));
    let halves = i128::from(2 * i64::from(y.abs_diff(upper.y)) + 1) * i128::from(run);
    Stepper::new(halves + i128::from(rise - 1), 2 * run, 2 * rise).plus(upper.x.into())
}

impl Monotone for [Point] {
    #[inline(always)]
    fn corners(&self) -> usize {
        self.len()
    }

    #[inline(always)]
    fn row_of(&self, corner: usize) -> i32 {
        self[corner].y
    }

    #[inline(always)]
    fn crossings(&self, upper: usize, lower: usize, y: i32) -> Stepper {
        crossings(self[upper], self[lower], y)
    }
}

/// Marks where each edge crosses each row in a band of bits, so that nothing needs sorting.
#[inline(always)]
fn by_crossings(spans: &mut SpanWriter<'_, '_>, area: Rect, corners: &[Point], style: Style) {
    const WORDS: usize = BLOCK / 2;
    // A row has a bit more for the crossings on its right, and two for its neighbours.
    const STRIP: u32 = WORDS as u32 / 8 * 64 - 3;
    // An outline needs the neighbours of its pixels.
    let (margin, mut scratch) =
        (usize::from(style == Style::Outlined), Scratch::<u64, WORDS>::new());
    for left in area.columns().step_by(STRIP as usize) {
        let width = area.right().abs_diff(left).min(STRIP) as usize;
        let (first_column, end_bit) = (i64::from(left) - margin as i64, width + 2 * margin);
        let words = end_bit / 64 + 1;
        let rows = (WORDS / words - 2 * margin).min(area.height() as usize);
        let band = scratch.buffer((rows + 2 * margin) * words);
        for top in area.rows().step_by(rows) {
            let bottom = top + area.bottom().abs_diff(top).min(rows as u32) as i32;
            let (above, below) =
                (top.saturating_sub(margin as i32), bottom.saturating_add(margin as i32));
            let row_of = |y: i32| (i64::from(y) - i64::from(top) + margin as i64) as usize;
            for (a, b) in edges(corners) {
                let (upper, lower) = core::hint::select_unpredictable(a.y < b.y, (a, b), (b, a));
                let (first, end) = (upper.y.max(above), lower.y.min(below));
                if first < end {
                    let mut columns = crossings(upper, lower, first).plus(-first_column);
                    for row in row_of(first)..row_of(end) {
                        let bit = columns.next().max(0).min(end_bit as i64) as usize;
                        band[row * words + bit / 64] ^= 1 << (bit % 64);
                    }
                }
            }
            if style == Style::Outlined {
                keep_outermost(band, words);
            }
            let shown = i64::from(left)..i64::from(left) + width as i64;
            for (y, row) in (top..bottom).zip(band.chunks_exact_mut(words)) {
                take_spans(row, |start, end| {
                    spans.span(
                        y,
                        shown.start.max(first_column + start)..shown.end.min(first_column + end),
                    )
                });
            }
            if style == Style::Outlined {
                band.fill(0);
            }
        }
    }
}

/// Turns the crossings of a fill into those of its outline, each row moving up by one.
#[inline(never)]
fn keep_outermost(band: &mut [u64], words: usize) {
    // The parity of the crossings so far says whether a pixel is inside. Each row ends outside.
    let mut is_inside = 0_u64;
    for word in &mut *band {
        *word =
            [1, 2, 4, 8, 16, 32].iter().fold(*word, |bits, shift| bits ^ bits << shift) ^ is_inside;
        is_inside = (*word >> 63).wrapping_neg();
    }
    let mut last = 0;
    for at in words..band.len() - words {
        let own = band[at];
        let beside = (own << 1 | if at % words == 0 { 0 } else { band[at - 1] >> 63 })
            & (own >> 1 | band[at + 1] << 63);
        let outline = own & !(beside & band[at - words] & band[at + words]);
        band[at - words] = outline ^ (outline << 1 | last >> 63);
        last = outline;
    }
}

/// Clears a row of bits, and gives `each` the positions of every two that were set.
#[inline(always)]
fn take_spans(row: &mut [u64], mut each: impl FnMut(i64, i64)) {
    let mut entered = None;
    for (first, word) in (0..).step_by(64).zip(row) {
        let mut bits = core::mem::take(word);
        let mut take = || {
            let bit = (bits != 0).then(|| first + i64::from(bits.trailing_zeros()));
            bits &= bits.wrapping_sub(1);
            bit
        };
        while let Some(start) = entered.take().or_else(&mut take) {
            match take() {
                Some(end) => each(start, end),
                None => {
                    entered = Some(start);
                    break;
                }
            }
        }
    }
}
