//! One frame of an atlas, and cutting it from its picture.

use std::time::Duration;

use rasterbob_core::{
    Color, Frame, KnownFormat, Picture, Point, Rect, Rgba8888, Size, Surface, Vec2,
};

use super::names::Name;
use crate::read::{Alpha, Orientation};
use crate::{Error, Result};

const UNTIMED: Duration = Duration::from_millis(100);

#[derive(Clone, Debug)]
pub(super) struct Entry {
    pub(super) name: Name,
    /// Which of the atlas's pictures holds it.
    pub(super) page: usize,
    /// Where it lies there.
    part: Rect,
    orientation: Orientation,
    /// Before it was trimmed. It is never empty.
    size: Size,
    /// Where what the trim left lies in that.
    offset: Point,
    pub(super) pivot: Option<Vec2>,
    /// The middle of its nine parts.
    pub(super) middle: Option<Rect>,
    pub(super) duration: Duration,
}

impl Entry {
    /// A frame that is not trimmed. `kept` is its size when upright.
    pub(super) fn new(
        name: Name,
        page: usize,
        corner: Point,
        kept: Size,
        orientation: Orientation,
    ) -> Self {
        Self {
            name,
            page,
            part: Rect::from(orientation.size(kept)).translate(corner),
            orientation,
            size: Size::new(kept.width.max(1), kept.height.max(1)),
            offset: Point::ZERO,
            pivot: None,
            middle: None,
            duration: UNTIMED,
        }
    }

    /// Gives it back the margins that a trim took. Programs write an empty size for no trim.
    pub(super) fn untrim(&mut self, size: Size, offset: Point) {
        if size.area() > 0 {
            (self.size, self.offset) = (size, offset);
        }
    }

    pub(super) const fn size(&self) -> Size {
        self.size
    }

    /// Sets the middle by the widths of the borders.
    pub(super) fn set_borders(&mut self, [left, right, top, bottom]: [u32; 4]) {
        let inner = |side: u32, a: u32, b: u32| side.saturating_sub(a).saturating_sub(b);
        let (width, height) =
            (inner(self.size.width, left, right), inner(self.size.height, top, bottom));
        self.middle = Some(Rect::new(left as i32, top as i32, width, height));
    }

    pub(super) fn frame(&self, sheet: &Picture, alpha: Alpha) -> Result<Frame> {
        let Self { name, size, part, .. } = self;
        // Engines draw a frame that overhangs. One that misses the picture suggests the wrong file.
        let stored = part.intersect(sheet.size().into());
        if stored.is_empty() && !part.is_empty() {
            return Err(Error::malformed(format!(
                "frame {:?}, {} at ({}, {}), lies outside the {} picture",
                name.text(),
                part.size(),
                part.left(),
                part.top(),
                sheet.size()
            )));
        }
        let overhangs = !part.is_empty() && stored != *part;
        let is_whole = !overhangs && self.kept().intersect((*size).into()) == (*size).into();
        let picture = match sheet {
            Picture::Indexed(indices, palette) => {
                match (0..=255).find(|&index| palette.get(index).a == 0 || is_whole) {
                    Some(hole) => {
                        let colors = palette.colors().iter().map(|&color| alpha.straight(color));
                        Picture::Indexed(self.cut(hole, |at| indices.get(at))?, colors.collect())
                    }
                    None => self.colors(alpha, |at| Some(palette.get(indices.get(at)?)))?,
                }
            }
            Picture::Color(colors) => self.colors(alpha, |at| colors.get(at))?,
            _ => return Err(Error::unsupported("an atlas on this kind of picture")),
        };
        let mut frame = Frame::new(picture, self.duration);
        (frame.name, frame.pivot) = (name.text().into(), self.pivot.map(Vec2::snap));
        Ok(frame)
    }

    fn kept(&self) -> Rect {
        Rect::from(self.orientation.size(self.part.size())).translate(self.offset)
    }

    fn colors(&self, alpha: Alpha, sheet: impl Fn(Point) -> Option<Color>) -> Result<Picture> {
        let straight = |at| sheet(at).map(|color| alpha.straight(color));
        self.cut::<Rgba8888>(Color::TRANSPARENT, straight).map(Picture::from)
    }

    fn cut<F: KnownFormat>(
        &self,
        hole: F::Ink,
        sheet: impl Fn(Point) -> Option<F::Ink>,
    ) -> Result<Surface<F>> {
        let (kept, part) = (self.kept(), self.part);
        let ink = |at: Point| {
            let at = Some(at).filter(|&at| kept.contains(at))? - kept.origin();
            sheet(part.origin() + self.orientation.source(at, part.size()))
        };
        Surface::from_fn(self.size, |at| ink(at).unwrap_or(hole)).map_err(Error::too_large)
    }
}
