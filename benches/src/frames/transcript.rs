//! A canvas that keeps text and shadows as pictures, for peers to copy. They are spared shaping,
//! rasterizing glyphs and stretching, which rasterbob is timed for.

use std::fmt::Display;

use rasterbob_core::{
    Canvas, Color, Paint, Point, PremulBgra8888, Rect, Scope, Sprite, Surface, Typeset, ViewMut,
};

use crate::Image;
use crate::paths::Drawing;

/// A picture, and where it goes.
pub(super) type Piece = (Image, Rect);

/// What was drawn on it, outside any clip or layer.
pub(super) struct Transcript {
    /// The top, bottom and sides of each: a card hides the middle.
    pub(super) shadows: Vec<Piece>,
    pub(super) labels: Vec<Piece>,
    /// Takes all other draws.
    sink: Surface<PremulBgra8888>,
}

impl Transcript {
    pub(super) fn of(draw: impl FnOnce(&mut Self)) -> Self {
        let sink = Surface::new((0, 0)).expect("it is empty");
        let mut transcript = Self { shadows: Vec::new(), labels: Vec::new(), sink };
        draw(&mut transcript);
        transcript
    }
}

fn piece(rect: Rect, draw: impl FnOnce(&mut ViewMut<'_, PremulBgra8888>)) -> Piece {
    let mut image = Image::blank(Drawing::FORMAT, rect.size());
    draw(&mut image.view_mut().into_translate(Point::ZERO - rect.origin()));
    (image, rect)
}

/// The bounds of the pixels that are not clear.
fn ink_bounds((image, rect): &Piece) -> Rect {
    let rows = image.pixels::<u32>().chunks(rect.width() as usize).zip(rect.rows());
    let ink = rows.filter_map(|(row, y)| {
        let left = row.iter().position(|&pixel| pixel != 0)? as i32;
        let right = row.iter().rposition(|&pixel| pixel != 0)? as i32 + 1;
        Some(Rect::from_edges(rect.left() + left, y, rect.left() + right, y + 1))
    });
    ink.fold(Rect::default(), Rect::union)
}

impl<'a> Canvas<'a> for Transcript {
    type Format = PremulBgra8888;

    fn scope(&mut self) -> Scope<'_, 'a, PremulBgra8888> {
        self.sink.scope()
    }

    fn visible(&self) -> Rect {
        self.sink.visible()
    }

    fn text(
        &mut self,
        font: &(impl Typeset + ?Sized),
        at: impl Into<Point>,
        text: impl Display,
        paint: impl Into<Paint<Color>>,
    ) {
        let (at, paint) = (at.into(), paint.into());
        let within = |rect| piece(rect, |view| view.text(font, at, &text, paint));
        let room = Rect::new(at.x, at.y, 800, 80).inset(-8);
        self.labels.push(within(ink_bounds(&within(room))));
    }

    fn nine_slice(&mut self, sprite: impl Into<Sprite<'a>>, middle: Rect, rect: Rect) {
        let sprite = sprite.into();
        let hole = rect.inset(middle.left() - sprite.bounds().left());
        let hole = if hole.is_empty() { Rect::new(rect.left(), rect.top(), 0, 0) } else { hole };
        let sides = [
            Rect::from_edges(rect.left(), rect.top(), rect.right(), hole.top()),
            Rect::from_edges(rect.left(), hole.bottom(), rect.right(), rect.bottom()),
            Rect::from_edges(rect.left(), hole.top(), hole.left(), hole.bottom()),
            Rect::from_edges(hole.right(), hole.top(), rect.right(), hole.bottom()),
        ];
        for side in sides.into_iter().filter(|side| !side.is_empty()) {
            self.shadows.push(piece(side, |view| view.nine_slice(sprite, middle, rect)));
        }
    }
}
