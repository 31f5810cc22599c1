//! Axis-aligned sprites that are packed or outlined, and so are read through a decoder.

use super::{TileScratch, scaled, sharpness};
use crate::composite::{Blitter, Block, Job, Output, Rows, Table, tiles};
use crate::few::Few;
use crate::geometry::{Grid, Walk};
use crate::paint::Source;
use crate::shader::image::{Decoder, Samples};
use crate::simd::CHUNK;
use crate::{Filter, PixelFormat, Rect};

#[inline(never)]
pub(super) fn paint_decoded(source: &Source<'_>, grid: &Grid, output: Output, job: &mut Job<'_>) {
    let ([columns, rows], mut table) = (grid.walks, Table::new());
    let (decoder, blitter) =
        &Decoder::new(source, output, job.target.area(), Samples::Any, &mut table);
    if source.filter == Filter::Nearest && grid.is_unscaled() && !grid.is_transposed {
        return paint_tiles(decoder, blitter, [columns, rows], job);
    }
    let (mut strip, [across, down], size) =
        (columns, sharpness(source.filter, grid), blitter.formats()[0].bytes());
    let mut positions = [[0; CHUNK / 2]; 2];
    scaled(blitter, grid, CHUNK / 2, job, &mut |columns, rows, block| {
        strip = columns.unwrap_or(strip);
        let [xs, ys] = positions.each_mut().mapped(|axis| &mut axis[..block.width]);
        xs.iter_mut()
            .enumerate()
            .for_each(|(column, x)| *x = across.apply(strip.coarse_position(column)));
        for row in 0..block.height {
            ys.fill(down.apply(rows.coarse_position(row)));
            decoder.sample([xs, ys], source.filter, false, block.row(row, size));
        }
    });
}

/// Paints a sprite that is at most flipped.
#[inline(never)]
fn paint_tiles(
    decoder: &Decoder<'_>,
    blitter: &Blitter<'_>,
    [columns, rows]: [Walk; 2],
    job: &mut Job<'_>,
) {
    let ([from, to], mut scratch) =
        (blitter.formats().mapped(PixelFormat::bytes), TileScratch::new());
    let first =
        |walk: Walk, at: usize, count: usize| walk.texel(at).min(walk.texel(at + count - 1)) as i32;
    for [corner @ [column, row], size @ [width, height]] in
        tiles([job.target.width, job.target.height], Decoder::TILE, Decoder::TILE / 4)
    {
        let part = Rect::new(
            first(columns, column, width),
            first(rows, row, height),
            width as u32,
            height as u32,
        );
        let texels = scratch.buffer(width * height * from);
        decoder.render(part, Block::packed(texels, width, height, from));
        let texels = Rows::new(texels, width * from);
        let texels = if rows.step < 0 { texels.upwards(height) } else { texels };
        blitter.paint_rows(columns.step < 0, &mut job.part(texels, corner, size, to));
    }
}
