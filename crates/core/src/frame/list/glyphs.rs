//! Recording text: its glyphs' coverage is copied, and a word or a few make one command.

use super::{Draw, Recorder};
use crate::paint::Brush;
use crate::surface::{Layout, Pixels};
use crate::text::{TextPaint, TextSink};
use crate::{Coverage8, Fill, PixelFormat, Point, Rect, Shape, View};

/// A longer run would widen the damage of one changed digit.
const MAX_RUN: usize = 16;

/// Coverage, and where it lies.
#[derive(Clone, Copy, Default, Hash)]
pub(in crate::frame) struct Glyph<'a> {
    /// With no bytes between the rows.
    pub(in crate::frame) bytes: &'a [u8],
    pub(in crate::frame) rect: Rect,
}

impl<'a> Glyph<'a> {
    #[inline(always)]
    pub(in crate::frame) fn coverage(&self) -> Pixels<'a> {
        let (visible, format) = (self.rect, PixelFormat::Coverage8);
        Pixels::from_parts(self.bytes, Layout { visible, pitch: visible.width() as isize, format })
    }
}

struct GlyphRecorder<'s, 'a> {
    recorder: Recorder<'s, 'a>,
    brush: Option<Brush>,
    run: [Glyph<'a>; MAX_RUN],
    len: usize,
    bounds: Rect,
}

impl Recorder<'_, '_> {
    #[inline]
    pub(in crate::frame) fn text(&mut self, typeset: impl FnOnce(&mut dyn TextSink)) {
        let (run, bounds) = Default::default();
        let mut sink =
            GlyphRecorder { recorder: self.reborrow(), brush: None, run, len: 0, bounds };
        typeset(&mut sink);
        sink.flush();
    }
}

impl GlyphRecorder<'_, '_> {
    fn flush(&mut self) {
        let (run, bounds) =
            (&self.run[..core::mem::take(&mut self.len)], core::mem::take(&mut self.bounds));
        if let Some(brush) = self.brush {
            self.recorder.other(bounds, 3, |this| Draw::Glyphs(this.keep(run), brush));
        }
    }
}

impl TextSink for GlyphRecorder<'_, '_> {
    fn visible(&self) -> Rect {
        self.recorder.visible
    }

    fn begin_run(&mut self, TextPaint(brush): TextPaint) {
        self.flush();
        self.brush = Some(brush);
    }

    fn coverage(&mut self, piece: &View<'_, Coverage8>, at: Point) {
        let shown = piece.erase().placed(at).clip(self.recorder.visible);
        let (rect, arena) = (shown.visible(), self.recorder.arena);
        if rect.is_empty() {
            return;
        }
        // A new line starts further left.
        if self.len == MAX_RUN || rect.right() < self.run[self.len.saturating_sub(1)].rect.left() {
            self.flush();
        }
        let (width, len) = (rect.width() as usize, rect.size().area() as usize);
        let bytes = if shown.layout.pitch == width as isize {
            arena.alloc_slice_copy(&shown.buffer[..len])
        } else {
            let bytes = arena.alloc_slice_fill_copy(len, 0);
            for (row, y) in bytes.chunks_exact_mut(width).zip(rect.rows()) {
                row.copy_from_slice(&shown.buffer[shown.layout.offset(rect.left(), y)..][..width]);
            }
            bytes
        };
        self.run[self.len] = Glyph { bytes, rect };
        (self.len, self.bounds) = (self.len + 1, self.bounds.union(rect));
    }

    fn shape(&mut self, shape: &Shape<'_>) {
        self.flush();
        if let Some(brush) = self.brush {
            self.recorder.fill_shape(shape, &Fill::from(brush.paint()));
        }
    }
}
