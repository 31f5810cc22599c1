//! Covering a rectangle with a sprite's parts: tiled fills and nine-slice frames.

use core::iter;

use super::blit::blit_stored_parts;
use super::stretch::stretch;
use super::transform::draw_any;
use crate::composite::{Blitter, Rows, Table, Target, double_up};
use crate::few::Few;
use crate::paint::Source;
use crate::shader::{paint_any_grid, paint_plain_grid};
use crate::simd::{BLOCK, Scratch};
use crate::{Address, BufferMut, Filter, Format, Point, Raster, Rect, Sprite, Stamp, Transform};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Fills a rectangle with copies of a sprite, the first in its top left corner. If it is
    /// [`extended`](Sprite::extended), it goes on as that says instead.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Indexed8>::new((5, 1))?;
    /// screen.tile(View::<Indexed8>::constant(&[1, 2], 2), Rect::new(-1, 0, 5, 1));
    /// assert_eq!(screen.bytes(), [2, 1, 2, 1, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn tile<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, rect: Rect) {
        let source = &sprite.into().part_at_origin().source;
        let mut target = self.masked_target(source.mask);
        match source.tile_mode.unwrap_or(Address::Wrap) {
            Address::Wrap if source.is_stored() => tile(&mut target.clipped(rect), source, rect),
            address => tile_by_sampling(&mut target, source, rect, address),
        }
    }

    /// Stretches a sprite over `rect` but keeps its frame sharp: the corners keep their size, and
    /// the sides stretch only along their length.
    ///
    /// `middle` is the part of the sprite inside the frame. If `rect` is too small for the
    /// corners, they shrink. The sides and middle of an [`extended`](Sprite::extended) sprite
    /// keep their scale, and go on as its [`Address`] says.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let (button, middle) = (View::<Indexed8>::constant(&[1, 2, 3], 3), Rect::new(1, 0, 1, 1));
    /// let mut screen = Surface::<Indexed8>::new((5, 1))?;
    /// screen.nine_slice(button, middle, Rect::new(0, 0, 5, 1));
    /// assert_eq!(screen.bytes(), [1, 2, 2, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn nine_slice<'a>(
        &mut self,
        sprite: impl Into<Sprite<'a, F::Ink>>,
        middle: Rect,
        rect: Rect,
    ) {
        let source = &sprite.into().source;
        let paint = if source.is_plain() { paint_plain_slice } else { paint_any_slice };
        nine_slice(&mut self.masked_target(source.mask), source, middle, rect, paint);
    }
}

/// The source's top left pixel is at its origin.
fn tile(target: &mut Target<'_>, source: &Source<'_>, rect: Rect) {
    let (area, tile) = (target.visible(), source.pixels.visible());
    if area.is_empty() || tile.is_empty() {
        return;
    }

    // Starting on a row costs about as much as two tiles.
    let rows = u64::from(tile.height().min(area.height()));
    if tile.width() <= NARROW_TILE && area.size().area() > 2 * rows * tile.size().area() {
        return tile_by_rows(target, source, rect);
    }
    let start = |origin: i32, first: i32, side: u32| first - (first.abs_diff(origin) % side) as i32;
    let first = Point::new(
        start(rect.left(), area.left(), tile.width()),
        start(rect.top(), area.top(), tile.height()),
    );
    let places = iter::successors(Some(first), |&Point { x, y }| {
        let (right, below) =
            (x.saturating_add_unsigned(tile.width()), y.saturating_add_unsigned(tile.height()));
        match right < area.right() {
            true => Some(Point::new(right, y)),
            false => (below < area.bottom()).then_some(Point::new(first.x, below)),
        }
    });
    let mut stamps = places.map(|at| Stamp::new(tile, at));
    blit_stored_parts(target, source, area.size().area(), &mut stamps);
}

/// Not inlined, so that its copy of the source takes none of plain tiling's stack.
#[inline(never)]
fn tile_by_sampling(target: &mut Target<'_>, source: &Source<'_>, rect: Rect, address: Address) {
    let source = Source { tile_mode: Some(address), filter: Filter::Nearest, ..*source };
    extend(target, &source, rect, [1.0; 2]);
}

/// Covers a rectangle from its corner on, with a sprite that has a tile mode, at a scale.
fn extend(target: &mut Target<'_>, source: &Source<'_>, rect: Rect, [across, down]: [f64; 2]) {
    let columns = [[across, 0.0], [0.0, down], [rect.left().into(), rect.top().into()]];
    draw_any(&mut target.clipped(rect), source, &Transform { columns });
}

/// The widest tile whose rows are worth repeating before they are painted.
const NARROW_TILE: u32 = 16;

/// The most pixels that a row is repeated to.
const STRIP: u32 = BLOCK as u32 / 4;

/// Repeats each row of the tile across, and paints all the rows that show it at once.
#[inline(never)]
fn tile_by_rows(target: &mut Target<'_>, source: &Source<'_>, rect: Rect) {
    let (area, pixels, flip) = (target.visible(), source.pixels, source.flip);
    let (mut table, mut scratch, size) =
        (Table::new(), Scratch::<u8, { STRIP as usize * 4 }>::new(), pixels.format().bytes());
    let blitter = Blitter::of_image(source, target.output(), area.size().area(), &mut table);
    let (period, height) = (pixels.width(), pixels.height());
    let strip = area.width().min(STRIP / period * period);
    let repeated = scratch.buffer(strip as usize * size);
    // The sprite's column or row for a pixel that is `skipped` past the rectangle's edge.
    let within = |skipped: u32, side: u32, is_flipped: bool| {
        (if is_flipped { side - 1 - skipped % side } else { skipped % side }) as usize
    };
    let phase = area.left().abs_diff(rect.left()) % period;
    // Dithering and masks depend on each row's true position.
    let apart = if blitter.is_patterned() { area.height() } else { height.min(area.height()) };
    for y in area.rows().take(apart as usize) {
        let row = within(y.abs_diff(rect.top()), height, flip.is_vertical());
        let row = &pixels.buffer[pixels.rows_from([0, row]).first as usize..];
        for (column, pixel) in (phase..phase + period).zip(repeated.chunks_exact_mut(size)) {
            let format = pixels.format();
            format.write(
                pixel,
                format.read(&row[within(column, period, flip.is_horizontal()) * size..]),
            );
        }
        double_up(repeated, period as usize * size);
        for left in area.columns().step_by(strip as usize) {
            let rows = area.bottom().abs_diff(y).div_ceil(apart);
            let job = &mut target
                .job(Rows::new(repeated, 0), Rect::new(left, y, strip, rows).intersect(area));
            job.target.pitch *= if rows > 1 { apart as i32 } else { 1 };
            blitter.paint(job);
        }
    }
}

/// Paints a slice in a rectangle. The flags say whether the slice is a middle one, across and down.
type SlicePainter = fn(&mut Target<'_>, &Source<'_>, Rect, [bool; 2]);

fn paint_plain_slice(target: &mut Target<'_>, slice: &Source<'_>, to: Rect, _: [bool; 2]) {
    stretch(target, slice, to, paint_plain_grid);
}

fn paint_any_slice(target: &mut Target<'_>, slice: &Source<'_>, to: Rect, is_middle: [bool; 2]) {
    if slice.tile_mode.is_none() || is_middle == [false; 2] {
        return stretch(target, slice, to, paint_any_grid);
    }
    let (from, scale) =
        (
            slice.bounds(),
            |axis: usize, from: u32, to: u32| {
                if is_middle[axis] { 1.0 } else { f64::from(to) / f64::from(from) }
            },
        );
    extend(
        target,
        slice,
        to,
        [scale(0, from.width(), to.width()), scale(1, from.height(), to.height())],
    );
}

fn nine_slice(
    target: &mut Target<'_>,
    source: &Source<'_>,
    middle: Rect,
    rect: Rect,
    paint: SlicePainter,
) {
    let (whole, flip) = (source.bounds(), source.flip);
    let columns = [whole.left(), middle.left(), middle.right(), whole.right()];
    let rows = [whole.top(), middle.top(), middle.bottom(), whole.bottom()];
    let across = slices(columns, [rect.left(), rect.right()], flip.is_horizontal());
    for (row, ([top, bottom], [to_top, to_bottom])) in
        slices(rows, [rect.top(), rect.bottom()], flip.is_vertical()).into_iter().enumerate()
    {
        for (column, ([left, right], [to_left, to_right])) in across.into_iter().enumerate() {
            let part = Rect::from_edges(left, top, right, bottom);
            let to = Rect::from_edges(to_left, to_top, to_right, to_bottom);
            paint(target, &source.slice(part), to, [column == 1, row == 1]);
        }
    }
}

/// Along one axis, the ends of the three slices in the sprite and in the target.
fn slices(edges: [i32; 4], [start, end]: [i32; 2], flipped: bool) -> [([i32; 2], [i32; 2]); 3] {
    let edges = edges.mapped(|edge| edge.clamp(edges[0], edges[3]));
    let (mut before, mut after) = (edges[1].abs_diff(edges[0]), edges[3].abs_diff(edges[2]));
    let length = end.abs_diff(start);
    if before + after > length {
        before = before * length / (before + after);
        after = length - before;
    }
    let places = [0, before, length - after, length];
    [0, 1, 2].mapped(|slice| {
        let (from, to) = (places[slice], places[slice + 1]);
        let ends = if flipped { [length - to, length - from] } else { [from, to] };
        ([edges[slice], edges[slice + 1]], ends.mapped(|place| start.wrapping_add_unsigned(place)))
    })
}
