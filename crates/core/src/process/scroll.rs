//! Moving pixels within one raster.

use core::ops::Range;

use crate::canvas::store;
use crate::composite::Target;
use crate::simd::{BLOCK, BlockScratch};
use crate::surface::PixelsMut;
use crate::{BufferMut, Format, Point, Raster, Rect};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Copies the pixels of `from` so that its top left corner is at `to`. The two may overlap.
    /// The bytes move as they are, as [`set_pixel`](Self::set_pixel) stores them.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut column = [1, 2, 3, 4];
    /// ViewMut::<Indexed8>::from_bytes(&mut column, (1, 4), 1)?.copy_within(Rect::new(0, 0, 1, 4), (0, 1));
    /// assert_eq!(column, [1, 1, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn copy_within(&mut self, from: Rect, to: impl Into<Point>) {
        match self.has_clip_mask() {
            false => copy_within(self.erase_mut().0, from, to.into()),
            true => copy_through_mask(&mut self.target(), from, to.into()),
        }
    }

    /// Moves every visible pixel by `offset`. What leaves by one edge comes back by the opposite one.
    /// Under a [mask](Self::clip_to_mask), a move across may go a pixel at a time, which is slow.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut row = [1, 2, 3, 4];
    /// ViewMut::<Indexed8>::from_bytes(&mut row, (4, 1), 4)?.scroll((1, 0));
    /// assert_eq!(row, [4, 1, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scroll(&mut self, offset: impl Into<Point>) {
        match self.has_clip_mask() {
            false => scroll(self.erase_mut().0, offset.into()),
            true => scroll_through_mask(&mut self.target(), offset.into()),
        }
    }
}

/// The pixels that a copy writes, and where it reads the one at a point.
fn copied(
    target: &PixelsMut<'_>,
    from: Rect,
    to: Point,
) -> (Rect, impl Fn(Point) -> Point + use<>) {
    let (dx, dy) =
        (i64::from(to.x) - i64::from(from.left()), i64::from(to.y) - i64::from(from.top()));
    let (_, moved) = target.layout.clip(from).1.shift(dx, dy);
    let read =
        move |Point { x, y }| Point::new((i64::from(x) - dx) as i32, (i64::from(y) - dy) as i32);
    (moved.visible.intersect(target.visible()), read)
}

/// Places along an axis, in the order in which none is read after it was written.
fn in_order(places: Range<i32>, step: usize, is_backwards: bool) -> impl Iterator<Item = i32> {
    let count = places.len().div_ceil(step);
    (0..count)
        .map(move |n| places.start + (if is_backwards { count - 1 - n } else { n } * step) as i32)
}

fn copy_within(target: PixelsMut<'_>, from: Rect, to: Point) {
    let ((area, read), layout) = (copied(&target, from, to), target.layout);
    if area.is_empty() {
        return;
    }
    let len = area.width() as usize * layout.format.bytes();
    for y in in_order(area.rows(), 1, to.y > from.top()) {
        let source = read(Point::new(area.left(), y));
        let start = layout.offset(source.x, source.y);
        target.buffer.copy_within(start..start + len, layout.offset(area.left(), y));
    }
}

fn copy_through_mask(target: &mut Target<'_>, from: Rect, to: Point) {
    let ((area, read), mut held) = (copied(target, from, to), BlockScratch::new());
    for y in in_order(area.rows(), 1, to.y > from.top()) {
        for x in in_order(area.columns(), BLOCK, to.x > from.left()) {
            let count = BLOCK.min(area.right().abs_diff(x) as usize);
            let held = held.buffer(count * target.format().bytes());
            load(target, read(Point { x, y }), held);
            store(target, Point { x, y }, held);
        }
    }
}

/// Copies visible pixels from a row.
fn load(target: &PixelsMut<'_>, at: Point, pixels: &mut [u8]) {
    pixels.copy_from_slice(&target.buffer[target.layout.offset(at.x, at.y)..][..pixels.len()]);
}

fn gcd(a: usize, b: usize) -> usize {
    if a == 0 { b } else { gcd(b % a, a) }
}

/// A pixel needs both its own old value and its source's, so it cannot move across and then down.
/// Instead each piece of a row is followed round its cycle, and handed on to the next.
fn scroll_through_mask(target: &mut Target<'_>, offset: Point) {
    let (visible, size) = (target.visible(), target.format().bytes());
    if visible.is_empty() {
        return;
    }
    let (width, height) = (visible.width() as usize, visible.height() as usize);
    let right = offset.x.rem_euclid(width as i32) as usize;
    let down = offset.y.rem_euclid(height as i32) as usize;
    // Each cycle passes once through so many of the first rows and columns.
    let rows = gcd(down, height);
    let columns = gcd(right * (height / rows) % width, width);
    let mut buffers = [BlockScratch::new(), BlockScratch::new()];
    let [mut carried, mut held] = buffers.each_mut();
    for first in (0..rows).flat_map(|y| (0..columns).step_by(BLOCK).map(move |x| [x, y])) {
        let len = BLOCK.min(columns - first[0]) * size;
        // A piece may wrap round the right edge.
        let halves = |[x, y]: [usize; 2]| {
            let (cut, y) = (len.min((width - x) * size), visible.top() + y as i32);
            let halves = [(visible.left() + x as i32, 0..cut), (visible.left(), cut..len)];
            halves
                .into_iter()
                .filter(|(_, bytes)| !bytes.is_empty())
                .map(move |(x, bytes)| (Point { x, y }, bytes))
        };
        let mut place = first;
        halves(place).for_each(|(at, bytes)| load(target, at, &mut carried.buffer(len)[bytes]));
        loop {
            place = [(place[0] + right) % width, (place[1] + down) % height];
            for (at, bytes) in halves(place) {
                load(target, at, &mut held.buffer(len)[bytes.clone()]);
                store(target, at, &carried[bytes]);
            }
            (carried, held) = (held, carried);
            if place == first {
                break;
            }
        }
    }
}

fn scroll(mut target: PixelsMut<'_>, offset: Point) {
    if target.visible().is_empty() {
        return;
    }
    let (height, pitch, len) = (target.height() as usize, target.pitch(), target.layout.row_len());
    let right = offset.x.rem_euclid(target.width() as i32) as usize * target.format().bytes();
    let down = offset.y.rem_euclid(height as i32) as usize;
    // From here on, rows are counted as they lie in memory.
    let down = if target.is_bottom_up() { (height - down) % height } else { down };
    if right != 0 {
        target.rows_mut().for_each(|row| row.rotate_right(right));
    }
    if down == 0 {
        return;
    }
    // Rows move round in cycles, so a buffer of one row is enough, a piece at a time.
    let mut scratch = BlockScratch::new();
    for column in (0..len).step_by(BLOCK * 4) {
        let held = scratch.buffer((len - column).min(BLOCK * 4));
        let piece =
            |row: usize| row * pitch + column..row * pitch + column + (len - column).min(BLOCK * 4);
        for first in 0..gcd(down, height) {
            held.copy_from_slice(&target.buffer[piece(first)]);
            let mut row = first;
            while row != (first + down) % height {
                let above = (row + height - down) % height;
                target.buffer.copy_within(piece(above), piece(row).start);
                row = above;
            }
            target.buffer[piece(row)].copy_from_slice(held);
        }
    }
}
