//! Rectangles, lines, ellipses and polygons, by the textbook.

use std::ops::Range;

use rasterbob_core::{Point, Rect, SimdLevel};

use super::calls::{each_at, each_plain};
use super::canvas::Canvas;
use super::pens::Pen;
use crate::Draw;
use crate::sweep::{Scene, Spot};

/// Draws the part of a visible row's `columns` that is on the canvas.
#[inline(always)]
fn span<P: Pen>(canvas: &mut Canvas<'_, P::Pixel>, y: i32, columns: Range<i32>, pen: P) {
    let columns = columns.start.max(0)..columns.end.min(canvas.width);
    if !columns.is_empty() {
        for pixel in canvas.row(y, &columns) {
            pen.put(pixel);
        }
    }
}

#[inline(always)]
fn plot<P: Pen>(canvas: &mut Canvas<'_, P::Pixel>, x: i32, y: i32, pen: P) {
    if (0..canvas.width).contains(&x) && (0..canvas.height).contains(&y) {
        pen.put(&mut canvas.pixels[(y * canvas.width + x) as usize]);
    }
}

pub(crate) fn fill<P: Pen>(scene: &Scene, level: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_at(
        level,
        scene,
        #[inline(always)]
        move |mut canvas, spot| {
            let Some((columns, rows)) = canvas.clip(spot.area) else { return };
            for y in rows {
                for pixel in canvas.row(y, &columns) {
                    pen.put(pixel);
                }
            }
        },
    )
}

pub(crate) fn outline<P: Pen>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_plain(scene, move |mut canvas, &Spot { area, .. }| {
        let Some((columns, rows)) = canvas.clip(area) else { return };
        for y in rows {
            if y == area.top() || y == area.bottom() - 1 || area.width() == 1 {
                span(&mut canvas, y, columns.clone(), pen);
            } else {
                plot(&mut canvas, area.left(), y, pen);
                plot(&mut canvas, area.right() - 1, y, pen);
            }
        }
    })
}

/// Bresenham's line.
#[inline(always)]
fn segment<P: Pen>(canvas: &mut Canvas<'_, P::Pixel>, [a, b]: [Point; 2], pen: P) {
    let around = Rect::from_edges(a.x.min(b.x), a.y.min(b.y), a.x.max(b.x) + 1, a.y.max(b.y) + 1);
    if canvas.clip(around).is_none() {
        return;
    }
    let is_steep = (a.y - b.y).abs() > (a.x - b.x).abs();
    let turn = |x, y| if is_steep { (y, x) } else { (x, y) };
    let (a, b) = (turn(a.x, a.y), turn(b.x, b.y));
    let (start, end) = if a.0 < b.0 { (a, b) } else { (b, a) };
    let (run, rise) = (end.0 - start.0, end.1 - start.1);
    let (mut side, mut error) = (start.1, run);
    for along in start.0..end.0 + 1 {
        let (x, y) = turn(along, side);
        plot(canvas, x, y, pen);
        error += 2 * rise.abs();
        if error >= 2 * run {
            (side, error) = (side + rise.signum(), error - 2 * run);
        }
    }
}

pub(crate) fn line<P: Pen>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_plain(scene, move |mut canvas, spot| {
        segment(&mut canvas, [spot.corners[0], spot.corners[1]], pen);
    })
}

/// The pixels of the fill that have a neighbour outside it.
pub(crate) fn outline_polygon<P: Pen>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_plain(scene, move |mut canvas, Spot { corners, .. }| {
        let Some((_, rows)) = canvas.clip(bounds(corners)) else { return };
        let mut rooms = [[0; MOST_CROSSINGS]; 3];
        for y in rows {
            let [above, own, below] = &mut rooms;
            let [above, own, below] = [(y - 1, above), (y, own), (y + 1, below)]
                .map(|(y, room)| crossings(corners, y, room).as_chunks().0);
            for &[start, end] in own {
                let mut x = start;
                for &[a, b] in above {
                    for &[c, d] in below {
                        let hollow = a.max(c).max(start + 1)..b.min(d).min(end - 1);
                        if !hollow.is_empty() {
                            span(&mut canvas, y, x..hollow.start, pen);
                            x = hollow.end;
                        }
                    }
                }
                span(&mut canvas, y, x..end, pen);
            }
        }
    })
}

/// The columns whose centres are in the ellipse that fits `area`.
#[inline]
fn ellipse_row(area: Rect, y: i32) -> Range<i32> {
    if !area.rows().contains(&y) {
        return 0..0;
    }
    let (width, height) = (f64::from(area.width()), f64::from(area.height()));
    let down = f64::from(2 * (y - area.top()) + 1) - height;
    let across = width * (height * height - down * down).sqrt() / height;
    let margin = (area.width() as i32 - across as i32) / 2;
    area.left() + margin..area.right() - margin
}

pub(crate) fn fill_ellipse<P: Pen>(scene: &Scene, level: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_at(
        level,
        scene,
        #[inline(always)]
        move |mut canvas, &Spot { area, .. }| {
            let Some((_, rows)) = canvas.clip(area) else { return };
            for y in rows {
                span(&mut canvas, y, ellipse_row(area, y), pen);
            }
        },
    )
}

pub(crate) fn outline_ellipse<P: Pen>(scene: &Scene, _: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_plain(scene, move |mut canvas, &Spot { area, .. }| {
        let Some((_, rows)) = canvas.clip(area) else { return };
        let (mut above, mut row) =
            (ellipse_row(area, rows.start - 1), ellipse_row(area, rows.start));
        for y in rows {
            let below = ellipse_row(area, y + 1);
            let hollow = above.start.max(below.start).max(row.start + 1)
                ..above.end.min(below.end).min(row.end - 1);
            let hollow = if hollow.is_empty() { row.end..row.end } else { hollow };
            span(&mut canvas, y, row.start..hollow.start, pen);
            span(&mut canvas, y, hollow.end..row.end, pen);
            (above, row) = (row, below);
        }
    })
}

const MOST_CROSSINGS: usize = 10;

#[inline]
fn bounds(corners: &[Point]) -> Rect {
    let (mut least, mut most) = (corners[0], corners[0]);
    for corner in corners {
        least = Point::new(least.x.min(corner.x), least.y.min(corner.y));
        most = Point::new(most.x.max(corner.x), most.y.max(corner.y));
    }
    Rect::from_edges(least.x, least.y, most.x, most.y)
}

/// Where the edges cross row `y`, from the left.
#[inline]
fn crossings<'a>(corners: &[Point], y: i32, room: &'a mut [i32; MOST_CROSSINGS]) -> &'a [i32] {
    let (mut from, mut count) = (corners[corners.len() - 1], 0);
    for &to in corners {
        let (upper, lower) = if from.y < to.y { (from, to) } else { (to, from) };
        if (upper.y..lower.y).contains(&y) {
            let (run, rise) = (lower.x - upper.x, lower.y - upper.y);
            room[count] = upper.x + ((2 * (y - upper.y) + 1) * run + rise - 1).div_euclid(2 * rise);
            count += 1;
        }
        from = to;
    }
    room[..count].sort_unstable();
    &room[..count]
}

pub(crate) fn fill_polygon<P: Pen>(scene: &Scene, level: SimdLevel) -> Draw<'_> {
    let pen = P::new(scene);
    each_at(
        level,
        scene,
        #[inline(always)]
        move |mut canvas, Spot { corners, .. }| {
            let Some((_, rows)) = canvas.clip(bounds(corners)) else { return };
            let mut room = [0; MOST_CROSSINGS];
            for y in rows {
                for &[start, end] in crossings(corners, y, &mut room).as_chunks().0 {
                    span(&mut canvas, y, start..end, pen);
                }
            }
        },
    )
}
