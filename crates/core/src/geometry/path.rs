//! Paths: lines and Bézier curves, owned or constant.

#[cfg(feature = "alloc")]
use alloc::vec::Vec;
use core::sync::atomic::AtomicU8;

use super::extent::Extent;
use super::point::Vec2;

/// One step of a path. Each goes on from where the last ended; the very first, from its own first point.
///
/// ```
/// # use rasterbob_core::{*, Segment::*};
/// const DROP: [Segment; 3] = [
///     MoveTo(Vec2::new(8.0, 0.0)),
///     CubicTo(Vec2::new(24.0, 20.0), Vec2::new(-8.0, 20.0), Vec2::new(8.0, 0.0)),
///     Close,
/// ];
/// # let mut screen = Surface::<Rgb565>::new((16, 16))?;
/// screen.fill_shape(Shape::path(&DROP), Color::BLUE);
/// assert_eq!(screen.get((8, 10)), Some(Color::BLUE));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq)]
#[repr(C, u32)]
pub enum Segment {
    /// Begins a contour.
    MoveTo(Vec2),
    /// A straight line.
    LineTo(Vec2),
    /// A quadratic Bézier curve: its control point, and its end.
    QuadTo(Vec2, Vec2),
    /// A cubic Bézier curve: its two control points, and its end.
    CubicTo(Vec2, Vec2, Vec2),
    /// A line back to where the contour began, which a stroke joins there.
    Close,
}

impl Segment {
    /// Its end, if it is a [`LineTo`](Self::LineTo).
    #[inline(always)]
    pub(crate) fn as_line(&self) -> Option<Vec2> {
        if let Self::LineTo(to) = *self { Some(to) } else { None }
    }

    /// Its first point and its last.
    #[inline]
    pub(crate) fn ends(&self) -> Option<[Vec2; 2]> {
        match *self {
            Self::MoveTo(to) | Self::LineTo(to) => Some([to; 2]),
            Self::QuadTo(first, to) | Self::CubicTo(first, _, to) => Some([first, to]),
            Self::Close => None,
        }
    }
}

/// What a draw needs to know of a path before it follows it.
#[derive(Clone, Copy, Debug, Default)]
pub(crate) struct Summary {
    /// Of its points, control points too.
    pub(crate) extent: Extent,
    pub(crate) contours: usize,
    is_in_contour: bool,
}

impl Summary {
    #[inline(always)]
    fn add(&mut self, segment: &Segment) {
        let draws = !matches!(segment, Segment::MoveTo(_) | Segment::Close);
        self.contours += usize::from(draws && !self.is_in_contour);
        self.is_in_contour = draws;
        match *segment {
            Segment::MoveTo(to) | Segment::LineTo(to) => self.extent.add(&[to]),
            Segment::QuadTo(control, to) => self.extent.add(&[control, to]),
            Segment::CubicTo(first, second, to) => self.extent.add(&[first, second, to]),
            Segment::Close => {}
        }
    }
}

/// Contours of lines and curves, to draw as a [`Shape::path`](crate::Shape::path).
///
/// Keep one that is drawn often: it remembers what a draw finds out about it.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Rgb565>::new((64, 64))?;
/// let mut leaf = Path::new();
/// leaf.move_to((8, 56)).quad_to((8, 8), (56, 8)).quad_to((56, 56), (8, 56)).close();
/// screen.fill_shape(Shape::path(&leaf), Color::LIME);
/// screen.fill_shape(Shape::path(&leaf).stroke(Stroke::new(2.0)), Color::WHITE);
/// # Ok::<(), Error>(())
/// ```
#[cfg(feature = "alloc")]
#[derive(Default)]
pub struct Path {
    segments: Vec<Segment>,
    summary: Summary,
    /// What the search for seams found, or 0 before the first.
    seams: AtomicU8,
}

#[cfg(feature = "alloc")]
impl Path {
    /// An empty path.
    pub fn new() -> Self {
        Self::default()
    }

    /// Begins a contour.
    #[inline]
    pub fn move_to(&mut self, to: impl Into<Vec2>) -> &mut Self {
        self.push(Segment::MoveTo(to.into()))
    }

    /// Adds a straight line. In an empty path, it only begins a contour.
    #[inline]
    pub fn line_to(&mut self, to: impl Into<Vec2>) -> &mut Self {
        self.push(Segment::LineTo(to.into()))
    }

    /// Adds a quadratic Bézier curve.
    #[inline]
    pub fn quad_to(&mut self, control: impl Into<Vec2>, to: impl Into<Vec2>) -> &mut Self {
        self.push(Segment::QuadTo(control.into(), to.into()))
    }

    /// Adds a cubic Bézier curve.
    #[inline]
    pub fn cubic_to(
        &mut self,
        first: impl Into<Vec2>,
        second: impl Into<Vec2>,
        to: impl Into<Vec2>,
    ) -> &mut Self {
        self.push(Segment::CubicTo(first.into(), second.into(), to.into()))
    }

    /// Joins the contour to its start. A fill does so anyway.
    #[inline]
    pub fn close(&mut self) -> &mut Self {
        self.push(Segment::Close)
    }

    /// Adds any segment.
    #[inline(always)]
    pub fn push(&mut self, segment: Segment) -> &mut Self {
        self.summary.add(&segment);
        self.segments.push(segment);
        *self.seams.get_mut() = 0;
        self
    }

    /// Empties the path, and keeps its memory.
    pub fn clear(&mut self) {
        self.segments.clear();
        (self.summary, self.seams) = Default::default();
    }

    /// Its segments, in order.
    #[inline]
    pub fn segments(&self) -> &[Segment] {
        &self.segments
    }
}

#[cfg(feature = "alloc")]
impl Clone for Path {
    fn clone(&self) -> Self {
        Self { segments: self.segments.clone(), summary: self.summary, seams: 0.into() }
    }
}

#[cfg(feature = "alloc")]
impl core::fmt::Debug for Path {
    fn fmt(&self, f: &mut core::fmt::Formatter<'_>) -> core::fmt::Result {
        f.debug_tuple("Path").field(&self.segments).finish()
    }
}

#[cfg(feature = "alloc")]
impl PartialEq for Path {
    fn eq(&self, other: &Self) -> bool {
        self.segments == other.segments
    }
}

#[cfg(feature = "alloc")]
impl Extend<Segment> for Path {
    fn extend<T: IntoIterator<Item = Segment>>(&mut self, segments: T) {
        segments.into_iter().for_each(|segment| _ = self.push(segment));
    }
}

#[cfg(feature = "alloc")]
impl FromIterator<Segment> for Path {
    fn from_iter<T: IntoIterator<Item = Segment>>(segments: T) -> Self {
        let mut path = Self::new();
        path.extend(segments);
        path
    }
}

/// A borrowed path: a `&Path`, or a slice or an array of [`Segment`]s.
#[derive(Clone, Copy, Debug)]
pub struct PathRef<'a> {
    pub(crate) segments: &'a [Segment],
    /// What an owned path remembers: its summary, and its seams.
    pub(crate) kept: Option<(&'a Summary, &'a AtomicU8)>,
}

impl PathRef<'_> {
    #[inline]
    pub(crate) fn summary(&self) -> Summary {
        if let Some((summary, _)) = self.kept {
            return *summary;
        }
        let mut summary = Summary::default();
        self.segments.iter().for_each(|segment| summary.add(segment));
        summary
    }
}

#[cfg(feature = "alloc")]
impl<'a> From<&'a Path> for PathRef<'a> {
    #[inline]
    fn from(path: &'a Path) -> Self {
        Self { segments: &path.segments, kept: Some((&path.summary, &path.seams)) }
    }
}

impl<'a> From<&'a [Segment]> for PathRef<'a> {
    #[inline]
    fn from(segments: &'a [Segment]) -> Self {
        Self { segments, kept: None }
    }
}

impl<'a, const N: usize> From<&'a [Segment; N]> for PathRef<'a> {
    #[inline]
    fn from(segments: &'a [Segment; N]) -> Self {
        segments.as_slice().into()
    }
}
