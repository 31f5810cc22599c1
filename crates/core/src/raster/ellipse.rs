//! Aliased ellipses and circles, by an exact integer test of each row's ends.

use super::Style;
use super::spans::write_solid_spans;
use crate::composite::Target;
use crate::few::Few;
use crate::paint::Brush;
use crate::{Point, Rect};

/// An ellipse's bounding box, which for a circle may extend past the ends of `i32`.
#[derive(Clone, Copy, Hash)]
pub(crate) struct Ellipse {
    left: i64,
    top: i64,
    width: i64,
    height: i64,
}

impl Ellipse {
    #[inline]
    pub(crate) fn inside(rect: Rect) -> Self {
        Self {
            left: rect.left().into(),
            top: rect.top().into(),
            width: rect.width().into(),
            height: rect.height().into(),
        }
    }

    #[inline]
    pub(crate) fn around(center: Point, radius: u32) -> Self {
        let radius = i64::from(radius);
        let [left, top] = [center.x, center.y].mapped(|center| i64::from(center) - radius);
        Self { left, top, width: 2 * radius + 1, height: 2 * radius + 1 }
    }

    #[inline]
    pub(crate) fn bounds(&self) -> Rect {
        let edge = |edge: i64| edge.clamp(i32::MIN.into(), i32::MAX.into()) as i32;
        let Self { left, top, width, height } = *self;
        Rect::from_edges(edge(left), edge(top), edge(left + width), edge(top + height))
    }

    pub(crate) fn draw(&self, target: &mut Target<'_>, brush: Brush, style: Style) {
        let (left, right, bounds) = (self.left, self.left + self.width, self.bounds());
        write_solid_spans(target, brush, bounds, |spans, area| {
            let mut above = self.margin(i64::from(area.top()) - 1, self.width / 2);
            let mut margin = self.margin(area.top().into(), above);
            for y in area.rows() {
                let below = self.margin(i64::from(y) + 1, margin);
                let inner = above.max(below).max(margin + 1);
                if style == Style::Filled || 2 * inner >= self.width {
                    spans.span(y, left + margin..right - margin);
                } else {
                    spans.span(y, left + margin..left + inner);
                    spans.span(y, right - inner..right - margin);
                }
                (above, margin) = (margin, below);
            }
        });
    }

    /// The columns on either side of row `y` that lie outside, looked for first at `guess`.
    /// Distances are in half pixels from the centre.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn margin(&self, y: i64, guess: i64) -> i64 {
        let (width, height) = (self.width, self.height);
        let down = (2 * (y - self.top) + 1 - height).abs();
        if down >= height {
            return (width + 1) / 2;
        }
        // With sides this short, no product overflows.
        if (width | height) >> 15 == 0 {
            let limit = width * width * (height * height - down * down);
            let is_inside =
                |margin: i64| ((width - 1 - 2 * margin).max(0) * height).pow(2) <= limit;
            let mut margin = guess;
            for _ in 0..16 {
                match (is_inside(margin), is_inside(margin - 1)) {
                    (true, false) => return margin,
                    (true, true) => margin -= 1,
                    (false, _) => margin += 1,
                }
            }
        }
        self.solve_margin(down)
    }

    #[inline(never)]
    fn solve_margin(&self, down: i64) -> i64 {
        let [width, height, down] = [self.width, self.height, down].mapped(|value| value as u128);
        // Only a circle is wide enough to overflow when scaled, and it needs no scaling.
        let (times, over) = if width == height { (1, 1) } else { (width, height) };
        let (limit, mut across) =
            (product(product(times, times), product(height - down, height + down)), 0);
        // Bit by bit, as a root and a quotient of 128 bits would take 5 KiB of flash.
        for bit in (0..=self.width.ilog2()).rev() {
            let wider = across | 1 << bit;
            let scaled = product(wider as u128, over);
            if wider <= self.width && product(scaled, scaled) <= limit {
                across = wider;
            }
        }
        (self.width - across) / 2
    }
}

#[cfg_attr(target_os = "none", inline(never))]
fn product(a: u128, b: u128) -> u128 {
    a.wrapping_mul(b)
}
