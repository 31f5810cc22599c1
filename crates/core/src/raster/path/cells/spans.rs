//! Collecting the rows of tiles, and the gaps between tiles, as spans for a painter.

use core::mem::MaybeUninit;

use fearless_simd::prelude::*;
use fearless_simd::{u8x32, u64x4};

use super::TILE;
use crate::composite::{Span, SpanPainter, Target};
use crate::few::Few;
use crate::simd::{IS_SMALL, Lanes, List, spare};
use crate::{Point, Rect};

const PARTIAL: usize = if IS_SMALL { 24 } else { 128 };
const WHOLE: usize = if IS_SMALL { 16 } else { 64 };

/// The coverage of a tile: eight bytes for each row.
pub(super) type Tile<S> = [u64x4<S>; 2];

pub(crate) struct SpanBuffers {
    partial: [MaybeUninit<u64>; PARTIAL],
    whole: [MaybeUninit<u64>; WHOLE],
    coverage: [[MaybeUninit<u8>; PARTIAL * TILE]; 2],
}

impl SpanBuffers {
    #[inline(always)]
    pub(crate) fn new() -> Self {
        Self { partial: spare(), whole: spare(), coverage: [spare(), spare()] }
    }
}

/// Spans that wait to be painted. As one word, a span takes fewer instructions to make.
pub(crate) struct Spans<'a, 't> {
    partial: List<'a, u64>,
    whole: List<'a, u64>,
    /// That of the partly covered spans, one after another, and that of their inside.
    coverage: [List<'a, u8>; 2],
    painter: &'a mut dyn SpanPainter,
    target: &'a mut Target<'t>,
}

/// The spans of the rows of a tile. `at` is the corner, as a span of no length.
#[inline(always)]
fn rows_from<S: Lanes>(simd: S, at: u64, len: usize) -> Tile<S> {
    let upper =
        u64x4::load_array(simd, [0, 1 << 16, 2 << 16, 3 << 16]) + (at + ((len as u64) << 32));
    [upper, upper + (4 << 16)]
}

/// A span, and the same in the rows below it.
#[inline(always)]
fn rows_below(first: u64) -> [u64; TILE] {
    core::array::from_fn(|row| first + ((row as u64) << 16))
}

impl<'a, 't> Spans<'a, 't> {
    #[inline(always)]
    pub(crate) fn new(
        SpanBuffers { partial, whole, coverage: [first, second] }: &'a mut SpanBuffers,
        painter: &'a mut dyn SpanPainter,
        target: &'a mut Target<'t>,
    ) -> Self {
        let coverage = [List::new(first), List::new(second)];
        Self { partial: List::new(partial), whole: List::new(whole), coverage, painter, target }
    }

    #[inline(never)]
    pub(crate) fn flush(&mut self) {
        let Self { partial, whole, coverage: [first, second], painter, target } = self;
        if !partial.is_empty() {
            painter.paint_spans(
                bytemuck::cast_slice::<_, Span>(partial),
                Some([first, second]),
                target,
            );
        }
        if !whole.is_empty() {
            painter.paint_spans(bytemuck::cast_slice::<_, Span>(whole), None, target);
        }
        partial.clear();
        whole.clear();
        first.clear();
        second.clear();
    }

    /// Takes the rows of a tile that have any coverage in its first plane, as spans of `len` pixels.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(super) fn tile<S: Lanes, const PLANES: usize>(
        &mut self,
        at: u64,
        len: usize,
        planes: [Tile<S>; PLANES],
    ) {
        self.make_space();
        let spans = rows_from(planes[0][0].simd, at, len);
        if PLANES == 1 && S::BYTES >= 32 && len == TILE {
            let [(a, b), (c, d)] = [0, 1].mapped(
                #[inline(always)]
                |half| {
                    let (rows, kept) = (planes[0][half], planes[0][half].simd_ne(0));
                    let count = kept.to_bitmask().count_ones() as usize;
                    (
                        (spans[half].compress(kept).to_array(), count),
                        (rows.compress(kept).bitcast::<u8x32<S>>().to_array(), count * TILE),
                    )
                },
            );
            self.partial.push_halves([a, c]);
            return self.coverage[0].push_halves([b, d]);
        }
        for half in 0..2 {
            for row in 0..TILE / 2 {
                let count = usize::from(planes[0][half][row] != 0);
                self.partial.push_first([spans[half][row]], count);
                for (coverage, plane) in self.coverage.iter_mut().zip(&planes) {
                    coverage.push_first(plane[half][row].to_le_bytes(), count * len);
                }
            }
        }
    }

    /// Takes the rows whose bits are set, as wholly covered spans of `len` pixels.
    #[inline(always)]
    pub(super) fn whole_rows(&mut self, at: u64, len: usize, rows: u64) {
        if self.whole.space() < TILE {
            self.flush();
        }
        let (first, mut spans, mut count) = (at + ((len as u64) << 32), [0; TILE], 0);
        if rows == 0xff {
            return self.whole.push_first(rows_below(first), TILE);
        }
        for row in 0..TILE {
            spans[count % TILE] = first + ((row as u64) << 16);
            count += (rows >> row & 1) as usize;
        }
        self.whole.push_first(spans, count);
    }

    /// Takes so many rows that each have this coverage, as spans of `len` pixels.
    #[inline(always)]
    pub(crate) fn column(&mut self, at: u64, len: usize, levels: &[u64], mut rows: usize) {
        let mut first = at + ((len as u64) << 32);
        while rows > 0 {
            self.make_space();
            let count = rows.min(if len == TILE { TILE } else { 1 });
            self.partial.push_first(rows_below(first), count);
            for (coverage, &levels) in self.coverage.iter_mut().zip(levels) {
                coverage.push_first(
                    bytemuck::must_cast::<_, [u8; TILE * TILE]>([levels; TILE]),
                    count * len,
                );
            }
            (first, rows) = (first + ((count as u64) << 16), rows - count);
        }
    }

    /// Takes a rectangle that is wholly covered.
    #[inline(always)]
    pub(crate) fn whole_rect(&mut self, at: u64, len: usize, rows: usize) {
        let Span { x, y, .. } = bytemuck::must_cast(at);
        let corner = self.target.visible().origin() + Point::new(x.into(), y.into());
        self.painter
            .paint_rect(Rect::new(corner.x, corner.y, len as u32, rows as u32), self.target);
    }

    #[inline(always)]
    fn make_space(&mut self) {
        if self.partial.space() < TILE || self.coverage[0].space() < TILE * TILE {
            self.flush();
        }
    }

    /// Takes a span whose coverage is the same all along, as under a horizontal edge.
    #[inline(never)]
    pub(crate) fn level_row(&mut self, mut at: u64, mut len: usize, levels: &[u8]) {
        while len > 0 {
            if self.partial.space() == 0 || self.coverage[0].space() < TILE {
                self.flush();
            }
            let piece = len.min(self.coverage[0].space() / TILE * TILE);
            self.partial.push(at + ((piece as u64) << 32));
            for (coverage, &level) in self.coverage.iter_mut().zip(levels) {
                for first in (0..piece).step_by(TILE) {
                    coverage.push_first([level; TILE], piece - first);
                }
            }
            (at, len) = (at + piece as u64, len - piece);
        }
    }
}
