//! Anti-aliased shapes, filled with a colour or a source.

use core::mem::offset_of;

use rasterbob_core::{Angle, Blend, Canvas, Fill, FillRule, Rect, Shape, Transform};

use crate::arguments::{Array, grown, rasterbob_flags};
use crate::blend::{blend_of, rasterbob_blend};
use crate::format::rasterbob_color;
use crate::geometry::{as_vectors, rasterbob_point, rasterbob_transform, transform_at};
use crate::ink::Inked;
use crate::look::{Picture, rasterbob_look};
use crate::path::{CheckedStroke, as_segments, rasterbob_segment, rasterbob_stroke};
use crate::region::Region;
use crate::status::{Checked, RASTERBOB_BAD_VALUE, rasterbob_status, require};
use crate::target::{EVERYWHERE, Operation, draw};
use crate::view::rasterbob_view;

/// What a shape's points stand for: one of `RASTERBOB_FIGURE_*`.
pub type rasterbob_figure = u32;

/// Two points, top left and bottom right. Its corners have the shape's `radius` or `radii`.
pub const RASTERBOB_FIGURE_RECT: rasterbob_figure = 1;
/// Two points: the top left and bottom right of the box round it.
pub const RASTERBOB_FIGURE_ELLIPSE: rasterbob_figure = 2;
/// Two points, joined by a line of the shape's `width`.
pub const RASTERBOB_FIGURE_LINE: rasterbob_figure = 3;
/// One point: the centre of a band that has the shape's `radius`, `width`, `start` and `sweep`.
pub const RASTERBOB_FIGURE_ARC: rasterbob_figure = 4;
/// Any number of corners. The last joins the first.
pub const RASTERBOB_FIGURE_POLYGON: rasterbob_figure = 5;
/// Any number of points, which a stroke leaves open.
pub const RASTERBOB_FIGURE_POLYLINE: rasterbob_figure = 6;
/// No points, but the shape's `segments`.
pub const RASTERBOB_FIGURE_PATH: rasterbob_figure = 7;

/// A line or an arc ends in half circles.
pub const RASTERBOB_SHAPE_ROUND_ENDS: rasterbob_flags = 1;
/// A pixel is filled if its centre is inside, with no anti-aliasing, as on an indexed target.
pub const RASTERBOB_SHAPE_HARD_EDGES: rasterbob_flags = 2;
/// A polygon or a path holds what it winds round an odd number of times, instead of any.
pub const RASTERBOB_SHAPE_EVEN_ODD: rasterbob_flags = 4;
/// The shape's transform also maps the gradient or source that fills it, as in SVG.
pub const RASTERBOB_SHAPE_FILL_FOLLOWS: rasterbob_flags = 8;

const KNOWN: u32 = 2 * RASTERBOB_SHAPE_FILL_FOLLOWS - 1;

/// An outline. Each pixel is weighed by how much of it is inside. A shape draws nothing if its size
/// is not positive, or its place or size is not finite.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_shape {
    /// `sizeof(rasterbob_shape)`.
    pub struct_size: u32,
    /// Any of `RASTERBOB_SHAPE_*`.
    pub flags: rasterbob_flags,
    /// What it is.
    pub figure: rasterbob_figure,
    /// Of a rectangle's corners, or of the middle of an arc's band.
    pub radius: f32,
    /// Of a line, or of an arc's band.
    pub width: f32,
    /// Where an arc starts, in degrees clockwise from the right.
    pub start: f32,
    /// How many degrees it goes on. 360 makes a ring.
    pub sweep: f32,
    /// If not 0, only a band of this width just inside the outline is filled.
    pub border: f32,
    /// Where it lies.
    pub points: *const rasterbob_point,
    /// How many there are, which must suit the figure.
    pub point_count: usize,
    /// Null, or a map for the outline. Without a flag, what fills it stays where it is.
    pub transform: *const rasterbob_transform,
    /// Null, or the line to fill along the outline, instead of the inside.
    pub stroke: *const rasterbob_stroke,
    /// Those of a path.
    pub segments: *const rasterbob_segment,
    /// How many there are.
    pub segment_count: usize,
    /// Unless all are 0, a radius for each of a rectangle's corners, clockwise from the top left.
    pub radii: [f32; 4],
}

/// Fills a shape with a colour.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_fill_shape(
    target: *const rasterbob_view,
    shape: *const rasterbob_shape,
    color: rasterbob_color,
    blend: rasterbob_blend,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw(
            target,
            #[inline(always)]
            move || Ok(Colored(Outline::new(shape)?, color, blend_of(blend)?)),
        )
    }
}

/// Fills a shape with a source, placed as `rasterbob_draw` would place it.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_draw_shape(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    transform: *const rasterbob_transform,
    shape: *const rasterbob_shape,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw(
            target,
            #[inline(always)]
            move || {
                Ok(Pictured(
                    Outline::new(shape)?,
                    Picture::new(source, look)?,
                    transform_at(transform)?,
                ))
            },
        )
    }
}

/// A shape whose pointers are checked.
pub(crate) struct Outline {
    given: rasterbob_shape,
    points: Array<rasterbob_point>,
    segments: Array<rasterbob_segment>,
    stroke: Option<CheckedStroke>,
    transform: Option<Transform>,
}

impl Outline {
    /// # Safety
    /// The pointer is null or keeps the header's contract for as long as the result is used.
    #[inline(always)]
    pub(crate) unsafe fn new(shape: *const rasterbob_shape) -> Checked<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let given = grown(shape, offset_of!(rasterbob_shape, stroke))?;
            require(given.flags & !KNOWN == 0, RASTERBOB_BAD_VALUE)?;
            Ok(Self {
                given,
                points: Array::new(given.points, given.point_count as u64)?,
                segments: Array::new(given.segments, given.segment_count as u64)?,
                stroke: if given.stroke.is_null() {
                    None
                } else {
                    Some(CheckedStroke::new(given.stroke)?)
                },
                transform: given.transform.as_ref().map(Transform::from),
            })
        }
    }

    /// Whether the test holds for any of its arrays.
    #[inline(always)]
    pub(crate) fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        test(self.points.region())
            || test(self.segments.region())
            || self.stroke.is_some_and(|stroke| test(stroke.dashes.region()))
    }

    /// The structs that the shape points to, of which this has copies.
    pub(crate) fn structs(&self) -> impl Iterator<Item = Region> {
        let rasterbob_shape { transform, stroke, .. } = self.given;
        [
            (transform.addr(), size_of::<rasterbob_transform>()),
            (stroke.addr(), size_of::<rasterbob_stroke>()),
        ]
        .into_iter()
        .filter(|&(start, _)| start != 0)
        .map(|(start, len)| Region::solid(start, len))
    }

    /// As [`Operation::bounds`].
    pub(crate) fn bounds(&self) -> Rect {
        // SAFETY: the target is not yet lent.
        unsafe { self.shape() }.map_or(EVERYWHERE, |shape| shape.bounds_within(EVERYWHERE))
    }

    /// # Safety
    /// While the shape lives, no `&mut` meets its arrays.
    #[inline(always)]
    pub(crate) unsafe fn shape(&self) -> Checked<Shape<'_>> {
        let rasterbob_shape { flags, figure, radius, width, start, sweep, border, .. } = self.given;
        let radii = if self.given.radii == [0.0; 4] { [radius; 4] } else { self.given.radii };
        // SAFETY: the caller's promise.
        let (points, segments) = unsafe { (self.points.slice(), self.segments.slice()) };
        let mut shape = match (figure, as_vectors(points)) {
            (RASTERBOB_FIGURE_RECT, &[from, to]) => Shape::rounded_rect(from, to - from, radii),
            (RASTERBOB_FIGURE_ELLIPSE, &[from, to]) => {
                Shape::ellipse((from + to) / 2.0, (to - from) / 2.0)
            }
            (RASTERBOB_FIGURE_LINE, &[from, to]) => Shape::line(from, to, width),
            (RASTERBOB_FIGURE_ARC, &[center]) => {
                Shape::arc(center, radius, width, Angle::degrees(start), Angle::degrees(sweep))
            }
            (RASTERBOB_FIGURE_POLYGON, corners) => Shape::polygon(corners),
            (RASTERBOB_FIGURE_POLYLINE, points) => Shape::polyline(points),
            (RASTERBOB_FIGURE_PATH, []) => Shape::path(as_segments(segments)?),
            _ => return Err(RASTERBOB_BAD_VALUE),
        };
        if flags & RASTERBOB_SHAPE_ROUND_ENDS != 0 {
            shape = shape.round_ends();
        }
        if flags & RASTERBOB_SHAPE_HARD_EDGES != 0 {
            shape = shape.hard_edges();
        }
        if flags & RASTERBOB_SHAPE_EVEN_ODD != 0 {
            shape = shape.fill_rule(FillRule::EvenOdd);
        }
        if let Some(stroke) = &self.stroke {
            // SAFETY: the caller's promise.
            shape = shape.stroke(unsafe { stroke.stroke() });
        }
        if border != 0.0 {
            shape = shape.border(border);
        }
        Ok(self.transform.map_or(shape, |transform| shape.transform(transform)))
    }

    /// What maps its fill too, if its flags ask for that.
    pub(crate) fn fill_transform(&self) -> Option<Transform> {
        self.transform.filter(|_| self.given.flags & RASTERBOB_SHAPE_FILL_FOLLOWS != 0)
    }

    #[cfg(feature = "std")]
    pub(crate) fn primitives(&self) -> usize {
        self.points.len() + self.stroke.map_or(0, |stroke| stroke.dashes.len())
    }
}

struct Colored(Outline, rasterbob_color, Blend);

impl Operation for Colored {
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        self.0.primitives()
    }

    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.0.reads(test)
    }

    fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        target.fill_shape(unsafe { self.0.shape() }?, F::paint(self.1, self.2)?);
        Ok(())
    }
}

struct Pictured(Outline, Picture, Transform);

impl Operation for Pictured {
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        self.0.primitives()
    }

    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.0.reads(&test) || self.1.reads(test)
    }

    fn bounds(&self) -> Rect {
        self.0.bounds()
    }

    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            let shape = self.0.shape()?;
            let transform = self.0.fill_transform().map_or(self.2, |outer| outer * self.2);
            F::sprite(&self.1, |sprite| target.fill_shape(shape, Fill::sprite(sprite, transform)))
        }
    }
}
