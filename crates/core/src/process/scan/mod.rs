//! The colour scan: collision with whatever is painted.

mod search;

use core::ops::RangeInclusive;

use self::search::first_in_range;
use crate::color::sealed::Pixel;
use crate::surface::Pixels;
use crate::{Buffer, Format, Point, Raster, Rect};

/// The stored pixel values that a scan looks for. Padding bits are ignored.
///
/// It converts from one value, an inclusive range, or a slice or array of a few values. A range
/// that runs on past the format's greatest value, such as `1..=0x8000` for 555, has no upper end.
#[derive(Clone, Copy, Debug)]
pub struct Wanted<'a, P>(Values<'a, P>);

#[derive(Clone, Copy, Debug)]
enum Values<'a, P> {
    Between(P, P),
    OneOf(&'a [P]),
}

impl<P: Pixel> From<P> for Wanted<'_, P> {
    #[inline]
    fn from(value: P) -> Self {
        Self(Values::Between(value, value))
    }
}

impl<P: Pixel> From<RangeInclusive<P>> for Wanted<'_, P> {
    #[inline]
    fn from(range: RangeInclusive<P>) -> Self {
        Self(Values::Between(*range.start(), *range.end()))
    }
}

impl<'a, P: Pixel> From<&'a [P]> for Wanted<'a, P> {
    #[inline]
    fn from(values: &'a [P]) -> Self {
        Self(Values::OneOf(values))
    }
}

impl<'a, P: Pixel, const N: usize> From<&'a [P; N]> for Wanted<'a, P> {
    #[inline]
    fn from(values: &'a [P; N]) -> Self {
        Self(Values::OneOf(values))
    }
}

impl<F: Format, B: Buffer> Raster<F, B> {
    /// Whether any visible pixel of a rectangle has a wanted value.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const FLOOR: u8 = 116;
    /// let mut level = Surface::<Indexed8>::new((640, 480))?;
    /// level.fill(Rect::new(0, 300, 640, 4), FLOOR);
    ///
    /// let mut y = 280;
    /// while level.scan(Rect::new(100, y, 24, 32), FLOOR) {
    ///     y -= 1;
    /// }
    /// assert_eq!(y, 300 - 32);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn scan<'a>(&self, rect: Rect, wanted: impl Into<Wanted<'a, F::Pixel>>) -> bool {
        self.find(rect, wanted).is_some()
    }

    /// The first visible pixel of a rectangle, row by row from the top left, with a wanted value.
    #[inline]
    pub fn find<'a>(&self, rect: Rect, wanted: impl Into<Wanted<'a, F::Pixel>>) -> Option<Point> {
        let pixels = self.view().erase().clip(rect);
        match wanted.into().0 {
            Values::Between(min, max) => find(pixels, min.to_bits(), max.to_bits()),
            Values::OneOf(values) => {
                let found = values
                    .iter()
                    .filter_map(|value| find(pixels, value.to_bits(), value.to_bits()));
                found.min_by_key(|point| (point.y, point.x))
            }
        }
    }
}

fn find(pixels: Pixels<'_>, min: u32, max: u32) -> Option<Point> {
    let (area, format) = (pixels.visible(), pixels.format());
    if area.is_empty() {
        return None;
    }
    let size = [area.width() as usize, area.height() as usize];
    let used = format.used_bits();
    let is_endless = max & !used > (min | format.padding()) & !used;
    let range = min & used..=if is_endless { used } else { max & used };
    let [column, row] = first_in_range(pixels.rows_from([0, 0]), size, format, range)?;
    Some(area.origin() + Point::new(column as i32, row as i32))
}
