//! Bresenham lines, and the outlines of rectangles.

use super::spans::{SpanWriter, write_solid_spans};
use crate::composite::Target;
use crate::few::Few;
use crate::geometry::Stepper;
use crate::paint::Brush;
use crate::{Point, Rect};

pub(crate) fn draw_line(target: &mut Target<'_>, brush: Brush, from: Point, to: Point) {
    write_solid_spans(target, brush, bounds(from, to), |spans, area| {
        trace(spans, area, [from, to])
    });
}

pub(crate) fn outline_rect(target: &mut Target<'_>, brush: Brush, rect: Rect) {
    write_solid_spans(target, brush, rect, |spans, _| {
        let [left, top, right, bottom] = [rect.left(), rect.top(), rect.right(), rect.bottom()];
        spans.rect(Rect::from_edges(left, top, right, top + 1));
        spans.rect(Rect::from_edges(left, (bottom - 1).max(top + 1), right, bottom));
        spans.rect(Rect::from_edges(left, top + 1, left + 1, bottom - 1));
        spans.rect(Rect::from_edges((right - 1).max(left + 1), top + 1, right, bottom - 1));
    });
}

fn bounds(a: Point, b: Point) -> Rect {
    let (right, bottom) = (a.x.max(b.x).saturating_add(1), a.y.max(b.y).saturating_add(1));
    Rect::from_edges(a.x.min(b.x), a.y.min(b.y), right, bottom)
}

/// Going up the longer axis, the other is rounded to the nearest pixel, and a half away from the
/// start. `area` is the visible part of the line's bounds.
fn trace(spans: &mut SpanWriter<'_, '_>, area: Rect, [from, to]: [Point; 2]) {
    if area.is_empty() {
        return;
    }
    let is_steep = from.y.abs_diff(to.y) > from.x.abs_diff(to.x);
    let [from, to] =
        [from, to].mapped(|p| if is_steep { [p.y, p.x] } else { [p.x, p.y] }.mapped(i64::from));
    let (start, stop) = (from.min(to), from.max(to));

    let shown = if is_steep { area.rows() } else { area.columns() };
    let first = start[0].max(shown.start.into());
    let limit = (stop[0] + 1).min(shown.end.into());
    let (run, rise, sign) =
        (stop[0] - start[0], (stop[1] - start[1]).abs(), (stop[1] - start[1]).signum());
    let first = first.min(limit);

    if rise == 0 {
        let (first, limit) = (first as i32, limit as i32);
        spans.rect(match is_steep {
            true => Rect::from_edges(area.left(), first, area.right(), limit),
            false => Rect::from_edges(first, area.top(), limit, area.bottom()),
        });
    } else if is_steep {
        let climbed = i128::from(first - start[0]) * i128::from(2 * rise) + i128::from(run);
        let mut climbed = Stepper::new(climbed, 2 * rise, 2 * run);
        for y in first..limit {
            let x = start[1] + sign * climbed.next();
            spans.span(y as i32, x..x + 1);
        }
    } else {
        // The same rounding, solved for the column at which each row begins.
        let mut y = if sign > 0 { area.top() } else { area.bottom() - 1 };
        let halves = 2 * (i64::from(y) - start[1]).abs() - 1;
        let begins = i128::from(halves) * i128::from(run) + i128::from(2 * rise - 1);
        let mut begins = Stepper::new(begins, 2 * run, 2 * rise);
        let mut left = start[0] + begins.next();
        for _ in area.rows() {
            let right = start[0] + begins.next();
            spans.span(y, left.max(first)..right.min(limit));
            (left, y) = (right, y.wrapping_add(sign as i32));
        }
    }
}
