//! The image shader's fast path for an axis-aligned sprite: scaled, flipped, or rotated by quarters.
//! Columns are worked out once for a strip, and used for every row.

mod area;
mod bilinear;
mod decoded;
mod nearest;

use self::area::paint_area;
use self::bilinear::Separable;
use self::decoded::paint_decoded;
use self::nearest::ColumnMap;
use super::image::{Sampler, Samples, Sharpness, Texels, past_first_center};
use crate::composite::{Blitter, Block, Job, Output, Rows, Stage, Table, Target, tiles};
use crate::few::Few;
use crate::geometry::{Grid, Walk};
use crate::paint::Source;
use crate::simd::{CHUNK, IS_SMALL, Scratch};
use crate::surface::Pixels;
use crate::{Filter, Rect};

/// The most pixels that are fetched at a time.
const TILE: usize = ColumnMap::WIDEST;

/// The sprite's columns in a transposed tile: enough for whole squares of any format.
const TRANSPOSED_STRIP: usize = 16;

type TileScratch = Scratch<u8, { TILE * 4 }>;

/// Paints a rectangle, which is visible and not empty, with the samples of a grid.
pub(crate) type GridPainter = fn(&mut Target<'_>, &Source<'_>, &Grid, Rect);

/// The painter for stored texels and the nearest filter.
pub(crate) fn paint_plain_grid(
    target: &mut Target<'_>,
    source: &Source<'_>,
    grid: &Grid,
    area: Rect,
) {
    let (output, mut table) = (target.output(), Table::new());
    let blitter = &Blitter::of_image(source, output, area.size().area(), &mut table);
    let job = &mut target.job(Rows::NONE, area);
    if !IS_SMALL && grid.is_unscaled() {
        unscaled(&source.pixels, blitter, grid, job);
    } else if let Some(texels) = source.pixels.texels() {
        nearest(texels, blitter, grid, job);
    }
}

/// The painter for any sprite.
pub(crate) fn paint_any_grid(
    target: &mut Target<'_>,
    source: &Source<'_>,
    grid: &Grid,
    area: Rect,
) {
    let output = target.output();
    let is_on_centers = |walk: &Walk| past_first_center!(walk.coarse_position(0)) & 127 == 0;
    let is_copied = grid.is_unscaled()
        && grid.walks.iter().all(is_on_centers)
        && source.filter_keeps_pixels(output.format);
    if is_copied && source.filter != Filter::Nearest {
        return paint_any_grid(target, &Source { filter: Filter::Nearest, ..*source }, grid, area);
    }
    let paint = match source.filter {
        Filter::Area if grid.walks.iter().any(|walk| walk.shrinks()) => paint_area,
        _ if !source.is_stored() => paint_decoded,
        Filter::Nearest => return paint_plain_grid(target, source, grid, area),
        _ => bilinear,
    };
    paint(source, grid, output, &mut target.job(Rows::NONE, area));
}

fn sharpness(filter: Filter, grid: &Grid) -> [Sharpness; 2] {
    let of_walk =
        |walk: Walk| Sharpness::of_step(walk.step.unsigned_abs() >> (Walk::FRACTION - 16));
    if filter.needs_footprints() { grid.walks.mapped(of_walk) } else { [Sharpness::NONE; 2] }
}

#[inline(never)]
fn unscaled(pixels: &Pixels<'_>, blitter: &Blitter<'_>, grid: &Grid, job: &mut Job<'_>) {
    let ([columns, rows], [from, to]) = (grid.walks, blitter.formats());
    let (size, is_mirrored) = (from.bytes(), columns.step < 0);
    // The rows that show so many of the sprite's columns, from a place in the grid on.
    let read = |[column, row]: [usize; 2], width: usize| {
        let column = columns.texel(if is_mirrored { column + width - 1 } else { column });
        let from = pixels.rows_from([column, rows.texel(row)]);
        Rows { pitch: from.pitch * rows.step.signum() as i32, ..from }
    };
    let whole @ [width, height] = [job.target.width, job.target.height];
    if !grid.is_transposed {
        return blitter
            .paint_rows(is_mirrored, &mut job.part(read([0, 0], width), [0, 0], whole, 0));
    }
    let transposing = Stage::transposing(from);
    let transpose = |columns, rows: Block<'_>| {
        transposing
            .run(&mut Job::new(columns, if is_mirrored { rows.upside_down() } else { rows }));
    };
    if blitter.is_plain_copy() {
        return transpose(read([0, 0], height), job.target.reborrow());
    }
    let mut scratch = TileScratch::new();
    for [[row, column], [height, width]] in tiles([height, width], TILE, TRANSPOSED_STRIP) {
        let rotated = scratch.buffer(width * height * size);
        transpose(read([row, column], height), Block::packed(rotated, width, height, size));
        blitter.paint(&mut job.part(
            Rows::new(rotated, width * size),
            [column, row],
            [width, height],
            to.bytes(),
        ));
    }
}

#[inline(never)]
fn nearest(texels: Texels<'_>, blitter: &Blitter<'_>, grid: &Grid, job: &mut Job<'_>) {
    let mut map = ColumnMap::new(texels, blitter.formats()[0]);
    scaled(blitter, grid, ColumnMap::WIDEST, job, &mut |columns, rows, block| {
        if let Some(columns) = columns {
            map.set_columns(columns, block.width);
        }
        map.stretch(rows, block);
    });
}

#[inline(never)]
fn bilinear(source: &Source<'_>, grid: &Grid, output: Output, job: &mut Job<'_>) {
    let mut table = Table::new();
    let prepared = Sampler::new(source, output, job.target.area(), Samples::Any, &mut table);
    let Some((sampler, blitter)) = &prepared else { return };
    let (Some(texels), [format, _]) = (sampler.texels(), blitter.formats()) else { return };
    let mut filter =
        Separable::new(texels, sampler.decode_before_filter(), sharpness(source.filter, grid));
    scaled(blitter, grid, CHUNK, job, &mut |columns, rows, block| {
        if let Some(columns) = columns {
            filter.set_columns(columns, block.width);
        }
        filter.stretch(rows, format, block);
    });
}

/// Fills a block from the sprite, given the columns (when a strip begins) and the rows.
type Fetch<'a> = &'a mut dyn FnMut(Option<Walk>, Walk, &mut Block<'_>);

/// Goes down strips of up to `widest` of the sprite's columns.
fn scaled(blitter: &Blitter<'_>, grid: &Grid, widest: usize, job: &mut Job<'_>, fetch: Fetch<'_>) {
    let ([from, to], [columns, rows], Block { width, height, .. }) =
        (blitter.formats(), grid.walks, job.target.reborrow());
    let (size, mut stretched, mut rotated) = (from.bytes(), TileScratch::new(), TileScratch::new());
    let is_direct = blitter.is_plain_copy() && !grid.is_transposed;
    let tiles = match grid.is_transposed {
        true => tiles([height, width], TILE, widest.min(2 * TRANSPOSED_STRIP)),
        false => tiles([width, height], if is_direct { usize::MAX } else { TILE }, widest),
    };
    for [[column, row], [width, height]] in tiles {
        let (columns, rows) = ((row == 0).then(|| columns.skip(column)), rows.skip(row));
        if is_direct {
            fetch(columns, rows, &mut job.target.part([column, row], [width, height], size));
            continue;
        }
        let len = width * height * size;
        fetch(columns, rows, &mut Block::packed(stretched.buffer(len), width, height, size));
        let fetched = Rows::new(&stretched, width * size);
        blitter.paint(&mut if grid.is_transposed {
            let block = Block::packed(rotated.buffer(len), height, width, size);
            Stage::transposing(from).run(&mut Job::new(fetched, block));
            job.part(Rows::new(&rotated, height * size), [row, column], [height, width], to.bytes())
        } else {
            job.part(fetched, [column, row], [width, height], to.bytes())
        });
    }
}
