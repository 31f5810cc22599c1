//! One frame of an atlas, and cutting it from the picture.

use std::time::Duration;

use rasterbob_core::{
    Color, Frame, KnownFormat, Picture, Point, Rect, Rgba8888, Size, Surface, Vec2,
};
use serde_json::Value;

use super::json::Field;
use crate::{Error, Result};

const UNTIMED: Duration = Duration::from_millis(100);

#[derive(Debug)]
pub(super) struct Entry<'a> {
    pub(super) name: &'a str,
    /// Before it was trimmed.
    pub(super) size: Size,
    /// What the trim left of that.
    kept: Rect,
    /// Where that lies in the picture.
    part: Rect,
    /// Whether it lies there a quarter turn clockwise.
    is_turned: bool,
    /// As a share of its size.
    pivot: Option<Vec2>,
    duration: Duration,
}

impl<'a> Entry<'a> {
    pub(super) fn parse(name: &'a str, fields: &Value) -> Result<Self> {
        let fields = Field::new("frames", fields);
        let (frame, is_turned) = (fields.get("frame").rect()?, fields.get("rotated").is_true());
        let corner = fields.get("spriteSourceSize").optional(Field::vector)?.unwrap_or_default();
        let turned = Rect::new(frame.left(), frame.top(), frame.height(), frame.width());
        let [pivot, anchor] =
            ["pivot", "anchor"].map(|key| fields.get(key).optional(Field::vector));
        let milliseconds = fields.get("duration").optional(Field::count)?;
        Ok(Self {
            name,
            size: fields.get("sourceSize").optional(Field::size)?.unwrap_or(frame.size()),
            kept: Rect::from(frame.size()).translate(corner.snap()),
            part: if is_turned { turned } else { frame },
            is_turned,
            pivot: pivot?.or(anchor?),
            duration: milliseconds.map_or(UNTIMED, |count| Duration::from_millis(count.into())),
        })
    }

    pub(super) fn frame(&self, sheet: &Picture) -> Result<Frame> {
        let Self { name, size, kept, part, .. } = *self;
        if !part.is_empty() && part.intersect(sheet.size().into()) != part {
            return Err(Error::malformed(format!(
                "frame {name:?}, {} at ({}, {}), lies outside the {} picture",
                part.size(),
                part.left(),
                part.top(),
                sheet.size()
            )));
        }
        let is_whole = kept.intersect(size.into()) == size.into();
        let picture = match sheet {
            Picture::Indexed(indices, palette) => {
                match (0..=255).find(|&index| palette.get(index).a == 0 || is_whole) {
                    Some(hole) => {
                        Picture::Indexed(self.cut(hole, |at| indices.get(at))?, palette.clone())
                    }
                    None => self.colors(|at| Some(palette.get(indices.get(at)?)))?,
                }
            }
            Picture::Color(colors) => self.colors(|at| colors.get(at))?,
            _ => return Err(Error::unsupported("an atlas on this kind of picture")),
        };
        let mut frame = Frame::new(picture, self.duration);
        let place =
            |share: Vec2| Vec2::new(share.x * size.width as f32, share.y * size.height as f32);
        (frame.name, frame.pivot) = (name.into(), self.pivot.map(|share| place(share).snap()));
        Ok(frame)
    }

    fn colors(&self, sheet: impl Fn(Point) -> Option<Color>) -> Result<Picture> {
        self.cut::<Rgba8888>(Color::TRANSPARENT, sheet).map(Picture::from)
    }

    fn cut<F: KnownFormat>(
        &self,
        hole: F::Ink,
        sheet: impl Fn(Point) -> Option<F::Ink>,
    ) -> Result<Surface<F>> {
        let Self { kept, part, is_turned, .. } = *self;
        let ink = |at: Point| {
            let Point { x, y } = Some(at).filter(|&at| kept.contains(at))? - kept.origin();
            let turned = Point::new(part.width() as i32 - 1 - y, x);
            sheet(part.origin() + if is_turned { turned } else { Point::new(x, y) })
        };
        Surface::from_fn(self.size, |at| ink(at).unwrap_or(hole)).map_err(Error::too_large)
    }
}
