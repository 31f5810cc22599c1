//! Where a draw goes: a view, and the masks that clip it.

use core::ops::Deref;

use super::blitter::Blitter;
use super::rows::{Block, Job, Rows, Span};
use super::scalar::ScalarCompositor;
use crate::simd::IS_SMALL;
use crate::surface::{ClipMask, Pixels, PixelsMut};
use crate::{Buffer, BufferMut, Flip, Format, PixelFormat, Point, Raster, Rect};

pub(crate) struct Target<'a> {
    view: PixelsMut<'a>,
    /// The view's, or a sprite's within that. With a reference, a new view could not stay in registers.
    mask: Option<ClipMask<'a>>,
    scalar: ScalarCompositor,
}

/// What a blitter must know of its target.
#[derive(Clone, Copy)]
pub(crate) struct Output {
    pub(crate) format: PixelFormat,
    /// Whether its jobs bring coverage, from a mask, a rasterizer or a shader.
    pub(crate) is_covered: bool,
    pub(super) scalar: ScalarCompositor,
}

impl Output {
    /// An intermediate buffer, which has no mask.
    #[inline(always)]
    pub(crate) fn plain(format: PixelFormat) -> Self {
        Self { format, is_covered: false, scalar: ScalarCompositor::ANY }
    }

    /// Like [`plain`](Self::plain), for pixels on their way here. They need floats only if this does.
    #[inline(always)]
    pub(crate) fn intermediate(self, format: PixelFormat) -> Self {
        Self { format, is_covered: false, ..self }
    }

    #[inline(always)]
    pub(crate) fn covered(self) -> Self {
        self.covered_if(true)
    }

    #[inline(always)]
    pub(crate) fn covered_if(self, is_covered: bool) -> Self {
        Self { is_covered: self.is_covered || is_covered, ..self }
    }
}

impl<F: Format, B: Buffer> Raster<F, B> {
    #[inline(always)]
    pub(crate) fn output(&self) -> Output {
        Output {
            format: self.format(),
            is_covered: false,
            scalar: const { ScalarCompositor::of(F::KNOWN) },
        }
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    #[inline(always)]
    pub(crate) fn target(&mut self) -> Target<'_> {
        self.masked_target(None)
    }

    /// Nothing is drawn beyond the mask, so it clips too.
    #[inline(always)]
    pub(crate) fn masked_target<'a>(&'a mut self, mask: Option<Pixels<'a>>) -> Target<'a> {
        let (Output { scalar, .. }, (view, clip)) = (self.output(), self.erase_mut());
        match (mask, clip) {
            (None, None) => Target { view, mask: None, scalar },
            (None, Some(&clip)) => Target { view, mask: Some(clip), scalar },
            (Some(coverage), _) => {
                let (view, mask) = view.into_masked(coverage, clip);
                Target { view, mask: Some(mask), scalar }
            }
        }
    }
}

impl<'a> Deref for Target<'a> {
    type Target = PixelsMut<'a>;

    #[inline(always)]
    fn deref(&self) -> &PixelsMut<'a> {
        &self.view
    }
}

impl<'a> Target<'a> {
    #[inline(always)]
    pub(crate) fn output(&self) -> Output {
        Output { format: self.format(), is_covered: self.is_masked(), scalar: self.scalar }
    }

    /// For an operation that is known to have no mask.
    #[inline(always)]
    pub(crate) fn unmasked_output(&self) -> Output {
        Output { is_covered: false, ..self.output() }
    }

    #[inline(always)]
    pub(crate) fn is_masked(&self) -> bool {
        self.mask.is_some()
    }

    #[inline(always)]
    pub(crate) fn mask(&self) -> Option<&ClipMask<'_>> {
        self.mask.as_ref()
    }

    /// Leaves the masks to the caller, who must apply them.
    #[inline(always)]
    pub(crate) fn take_mask(&mut self) -> Option<ClipMask<'a>> {
        self.mask.take()
    }

    /// Whether the mask keeps a visible pixel from being drawn at all.
    pub(crate) fn hides(&self, at: Point) -> bool {
        let least = if self.format() == PixelFormat::Indexed8 { 128 } else { 1 };
        self.mask().is_some_and(|mask| mask.coverage(at) < least)
    }

    /// Only the part inside a rectangle.
    #[inline]
    pub(crate) fn clipped(&mut self, rect: Rect) -> Target<'_> {
        Target { view: self.view.erase_mut().0.into_inside(rect), ..*self }
    }

    /// Forgets the masks if they are known to cover wholly what shows of `bounds`. Nothing may be
    /// drawn beyond those afterwards.
    #[inline(always)]
    pub(crate) fn skip_masks_within(&mut self, bounds: Rect) {
        if !IS_SMALL
            && let Some(mask) = &self.mask
            && mask.is_interior(bounds.intersect(self.visible()))
        {
            self.mask = None;
        }
    }

    /// The pixels of a rectangle that is visible and not empty, whatever the mask.
    #[inline(always)]
    pub(crate) fn block(&mut self, area: Rect) -> Block<'_> {
        self.view.block(area)
    }

    /// No pixels, at the corner that spans are counted from.
    #[inline(always)]
    pub(crate) fn corner(&mut self) -> Block<'_> {
        self.view.block_at(self.view.visible().origin(), 0, 0)
    }

    /// The job for a rectangle that is visible and not empty.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn job<'j>(&'j mut self, source: Rows<'j>, area: Rect) -> Job<'j> {
        Job { mask: self.mask.as_ref(), ..Job::new(source, self.view.block(area)) }
    }

    /// The job for the visible part of a picture whose origin is at `at`. Its rows are in the
    /// target's order, but not yet mirrored.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline(always))]
    pub(crate) fn blit_job<'j>(
        &'j mut self,
        pixels: &Pixels<'j>,
        flip: Flip,
        at: Point,
    ) -> Option<Job<'j>> {
        let (bounds, visible) = (pixels.visible(), self.visible());
        // Along one axis: the pixels cut from the sprite's start, those left, and where they go.
        let axis = |at: i32, [start, end]: [i32; 2], [first, limit]: [i32; 2]| {
            let (start, end) = (i64::from(start) + i64::from(at), i64::from(end) + i64::from(at));
            let shown = start.max(first.into());
            ((shown - start) as usize, end.min(limit.into()) - shown, shown as i32)
        };
        let (mut column, width, x) =
            axis(at.x, [bounds.left(), bounds.right()], [visible.left(), visible.right()]);
        let (mut row, height, y) =
            axis(at.y, [bounds.top(), bounds.bottom()], [visible.top(), visible.bottom()]);
        if width <= 0 || height <= 0 {
            return None;
        }
        let (width, height, at) = (width as usize, height as usize, Point { x, y });
        if flip.is_horizontal() {
            column = bounds.width() as usize - width - column;
        }
        if flip.is_vertical() {
            row = bounds.height() as usize - height - row;
        }
        let rows = pixels.rows_from([column, row]);
        Some(Job {
            source: if flip.is_vertical() { rows.upwards(height) } else { rows },
            coverage: Rows::NONE,
            mask: self.mask.as_ref(),
            target: self.view.block_at(at, width, height),
        })
    }

    /// The job for the visible part of some coverage whose origin is at `at`.
    #[inline(always)]
    pub(crate) fn coverage_job<'j>(
        &'j mut self,
        coverage: &Pixels<'j>,
        at: Point,
    ) -> Option<Job<'j>> {
        self.blit_job(coverage, Flip::None, at).map(|job| Job { coverage: job.source, ..job })
    }

    /// Any source and any coverage have the spans' pixels one after another. Spans with a source
    /// hold at most a [`CHUNK`](crate::simd::CHUNK) of pixels in all.
    #[inline]
    pub(crate) fn paint_spans(
        &mut self,
        blitter: &Blitter<'_>,
        spans: &[Span],
        source: &[u8],
        coverage: &[u8],
    ) {
        let mask = self.mask.as_ref();
        let target = Block { spans, ..self.view.block_at(self.view.visible().origin(), 0, 0) };
        let (source, coverage) = (Rows::new(source, 0), Rows::new(coverage, 0));
        blitter.paint(&mut Job { source, coverage, mask, target });
    }
}
