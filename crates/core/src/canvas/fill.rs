//! Filling with one colour or index.

use crate::composite::{Blitter, Job, Rows, Stage, Target};
use crate::paint::Brush;
use crate::surface::Pixels;
use crate::{Blend, BufferMut, Coverage8, Format, Paint, Point, Raster, Rect, View};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Replaces every visible pixel, alpha included.
    #[inline]
    pub fn clear(&mut self, ink: F::Ink) {
        self.fill(self.visible(), Paint { ink, blend: Blend::Replace });
    }

    /// Fills a rectangle. A translucent colour is blended.
    #[inline]
    pub fn fill(&mut self, rect: Rect, paint: impl Into<Paint<F::Ink>>) {
        match (self.has_clip_mask(), paint.into().brush()) {
            (false, brush) => fill(&mut self.target(), rect, brush),
            (true, brush) => fill_clipped(&mut self.target(), rect, brush),
        }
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
        let (mask, at, brush) = (&mask.into().erase(), at.into(), paint.into().brush());
        match self.has_clip_mask() {
            false => fill_mask(&mut self.target(), mask, at, brush),
            true => fill_clipped_mask(&mut self.target(), mask, at, brush),
        }
    }
}

/// The target has no masks. Even to test for them here would slow a small fill.
fn fill(target: &mut Target<'_>, rect: Rect, brush: Brush) {
    let area = rect.intersect(target.visible());
    if !area.is_empty() {
        let (output, block) = (target.unmasked_output(), target.block(area));
        block.prefetch_top();
        Stage::solid(brush, output).run(&mut Job::new(Rows::NONE, block));
    }
}

#[cold]
#[inline(never)]
fn fill_clipped(target: &mut Target<'_>, rect: Rect, mut brush: Brush) {
    let area = rect.intersect(target.visible());
    target.skip_masks_within(area);
    if !target.is_masked() || area.is_empty() {
        return fill(target, rect, brush);
    }
    // Source-over gives the same bytes, and has fused kernels for the masks' edges.
    if brush.blend == Blend::Replace && brush.color.a == 255 && !target.format().has_alpha() {
        brush.blend = Blend::Over;
    }
    Blitter::solid(brush, target.output()).paint(&mut target.job(Rows::NONE, area));
}

/// The target has no masks.
fn fill_mask(target: &mut Target<'_>, mask: &Pixels<'_>, at: Point, brush: Brush) {
    let output = target.unmasked_output().covered();
    if let Some(job) = &mut target.coverage_job(mask, at).map(|job| Job { mask: None, ..job }) {
        Stage::solid(brush, output).run(job);
    }
}

#[cold]
#[inline(never)]
fn fill_clipped_mask(target: &mut Target<'_>, mask: &Pixels<'_>, at: Point, brush: Brush) {
    let blitter = Blitter::solid(brush, target.output());
    if let Some(job) = &mut target.coverage_job(mask, at) {
        blitter.paint(job);
    }
}
