//! Scan conversion of a transformed rectangle, by solving each row for where its texels begin and end.

use super::Rasterizer;
use super::spans::write_spans;
use crate::composite::{SpanPainter, Target};
use crate::geometry::Mapping;
use crate::{Flip, Rect, Transform};

/// The pixels whose centres map into a sprite, so that no sample lies outside it.
pub(crate) struct Parallelogram {
    pub(crate) mapping: Mapping,
    pub(crate) area: Rect,
}

/// The most rows that edges are stepped over, so that the steepest cannot overflow.
const BAND: u32 = 4096;

impl Parallelogram {
    /// `None` if nothing of the sprite can show.
    #[inline]
    pub(crate) fn new(
        bounds: Rect,
        flip: Flip,
        transform: &Transform,
        visible: Rect,
    ) -> Option<Self> {
        let area = transform.bounds(bounds).intersect(visible);
        if area.is_empty() || bounds.is_empty() {
            return None;
        }
        Some(Self { mapping: Mapping::new(bounds, flip, transform)?, area })
    }

    /// The visible bounds, in parts that [`Mapping::rows`] can take.
    #[inline]
    pub(crate) fn bands(&self) -> impl Iterator<Item = Rect> {
        let area = self.area;
        area.rows()
            .step_by(BAND as usize)
            .map(move |top| area.intersect(Rect::new(area.left(), top, area.width(), BAND)))
    }

    pub(crate) fn rasterize_band(
        &self,
        band: Rect,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        write_spans(painter, target, |spans| {
            for (y, columns, _) in
                self.mapping.rows(band).filter(|(_, columns, _)| !columns.is_empty())
            {
                spans.visible_span(y, columns);
            }
        });
    }
}

impl Rasterizer for Parallelogram {
    fn area(&self) -> Rect {
        self.area
    }

    fn rasterize(&self, painter: &mut dyn SpanPainter, target: &mut Target<'_>) {
        self.bands().for_each(|band| self.rasterize_band(band, painter, target));
    }
}
