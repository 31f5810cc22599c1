//! Reading pixels of any format as the levels of a panel.

use super::Blitter;
use crate::kernels::{Job, PACK_RUN, PACK_STEP, Scratch, quantize};
use crate::{Color, PixelFormat};

/// Turns runs of pixels into a byte each, whose low bits are a level.
pub(crate) struct Leveller {
    format: PixelFormat,
    most: u8,

    /// Pixels of one byte are greys, or indices, as they are.
    to_grey: Option<Blitter<'static>>,

    levels: Scratch<u8, PACK_RUN>,
}

impl Leveller {
    /// For levels from 0 to `most`.
    #[inline(always)]
    pub(crate) fn new(format: PixelFormat, most: u8) -> Self {
        Self {
            format,
            most,
            to_grey: (format.bytes() > 1)
                .then(|| Blitter::converting(format, Color::WHITE, PixelFormat::Gray8)),
            levels: Scratch::new(),
        }
    }

    /// The levels of up to [`PACK_RUN`] pixels, padded to a multiple of [`PACK_STEP`].
    pub(crate) fn levels(&mut self, pixels: &[u8], thresholds: [u8; 8]) -> &mut [u8] {
        let count = pixels.len() / self.format.bytes();
        let levels = self.levels.room(count.next_multiple_of(PACK_STEP));
        match &self.to_grey {
            Some(blitter) => blitter.paint(&mut Job::row(pixels, levels, count)),
            None => levels[..count].copy_from_slice(pixels),
        }
        if self.format != PixelFormat::Indexed8 {
            quantize(levels, self.most, thresholds);
        }
        levels
    }
}
