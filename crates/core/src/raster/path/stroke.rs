//! Describing a stroke: its width, joins, caps and dashes.

/// How a stroke goes round a corner.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Join {
    /// To a point, or bevelled if that is past the [limit](Stroke::miter_limit).
    #[default]
    Miter,
    /// In an arc.
    Round,
    /// Cut straight across.
    Bevel,
}

/// How a stroke, and each of its dashes, ends.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
#[non_exhaustive]
pub enum Cap {
    /// Cut square at the end.
    #[default]
    Butt,
    /// With half a circle.
    Round,
    /// With half a square.
    Square,
}

/// A line to draw along a shape's outline, with [`Shape::stroke`](crate::Shape::stroke). Its
/// settings and their defaults are SVG's.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Rgb565>::new((64, 64))?;
/// let dots = Stroke::new(3.0).cap(Cap::Round).dashes(&[0.0, 6.0], 0.0);
/// screen.fill_shape(Shape::circle((32, 32), 20.0).stroke(dots), Color::WHITE);
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Stroke<'a> {
    pub(super) width: f32,
    pub(super) join: Join,
    pub(super) cap: Cap,
    pub(super) miter_limit: f32,
    pub(super) dashes: &'a [f32],
    pub(super) dash_offset: f32,
}

impl<'a> Stroke<'a> {
    /// A solid line, half on each side of the outline. It draws nothing unless its width is
    /// positive and finite.
    #[inline]
    pub const fn new(width: f32) -> Self {
        let (join, cap) = (Join::Miter, Cap::Butt);
        Self { width, join, cap, miter_limit: 4.0, dashes: &[], dash_offset: 0.0 }
    }

    /// Sets its corners. The default is [`Join::Miter`].
    #[inline]
    pub const fn join(self, join: Join) -> Self {
        Self { join, ..self }
    }

    /// Sets its ends. The default is [`Cap::Butt`]. With another, a contour or a dash of no length is a dot.
    #[inline]
    pub const fn cap(self, cap: Cap) -> Self {
        Self { cap, ..self }
    }

    /// Sets the longest mitre, in widths: at least 1. The default is 4.
    #[inline]
    pub const fn miter_limit(self, limit: f32) -> Self {
        Self { miter_limit: limit.max(1.0), ..self }
    }

    /// Sets the lengths of dashes and gaps, by turns, and how far into them each contour begins.
    ///
    /// An odd number of lengths goes round twice. The line stays solid if one is negative or not
    /// finite, or if all are 0.
    #[inline]
    pub const fn dashes(self, lengths: &'a [f32], offset: f32) -> Self {
        Self { dashes: lengths, dash_offset: offset, ..self }
    }

    /// Whether it is solid, and mitres a right angle.
    #[inline]
    pub(super) fn keeps_right_angles(&self) -> bool {
        self.dashes.is_empty()
            && self.join == Join::Miter
            && self.miter_limit >= core::f32::consts::SQRT_2
    }

    /// The farthest that the stroke goes from the outline.
    #[inline]
    pub(super) fn margin(&self) -> f64 {
        let mitre = if self.join == Join::Miter { self.miter_limit.min(MAX_MITRE) } else { 0.0 };
        f64::from(self.width) / 2.0 * f64::from(mitre.max(1.5))
    }
}

/// `f32` cannot tell the angle of a longer mitre from none.
pub(super) const MAX_MITRE: f32 = 1000.0;
