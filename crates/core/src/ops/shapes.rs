//! Lines, rectangles, ellipses and polygons, as exact runs of whole pixels.

use core::ops::Range;

use super::fill::{Brush, fill};
use crate::raster::Target;
use crate::{BufferMut, Format, Paint, Point, Raster, Rect};

/// Shapes are not smoothed, and outlines are one pixel wide.
///
/// ```
/// # use rasterbob_core::*;
/// let mut screen = Surface::<Rgb565>::new((64, 64))?;
/// screen.fill_circle((32, 32), 20, Color::RED);
/// screen.outline(Rect::new(12, 12, 41, 41), Color::WHITE);
/// screen.line((0, 63), (63, 0), Color::BLUE.with_alpha(128));
/// # Ok::<(), Error>(())
/// ```
impl<F: Format, B: BufferMut> Raster<F, B> {
    fn pen(&mut self, paint: impl Into<Paint<F::Ink>>) -> Pen<'_> {
        Pen { brush: Brush::new(paint.into(), self.format()), target: self.target() }
    }

    /// Draws a line, both ends included. It is the same line in either direction.
    pub fn line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        self.pen(paint).line(from.into(), to.into(), End::Drawn);
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        self.pen(paint).outline(rect);
    }

    /// Fills the pixels whose centres lie in the ellipse that fits a rectangle.
    pub fn fill_ellipse(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        self.pen(paint).ellipse(Ellipse::inside(rect), Style::Filled);
    }

    /// Draws the outermost pixels of what [`fill_ellipse`](Self::fill_ellipse) fills.
    pub fn outline_ellipse(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        self.pen(paint).ellipse(Ellipse::inside(rect), Style::Outlined);
    }

    /// Fills the circle that reaches `radius` pixels each way from the pixel `center`.
    pub fn fill_circle(
        &mut self,
        center: impl Into<Point>,
        radius: u32,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        self.pen(paint).ellipse(Ellipse::around(center.into(), radius), Style::Filled);
    }

    /// Draws the outermost pixels of what [`fill_circle`](Self::fill_circle) fills.
    pub fn outline_circle(
        &mut self,
        center: impl Into<Point>,
        radius: u32,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        self.pen(paint).ellipse(Ellipse::around(center.into(), radius), Style::Outlined);
    }

    /// Fills any polygon by the even-odd rule.
    ///
    /// Its corners lie on the top left corners of pixels, as a [`Rect`]'s do, and polygons that
    /// share an edge neither overlap nor leave a gap. Every edge is tried on every visible row.
    pub fn fill_polygon(&mut self, corners: &[Point], paint: impl Into<Paint<F::Ink>>) {
        self.pen(paint).polygon(corners);
    }

    /// Draws a [`line`](Self::line) from each corner to the next, and back to the first. Each
    /// leaves its end to the next, so a translucent corner is no darker.
    pub fn outline_polygon(&mut self, corners: &[Point], paint: impl Into<Paint<F::Ink>>) {
        let mut pen = self.pen(paint);
        edges(corners).for_each(|(from, to)| pen.line(from, to, End::Left));
    }
}

struct Pen<'a> {
    target: Target<'a>,
    brush: Brush,
}

#[derive(PartialEq)]
enum End {
    Drawn,
    Left,
}

#[derive(PartialEq)]
enum Style {
    Filled,
    Outlined,
}

fn edges(corners: &[Point]) -> impl Iterator<Item = (Point, Point)> {
    corners.iter().copied().zip(corners.iter().copied().cycle().skip(1))
}

impl Pen<'_> {
    fn fill(&mut self, columns: Range<i64>, rows: Range<i64>) {
        let [left, top, right, bottom] = [columns.start, rows.start, columns.end, rows.end]
            .map(|edge| edge.clamp(i32::MIN.into(), i32::MAX.into()) as i32);
        fill(&mut self.target, Rect::from_edges(left, top, right, bottom), self.brush);
    }

    fn outline(&mut self, rect: Rect) {
        if rect.is_empty() {
            return;
        }
        let [left, top, right, bottom] =
            [rect.left(), rect.top(), rect.right(), rect.bottom()].map(i64::from);
        self.fill(left..right, top..top + 1);
        self.fill(left..right, (bottom - 1).max(top + 1)..bottom);
        self.fill(left..left + 1, top + 1..bottom - 1);
        self.fill((right - 1).max(left + 1)..right, top + 1..bottom - 1);
    }

    /// Walks the longer axis upwards, with the other rounded to the nearest pixel.
    fn line(&mut self, from: Point, to: Point, end: End) {
        let (steep, visible) =
            (from.y.abs_diff(to.y) > from.x.abs_diff(to.x), self.target.visible());
        let [from, to] =
            [from, to].map(|p| if steep { [p.y, p.x] } else { [p.x, p.y] }.map(i64::from));
        let shown = if steep { visible.rows() } else { visible.columns() };
        let (start, stop) = (from.min(to), from.max(to));
        let is_left_out = |point| i64::from(end == End::Left && point == to);
        let first = (start[0] + is_left_out(start)).max(shown.start.into());
        let last = (stop[0] - is_left_out(stop)).min(i64::from(shown.end) - 1);

        let (run, rise) = ((stop[0] - start[0]).max(1), stop[1] - start[1]);
        let climbed = 2 * i128::from(first - start[0]) * i128::from(rise.abs()) + i128::from(run);
        let mut side = start[1] + rise.signum() * (climbed / i128::from(2 * run)) as i64;
        let (mut error, mut run_start) = ((climbed % i128::from(2 * run)) as i64, first);
        for along in first..=last {
            error += 2 * rise.abs();
            if error >= 2 * run || along == last {
                match steep {
                    true => self.fill(side..side + 1, run_start..along + 1),
                    false => self.fill(run_start..along + 1, side..side + 1),
                }
                (error, side, run_start) = (error - 2 * run, side + rise.signum(), along + 1);
            }
        }
    }

    fn ellipse(&mut self, ellipse: Ellipse, style: Style) {
        let visible = self.target.visible();
        let end = (ellipse.top + ellipse.height).min(visible.bottom().into());
        for y in ellipse.top.max(visible.top().into())..end {
            let row = ellipse.row(y);
            let mut hollow = 0..0;
            if style == Style::Outlined {
                let (above, below) = (ellipse.row(y - 1), ellipse.row(y + 1));
                hollow = above.start.max(below.start).max(row.start + 1)
                    ..above.end.min(below.end).min(row.end - 1);
            }
            if hollow.is_empty() {
                self.fill(row, y..y + 1);
            } else {
                self.fill(row.start..hollow.start, y..y + 1);
                self.fill(hollow.end..row.end, y..y + 1);
            }
        }
    }

    /// Marks where each edge crosses a row in a strip of bits, so that nothing needs sorting.
    fn polygon(&mut self, corners: &[Point]) {
        const STRIP: usize = 2048;
        let reach = |axis: fn(&Point) -> i32| {
            corners.iter().map(axis).min().zip(corners.iter().map(axis).max())
        };
        let Some(((left, right), (top, bottom))) = reach(|p| p.x).zip(reach(|p| p.y)) else {
            return;
        };
        let area = Rect::from_edges(left, top, right, bottom).intersect(self.target.visible());
        for left in area.columns().step_by(STRIP).map(i64::from) {
            let width = (i64::from(area.right()) - left).min(STRIP as i64);
            for y in area.rows() {
                let mut crossings = [0_u32; STRIP / 32 + 1];
                for column in edges(corners).filter_map(|edge| crossing(edge, y)) {
                    let bit = (column - left).clamp(0, width) as usize;
                    crossings[bit / 32] ^= 1 << (bit % 32);
                }
                let mut entered = None;
                for (word, mut bits) in (0..=width / 32).zip(crossings) {
                    while bits != 0 {
                        let x = left + word * 32 + i64::from(bits.trailing_zeros());
                        bits &= bits - 1;
                        match entered.take() {
                            Some(start) => self.fill(start..x, y.into()..i64::from(y) + 1),
                            None => entered = Some(x),
                        }
                    }
                }
            }
        }
    }
}

/// The first column whose centre is not left of an edge, in row `y`, if the edge crosses that row.
fn crossing((a, b): (Point, Point), y: i32) -> Option<i64> {
    let (upper, lower) = if a.y < b.y { (a, b) } else { (b, a) };
    (upper.y..lower.y).contains(&y).then(|| {
        let (run, rise) =
            (i128::from(lower.x) - i128::from(upper.x), i128::from(lower.y.abs_diff(upper.y)));
        let halves = (2 * i128::from(y.abs_diff(upper.y)) + 1) * run;
        i64::from(upper.x) + (halves + rise - 1).div_euclid(2 * rise) as i64
    })
}

/// An ellipse's box, which for a circle may reach past the ends of `i32`.
#[derive(Clone, Copy)]
struct Ellipse {
    left: i64,
    top: i64,
    width: i64,
    height: i64,
}

impl Ellipse {
    fn inside(rect: Rect) -> Self {
        Self {
            left: rect.left().into(),
            top: rect.top().into(),
            width: rect.width().into(),
            height: rect.height().into(),
        }
    }

    fn around(center: Point, radius: u32) -> Self {
        let radius = i64::from(radius);
        let [left, top] = [center.x, center.y].map(|center| i64::from(center) - radius);
        Self { left, top, width: 2 * radius + 1, height: 2 * radius + 1 }
    }

    /// The columns inside, worked out in half pixels from the centre.
    fn row(self, y: i64) -> Range<i64> {
        let (width, height) = (self.width as u128, self.height as u128);
        let down = u128::from((2 * (y - self.top) + 1).abs_diff(self.height));
        if down >= height {
            return 0..0;
        }
        // Only a circle is wide enough to overflow when scaled, and it needs no scaling.
        let (times, over) = if width == height { (1, 1) } else { (width, height) };
        let across = ((times * times * (height * height - down * down)).isqrt() / over) as i64;
        let margin = (self.width - across) / 2;
        self.left + margin..self.left + self.width - margin
    }
}
