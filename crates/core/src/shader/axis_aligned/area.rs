//! The area filter: the mean of the texels under each pixel, weighed in 256ths of a texel.

use core::ops::Range;

use crate::SimdLevel;
use crate::composite::Block;
use crate::few::Few;
use crate::shader::image::Walk;
use crate::simd::{CHUNK, Scratch};

/// The most columns that are averaged at a time.
pub(crate) const AREA_STRIP: usize = CHUNK / 2;

/// Lends its last argument so many 32-bit texels of a row, from a place on.
type Read<'a> = &'a mut dyn FnMut([i32; 2], usize, &mut dyn FnMut(&[u8]));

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

/// Each texel under a footprint and among `texels`, and its weight.
#[inline(always)]
fn weighed(under: &Range<i32>, texels: Range<i32>) -> impl Iterator<Item = (i32, u32)> {
    let Range { start, end } = *under;
    (texels.start.max(start >> 8)..texels.end.min((end + 255) >> 8))
        .map(move |texel| (texel, (end.min((texel + 1) << 8) - start.max(texel << 8)) as u32))
}

/// Fills a block of 32-bit pixels, at most [`AREA_STRIP`] wide, from a picture of these sides.
pub(crate) fn average(
    [columns, rows]: [Walk; 2],
    [width, height]: [i32; 2],
    target: &mut Block<'_>,
    read: Read<'_>,
) {
    let (count, level) = (target.width, SimdLevel::current());
    let ends = [0, count - 1].mapped(|column| footprint(columns, column, width));
    let texels = ends[0].start.min(ends[1].start) >> 8..(ends[0].end.max(ends[1].end) + 255) >> 8;
    let (mut downwards, mut sums) =
        (Scratch::<[u32; 4], CHUNK>::new(), Scratch::<[u64; 4], AREA_STRIP>::new());
    let mut last_within = None;
    for row in 0..target.height {
        let under = footprint(rows, row, height);
        // Rows that lie within one row of texels are alike.
        let within = Some(under.start >> 8).filter(|&texel| texel == (under.end - 1) >> 8);
        if core::mem::replace(&mut last_within, within) == within && within.is_some() {
            let (above, start) = (target.start(row - 1), target.start(row));
            target.bytes.copy_within(above..above + 4 * count, start);
            continue;
        }
        sums.clear();
        let sums = sums.buffer(count);
        for first in texels.clone().step_by(CHUNK) {
            let piece = first..texels.end.min(first + CHUNK as i32);
            downwards.clear();
            let downwards = downwards.buffer(piece.len());
            for (y, weight) in weighed(&under, 0..height) {
                read([first, y], piece.len(), &mut |texels| {
                    level.vectorize(
                        #[inline(always)]
                        || {
                            for (sum, &channel) in
                                downwards.as_flattened_mut().iter_mut().zip(texels)
                            {
                                *sum += u32::from(u16::from(channel) * weight as u16);
                            }
                        },
                    )
                });
            }
            level.vectorize(
                #[inline(always)]
                || {
                    for (column, sum) in sums.iter_mut().enumerate() {
                        for (x, weight) in
                            weighed(&footprint(columns, column, width), piece.clone())
                        {
                            let texel = downwards[(x - first) as usize];
                            *sum = [0, 1, 2, 3]
                                .mapped(|c| sum[c] + u64::from(texel[c]) * u64::from(weight));
                        }
                    }
                },
            );
        }
        for (column, (pixel, sum)) in
            target.row(row, 4).as_chunks_mut().0.iter_mut().zip(sums).enumerate()
        {
            let total = footprint(columns, column, width).len() as u64 * under.len() as u64;
            *pixel = rounded_quotients(*sum, total);
        }
    }
}

/// Quotients of at most 255, to the nearest. One division serves all four, and is at most 1 short.
#[inline(always)]
fn rounded_quotients(sums: [u64; 4], total: u64) -> [u8; 4] {
    let inverse = (1 << 55) / total;
    sums.mapped(|sum| {
        let sum = sum + total / 2;
        let quotient = (sum * inverse) >> 55;
        (quotient + u64::from((quotient + 1) * total <= sum)) as u8
    })
}
