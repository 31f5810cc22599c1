//! A path's segments, and strokes.

use core::mem::offset_of;
use core::slice;

use rasterbob_core::{Cap, Join, Segment, Stroke};

use crate::arguments::{Array, look_up, sized};
use crate::geometry::rasterbob_point;
use crate::status::{Checked, RASTERBOB_BAD_VALUE, require};

/// What a segment does: one of `RASTERBOB_VERB_*`.
pub type rasterbob_verb = u32;

/// Begins a contour at the first point.
pub const RASTERBOB_VERB_MOVE_TO: rasterbob_verb = 0;
/// A straight line to the first point.
pub const RASTERBOB_VERB_LINE_TO: rasterbob_verb = 1;
/// A quadratic Bezier curve: its control point, and its end.
pub const RASTERBOB_VERB_QUAD_TO: rasterbob_verb = 2;
/// A cubic Bezier curve: its two control points, and its end.
pub const RASTERBOB_VERB_CUBIC_TO: rasterbob_verb = 3;
/// A line back to where the contour began, which a stroke joins there.
pub const RASTERBOB_VERB_CLOSE: rasterbob_verb = 4;

/// One step of a path. It never grows, so it carries no size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_segment {
    /// What it does.
    pub verb: rasterbob_verb,
    /// Those that the verb does not use are ignored.
    pub points: [rasterbob_point; 3],
}

/// How a stroke goes round a corner: one of `RASTERBOB_JOIN_*`.
pub type rasterbob_join = u32;

/// To a point, or bevelled if that is past the stroke's `miter_limit`.
pub const RASTERBOB_JOIN_MITER: rasterbob_join = 0;
/// In an arc.
pub const RASTERBOB_JOIN_ROUND: rasterbob_join = 1;
/// Cut straight across.
pub const RASTERBOB_JOIN_BEVEL: rasterbob_join = 2;

/// How a stroke, and each of its dashes, ends: one of `RASTERBOB_CAP_*`.
pub type rasterbob_cap = u32;

/// Cut square at the end.
pub const RASTERBOB_CAP_BUTT: rasterbob_cap = 0;
/// With half a circle.
pub const RASTERBOB_CAP_ROUND: rasterbob_cap = 1;
/// With half a square.
pub const RASTERBOB_CAP_SQUARE: rasterbob_cap = 2;

/// A line along a shape's outline, half on each side. What is left zero has SVG's default. Its
/// lengths are in the shape's own coordinates, so the shape's transform scales them.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_stroke {
    /// `sizeof(rasterbob_stroke)`.
    pub struct_size: u32,
    /// It draws nothing unless this is positive and finite.
    pub width: f32,
    /// Its corners.
    pub join: rasterbob_join,
    /// Its ends.
    pub cap: rasterbob_cap,
    /// The longest mitre, in widths: at least 1. 0 stands for 4.
    pub miter_limit: f32,
    /// How far into the dashes each contour begins.
    pub dash_offset: f32,
    /// The lengths of dashes and gaps, by turns. An odd number go round twice. The line stays solid
    /// if there are none, if one is negative or not finite, or if all are 0.
    pub dashes: *const f32,
    /// How many there are.
    pub dash_count: usize,
}

/// A stroke whose codes and pointers are checked.
#[derive(Clone, Copy)]
pub(crate) struct CheckedStroke {
    solid: Stroke<'static>,
    pub(crate) dashes: Array<f32>,
    dash_offset: f32,
}

impl CheckedStroke {
    /// # Safety
    /// The pointer is null or keeps the header's contract for as long as the result is used.
    pub(crate) unsafe fn new(stroke: *const rasterbob_stroke) -> Checked<Self> {
        // SAFETY: the caller's promise.
        let given = unsafe { sized(stroke) }?;
        let join = look_up!(given.join, RASTERBOB_BAD_VALUE, [
            RASTERBOB_JOIN_MITER => Join::Miter,
            RASTERBOB_JOIN_ROUND => Join::Round,
            RASTERBOB_JOIN_BEVEL => Join::Bevel,
        ])?;
        let cap = look_up!(given.cap, RASTERBOB_BAD_VALUE, [
            RASTERBOB_CAP_BUTT => Cap::Butt,
            RASTERBOB_CAP_ROUND => Cap::Round,
            RASTERBOB_CAP_SQUARE => Cap::Square,
        ])?;
        let solid = Stroke::new(given.width).join(join).cap(cap);
        Ok(Self {
            solid: if given.miter_limit == 0.0 {
                solid
            } else {
                solid.miter_limit(given.miter_limit)
            },
            // SAFETY: the caller's promise.
            dashes: unsafe { Array::new(given.dashes, given.dash_count as u64) }?,
            dash_offset: given.dash_offset,
        })
    }

    /// # Safety
    /// While the stroke lives, no `&mut` meets its dashes.
    pub(crate) unsafe fn stroke(&self) -> Stroke<'_> {
        // SAFETY: the caller's promise.
        self.solid.dashes(unsafe { self.dashes.slice() }, self.dash_offset)
    }
}

/// The same memory as core's segments, unless a verb is unknown.
pub(crate) fn as_segments(segments: &[rasterbob_segment]) -> Checked<&[Segment]> {
    const {
        assert!(size_of::<Segment>() == size_of::<rasterbob_segment>());
        assert!(align_of::<Segment>() == align_of::<rasterbob_segment>());
        assert!(offset_of!(rasterbob_segment, points) == 4);
    }
    require(segments.iter().all(|it| it.verb <= RASTERBOB_VERB_CLOSE), RASTERBOB_BAD_VALUE)?;
    // SAFETY: a `Segment` is `repr(C, u32)`: a tag, which each verb is, and then up to three points.
    Ok(unsafe { slice::from_raw_parts(segments.as_ptr().cast(), segments.len()) })
}
