//! Painting a rectangle from a sprite whose sides stay parallel to it: scaled, flipped, or turned
//! by quarters.

mod area;
mod bilinear;
mod effects;
mod nearest;

pub(crate) use effects::paint_axis_aligned_effects;

use self::bilinear::Separable;
use self::nearest::ColumnMap;
use super::image::{Decode, Grid, Sampler, Sharpness, Walk};
use crate::composite::{Blitter, Block, Job, Rows, Table, tiles, transposing};
use crate::few::Few;
use crate::paint::Source;
use crate::simd::{CHUNK, Scratch};
use crate::{Filter, PixelFormat};

/// The most pixels that are fetched at a time.
const TILE: usize = ColumnMap::WIDEST;

/// The sprite's columns in a transposed tile: enough for whole squares of any format.
const TRANSPOSED_STRIP: usize = 16;

type TileScratch = Scratch<u8, { TILE * 4 }>;

#[inline]
pub(crate) fn paint_axis_aligned(
    source: &Source<'_>,
    grid: &Grid,
    to: PixelFormat,
    target: &mut Block<'_>,
) {
    match &source.effects {
        None => as_stored(source, grid, to, target),
        Some(effects) => (effects.routes.axis_aligned)(source, grid, to, target),
    }
}

#[inline(always)]
fn as_stored(source: &Source<'_>, grid: &Grid, to: PixelFormat, target: &mut Block<'_>) {
    let [columns, rows] = grid.walks;
    match (is_unfiltered(source, grid, to), columns.is_unscaled() && rows.is_unscaled()) {
        (true, true) => unscaled(source, grid, to, target),
        (true, false) => nearest(source, grid, to, target),
        (false, _) => bilinear(source, grid, to, target),
    }
}

#[inline(always)]
fn is_unfiltered(
    source: &Source<'_>,
    Grid { walks: [columns, rows], .. }: &Grid,
    to: PixelFormat,
) -> bool {
    let is_on_centers = |walk: &Walk| walk.is_unscaled() && walk.is_centered();
    source.filter == Filter::Nearest
        || (is_on_centers(columns) && is_on_centers(rows) && source.filter_keeps_pixels(to))
}

fn sharpness(filter: Filter, grid: &Grid) -> [Sharpness; 2] {
    match filter {
        Filter::Nearest | Filter::Bilinear => [Sharpness::NONE; 2],
        Filter::SharpBilinear | Filter::Area => grid.walks.mapped(Walk::sharpness),
    }
}

#[inline(never)]
fn unscaled(source: &Source<'_>, grid: &Grid, to: PixelFormat, target: &mut Block<'_>) {
    let (pixels, [columns, rows], mut table) = (source.pixels, grid.walks, Table::new());
    let blitter = Blitter::new(source, to, target.area(), &mut table);
    let (size, is_mirrored) = (pixels.format().bytes(), columns.step < 0);
    // The rows that show so many of the sprite's columns, from a place in the grid on.
    let read = |[column, row]: [usize; 2], width: usize| {
        let column = columns.texel(if is_mirrored { column + width - 1 } else { column });
        let from = pixels.rows_from([column, rows.texel(row)]);
        Rows { pitch: from.pitch * rows.step.signum() as i32, ..from }
    };
    let (width, height) = (target.width, target.height);
    let whole = target.reborrow();
    if !grid.is_transposed {
        return blitter.paint_rows(is_mirrored, &mut Job::new(read([0, 0], width), whole));
    }
    let transposing = transposing(pixels.format());
    let transpose = |columns, rows: Block<'_>| {
        transposing
            .run(&mut Job::new(columns, if is_mirrored { rows.upside_down() } else { rows }));
    };
    if blitter.is_plain_copy() {
        return transpose(read([0, 0], height), whole);
    }
    let mut scratch = TileScratch::new();
    for [[row, column], [height, width]] in tiles([height, width], TILE, TRANSPOSED_STRIP) {
        let rotated = scratch.buffer(width * height * size);
        transpose(read([row, column], height), Block::packed(rotated, width, height, size));
        let part = target.part([column, row], [width, height], to.bytes());
        blitter.paint(&mut Job::new(Rows::new(rotated, width * size), part));
    }
}

#[inline(never)]
fn nearest(source: &Source<'_>, grid: &Grid, to: PixelFormat, target: &mut Block<'_>) {
    let (Some(texels), mut table) = (source.pixels.texels(), Table::new()) else { return };
    let blitter = Blitter::new(source, to, target.area(), &mut table);
    let mut map = ColumnMap::new(texels, source.pixels.format());
    scaled(&blitter, grid, ColumnMap::WIDEST, target, &mut |columns, rows, block| {
        if let Some(columns) = columns {
            map.set_columns(columns, block.width);
        }
        map.stretch(rows, block);
    });
}

#[inline(never)]
fn bilinear(source: &Source<'_>, grid: &Grid, to: PixelFormat, target: &mut Block<'_>) {
    let mut table = Table::new();
    let resolved = Sampler::new(source, (to, target.area()), false, &mut table);
    let Some((sampler, blitter)) = &resolved else { return };
    let (decode, [format, _]) = (sampler.decode_before_filter(), blitter.formats());
    let decode = decode.as_ref().map(|decode| decode as Decode);
    let mut filter = Separable::new(sampler.texels, decode, sharpness(source.filter, grid));
    scaled(blitter, grid, CHUNK, target, &mut |columns, rows, block| {
        if let Some(columns) = columns {
            filter.set_columns(columns, block.width);
        }
        filter.stretch(rows, format, block);
    });
}

/// Fills a block from the sprite. It is given the columns when a strip begins, and the rows.
type Fetch<'a> = &'a mut dyn FnMut(Option<Walk>, Walk, &mut Block<'_>);

/// Goes down strips of up to `widest` of the sprite's columns.
fn scaled(
    blitter: &Blitter<'_>,
    grid: &Grid,
    widest: usize,
    target: &mut Block<'_>,
    fetch: Fetch<'_>,
) {
    let ([from, to], [columns, rows]) = (blitter.formats(), grid.walks);
    let (size, mut stretched, mut rotated) = (from.bytes(), TileScratch::new(), TileScratch::new());
    let is_direct = blitter.is_plain_copy() && !grid.is_transposed;
    let tiles = match grid.is_transposed {
        true => tiles([target.height, target.width], TILE, widest.min(2 * TRANSPOSED_STRIP)),
        false => {
            tiles([target.width, target.height], if is_direct { usize::MAX } else { TILE }, widest)
        }
    };
    for [[column, row], [width, height]] in tiles {
        let (columns, rows) = ((row == 0).then(|| columns.skip(column)), rows.skip(row));
        if is_direct {
            fetch(columns, rows, &mut target.part([column, row], [width, height], size));
            continue;
        }
        let len = width * height * size;
        fetch(columns, rows, &mut Block::packed(stretched.buffer(len), width, height, size));
        let fetched = Rows::new(&stretched, width * size);
        blitter.paint(&mut if grid.is_transposed {
            let block = Block::packed(rotated.buffer(len), height, width, size);
            transposing(from).run(&mut Job::new(fetched, block));
            Job::new(
                Rows::new(&rotated, height * size),
                target.part([row, column], [height, width], to.bytes()),
            )
        } else {
            Job::new(fetched, target.part([column, row], [width, height], to.bytes()))
        });
    }
}
