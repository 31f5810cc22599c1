//! Clipping to a shape, whose coverage is rasterized once and then serves as a mask.

use core::ops::Range;

use crate::composite::{Span, SpanPainter, Target};
use crate::raster::{PlacedShape, Rasterizer};
use crate::surface::{Layout, Pixels, PixelsMut};
use crate::{
    BufferMut, Color, Coverage8, Error, Format, PixelFormat, Point, Raster, Rect, Shape, Surface,
    View, ViewMut,
};

/// A shape's coverage, which is kept to clip to in frame after frame.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Xrgb8888>::new((320, 240))?;
/// let porthole = Clip::new(Shape::circle((160, 120), 100.0), screen.visible())?;
/// for color in [Color::RED, Color::BLUE] {
///     screen.clip_to(&porthole).clear(color);
/// }
/// assert_eq!([(160, 120), (65, 25)].map(|at| screen.get(at)), [Color::BLUE, Color::BLACK].map(Some));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Debug)]
pub struct Clip {
    bounds: Rect,
    /// That of the bounds, unless they are wholly covered.
    coverage: Option<Surface<Coverage8>>,
    /// A part that is wholly covered, in which drawing need not read the coverage.
    interior: Rect,
}

impl Clip {
    /// The part of a shape that lies `within` a rectangle. It takes a byte for each pixel of its
    /// bounds there, or none if it covers them wholly.
    ///
    /// # Errors
    /// If those bounds are past the limits of a view, or memory runs out.
    pub fn new<'a>(shape: impl Into<Shape<'a>>, within: Rect) -> Result<Self, Error> {
        Self::of(&shape.into(), within)
    }

    fn of(shape: &Shape<'_>, within: Rect) -> Result<Self, Error> {
        let bounds = shape.bounds_within(within);
        Layout::packed(PixelFormat::Coverage8, bounds.size(), usize::MAX)?;
        if is_rect(shape, bounds) {
            return Ok(Self { bounds, coverage: None, interior: bounds });
        }
        let mut coverage = Surface::new(bounds.size())?;
        coverage.layout.visible = bounds;
        let interior = rasterize(shape, coverage.view_mut());
        Ok(Self { bounds, coverage: Some(coverage), interior })
    }

    /// Its coverage and its interior, unless it is a rectangle.
    pub(crate) fn mask(&self) -> Option<(Pixels<'_>, Rect)> {
        Some((self.coverage.as_ref()?.view().erase(), self.interior))
    }

    /// A rectangle outside which it lets nothing be drawn.
    pub const fn bounds(&self) -> Rect {
        self.bounds
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Lends `draw` a view that draws only inside a shape, anti-aliased, and inside any clip that this
    /// one has. The shape's coverage is its [mask](Self::clip_to_mask). To use a shape again, keep
    /// a [`Clip`].
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let (mut screen, photo) = (Surface::<Rgb565>::new((320, 240))?, Surface::<Rgb888>::new((200, 150))?);
    /// screen.clip_to_shape(Shape::rounded_rect((10, 10), (200, 150), 12.0), |mut card| {
    ///     card.blit(&photo, (10, 10));
    ///     card.fill(Rect::new(10, 130, 200, 30), Color::BLUE);
    /// })?;
    /// assert_eq!([(10, 159), (20, 150)].map(|at| screen.get(at)), [Color::BLACK, Color::BLUE].map(Some));
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If there is no memory for the coverage. Nothing is drawn then.
    pub fn clip_to_shape<'a, R>(
        &mut self,
        shape: impl Into<Shape<'a>>,
        draw: impl FnOnce(ViewMut<'_, F>) -> R,
    ) -> Result<R, Error> {
        let clip = Clip::new(shape, self.visible())?;
        Ok(draw(self.clip_to(&clip)))
    }

    /// A view that draws only inside a kept [`Clip`], and inside any clip that this one has.
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn clip_to<'a>(&'a mut self, clip: &'a Clip) -> ViewMut<'a, F> {
        match clip.mask() {
            None => self.clip_mut(clip.bounds),
            mask => self.clip_around(mask),
        }
    }

    /// Clips to any coverage, which lies where it clips and is known to be whole in a rectangle.
    pub(crate) fn clip_around<'a>(
        &'a mut self,
        mask: Option<(Pixels<'a>, Rect)>,
    ) -> ViewMut<'a, F> {
        let Some((coverage, interior)) = mask else { return self.view_mut() };
        let mut view = self.clip_to_mask(coverage.cast(), Point::ZERO);
        let interior = interior.intersect(view.visible());
        view.buffer.mask = view.buffer.mask.map(|mask| mask.with_interior(interior));
        view
    }
}

impl Shape<'_> {
    /// What a [`Clip`] of it would hold for some of its bounds, in memory that has a byte for each of their pixels.
    pub(crate) fn coverage_in<'m>(
        &self,
        bounds: Rect,
        memory: impl FnOnce() -> &'m mut [u8],
    ) -> Option<(Pixels<'m>, Rect)> {
        let bytes = (!is_rect(self, bounds)).then(memory)?;
        let layout = Layout {
            visible: bounds,
            pitch: bounds.width() as isize,
            format: PixelFormat::Coverage8,
        };
        bytes.fill(0);
        let interior = rasterize(self, ViewMut::from_parts((&mut *bytes).into(), layout));
        Some((Pixels::from_parts(bytes, layout), interior))
    }
}

/// Whether a shape wholly covers its bounds. One pixel tells of most that they do not.
fn is_rect(shape: &Shape<'_>, bounds: Rect) -> bool {
    let corner = Rect::new(bounds.left(), bounds.top(), 1, 1);
    bounds.is_empty() || (covers(shape, corner) && covers(shape, bounds))
}

/// Draws a shape on clear coverage, and returns its interior.
fn rasterize(shape: &Shape<'_>, mut coverage: ViewMut<'_, Coverage8>) -> Rect {
    coverage.fill_shape(*shape, Color::WHITE);
    let bounds = coverage.visible();
    interior(coverage.crop(bounds)).translate(bounds.origin())
}

/// A large rectangle that is wholly covered. It grows from the middle row, by whichever row narrows it less.
fn interior(coverage: View<'_, Coverage8>) -> Rect {
    // What is left of some columns without their ends that a row does not cover, unless it has a hole.
    let narrowed = |columns: &Range<usize>, y: i32| {
        let row = coverage.row(y).map_or(&[][..], |row| &row[columns.clone()]);
        let start = row.iter().position(|&it| it == 255).unwrap_or(0);
        let end = row.iter().rposition(|&it| it == 255).map_or(0, |last| last + 1);
        let is_whole = row[start..end].iter().fold(255, |all, &it| all & it) == 255;
        if is_whole { columns.start + start..columns.start + end } else { 0..0 }
    };
    let middle = coverage.height() as i32 / 2;
    let (mut top, mut bottom, mut best) = (middle, middle, Rect::default());
    let mut columns = 0..coverage.width() as usize;
    let (mut above, mut below) = (narrowed(&columns, top - 1), narrowed(&columns, bottom));
    loop {
        let within =
            |other: &Range<usize>| other.start.max(columns.start)..other.end.min(columns.end);
        if within(&above).len() > within(&below).len() {
            (columns, top) = (within(&above), top - 1);
            above = narrowed(&columns, top - 1);
        } else if !within(&below).is_empty() {
            (columns, bottom) = (within(&below), bottom + 1);
            below = narrowed(&columns, bottom);
        } else {
            return best;
        }
        let rect = Rect::from_edges(columns.start as i32, top, columns.end as i32, bottom);
        best = if rect.size().area() > best.size().area() { rect } else { best };
    }
}

/// Whether a shape wholly covers each pixel of a rectangle.
fn covers(shape: &Shape<'_>, rect: Rect) -> bool {
    let Some(placed) = PlacedShape::new(shape, None, rect) else { return false };
    // The counter touches no pixel, so the target needs no memory.
    let layout = Layout { visible: rect, pitch: 0, format: PixelFormat::Coverage8 };
    let mut counter = WholePixels(0);
    placed.rasterize(&mut counter, &mut PixelsMut::from_parts(&mut [], layout).target());
    counter.0 == rect.size().area()
}

/// Counts the pixels that are wholly covered.
struct WholePixels(u64);

impl SpanPainter for WholePixels {
    fn paint_spans(&mut self, spans: &[Span], coverage: Option<[&[u8]; 2]>, _: &mut Target<'_>) {
        let count: usize = spans.iter().map(|span| span.len as usize).sum();
        let whole = |[bytes, _]: [&[u8]; 2]| bytes[..count].iter().filter(|&&it| it == 255).count();
        self.0 += coverage.map_or(count, whole) as u64;
    }
}
