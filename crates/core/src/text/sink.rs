//! The seam between fonts, which lay text out, and whatever paints or records the result.

use core::fmt::Display;

use crate::canvas::fill_solid;
use crate::composite::{Blitter, Target};
use crate::paint::Brush;
use crate::{Coverage8, Ink, Paint, Point, Rect, Shape, View};

/// A font that [`text`](crate::Raster::text) can write in, on a target of ink `I`: a bitmap
/// [`Font`](crate::Font), or an outline font at some size. Only rasterbob's own crates implement it.
///
/// ```
/// # use rasterbob_core::*;
/// fn label(screen: &mut Surface<Rgb565>, font: &dyn Typeset<Color>) {
///     screen.text(font, (4, 4), "Ready", Color::WHITE);
/// }
/// label(&mut Surface::new((64, 16))?, &Font::BUILT_IN);
/// # Ok::<(), Error>(())
/// ```
pub trait Typeset<I: Ink = crate::Color> {
    /// Lays out text with its top left corner at `at`, and gives `sink` what it draws, in painting order.
    #[doc(hidden)]
    fn typeset(&self, at: Point, text: &dyn Display, paint: Paint<I>, sink: &mut dyn TextSink);

    /// The same for a painter. A font that draws no shapes calls it directly, and so does not link
    /// the path rasterizer that its table of methods names.
    #[doc(hidden)]
    #[inline]
    fn paint(&self, at: Point, text: &dyn Display, paint: Paint<I>, painter: &mut TextPainter<'_>) {
        self.typeset(at, text, paint, painter);
    }
}

impl<I: Ink, T: Typeset<I> + ?Sized> Typeset<I> for &T {
    #[inline]
    fn typeset(&self, at: Point, text: &dyn Display, paint: Paint<I>, sink: &mut dyn TextSink) {
        (**self).typeset(at, text, paint, sink);
    }

    #[inline]
    fn paint(&self, at: Point, text: &dyn Display, paint: Paint<I>, painter: &mut TextPainter<'_>) {
        (**self).paint(at, text, paint, painter);
    }
}

/// Takes what a text draws. It is only for rasterbob's own crates.
#[doc(hidden)]
pub trait TextSink {
    /// What can show. A font may leave out what lies beyond, but need not.
    fn visible(&self) -> Rect;

    /// Begins a run: the coverage and shapes that follow have this paint.
    fn begin_run(&mut self, paint: TextPaint);

    /// Fills through coverage with its origin at `at`. Its pitch may be negative, or 0 where a
    /// scaled font repeats a row.
    fn coverage(&mut self, piece: &View<'_, Coverage8>, at: Point);

    /// Fills a shape.
    fn shape(&mut self, shape: &Shape<'_>);
}

/// A [`Paint`] of either ink, for a [`TextSink`].
#[doc(hidden)]
#[derive(Clone, Copy, Debug)]
pub struct TextPaint(pub(crate) Brush);

impl<I: Ink> From<Paint<I>> for TextPaint {
    #[inline]
    fn from(paint: Paint<I>) -> Self {
        Self(paint.brush())
    }
}

/// The sink that paints at once. Its type cannot be named outside this crate.
#[expect(missing_debug_implementations, reason = "it is not exported")]
pub struct TextPainter<'a> {
    target: Target<'a>,
    run: Option<(Brush, Blitter<'static>)>,
}

impl<'a> TextPainter<'a> {
    #[inline(always)]
    pub(crate) fn new(target: Target<'a>) -> Self {
        Self { target, run: None }
    }
}

impl TextSink for TextPainter<'_> {
    #[inline(always)]
    fn visible(&self) -> Rect {
        self.target.visible()
    }

    fn begin_run(&mut self, TextPaint(brush): TextPaint) {
        self.run = Some((brush, Blitter::solid(brush, self.target.output().covered())));
    }

    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    fn coverage(&mut self, piece: &View<'_, Coverage8>, at: Point) {
        if let Some((_, blitter)) = &self.run
            && let Some(job) = &mut self.target.coverage_job(&piece.erase(), at)
        {
            blitter.paint(job);
        }
    }

    fn shape(&mut self, shape: &Shape<'_>) {
        if let Some((brush, _)) = self.run {
            // A target of its own, since the fill may forget the masks.
            fill_solid(&mut self.target.clipped(self.target.visible()), shape, brush);
        }
    }
}
