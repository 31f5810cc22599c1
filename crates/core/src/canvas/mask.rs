//! Clipping a view to a mask.

use crate::composite::{Span, SpanPainter, Target};
use crate::raster::Rasterizer;
use crate::surface::ClipMask;
use crate::{Borrowed, BufferMut, Coverage8, Format, Point, Raster, Rect, View, ViewMut};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// A view that draws only through a mask of coverage, with the mask's origin at `at`, and
    /// through any masks that this one has. It allocates nothing.
    ///
    /// Coverage weighs what each operation draws against what lay there, and nothing is drawn beyond
    /// the mask. An index is stored where coverage is 128 or more. Views that are made from this one
    /// keep the mask on the same pixels, wherever their origin is. Only
    /// [`bytes_mut`](Self::bytes_mut) and its like pass it by.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Gray8>::new((4, 1))?;
    /// let ramp = View::<Coverage8>::constant(&[51, 102, 255], 3);
    /// screen.clip_to_mask(ramp, (1, 0)).clear(Color::WHITE);
    /// assert_eq!(screen.bytes(), [0, 51, 102, 255]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    #[must_use = "this makes a new view, and leaves the old one as it is"]
    pub fn clip_to_mask<'a, 'm: 'a>(
        &'a mut self,
        mask: impl Into<View<'m, Coverage8>>,
        at: impl Into<Point>,
    ) -> ViewMut<'a, F> {
        let coverage = mask.into().erase().placed(at.into());
        let (view, outer) = self.erase_mut();
        let (view, mask) = view.into_masked(coverage, outer);
        ViewMut::from_parts(Borrowed { bytes: view.buffer, mask: Some(mask) }, view.layout)
    }
}

/// Geometry whose coverage is multiplied by a target's masks. A shader then paints as if there were
/// none, and is spared what they hide.
pub(super) struct Masked<'a, T> {
    pub(super) inner: T,
    pub(super) mask: &'a ClipMask<'a>,
}

impl Rasterizer for Masked<'_, &dyn Rasterizer> {
    fn area(&self) -> Rect {
        self.inner.area()
    }

    fn is_anti_aliased(&self) -> bool {
        true
    }

    fn rasterize(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        self.inner.rasterize(&mut Masked { inner: painter, mask: self.mask }, target);
    }
}

impl SpanPainter for Masked<'_, &mut dyn SpanPainter> {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        let (corner, own) =
            (target.visible().origin(), coverage.map_or(&[][..], |[whole, _]| whole));
        self.mask.for_each_batch(corner, (spans, own), &mut |spans, _, coverage| {
            self.inner.paint_spans(
                spans,
                (!coverage.is_empty()).then_some([coverage, &[]]),
                target,
            );
        });
    }
}
