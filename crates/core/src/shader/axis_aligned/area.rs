//! The area (box) filter: the mean of the texels under each pixel, weighed in 256ths of a texel.
//!
//! For each row of pixels, the rows of texels under it are summed down their columns. A prefix sum
//! of those then gives each pixel's total from its two ends alone.

use core::convert::identity;
use core::ops::Range;

use fearless_simd::prelude::*;
use fearless_simd::{f64x4, i32x4};

use super::scaled;
use crate::PixelFormat;
use crate::composite::{Blitter, Block, Job, Output, Table};
use crate::few::Few;
use crate::geometry::{Grid, Walk};
use crate::paint::Source;
use crate::shader::image::Decoder;
use crate::simd::{CHUNK, Lanes, Scratch, Supported, WIDEST};

/// The most pixels, and the most columns of texels, that are summed at a time.
const STRIP: usize = CHUNK / 2;
const PIECE: usize = CHUNK * 2;

/// The most rows of texels whose weighed sum over a piece fits 31 bits.
const BAND: usize = (1 << 15) / PIECE;

#[inline(never)]
pub(super) fn paint_area(source: &Source<'_>, grid: &Grid, output: Output, job: &mut Job<'_>) {
    let (mut table, format) = (Table::new(), source.filtered_format(output.format));
    let decoder = &Decoder::in_colors(source, format, source.bounds().size().area(), &mut table);
    let mut averager = Averager {
        decoder,
        format,
        columns: grid.walks[0],
        ends: Scratch::new(),
        piece: None,
        inverses: Scratch::new(),
        totals: Scratch::new(),
        prefixes: Scratch::new(),
        rows: Default::default(),
    };
    // A strip that is no wider than a piece is summed in one go.
    let fitting =
        (PIECE as u64 - 2) * (1 << Walk::FRACTION) / grid.walks[0].step.unsigned_abs().max(1);
    let (blitter, widest) = (
        Blitter::of_colors(format, None, &source.compositing, output),
        fitting.clamp(1, STRIP as u64),
    );
    scaled(&blitter, grid, widest as usize, job, &mut |columns, rows, block| {
        if let Some(columns) = columns {
            averager.set_columns(columns, block.width);
        }
        dispatch!(Supported::current(), simd => averager.average(simd, rows, block));
    });
}

/// What a pixel covers of one axis, in 256ths of a texel. It is never empty.
#[inline(always)]
fn footprint(walk: Walk, index: usize, side: i32) -> Range<i32> {
    // Both ends err upwards, as a walk does, so that a pixel ends where the next begins.
    let (center, step) = (walk.position(index), walk.step.abs());
    let ends = [center - (step - 1) / 2, center.saturating_add(step / 2 + 1)];
    let [start, end] = ends.mapped(|end| (end >> (Walk::FRACTION - 8)) as i32);
    let start = start.clamp(0, (side << 8) - 1);
    start..end.clamp(start + 1, side << 8)
}

/// The texels that a footprint touches.
#[inline(always)]
fn texels_under(Range { start, end }: Range<i32>) -> Range<i32> {
    start >> 8..(end + 255) >> 8
}

/// One end of a footprint within a piece: the column that it cuts, and the share that lies before it.
#[derive(Clone, Copy)]
struct End {
    column: u32,
    share: f64,
}

/// The prefix sums start with zero, at a place that leaves the rest aligned.
const FIRST: usize = 3;

struct Averager<'a> {
    decoder: &'a Decoder<'a>,
    format: PixelFormat,
    columns: Walk,
    /// For each pixel of the strip, its footprint's ends in the piece that starts at `piece`.
    ends: Scratch<[End; 2], STRIP>,
    piece: Option<i32>,
    /// For each pixel, one over its footprint's width in texels.
    inverses: Scratch<f64, STRIP>,
    /// Each pixel's weighted sum so far. They are exact, and start with a little that breaks ties.
    totals: Scratch<[f64; 4], STRIP>,
    prefixes: Scratch<[i32; 4], { FIRST + PIECE + 2 }>,
    rows: [Scratch<u8, { PIECE * 4 }>; 2],
}

impl Averager<'_> {
    fn footprint(&self, column: usize) -> Range<i32> {
        footprint(self.columns, column, self.decoder.sides()[0])
    }

    fn set_columns(&mut self, columns: Walk, width: usize) {
        (self.columns, self.piece) = (columns, None);
        self.inverses.clear();
        for column in 0..width {
            self.inverses.push(256.0 / self.footprint(column).len() as f64);
        }
    }

    #[inline(never)]
    fn set_piece(&mut self, piece: &Range<i32>) {
        self.piece = Some(piece.start);
        self.ends.clear();
        for column in 0..self.inverses.len() {
            let Range { start, end } = self.footprint(column);
            self.ends.push([start, end].mapped(|end| {
                let end = (end - (piece.start << 8)).clamp(0, (piece.end - piece.start) << 8);
                End { column: end as u32 >> 8, share: f64::from(end & 255) / 256.0 }
            }));
        }
    }

    /// Fills a block of 32-bit pixels, which is as wide as the strip.
    #[inline(always)]
    fn average<S: Lanes>(&mut self, simd: S, rows: Walk, target: &mut Block<'_>) {
        let (first, last) = (self.footprint(0), self.footprint(target.width - 1));
        let columns = texels_under(first.start.min(last.start)..first.end.max(last.end));
        let mut last_within = None;
        for row in 0..target.height {
            let under = footprint(rows, row, self.decoder.sides()[1]);
            let texels = texels_under(under.clone());
            // Rows of pixels that lie within one row of texels are alike.
            let within = Some(texels.start).filter(|_| texels.len() == 1);
            if core::mem::replace(&mut last_within, within) == within && within.is_some() {
                target.repeat_row(row - 1, 4 * target.width);
                continue;
            }
            self.totals.buffer(target.width).fill([1.0 / 1024.0; 4]);
            for left in columns.clone().step_by(PIECE) {
                let piece = left..columns.end.min(left + PIECE as i32);
                if self.piece != Some(left) {
                    self.set_piece(&piece);
                }
                for top in texels.clone().step_by(BAND) {
                    self.sum_down(simd, &piece, top..texels.end.min(top + BAND as i32), &under);
                    self.sum_across(simd);
                }
            }
            self.divide(simd, under.len(), target.row(row, 4));
        }
    }

    /// Leaves the prefix sums of a piece's columns, over some rows that are weighted by a footprint.
    #[inline(always)]
    fn sum_down<S: Lanes>(
        &mut self,
        simd: S,
        piece: &Range<i32>,
        rows: Range<i32>,
        under: &Range<i32>,
    ) {
        let (count, lanes, zero) = (piece.len(), S::i32s::LEN, simd.repeat(0, 4));
        let sums = &mut self.prefixes.buffer(FIRST + count.next_multiple_of(lanes) + 2)
            [FIRST + 1..][..count.next_multiple_of(lanes)];
        let weight = |y: i32| (under.end.min((y + 1) << 8) - under.start.max(y << 8)) as u32;
        // Two rows share each multiply.
        for y in rows.clone().step_by(2) {
            let [upper, lower] = &mut self.rows;
            let upper = self.decoder.row([piece.start, y], count, upper);
            let (lower, weights) = match y + 1 < rows.end {
                true => (
                    self.decoder.row([piece.start, y + 1], count, lower),
                    weight(y) | weight(y + 1) << 16,
                ),
                false => (upper, weight(y)),
            };
            let weights: S::i16s = simd.repeat(weights, 4).bitcast();
            let add = identity(
                #[inline(always)]
                |sums: &mut [[i32; 4]], upper: &[u8], lower: &[u8]| {
                    let [low, high] =
                        simd.interleave_blocks(1, [simd.load(upper), simd.load(lower)]);
                    let ([a, b], [c, d]) = (
                        simd.interleave_blocks(1, [low, zero]),
                        simd.interleave_blocks(1, [high, zero]),
                    );
                    for (sum, pairs) in
                        sums.as_flattened_mut().chunks_exact_mut(lanes).zip([a, b, c, d])
                    {
                        let weighted: S::i32s =
                            pairs.bitcast::<S::i16s>().pairwise_dot_product(weights).bitcast();
                        (if y == rows.start {
                            weighted
                        } else {
                            S::i32s::from_slice(simd, sum) + weighted
                        })
                        .store_slice(sum);
                    }
                },
            );
            let (whole, rest) = sums.split_at_mut(count / lanes * lanes);
            let vectors = upper.chunks_exact(S::BYTES).zip(lower.chunks_exact(S::BYTES));
            for (sums, (upper, lower)) in whole.chunks_exact_mut(lanes).zip(vectors) {
                add(sums, upper, lower);
            }
            if !rest.is_empty() {
                add(rest, &upper[4 * whole.len()..], &lower[4 * whole.len()..]);
            }
        }
        // Interleaving has put the first pixel of every 16-byte block first, then the second, and so on.
        let mut running = i32x4::splat(simd, 0);
        for group in sums.chunks_exact_mut(lanes) {
            let mut columns = [running; WIDEST];
            for (at, column) in columns[..lanes].iter_mut().enumerate() {
                *column = i32x4::load_array(simd, group[at % 4 * (lanes / 4) + at / 4]);
            }
            for (prefix, &column) in group.iter_mut().zip(&columns) {
                running += column;
                *prefix = running.to_array();
            }
        }
    }

    /// Adds to each pixel's total its share of a piece.
    #[inline(always)]
    fn sum_across<S: Lanes>(&mut self, simd: S) {
        let prefixes = &self.prefixes[FIRST..];
        let floats = identity(
            #[inline(always)]
            |sums: i32x4<S>| f64x4::load_array(simd, sums.to_array().mapped(f64::from)),
        );
        for (total, &[start, end]) in self.totals.iter_mut().zip(&*self.ends) {
            // The sum of the columns before an end's own, and its share of that one.
            let [(before_start, of_start), (before_end, of_end)] = [start, end].mapped(
                #[inline(always)]
                |End { column, share }| {
                    let pair = &prefixes[column as usize..column as usize + 2];
                    let before = i32x4::load_array(simd, pair[0]);
                    (before, floats(i32x4::load_array(simd, pair[1]) - before) * share)
                },
            );
            *total = (f64x4::load_array(simd, *total)
                + floats(before_end - before_start)
                + (of_end - of_start))
                .to_array();
        }
    }

    /// Rounds each total over its footprint's area to the nearest.
    #[inline(always)]
    fn divide<S: Lanes>(&mut self, simd: S, height: usize, pixels: &mut [u8]) {
        let (down, used, padding) =
            (1.0 / height as f64, self.format.used_bits(), self.format.padding());
        for (total, inverse) in self.totals.iter_mut().zip(&*self.inverses) {
            // Adding this leaves the nearest whole number in the low bits.
            *total = (f64x4::load_array(simd, *total) * (inverse * down) + (1_u64 << 52) as f64)
                .to_array();
        }
        pixels
            .iter_mut()
            .zip(self.totals.as_flattened())
            .for_each(|(channel, mean)| *channel = mean.to_bits() as u8);
        for pixel in pixels.as_chunks_mut().0 {
            *pixel = (u32::from_le_bytes(*pixel) & used | padding).to_le_bytes();
        }
    }
}
