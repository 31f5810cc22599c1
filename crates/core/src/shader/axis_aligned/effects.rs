//! Upright sprites that are averaged, or whose texels have to be worked out.

use super::area::{AREA_STRIP, average};
use super::{TileScratch, as_stored, is_unfiltered, scaled, sharpness};
use crate::composite::{Blitter, Block, Job, Rows, Table, tiles};
use crate::few::Few;
use crate::paint::Source;
use crate::shader::image::{Derived, Grid, Walk};
use crate::simd::CHUNK;
use crate::{Filter, PixelFormat, Rect};

pub(crate) fn paint_axis_aligned_effects(
    source: &Source<'_>,
    grid: &Grid,
    to: PixelFormat,
    target: &mut Block<'_>,
) {
    let [columns, rows] = grid.walks;
    match source.derived() {
        _ if source.filter == Filter::Area && (columns.shrinks() || rows.shrinks()) => {
            area(source, grid, to, target)
        }
        Some(_) => derived(source, grid, to, target),
        None => as_stored(source, grid, to, target),
    }
}

#[inline(never)]
fn area(source: &Source<'_>, grid: &Grid, to: PixelFormat, target: &mut Block<'_>) {
    let (mut table, working) = (Table::new(), to.working());
    let picture = Derived::in_colors(source, (to, source.bounds().size().area()), &mut table);
    let (mut strip, mut row) = (grid.walks[0], TileScratch::new());
    scaled(
        &Blitter::of_colors(working, source, to),
        grid,
        AREA_STRIP,
        target,
        &mut |columns, rows, block| {
            strip = columns.unwrap_or(strip);
            average([strip, rows], picture.sides(), block, &mut |[x, y], count, add| {
                add(picture.row([x, y], count, row.buffer(count * 4)));
            });
        },
    );
}

#[inline(never)]
fn derived(source: &Source<'_>, grid: &Grid, to: PixelFormat, target: &mut Block<'_>) {
    let ([columns, rows], mut table, mut scratch) = (grid.walks, Table::new(), TileScratch::new());
    let filter = if is_unfiltered(source, grid, to) { Filter::Nearest } else { source.filter };
    let (picture, blitter) =
        Derived::new(&Source { filter, ..*source }, (to, target.area()), false, &mut table);
    let size = blitter.formats()[0].bytes();
    if filter == Filter::Nearest
        && columns.is_unscaled()
        && rows.is_unscaled()
        && !grid.is_transposed
    {
        for [[column, row], [width, height]] in
            tiles([target.width, target.height], Derived::TILE, Derived::TILE / 4)
        {
            let first = |walk: Walk, at: usize, count: usize| {
                walk.texel(at).min(walk.texel(at + count - 1)) as i32
            };
            let part = Rect::new(
                first(columns, column, width),
                first(rows, row, height),
                width as u32,
                height as u32,
            );
            let texels = scratch.buffer(width * height * size);
            picture.render(part, Block::packed(texels, width, height, size));
            let texels = Rows::new(texels, width * size);
            let texels = if rows.step < 0 { texels.upwards(height) } else { texels };
            let part = target.part([column, row], [width, height], to.bytes());
            blitter.paint_rows(columns.step < 0, &mut Job::new(texels, part));
        }
        return;
    }
    let (mut strip, [across, down]) = (columns, sharpness(filter, grid));
    let position = |walk: Walk, at: usize| (walk.position(at) >> (Walk::FRACTION - 16)) as i32;
    let mut positions = [[0; CHUNK / 2]; 2];
    scaled(&blitter, grid, CHUNK / 2, target, &mut |columns, rows, block| {
        strip = columns.unwrap_or(strip);
        let [xs, ys] = positions.each_mut().mapped(|axis| &mut axis[..block.width]);
        xs.iter_mut()
            .enumerate()
            .for_each(|(column, x)| *x = across.apply(position(strip, column)));
        for row in 0..block.height {
            ys.fill(down.apply(position(rows, row)));
            picture.sample([xs, ys], filter, false, block.row(row, size));
        }
    });
}
