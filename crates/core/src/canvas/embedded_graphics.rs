//! Views and surfaces as targets for the embedded-graphics crate's fonts and shapes.

use core::convert::Infallible;

use crate::color::sealed::Ink as _;

use embedded_graphics_core::geometry::{Dimensions, Point, Size};
use embedded_graphics_core::pixelcolor::{self, GrayColor, PixelColor, RgbColor};
use embedded_graphics_core::primitives::Rectangle;
use embedded_graphics_core::{Pixel, draw_target::DrawTarget};

use crate::{BufferMut, Color, Format, Raster, Rect};

impl<F: Format, B: BufferMut> Dimensions for Raster<F, B> {
    fn bounding_box(&self) -> Rectangle {
        let area = self.visible();
        Rectangle::new(Point::new(area.left(), area.top()), Size::new(area.width(), area.height()))
    }
}

/// Each target has its colour type's depth, so the low bits that this leaves clear are never stored.
#[inline]
fn color<C: RgbColor>(color: C) -> Color {
    let widen = |channel: u8, max: u8| channel << max.leading_zeros();
    Color::rgb(widen(color.r(), C::MAX_R), widen(color.g(), C::MAX_G), widen(color.b(), C::MAX_B))
}

/// Each format takes the colour type nearest its own. Indices and coverage are `Gray8`.
macro_rules! draw_targets {
    ($($format:ident: $theirs:ident => $ink:expr;)*) => {$(
        impl<B: BufferMut> DrawTarget for Raster<crate::$format, B> {
            type Color = pixelcolor::$theirs;
            type Error = Infallible;

            fn draw_iter<I: IntoIterator<Item = Pixel<Self::Color>>>(&mut self, pixels: I) -> Result<(), Infallible> {
                set_each(self, pixels, $ink);
                Ok(())
            }

            fn fill_contiguous<I: IntoIterator<Item = Self::Color>>(&mut self, area: &Rectangle, colors: I) -> Result<(), Infallible> {
                set_rows(self, rect(area), colors.into_iter().map($ink));
                Ok(())
            }

            fn fill_solid(&mut self, area: &Rectangle, color: Self::Color) -> Result<(), Infallible> {
                Raster::clear(&mut self.clip_mut(rect(area)), ($ink)(color));
                Ok(())
            }
        }
    )*};
}

draw_targets! {
    Indexed8: Gray8 => |gray: pixelcolor::Gray8| gray.luma();
    Coverage8: Gray8 => |gray: pixelcolor::Gray8| Color::WHITE.with_alpha(gray.luma());
    Rgb565: Rgb565 => color;
    Rgb565Swapped: Rgb565 => color;
    Rgb555: Rgb555 => color;
    Bgr555: Bgr555 => color;
    Rgb888: Rgb888 => color;
    Rgba8888: Rgb888 => color;
    PremulRgba8888: Rgb888 => color;
    PremulBgra8888: Rgb888 => color;
    Rgbx8888: Rgb888 => color;
    Xrgb8888: Rgb888 => color;
    Bgra8888: Rgb888 => color;
    Bgr888: Bgr888 => color;
    Bgr565: Bgr565 => color;
    Argb1555: Rgb555 => color;
    Argb4444: Rgb888 => color;
    Gray8: Gray8 => |gray: pixelcolor::Gray8| color(pixelcolor::Rgb888::from(gray));
    Abgr8888: Rgb888 => color;
    AnyColor: Rgb888 => color;
}

fn set_each<F: Format, C: PixelColor>(
    target: &mut Raster<F, impl BufferMut>,
    pixels: impl IntoIterator<Item = Pixel<C>>,
    ink: impl Fn(C) -> F::Ink,
) {
    pixels.into_iter().for_each(|Pixel(at, color)| target.set((at.x, at.y), ink(color)));
}

fn rect(&Rectangle { top_left, size }: &Rectangle) -> Rect {
    Rect::new(top_left.x, top_left.y, size.width, size.height)
}

/// Stores an ink for each pixel of a rectangle, row by row, and passes over those that do not show.
#[inline]
fn set_rows<F: Format>(
    target: &mut Raster<F, impl BufferMut>,
    area: Rect,
    mut inks: impl Iterator<Item = F::Ink>,
) {
    let (shown, format) = (area.intersect(target.visible()), target.format());
    let above = u64::from(shown.top().abs_diff(area.top())) * u64::from(area.width());
    let mut hidden = above + u64::from(shown.left().abs_diff(area.left()));
    let target = &mut target.clip_mut(shown);
    for y in shown.rows().filter(|_| !shown.is_empty()) {
        if let Some(last) = hidden.checked_sub(1) {
            inks.nth(last.try_into().unwrap_or(usize::MAX));
        }
        if target.has_clip_mask() {
            shown.columns().zip(&mut inks).for_each(|(x, ink)| target.set((x, y), ink));
        } else if let Some(row) = target.row_mut(y) {
            for (pixel, ink) in row.chunks_exact_mut(format.bytes()).zip(&mut inks) {
                format.write(pixel, ink.encode(format));
            }
        }
        hidden = (area.width() - shown.width()).into();
    }
}
