//! Moving pixels within one raster.

use crate::simd::{BLOCK, BlockScratch};
use crate::surface::PixelsMut;
use crate::{BufferMut, Format, Point, Raster, Rect};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Copies the pixels of `from` so that its top left corner is at `to`. The two may overlap.
    /// The bytes move as they are.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut column = [1, 2, 3, 4];
    /// ViewMut::<Indexed8>::from_bytes(&mut column, (1, 4), 1)?.copy_within(Rect::new(0, 0, 1, 4), (0, 1));
    /// assert_eq!(column, [1, 1, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn copy_within(&mut self, from: Rect, to: impl Into<Point>) {
        copy_within(self.erase_mut(), from, to.into());
    }

    /// Moves every visible pixel by `offset`. What leaves by one edge comes back by the opposite one.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut row = [1, 2, 3, 4];
    /// ViewMut::<Indexed8>::from_bytes(&mut row, (4, 1), 4)?.scroll((1, 0));
    /// assert_eq!(row, [4, 1, 2, 3]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn scroll(&mut self, offset: impl Into<Point>) {
        scroll(self.erase_mut(), offset.into());
    }
}

fn copy_within(target: PixelsMut<'_>, from: Rect, to: Point) {
    let (dx, dy) =
        (i64::from(to.x) - i64::from(from.left()), i64::from(to.y) - i64::from(from.top()));
    let (_, moved) = target.layout.clip(from).1.shift(dx, dy);
    let (_, written) = target.layout.clip(moved.visible);
    let area = written.visible;
    if area.is_empty() {
        return;
    }
    for row in 0..area.height() as i32 {
        let y = if dy > 0 { area.bottom() - 1 - row } else { area.top() + row };
        let read =
            target.layout.offset((i64::from(area.left()) - dx) as i32, (i64::from(y) - dy) as i32);
        target
            .buffer
            .copy_within(read..read + written.row_len(), target.layout.offset(area.left(), y));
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
    let cycles =
        (1..=down).rev().find(|&count| down.is_multiple_of(count) && height.is_multiple_of(count));
    for column in (0..len).step_by(BLOCK * 4) {
        let held = scratch.buffer((len - column).min(BLOCK * 4));
        let piece =
            |row: usize| row * pitch + column..row * pitch + column + (len - column).min(BLOCK * 4);
        for first in 0..cycles.unwrap_or(1) {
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
