//! What a display list must know of a shape: how to copy it, its hash, and what it wholly covers.

use core::hash::{Hash, Hasher};
use core::mem::discriminant;
use core::sync::atomic::{AtomicU8, Ordering};

use bumpalo::Bump;

use super::description::Figure;
use super::outline::{Ellipse, RoundedRect, Sector};
use crate::few::Few;
use crate::geometry::{ceil, floor};
use crate::{PathRef, Rect, Segment, Shape, Stroke, Vec2};

impl Shape<'_> {
    /// Its corners or segments, or 0 if it is a rounded rectangle, an ellipse or a sector.
    pub(crate) fn steps(&self) -> usize {
        self.as_contours().map_or(0, |contours| contours.steps())
    }

    /// Whether tracing it takes more than a few lines and arcs.
    pub(crate) fn is_flattened(&self) -> bool {
        self.steps() > 0 || (self.stroke.is_some() && self.as_frame(0.0).is_none())
    }

    /// A copy that borrows only the arena.
    pub(crate) fn kept_in<'a>(&self, arena: &'a Bump) -> Shape<'a> {
        let Self { figure, transform, rule, stroke, part, is_aliased, traced: _ } = *self;
        let corners = |corners: &[Vec2]| &*arena.alloc_slice_copy(corners);
        let figure = match figure {
            Figure::RoundedRect(rect) => Figure::RoundedRect(rect),
            Figure::Line(rect) => Figure::Line(rect),
            Figure::Ellipse(ellipse) => Figure::Ellipse(ellipse),
            Figure::Sector(sector) => Figure::Sector(sector),
            Figure::Polygon(all) => Figure::Polygon(corners(all)),
            Figure::Polyline(all) => Figure::Polyline(corners(all)),
            Figure::Contours(all) => {
                Figure::Contours(arena.alloc_slice_fill_iter(all.iter().map(|it| corners(it))))
            }
            Figure::Path(path) => {
                let summary = path.summary();
                // The original remembers its seams for later frames.
                let seams = path.kept.map_or(0, |(_, seams)| {
                    if summary.contours > 1 {
                        _ = summary.extent.corners().map(|extent| self.has_seams(extent));
                    }
                    seams.load(Ordering::Relaxed)
                });
                let kept = Some((&*arena.alloc(summary), &*arena.alloc(AtomicU8::new(seams))));
                Figure::Path(PathRef { segments: arena.alloc_slice_copy(path.segments), kept })
            }
        };
        let stroke =
            stroke.map(|Stroke { width, join, cap, miter_limit, dashes, dash_offset }| Stroke {
                width,
                join,
                cap,
                miter_limit,
                dashes: arena.alloc_slice_copy(dashes),
                dash_offset,
            });
        Shape { figure, transform, rule, stroke, part, is_aliased, traced: None }
    }

    /// Every field is named, so that a new one cannot be forgotten.
    pub(crate) fn hash_bits(&self, hasher: &mut impl Hasher) {
        let Self { figure, transform, rule, stroke, part, is_aliased, traced: _ } = self;
        let part = part.map(|(width, portion)| (width.to_bits(), discriminant(&portion)));
        (discriminant(figure), rule, part, is_aliased, stroke.is_some()).hash(hasher);
        transform.hash_bits(hasher);
        if let Some(Stroke { width, join, cap, miter_limit, dashes, dash_offset }) = *stroke {
            ([width, miter_limit, dash_offset].mapped(f32::to_bits), join, cap).hash(hasher);
            bytemuck::cast_slice::<_, u8>(dashes).hash(hasher);
        }
        let mut reals = |pairs: &[[f64; 2]]| hasher.write(bytemuck::cast_slice(pairs));
        match *figure {
            Figure::RoundedRect(rect) | Figure::Line(rect) => {
                let RoundedRect { origin, direction, sides: [along, across], radii: [a, b, c, d] } =
                    rect;
                reals(&[origin, direction, along, across, [a, b], [c, d]]);
            }
            Figure::Ellipse(Ellipse { center, radii }) => reals(&[center, radii]),
            Figure::Sector(Sector { center, radii, start, sweep, has_round_ends }) => {
                reals(&[center, radii, [start, sweep], [u8::from(has_round_ends).into(), 0.0]])
            }
            Figure::Polygon(corners) | Figure::Polyline(corners) => hash_corners(corners, hasher),
            Figure::Contours(all) => all.iter().for_each(|corners| hash_corners(corners, hasher)),
            Figure::Path(path) => hash_segments(path.segments, hasher),
        }
    }

    /// Pixels that it wholly covers and that lie farther inside than a border, if it is an
    /// axis-aligned rounded rectangle.
    pub(crate) fn interior(&self, border: f32) -> Option<Rect> {
        let Figure::RoundedRect(rect) = &self.figure else { return None };
        // A corner's arc crosses its diagonal this share of the radius in.
        let margin =
            f64::from(border.max(0.0)) + 0.3 * rect.radii.iter().fold(0.0, |most, it| it.max(most));
        let inner = rect.grown([-margin; 2]);
        let is_plain =
            self.stroke.is_none() && self.part.is_none() && rect.direction.contains(&0.0);
        if !(is_plain && self.transform.is_axis_aligned() && inner.has_area()) {
            return None;
        }
        let ([x, y], [across, down]) =
            (self.transform.map(inner.center()), inner.extent(&self.transform));
        // A curve may miss by a level.
        let slack = if margin > 0.0 { 1.0 } else { 0.0 };
        (x.abs() + y.abs() + across + down < 1e5).then(|| {
            let (across, down) = (across - slack, down - slack);
            Rect::from_edges(ceil(x - across), ceil(y - down), floor(x + across), floor(y + down))
        })
    }
}

fn bits(Vec2 { x, y }: Vec2) -> u64 {
    u64::from(x.to_bits()) | u64::from(y.to_bits()) << 32
}

/// Long runs of bytes hash several times as fast as single words.
fn hash_corners(corners: &[Vec2], hasher: &mut impl Hasher) {
    let mut words = [0; 128];
    hasher.write_usize(corners.len());
    for run in corners.chunks(words.len()) {
        words.iter_mut().zip(run).for_each(|(word, &corner)| *word = bits(corner));
        hasher.write(bytemuck::cast_slice(&words[..run.len()]));
    }
}

fn hash_segments(segments: &[Segment], hasher: &mut impl Hasher) {
    let mut words = [[0; 4]; 32];
    for run in segments.chunks(words.len()) {
        for (words, segment) in words.iter_mut().zip(run) {
            *words = match *segment {
                Segment::MoveTo(to) => [0, bits(to), 0, 0],
                Segment::LineTo(to) => [1, bits(to), 0, 0],
                Segment::QuadTo(a, to) => [2, bits(to), bits(a), 0],
                Segment::CubicTo(a, b, to) => [3, bits(to), bits(a), bits(b)],
                Segment::Close => [4, 0, 0, 0],
            };
        }
        hasher.write(bytemuck::cast_slice(&words[..run.len()]));
    }
}
