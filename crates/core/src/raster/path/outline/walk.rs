//! Walking polygons and paths as polylines, from any place to which an earlier walk has come.

use super::flatten::Flattener;
use crate::{Segment, Vec2};

/// What kind of point a polyline comes to.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Vertex {
    Corner,
    /// Within a curve.
    Smooth,
}

/// Takes polylines, in the shape's own coordinates.
pub(super) trait PolylineSink {
    fn begin(&mut self, at: Vec2, contour: usize);

    fn line_to(&mut self, to: Vec2, vertex: Vertex);

    #[inline(always)]
    fn lines_to(&mut self, corners: &[Vec2]) {
        corners.iter().for_each(|&to| self.line_to(to, Vertex::Corner));
    }

    /// Takes the straight lines with which some segments begin, or some of them, and says how many.
    #[inline(always)]
    fn leading_lines(&mut self, segments: &[Segment]) -> usize {
        segments
            .iter()
            .map_while(Segment::as_line)
            .map(|to| self.line_to(to, Vertex::Corner))
            .count()
    }

    /// One that is closed has already come back to its start.
    fn end(&mut self, is_closed: bool);
}

#[derive(Clone, Copy)]
pub(crate) enum Contours<'a> {
    Polygons(&'a [&'a [Vec2]]),
    Polyline(&'a [Vec2]),
    Path(&'a [Segment]),
}

/// How far a walk has come.
#[derive(Clone, Copy, Default)]
pub(super) struct Cursor {
    /// The next segment, or the next corner of this contour.
    next: usize,
    pub(super) contour: usize,
    start: Vec2,
    pub(super) at: Vec2,
    pub(super) is_in_contour: bool,
}

/// Contours, and how to walk them.
pub(super) struct Walk<'a> {
    pub(super) contours: Contours<'a>,
    pub(super) flattener: Flattener<'a>,
    /// Whether open contours are closed too, as for a fill.
    pub(super) closes_all: bool,
}

impl Contours<'_> {
    /// The corners and segments, and one for each polygon's end.
    #[inline]
    pub(crate) fn steps(&self) -> usize {
        match self {
            Self::Polygons(polygons) => polygons.iter().map(|corners| corners.len() + 1).sum(),
            Self::Polyline(points) => points.len() + 1,
            Self::Path(segments) => segments.len() + 1,
        }
    }
}

impl Walk<'_> {
    /// Takes so many [steps](Contours::steps), or those that are left.
    #[inline(always)]
    pub(super) fn go<S: PolylineSink + ?Sized>(
        &self,
        cursor: &mut Cursor,
        steps: usize,
        sink: &mut S,
    ) {
        let (polygons, is_closed) = match &self.contours {
            Contours::Path(segments) => return self.along_path(segments, cursor, steps, sink),
            Contours::Polygons(polygons) => (*polygons, true),
            Contours::Polyline(points) => (core::slice::from_ref(points), self.closes_all),
        };
        let mut steps = steps;
        while let Some(corners) = polygons.get(cursor.contour).filter(|_| steps > 0) {
            let part = &corners[cursor.next..];
            let mut part = &part[..part.len().min(steps)];
            (steps, cursor.next) = (steps - part.len(), cursor.next + part.len());
            if let ([first, rest @ ..], false) = (part, cursor.is_in_contour) {
                (cursor.start, cursor.at, part) = (*first, *first, rest);
                cursor.enter(sink);
            }
            sink.lines_to(part);
            cursor.at = part.last().copied().unwrap_or(cursor.at);
            if steps > 0 {
                cursor.contour += usize::from(!cursor.is_in_contour);
                cursor.leave(is_closed, sink);
                (steps, cursor.next) = (steps - 1, 0);
            }
        }
    }

    #[inline(never)]
    fn along_path<S: PolylineSink + ?Sized>(
        &self,
        segments: &[Segment],
        place: &mut Cursor,
        steps: usize,
        sink: &mut S,
    ) {
        let mut cursor = *place;
        let Some(part) = segments.get(cursor.next..) else { return };
        if cursor.next == 0 {
            let [first, _] = part.iter().find_map(Segment::ends).unwrap_or_default();
            (cursor.start, cursor.at) = (first, first);
        }
        let mut rest = &part[..part.len().min(steps)];
        while let [segment, after @ ..] = rest {
            let here = core::mem::replace(&mut rest, after);
            if let Segment::MoveTo(to) = *segment {
                cursor.leave(self.closes_all, sink);
                (cursor.start, cursor.at) = (to, to);
                continue;
            }
            if !cursor.is_in_contour {
                cursor.enter(sink);
            }
            let from = cursor.at;
            let curve = match *segment {
                Segment::LineTo(_) => {
                    let lines;
                    (lines, rest) = here.split_at(sink.leading_lines(here));
                    cursor.at = lines.last().and_then(Segment::as_line).unwrap_or(from);
                    continue;
                }
                Segment::QuadTo(control, to) => [
                    from,
                    from + (control - from) * (2.0 / 3.0),
                    to + (control - to) * (2.0 / 3.0),
                    to,
                ],
                Segment::CubicTo(first, second, to) => [from, first, second, to],
                Segment::Close | Segment::MoveTo(_) => {
                    cursor.leave(true, sink);
                    continue;
                }
            };
            self.flattener.cubic(curve, Vertex::Corner, sink);
            cursor.at = curve[3];
        }
        if steps > part.len() {
            cursor.leave(self.closes_all, sink);
        }
        *place = Cursor { next: cursor.next.saturating_add(steps), ..cursor };
    }
}

impl Cursor {
    #[inline(always)]
    fn enter<S: PolylineSink + ?Sized>(&mut self, sink: &mut S) {
        sink.begin(self.at, self.contour);
        self.is_in_contour = true;
    }

    #[inline(always)]
    fn leave<S: PolylineSink + ?Sized>(&mut self, is_closed: bool, sink: &mut S) {
        if self.is_in_contour {
            if is_closed {
                sink.line_to(self.start, Vertex::Corner);
            }
            sink.end(is_closed);
            (self.at, self.contour, self.is_in_contour) = (self.start, self.contour + 1, false);
        }
    }
}
