//! The eight ways in which a picture may be stored, and the Exif tag that tells which.

use rasterbob_core::{KnownFormat, Picture, Point, Rgb888, Rgba8888, Size, Surface};

use crate::{Error, Result};

/// How stored pixels lie, by Exif's number for it.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(crate) struct Orientation(u32);

impl Orientation {
    pub(crate) const UPRIGHT: Self = Self(1);
    pub(crate) const UPSIDE_DOWN: Self = Self(3);
    /// Rotated a quarter turn from upright.
    pub(crate) const ANTICLOCKWISE: Self = Self(6);
    pub(crate) const CLOCKWISE: Self = Self(8);

    /// As in browsers, Exif that is damaged says nothing.
    pub(crate) fn from_exif(exif: &[u8]) -> Self {
        const TAG: u32 = 0x112;
        const SHORT: u32 = 3;
        let tiff = exif.strip_prefix(b"Exif\0\0").unwrap_or(exif);
        let number = |at: usize, len: usize| {
            let (bytes, push) = (tiff.get(at..)?.get(..len)?, |sum, &it| sum << 8 | u32::from(it));
            match tiff.first_chunk()? {
                b"MM\0*" => Some(bytes.iter().fold(0, push)),
                b"II*\0" => Some(bytes.iter().rfold(0, push)),
                _ => None,
            }
        };
        let stated = number(4, 4).and_then(|start| {
            let (start, count) = (start as usize, number(start as usize, 2)? as usize);
            let mut fields = (0..count).map(|field| start + 2 + 12 * field);
            let is_it = |&at: &usize| [number(at, 2), number(at + 2, 2)] == [TAG, SHORT].map(Some);
            number(fields.find(is_it)? + 8, 2)
        });
        stated.filter(|it| (1..=8).contains(it)).map_or(Self::UPRIGHT, Self)
    }

    const fn is_transposed(self) -> bool {
        self.0 >= 5
    }

    /// The upright size for a stored one, and the other way round.
    pub(crate) const fn size(self, size: Size) -> Size {
        if self.is_transposed() { Size::new(size.height, size.width) } else { size }
    }

    /// Where a pixel of the upright picture is stored.
    pub(crate) const fn source(self, at: Point, stored: Size) -> Point {
        let (x, y) = if self.is_transposed() { (at.y, at.x) } else { (at.x, at.y) };
        Point::new(
            if matches!(self.0, 2 | 3 | 7 | 8) { stored.width as i32 - 1 - x } else { x },
            if matches!(self.0, 3 | 4 | 6 | 7) { stored.height as i32 - 1 - y } else { y },
        )
    }

    pub(crate) fn upright(self, stored: Picture) -> Result<Picture> {
        let size = stored.size();
        Ok(match stored {
            Picture::Indexed(indices, palette) if self != Self::UPRIGHT => {
                Picture::Indexed(self.gather(size, |at| indices.get(at))?, palette)
            }
            Picture::Color(colors) if self != Self::UPRIGHT => match colors.format().has_alpha() {
                true => self.gather::<Rgba8888>(size, |at| colors.get(at))?.into(),
                false => self.gather::<Rgb888>(size, |at| colors.get(at))?.into(),
            },
            stored => stored,
        })
    }

    fn gather<F: KnownFormat<Ink: Default>>(
        self,
        stored: Size,
        ink: impl Fn(Point) -> Option<F::Ink>,
    ) -> Result<Surface<F>> {
        Surface::from_fn(self.size(stored), |at| ink(self.source(at, stored)).unwrap_or_default())
            .map_err(Error::too_large)
    }
}
