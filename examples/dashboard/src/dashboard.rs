//! The dashboard at one size: its art, and the parts that all its cards are made of.

use std::fmt::Display;

use anyhow::Result;
use rasterbob::fonts::OutlineFont;
use rasterbob::{
    Align, Canvas, Color, PremulBgra8888, Rect, Shape, Size, Surface, Transform, Vec2, Xrgb8888, io,
};

use crate::design::{PAGE_SIZE, RADIUS, SHADOW};

/// How far a shadow spreads, and how far down it falls, in points.
const BLUR: f32 = 14.0;
const DROP: f32 = 5.0;

/// Draws [`Readings`](crate::Readings) as large as they fit, in the middle of a canvas.
#[derive(Debug)]
pub struct Dashboard {
    font: OutlineFont,
    pub(crate) photo: Surface<Xrgb8888>,
    /// That of the smallest card whose corners' shadows do not meet.
    pub(crate) shadow: Surface<PremulBgra8888>,
    size: Size,
    /// Pixels to a point.
    scale: f32,
    /// From the page's points to pixels.
    pub(crate) place: Transform,
}

/// The look of a label.
#[derive(Clone, Copy)]
pub(crate) struct Text(pub(crate) f32, pub(crate) Color, pub(crate) Align);

impl Dashboard {
    /// For a canvas of this size.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn new(size: Size) -> Result<Self> {
        let mut dashboard = Self {
            font: OutlineFont::new(epaint_default_fonts::UBUNTU_LIGHT)?,
            photo: Surface::from_sprite(&io::decode(rasterbob_assets::BACKDROP)?)?,
            shadow: Surface::new((0, 0))?,
            size,
            scale: 1.0,
            place: Transform::IDENTITY,
        };
        dashboard.resize(size)?;
        Ok(dashboard)
    }

    pub fn photo(&self) -> &Surface<Xrgb8888> {
        &self.photo
    }

    pub fn size(&self) -> Size {
        self.size
    }

    /// # Errors
    /// If memory runs out.
    pub fn resize(&mut self, size: Size) -> Result<()> {
        let [room, page] = [size, PAGE_SIZE].map(|it| Vec2::new(it.width as f32, it.height as f32));
        (self.size, self.scale) = (size, (room.x / page.x).min(room.y / page.y));
        self.place = Transform::at(((room - page * self.scale) / 2.0).snap()).scale(self.scale);

        let side = 2 * self.pixels(RADIUS + BLUR) as u32 + 1;
        let mut card = Surface::<PremulBgra8888>::new((side, side))?;
        card.fill_shape(Shape::rounded_rect((0, 0), side as f32, RADIUS * self.scale), SHADOW);
        self.shadow = Surface::blurred(&card, self.pixels(BLUR) as u32)?;
        Ok(())
    }

    pub(crate) fn pixels(&self, points: f32) -> i32 {
        (points * self.scale).round() as i32
    }

    /// Fills a shape that is given in points.
    pub(crate) fn fill<'a>(&self, canvas: &mut impl Canvas<'a>, shape: Shape<'_>, color: Color) {
        canvas.fill_shape(shape.transform(self.place), color);
    }

    pub(crate) fn card<'a>(&'a self, canvas: &mut impl Canvas<'a>, rect: Rect, color: Color) {
        self.cast_shadow(canvas, rect);
        self.fill(canvas, rounded(rect, RADIUS), color);
    }

    pub(crate) fn cast_shadow<'a>(&'a self, canvas: &mut impl Canvas<'a>, rect: Rect) {
        let middle = Rect::from(Size::new(1, 1)).translate(self.shadow.visible().center());
        canvas.nine_slice(&self.shadow, middle, self.with_shadow(rect));
    }

    /// The pixels of a card's shadow, which hold the card.
    pub fn with_shadow(&self, rect: Rect) -> Rect {
        self.place.bounds(rect).inset(-self.pixels(BLUR)).translate((0, self.pixels(DROP)))
    }

    /// Writes a line with its left end, its middle or its right end at a point on the baseline.
    pub(crate) fn label<'a>(
        &self,
        canvas: &mut impl Canvas<'a>,
        Text(size, color, align): Text,
        at: impl Into<Vec2>,
        text: impl Display,
    ) {
        let (font, at) = (self.font.size(size * self.scale), self.place.apply(at).snap());
        let before = match align {
            Align::Center => font.measure(&text).width / 2,
            Align::Right => font.measure(&text).width,
            _ => 0,
        };
        canvas.text(&font, (at.x - before as i32, at.y - font.baseline()), text, color);
    }
}

pub(crate) fn rounded(rect: Rect, radius: f32) -> Shape<'static> {
    Shape::rounded_rect(rect.origin(), (rect.width() as f32, rect.height() as f32), radius)
}
