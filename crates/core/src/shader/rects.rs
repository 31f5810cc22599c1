//! Finding rectangles among spans, for shaders whose pixels already lie in rows that can be blitted.

use crate::Rect;
use crate::composite::{Blitter, Span, SpanPainter, Target};

/// A blit is not worth starting for fewer pixels.
const WORTH_A_BLIT: usize = 192;

pub(crate) trait RowShader {
    /// Paints a rectangle within the area that the shader was made for.
    fn blit(&self, rect: Rect, blitter: &Blitter<'_>, target: &mut Target<'_>);
}

/// Blits wholly covered spans that lie one below another, if they hold enough pixels.
pub(crate) struct RectPainter<'a> {
    pub(crate) shader: &'a dyn RowShader,
    pub(crate) blitter: &'a Blitter<'a>,
    /// Paints all other spans.
    pub(crate) rest: &'a mut dyn SpanPainter,
}

impl SpanPainter for RectPainter<'_> {
    fn paint_spans(
        &mut self,
        spans: &[Span],
        coverage: Option<[&[u8]; 2]>,
        target: &mut Target<'_>,
    ) {
        let (mut painted, mut seen) = (0, 0);
        let is_below = |upper: &Span, lower: &Span| {
            (upper.x, upper.y + 1, upper.len) == (lower.x, lower.y, lower.len)
        };
        for rows in if coverage.is_none() { spans } else { &[] }.chunk_by(is_below) {
            if rows.len() * rows[0].len as usize >= WORTH_A_BLIT {
                if painted < seen {
                    self.rest.paint_spans(&spans[painted..seen], None, target);
                }
                let at = rows[0].at(target.visible().origin());
                self.shader.blit(
                    Rect::new(at.x, at.y, rows[0].len, rows.len() as u32),
                    self.blitter,
                    target,
                );
                painted = seen + rows.len();
            }
            seen += rows.len();
        }
        if painted < spans.len() {
            self.rest.paint_spans(&spans[painted..], coverage, target);
        }
    }
}
