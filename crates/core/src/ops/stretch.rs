//! Scaling a sprite to a rectangle.

use crate::kernels::{BLOCK, Block, CHUNK, ColumnMap, Decode, Rows, Scratch, Separable, Walk};
use crate::pipeline::{Painter, Sampler, Table};
use crate::raster::Target;
use crate::sprite::Source;
use crate::{BufferMut, Filter, Format, PixelFormat, Raster, Rect, Size, Sprite};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a sprite scaled to fill `rect`, through the sprite's [`Filter`].
    ///
    /// With the nearest filter, stretching `s` pixels over `d` shows pixel `(2i + 1) s / 2d` at
    /// place `i`, exactly, under any clip. A flip mirrors the result.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Indexed8>::new((5, 1))?;
    /// screen.stretch(View::<Indexed8>::constant(&[1, 2], 2), Rect::new(0, 0, 5, 1));
    /// assert_eq!(screen.bytes(), [1, 1, 2, 2, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn stretch<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, rect: Rect) {
        stretch(&mut self.target(), &sprite.into().part_at_origin().source, rect);
    }
}

/// The source's top left pixel is at its origin.
pub(super) fn stretch(target: &mut Target<'_>, source: &Source<'_>, rect: Rect) {
    let (area, texels) = (rect.intersect(target.visible()), source.pixels.size());
    if area.is_empty() || texels.area() == 0 {
        return;
    }
    if texels == rect.size() && source.filter_keeps_pixels() {
        return super::blit::blit(target, source, rect.origin());
    }
    let is_vast = rect.width().max(rect.height()) > 1 << 25;
    let side = if is_vast { 256 } else { Size::MAX_SIDE };
    for top in area.rows().step_by(side as usize) {
        for left in area.columns().step_by(side as usize) {
            stretch_part(target, source, rect, area.intersect(Rect::new(left, top, side, side)));
        }
    }
}

fn stretch_part(target: &mut Target<'_>, source: &Source<'_>, rect: Rect, area: Rect) {
    let (skipped, texels) = (area.origin(), source.pixels.size());
    let across = [skipped.x.abs_diff(rect.left()), area.width(), rect.width()];
    let down = [skipped.y.abs_diff(rect.top()), area.height(), rect.height()];
    let columns = walk(texels.width, across, source.flip.is_horizontal());
    let rows = walk(texels.height, down, source.flip.is_vertical());
    let format = target.format();
    match source.filter {
        Filter::Nearest => stretch_nearest(source, [columns, rows], format, target.block(area)),
        Filter::Bilinear => stretch_bilinear(source, [columns, rows], format, target.block(area)),
    }
}

/// The sample positions of `shown` pixels, after `skipped` of the `pixels` that show `texels`.
///
/// Start and step are rounded up, which adds less than 2^-48 texels a pixel. No exact position is
/// within `2^-8 / pixels` below a 256th of a texel, so every floor to 256ths is exact while
/// `shown * pixels` is at most 2^40.
fn walk(texels: u32, [skipped, shown, pixels]: [u32; 3], flipped: bool) -> Walk {
    let first = if flipped { pixels - skipped - shown } else { skipped };
    let half_steps = |count: u64| {
        let scaled = u128::from(count * u64::from(texels)) << (Walk::FRACTION - 1);
        scaled.div_ceil(pixels.into()) as i64
    };
    let forwards = Walk { start: half_steps(2 * u64::from(first) + 1), step: half_steps(2) };
    match flipped {
        true => Walk { start: forwards.position(shown as usize - 1), step: -forwards.step },
        false => forwards,
    }
}

#[inline(never)]
fn stretch_nearest(
    source: &Source<'_>,
    [columns, rows]: [Walk; 2],
    to: PixelFormat,
    mut block: Block<'_>,
) {
    let (pixels, size) = (source.pixels, source.pixels.format().bytes());
    let texels = (pixels.buffer, pixels.pitch(), pixels.layout.row_len());
    let (mut table, mut shuffles, mut scratch) =
        (Table::new(), Scratch::new(), Scratch::<BLOCK>::new());
    let painter = Painter::new(source, to, &mut table);
    for column in (0..block.width).step_by(BLOCK) {
        let strip = &mut block.columns(column, BLOCK, to.bytes());
        let map = ColumnMap::new(
            pixels.format(),
            columns.skip(column),
            [strip.width, texels.2],
            &mut shuffles,
        );
        if painter.is_plain_copy() {
            map.stretch(texels, rows, strip);
            continue;
        }
        let stretched = scratch.bytes(BLOCK.min(strip.width * strip.height) * size);
        strip.for_each_tile(to.bytes(), BLOCK, |_, row, tile| {
            map.stretch(
                texels,
                rows.skip(row),
                &mut Block::packed(stretched, tile.width, tile.height, size),
            );
            painter.paint(&Rows::new(stretched, tile.width * size), tile);
        });
    }
}

#[inline(never)]
fn stretch_bilinear(
    source: &Source<'_>,
    [columns, rows]: [Walk; 2],
    to: PixelFormat,
    mut block: Block<'_>,
) {
    let (mut table, mut scratch) = (Table::new(), Scratch::<BLOCK>::new());
    let Some((sampler, painter)) = Sampler::new(source, to, false, &mut table) else { return };
    let decode = sampler.decode_before_filter();
    let mut filter = Separable::new(sampler.texels, decode.as_ref().map(|decode| decode as Decode));
    for column in (0..block.width).step_by(CHUNK) {
        let strip = &mut block.columns(column, CHUNK, to.bytes());
        filter.set_columns(columns.skip(column), strip.width);
        if painter.is_plain_copy() {
            filter.stretch(rows, to, strip);
            continue;
        }
        let stretched = scratch.bytes(BLOCK.min(strip.width * strip.height) * 4);
        strip.for_each_tile(to.bytes(), BLOCK, |_, row, tile| {
            filter.stretch(
                rows.skip(row),
                painter.from,
                &mut Block::packed(stretched, tile.width, tile.height, 4),
            );
            painter.paint(&Rows::new(stretched, tile.width * 4), tile);
        });
    }
}
