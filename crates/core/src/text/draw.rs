//! Giving a sink the coverage of a bitmap font's glyphs.

use core::fmt::Display;

use super::edge::TextEdge;
use super::font::TextStyle;
use super::glyphs::Glyphs;
use super::layout::EVERYWHERE;
use super::outline::write_outline;
use super::sink::TextPainter;
use crate::surface::Layout;
use crate::{
    Coverage8, EdgeInk, Font, Ink, Paint, PixelFormat, Point, Rect, Stamp, TextPaint, TextSink,
    Typeset, View,
};

impl<I: Ink, E: EdgeInk<I>> Typeset<I> for Font<'_, E> {
    #[inline]
    fn typeset(&self, at: Point, text: &dyn Display, paint: Paint<I>, sink: &mut dyn TextSink) {
        self.send_edge(sink, at, text);
        send(sink, &self.style, (at, Point::ZERO), text, paint.into());
    }

    #[inline]
    fn paint(&self, at: Point, text: &dyn Display, paint: Paint<I>, painter: &mut TextPainter<'_>) {
        self.write_edge(painter, at, text, self::paint);
        self::paint(painter, &self.style, (at, Point::ZERO), text, paint.into());
    }
}

impl<E> Font<'_, E> {
    #[inline]
    pub(super) fn send_edge<I: Ink>(&self, sink: &mut dyn TextSink, at: Point, text: &dyn Display)
    where
        E: EdgeInk<I>,
    {
        self.write_edge(sink, at, text, send);
    }

    /// The shadow or outline, if there is one. `write` gives the sink glyphs.
    #[inline]
    fn write_edge<I: Ink, S: TextSink + ?Sized>(
        &self,
        sink: &mut S,
        at: Point,
        text: &dyn Display,
        write: fn(&mut S, &TextStyle<'_>, (Point, Point), &dyn Display, TextPaint),
    ) where
        E: EdgeInk<I>,
    {
        let Some(paint) = self.edge_ink.ink().map(|ink| Paint::from(ink).into()) else { return };
        match self.style.edge {
            TextEdge::None => {}
            TextEdge::Shadow(offset) => write(sink, &self.style, (at, offset), text, paint),
            TextEdge::Outline => {
                sink.begin_run(paint);
                let visible = sink.visible();
                write_outline(&self.style, (at, visible), text, &mut |piece, rect| {
                    write_scaled(sink, piece, rect, self.style.scale);
                });
            }
        }
    }
}

// These two are not generic, so that a user's crate does not compile the layout.
fn send(
    sink: &mut (dyn TextSink + '_),
    style: &TextStyle<'_>,
    places: (Point, Point),
    text: &dyn Display,
    paint: TextPaint,
) {
    write(sink, style, places, text, paint);
}

fn paint(
    painter: &mut TextPainter<'_>,
    style: &TextStyle<'_>,
    places: (Point, Point),
    text: &dyn Display,
    paint: TextPaint,
) {
    write(painter, style, places, text, paint);
}

/// A run of the glyphs, moved by `shadow` of the font's own pixels.
#[inline(always)]
fn write(
    sink: &mut (impl TextSink + ?Sized),
    style: &TextStyle<'_>,
    (at, shadow): (Point, Point),
    text: &dyn Display,
    paint: TextPaint,
) {
    sink.begin_run(paint);
    let layout = style.layout();
    let (sheet, visible) = (layout.face.sheet, sink.visible());
    if style.scale > 1 {
        layout.run(text, EVERYWHERE, |Stamp { part, at: place, .. }| {
            sheet.for_each_piece(part, |piece| {
                let rect = style.scaled(piece.visible().translate(place + shadow)).translate(at);
                write_scaled(sink, piece, rect, style.scale);
            });
        });
        return;
    }
    let at = at + shadow - style.margins().origin();
    // A cell lies at the pen, so the pen tells which cannot show. Bearings and kerning may go anywhere.
    let bounds = match layout.face.glyphs {
        Glyphs::Cells(_) if layout.face.kernings.is_empty() => {
            let (first, end) =
                (visible.origin() - at, Point::new(visible.right(), visible.bottom()) - at);
            let top = first.y.saturating_sub_unsigned(layout.face.cell.height);
            Rect::from_edges(0, top, end.x, end.y)
        }
        _ => EVERYWHERE,
    };
    layout.run(text, bounds, |Stamp { part, at: place, .. }| {
        // A packed glyph is not worth unpacking if none of it shows.
        if Rect::from(part.size()).translate(at + place).overlaps(visible) {
            sheet.for_each_piece(
                part,
                #[inline(always)]
                |piece| sink.coverage(piece, at + place),
            );
        }
    });
}

/// Coverage over `rect`, which is `scale` times its size. One row is widened for every `scale` of the target's.
#[inline(never)]
fn write_scaled(
    sink: &mut (impl TextSink + ?Sized),
    coverage: &View<'_, Coverage8>,
    rect: Rect,
    scale: u32,
) {
    const RUN: usize = 128;
    let (shown, coverage) = (rect.intersect(sink.visible()), coverage.erase());
    if shown.is_empty() {
        return;
    }
    let own = |pixel: i32, start: i32| (pixel.abs_diff(start) / scale) as i32;
    for y in own(shown.top(), rect.top())..=own(shown.bottom() - 1, rect.top()) {
        let top = rect.top().saturating_add(y.saturating_mul(scale as i32));
        let row = if y < coverage.height() as i32 {
            coverage.rows_from([0, y as usize]).take(coverage.width() as usize)
        } else {
            &[]
        };
        for left in shown.columns().step_by(RUN) {
            let (area, mut run) =
                (Rect::new(left, top, RUN as u32, scale).intersect(shown), [0; RUN]);
            for (share, x) in run.iter_mut().zip(area.columns()) {
                *share = row.get(own(x, rect.left()) as usize).copied().unwrap_or(0);
            }
            let layout = Layout { visible: area, pitch: 0, format: PixelFormat::Coverage8 };
            sink.coverage(&View::from_parts(&run, layout), Point::ZERO);
        }
    }
}
