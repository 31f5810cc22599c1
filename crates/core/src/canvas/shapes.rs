//! Aliased lines, rectangles, ellipses and polygons, as exact spans of whole pixels.

use crate::raster::{Ellipse, Style, draw_line, draw_polygon, outline_rect};
use crate::{BufferMut, Format, Paint, Point, Raster, Rect};

/// These shapes lie at whole pixels, and their outlines are one pixel wide. For anti-aliased ones,
/// see [`fill_shape`](Self::fill_shape).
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
    /// Draws a line, both ends included. It is the same line in either direction.
    pub fn line(
        &mut self,
        from: impl Into<Point>,
        to: impl Into<Point>,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        draw_line(&mut self.target(), paint.into().brush(), from.into(), to.into());
    }

    /// Draws the outermost pixels of a rectangle.
    pub fn outline(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        outline_rect(&mut self.target(), paint.into().brush(), rect);
    }

    /// Fills the pixels whose centres lie in the ellipse that fits a rectangle.
    pub fn fill_ellipse(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        Ellipse::inside(rect).draw(&mut self.target(), paint.into().brush(), Style::Filled);
    }

    /// Draws the outermost pixels of what [`fill_ellipse`](Self::fill_ellipse) fills.
    pub fn outline_ellipse(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        Ellipse::inside(rect).draw(&mut self.target(), paint.into().brush(), Style::Outlined);
    }

    /// Fills the circle that reaches `radius` pixels each way from the pixel `center`.
    pub fn fill_circle(
        &mut self,
        center: impl Into<Point>,
        radius: u32,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        Ellipse::around(center.into(), radius).draw(
            &mut self.target(),
            paint.into().brush(),
            Style::Filled,
        );
    }

    /// Draws the outermost pixels of what [`fill_circle`](Self::fill_circle) fills.
    pub fn outline_circle(
        &mut self,
        center: impl Into<Point>,
        radius: u32,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        Ellipse::around(center.into(), radius).draw(
            &mut self.target(),
            paint.into().brush(),
            Style::Outlined,
        );
    }

    /// Fills any polygon by the even-odd rule.
    ///
    /// Its corners lie on the top left corners of pixels, as a [`Rect`]'s do, and polygons that
    /// share an edge neither overlap nor leave a gap.
    pub fn fill_polygon(&mut self, corners: &[Point], paint: impl Into<Paint<F::Ink>>) {
        draw_polygon(&mut self.target(), paint.into().brush(), corners, Style::Filled);
    }

    /// Draws the outermost pixels of what [`fill_polygon`](Self::fill_polygon) fills.
    pub fn outline_polygon(&mut self, corners: &[Point], paint: impl Into<Paint<F::Ink>>) {
        draw_polygon(&mut self.target(), paint.into().brush(), corners, Style::Outlined);
    }
}
