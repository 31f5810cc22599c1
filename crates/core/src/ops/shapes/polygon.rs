//! Filling polygons by the even-odd rule.

use super::pen::{Pen, with_pen};
use crate::geometry::{Stepper, edges};
use crate::kernels::{BLOCK, Scratch};
use crate::pipeline::Brush;
use crate::raster::Target;
use crate::{Point, Rect};

pub(super) fn fill_polygon(target: &mut Target<'_>, brush: Brush, corners: &[Point]) {
    let Some(&first) = corners.first() else { return };
    let (mut least, mut most, mut highest) = (first, first, 0);
    // How often the outline turns from rising to falling, or back. It ignores the last turn.
    let (mut turns, mut heading) = (0, 0);
    for (number, (from, to)) in edges(corners).enumerate() {
        highest = if to.y < least.y { number } else { highest };
        least = Point::new(least.x.min(to.x), least.y.min(to.y));
        most = Point::new(most.x.max(to.x), most.y.max(to.y));
        let direction = to.y.cmp(&from.y) as i32;
        turns += usize::from(direction * heading < 0);
        heading = if direction == 0 { heading } else { direction };
    }
    let bounds = Rect::from_edges(least.x, least.y, most.x, most.y);
    with_pen(target, brush, bounds, |pen, area| match turns {
        ..=2 => between_two_sides(pen, area, corners, highest),
        _ => by_crossings(pen, area, corners),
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

/// For a polygon that each row enters once, such as a convex one: walks down both sides at once.
#[inline(always)]
fn between_two_sides(pen: &mut Pen<'_, '_>, area: Rect, corners: &[Point], highest: usize) {
    // The edge that crosses row `y`, going on round from a corner. It leaves that at the edge's end.
    let edge = |corner: &mut usize, forwards: usize, y: i32| loop {
        let upper = corners[*corner];
        *corner += forwards;
        *corner -= if *corner >= corners.len() { corners.len() } else { 0 };
        if corners[*corner].y > y {
            return (crossings(upper, corners[*corner], y), corners[*corner].y);
        }
    };
    let (mut y, mut ends, backwards) = (area.top(), [highest; 2], corners.len() - 1);
    let (mut one, mut other) = (edge(&mut ends[0], 1, y), edge(&mut ends[1], backwards, y));
    loop {
        let until = one.1.min(other.1).min(area.bottom());
        for y in y..until {
            let (a, b) = (one.0.next(), other.0.next());
            pen.span(y, a.min(b)..a.max(b));
        }
        y = until;
        if y == area.bottom() {
            return;
        }
        if y == one.1 {
            one = edge(&mut ends[0], 1, y);
        }
        if y == other.1 {
            other = edge(&mut ends[1], backwards, y);
        }
    }
}

/// Marks where each edge crosses each row in a band of bits, so that nothing needs sorting.
#[inline(always)]
fn by_crossings(pen: &mut Pen<'_, '_>, area: Rect, corners: &[Point]) {
    const WORDS: usize = BLOCK / 2;
    const STRIP: u32 = 32 * 64 - 1;
    let mut scratch = Scratch::<u64, WORDS>::new();
    for left in area.columns().step_by(STRIP as usize) {
        // One more bit takes the crossings on the right.
        let width = area.right().abs_diff(left).min(STRIP);
        let words = width as usize / 64 + 1;
        let rows = (WORDS / words).min(area.height() as usize);
        let band = scratch.room(rows * words);
        for top in area.rows().step_by(rows) {
            let bottom = top + area.bottom().abs_diff(top).min(rows as u32) as i32;
            for (a, b) in edges(corners) {
                let (upper, lower) = core::hint::select_unpredictable(a.y < b.y, (a, b), (b, a));
                let (first, end) = (upper.y.max(top), lower.y.min(bottom));
                if first < end {
                    let mut columns = crossings(upper, lower, first).plus(-i64::from(left));
                    for row in (first - top) as usize..(end - top) as usize {
                        let bit = columns.next().max(0).min(width.into()) as usize;
                        band[row * words + bit / 64] ^= 1 << (bit % 64);
                    }
                }
            }
            for (y, row) in (top..bottom).zip(band.chunks_exact_mut(words)) {
                take_spans(row, |start, end| {
                    pen.span(y, i64::from(left) + start..i64::from(left) + end)
                });
            }
        }
    }
}

/// Clears a row of bits, and gives `each` the places of every two that were set.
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
