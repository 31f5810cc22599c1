//! Drawing a text object. At its own size and on whole pixels it is plain text. Otherwise an outline
//! font is filled as a path, and a bitmap font's glyphs are drawn as sprites.

use rasterbob_core::{
    Align, AnyColor, CallbackInputs, Canvas, Color, Coverage8, Filter, Font, Point, Rect, Shape,
    Size, TextPaint, TextSink, Transform, Typeset, Vec2, View, ViewMut,
};
#[cfg(feature = "outline-fonts")]
use rasterbob_fonts::OutlineFont;

use super::{Target, shown};
use crate::text::Face;
use crate::{TextStyle, VerticalAlign};

/// The most that a bitmap font is enlarged.
const MAX_SCALE: f32 = 64.0;

#[derive(Clone, Copy)]
pub(super) struct Label<'a> {
    pub(super) text: &'a str,
    pub(super) style: &'a TextStyle,
    /// Its box.
    pub(super) size: Vec2,
    pub(super) color: Color,
    /// From its box's pixels to the target's.
    pub(super) place: Transform,
}

impl<'a> Label<'a> {
    pub(super) fn draw(self, target: &mut Target<'_, 'a>, face: &'a Face) {
        match face {
            Face::Constant(font) => self.in_bitmap(target, *font),
            Face::Loaded(font) => self.in_bitmap(target, font.font()),
            #[cfg(feature = "outline-fonts")]
            Face::Outline(font) => self.in_outlines(target, font),
        }
    }

    #[cfg(feature = "outline-fonts")]
    fn in_outlines(self, target: &mut Target<'_, 'a>, font: &OutlineFont) {
        if !self.may_show(target, self.style.size) {
            return;
        }
        let font = font.size(self.style.size).align(self.style.align);
        let font = self.wrap(1).map_or(font, |width| font.wrap(width));
        let size = font.measure(self.text);
        let place = self.place * Transform::at(self.corner(size, 1));
        let bounds = place.bounds(Rect::from(size).inset(-overhang(self.style.size)));
        if !bounds.overlaps(target.visible()) {
            return;
        }
        match offset(place) {
            Some(at) => target.text(&font, at, self.text, self.color),
            None => {
                target.fill_shape(Shape::path(&font.path(self.text)).transform(place), self.color)
            }
        }
    }

    fn in_bitmap(self, target: &mut Target<'_, 'a>, font: Font<'a>) {
        let font = font.scale(1).align(self.style.align);
        let line_height = font.measure("x").height as f32;
        let nearest = (self.style.size / line_height).round();
        let largest = nearest.min(self.size.y / line_height).clamp(1.0, MAX_SCALE) as u8;
        if !self.may_show(target, line_height * f32::from(largest)) {
            return;
        }
        let wrapped = |scale| self.wrap(scale).map_or(font, |width| font.wrap(width));
        let fits = |scale: u8| {
            let needed = sides(wrapped(scale).measure(self.text)) * f32::from(scale);
            needed.x <= self.size.x && needed.y <= self.size.y
        };
        // Each try lays the text out, so they bisect. Most texts fit at the first.
        let (mut scale, mut too_large, mut next) = (1, largest + 1, largest);
        while next > scale {
            *(if fits(next) { &mut scale } else { &mut too_large }) = next;
            next = scale.midpoint(too_large);
        }

        let (font, Self { text, color, .. }) = (wrapped(scale), self);
        let size = font.measure(text);
        let place = self.place * Transform::at(self.corner(size, scale));
        if let Some(at) = offset(place) {
            let width = self.wrap(scale).map(|width| width.saturating_mul(scale.into()));
            let font = width.map_or(font, |width| font.wrap(width)).scale(scale);
            return target.text(&font, at, text, color);
        }
        // A font lends each glyph only for a moment, so a recording lays the text out later.
        let place = place.scale(f32::from(scale));
        let bounds = place.bounds(Rect::from(size).inset(-(line_height as i32)));
        target.callback(bounds, CallbackInputs::UNKNOWN, move |target| {
            let painter = &mut GlyphPainter { target, place, color };
            font.typeset(Point::ZERO, &text, color.into(), painter);
        });
    }

    /// Text may overflow its box by a tab's four ems a byte, but only away from a side that it is
    /// aligned to, and not sideways if it wraps.
    fn may_show(&self, target: &Target<'_, 'a>, em: f32) -> bool {
        let (near, far) = (overhang(em), overhang(2.0 * em * (self.text.len() + 1) as f32));
        let [left, right] = match self.style.align {
            _ if self.wrap(1).is_some() => [near, near],
            Align::Left => [near, far],
            Align::Right => [far, near],
            _ => [far, far],
        };
        let [above, below] = match self.style.vertical_align {
            VerticalAlign::Top => [near, far],
            VerticalAlign::Center => [far, far],
            VerticalAlign::Bottom => [far, near],
        };
        let [x, y] = [self.size.x, self.size.y].map(|side| side.ceil() as i32);
        let reach = Rect::from_edges(
            x.min(0).saturating_sub(left),
            y.min(0).saturating_sub(above),
            x.max(0).saturating_add(right),
            y.max(0).saturating_add(below),
        );
        self.place.bounds(reach).overlaps(target.visible())
    }

    /// The width of a line, in the pixels of a font that is enlarged `scale` times.
    fn wrap(&self, scale: u8) -> Option<u32> {
        (self.style.wraps && self.size.x >= 1.0).then_some(self.size.x as u32 / u32::from(scale))
    }

    /// Where in the box a text of this measure starts.
    fn corner(&self, measure: Size, scale: u8) -> Point {
        let room = self.size - sides(measure) * f32::from(scale);
        // Wrapped lines are aligned in the box's width already.
        let x = match self.style.align {
            Align::Center if self.wrap(scale).is_none() => room.x / 2.0,
            Align::Right if self.wrap(scale).is_none() => room.x,
            _ => 0.0,
        };
        let y = match self.style.vertical_align {
            VerticalAlign::Top => 0.0,
            VerticalAlign::Center => room.y / 2.0,
            VerticalAlign::Bottom => room.y,
        };
        Vec2::new(x, y).snap()
    }
}

/// Draws the glyphs of a bitmap font through a transform.
struct GlyphPainter<'t> {
    target: ViewMut<'t, AnyColor>,
    place: Transform,
    color: Color,
}

impl TextSink for GlyphPainter<'_> {
    fn visible(&self) -> Rect {
        shown(self.target.visible().inset(-1), self.place).inset(-1)
    }

    fn begin_run(&mut self, _: TextPaint) {}

    fn coverage(&mut self, piece: &View<'_, Coverage8>, at: Point) {
        // Only a font that is enlarged along its axes keeps its hard pixels.
        let is_crisp = matches!(self.place.to_columns(), [[zoom, 0.0], ..] if zoom >= 1.0);
        let filter = if is_crisp { Filter::Nearest } else { Filter::Area };
        let glyph = piece.sprite().tint(self.color).filter(filter);
        self.target.draw(glyph, self.place * Transform::at(at));
    }

    fn shape(&mut self, shape: &Shape<'_>) {
        self.target.fill_shape(shape.transform(self.place), self.color);
    }
}

/// The most that glyphs of so many ems in all may reach past their place.
fn overhang(ems: f32) -> i32 {
    (2.0 * ems).ceil().min(1e9) as i32
}

/// The nearest pixel that a transform moves to, if it only moves.
fn offset(place: Transform) -> Option<Point> {
    let origin = place.apply(Vec2::ZERO);
    (place == Transform::at(origin)).then(|| origin.snap())
}

fn sides(size: Size) -> Vec2 {
    Vec2::new(size.width as f32, size.height as f32)
}
