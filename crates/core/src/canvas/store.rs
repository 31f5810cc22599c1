//! Storing pixels as they are, which a clip's masks weigh against those that they replace.

use super::blit::blit_stored;
use crate::color::sealed::{Ink, Pixel};
use crate::composite::Target;
use crate::paint::Source;
use crate::simd::Share;
use crate::surface::{Layout, Pixels};
use crate::{Blend, BufferMut, Flip, Format, KnownFormat, Point, Raster, Rect, View};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Replaces the pixel at a point with a colour or index, if it is visible.
    #[inline]
    pub fn set(&mut self, at: impl Into<Point>, ink: F::Ink) {
        self.set_pixel(at, F::Pixel::from_bits(ink.encode(self.format())));
    }

    /// Stores a pixel at a point exactly as given, if it is visible. Where a
    /// [mask](Self::clip_to_mask) partly covers it, it is blended as by [`Blend::Replace`].
    #[inline]
    pub fn set_pixel(&mut self, at: impl Into<Point>, pixel: F::Pixel) {
        let (at, format) = (at.into(), self.format());
        match self.pixel_offset(at) {
            None => {}
            Some(_) if self.has_clip_mask() => {
                store(&mut self.target(), at, &pixel.to_bits().to_le_bytes()[..format.bytes()])
            }
            Some(start) => format.write(&mut self.buffer.bytes_mut()[start..], pixel.to_bits()),
        }
    }
}

impl<F: KnownFormat, B: BufferMut> Raster<F, B> {
    /// Stores pixels of this format, with their origin at `at`, as [`set_pixel`](Self::set_pixel)
    /// would store each.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Coverage8>::from_fn((3, 1), |_| Color::WHITE)?;
    /// screen.copy_from(View::constant(&[0, 7], 2), (1, 0));
    /// assert_eq!(screen.bytes(), [255, 0, 7]);
    /// # Ok::<(), Error>(())
    /// ```
    pub fn copy_from<'a>(&mut self, pixels: impl Into<View<'a, F>>, at: impl Into<Point>) {
        let pixels = pixels.into().placed(at.into()).clip(self.visible());
        let (area, target) = (pixels.visible(), &mut self.target());
        for (y, row) in area.rows().zip(pixels.rows()) {
            store(target, Point::new(area.left(), y), row);
        }
    }
}

/// Stores some pixels of a row, which are visible and of the target's format.
#[inline(never)]
pub(crate) fn store(target: &mut Target<'_>, mut at: Point, mut pixels: &[u8]) {
    let format = target.format();
    while !pixels.is_empty() {
        let most = pixels.len() / format.bytes();
        let (len, share) = target.mask().map_or((most, Share::All), |mask| mask.run(at, most));
        let (visible, run) =
            (Rect::new(at.x, at.y, len as u32, 1), &pixels[..len * format.bytes()]);
        match share {
            Share::None => {}
            Share::All => target.block(visible).row(0, format.bytes()).copy_from_slice(run),
            Share::Some => {
                let layout = Layout { visible, pitch: run.len() as isize, format };
                let mut source = Source::new(Pixels::from_parts(run, layout));
                source.compositing.blend = Blend::Replace;
                blit_stored(target, &source, Flip::None, Point::ZERO);
            }
        }
        (at.x, pixels) = (visible.right(), &pixels[run.len()..]);
    }
}
