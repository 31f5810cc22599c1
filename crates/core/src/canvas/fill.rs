//! Filling with one colour or index.

use crate::composite::{Blitter, Brush, Job, Rows};
use crate::paint::Source;
use crate::surface::{Pixels, Target};
use crate::{
    Blend, BufferMut, Color, Coverage8, Flip, Format, Indexed8, Ink, PixelFormat, Point, Raster,
    Rect, Remap, Sprite, View,
};

/// A colour or index to fill with, and how it meets the target.
///
/// Functions that take a paint also take a plain colour, which blends source-over, or an index.
///
/// ```
/// # use rasterbob_core::*;
/// # let mut screen = Surface::<Xrgb8888>::new((8, 8))?;
/// screen.fill(screen.visible(), Color::RED);
/// screen.fill(screen.visible(), Paint::new(Color::BLUE, Blend::Add));
/// assert_eq!(screen.get((0, 0)), Some(Color::MAGENTA));
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Paint<I = Color> {
    ink: I,
    blend: Blend,
}

impl Paint<Color> {
    /// A colour and how it blends.
    pub const fn new(color: Color, blend: Blend) -> Self {
        Self { ink: color, blend }
    }
}

impl<I: Ink> From<I> for Paint<I> {
    #[inline]
    fn from(ink: I) -> Self {
        Self { ink, blend: Blend::Over }
    }
}

impl<I: Ink> From<Paint<I>> for Sprite<'_, I> {
    /// One pixel of the paint: the texture of a mesh that is the same all over.
    fn from(paint: Paint<I>) -> Self {
        const INDICES: View<'_, Indexed8> = View::constant(&Remap::IDENTITY.0, 256);
        let Brush { color, blend } = paint.brush();
        Self::from_source(match paint.ink.color() {
            Some(_) => Source::of_paint(color, blend),
            None => INDICES.crop(Rect::new(color.a.into(), 0, 1, 1)).sprite().source,
        })
    }
}

impl<I: Ink> Paint<I> {
    #[inline]
    pub(crate) fn brush(self) -> Brush {
        match self.ink.color() {
            Some(color) => Brush { color, blend: self.blend },
            None => {
                let index = self.ink.encode(PixelFormat::Indexed8) as u8;
                Brush { color: Color::BLACK.with_alpha(index), blend: Blend::Replace }
            }
        }
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Replaces every visible pixel, alpha included.
    #[inline]
    pub fn clear(&mut self, ink: F::Ink) {
        self.fill(self.visible(), Paint { ink, blend: Blend::Replace });
    }

    /// Fills a rectangle. A translucent colour is blended.
    #[inline]
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        fill(&mut self.target(), rect, paint.into().brush());
    }

    /// Fills through a mask of coverage, such as a glyph, with the mask's origin at `at`.
    ///
    /// Coverage 0 leaves the target, in every mode. An index is stored where coverage is 128 or more.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # let mut screen = Surface::<Xrgb8888>::new((3, 1))?;
    /// screen.fill_mask(View::constant(&[0, 51, 255], 3), (0, 0), Color::RED);
    /// assert_eq!(screen.get((1, 0)), Some(Color::rgb(51, 0, 0)));
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn fill_mask<'a>(
        &mut self,
        mask: impl Into<View<'a, Coverage8>>,
        at: impl Into<Point>,
        paint: impl Into<Paint<F::Ink>>,
    ) {
        fill_mask(&mut self.target(), &mask.into().erase(), at.into(), paint.into().brush());
    }
}

fn fill(target: &mut Target<'_>, rect: Rect, brush: Brush) {
    let area = rect.intersect(target.visible());
    if !area.is_empty() {
        Blitter::solid(brush, target.format())
            .paint_once(&mut Job::new(Rows::NONE, target.block(area)));
    }
}

fn fill_mask(target: &mut Target<'_>, mask: &Pixels<'_>, at: Point, brush: Brush) {
    let format = target.format();
    if let Some(job) = &mut target.masked_job(mask, at) {
        Blitter::covered(brush, format).paint_once(job);
    }
}

impl Target<'_> {
    /// What shows of a mask whose origin is at `at`, for a [`Blitter::covered`].
    #[inline(always)]
    pub(crate) fn masked_job<'a>(&'a mut self, mask: &Pixels<'a>, at: Point) -> Option<Job<'a>> {
        self.job(mask, Flip::None, at).map(|job| Job { coverage: job.source, ..job })
    }
}
