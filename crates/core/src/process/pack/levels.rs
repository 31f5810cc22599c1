//! Reading pixels of any format as the levels of a panel.

use super::quantize::{PACK_RUN, PACK_STEP, quantize};
use crate::PixelFormat;
use crate::composite::{Blitter, Job};
use crate::simd::Scratch;

/// Turns runs of pixels into a byte each, whose low bits are a level.
pub(crate) struct Quantizer {
    format: PixelFormat,
    max: u8,

    /// Pixels of one byte are greys, or indices, as they are.
    to_grey: Option<Blitter<'static>>,

    levels: Scratch<u8, PACK_RUN>,
}

impl Quantizer {
    /// For levels from 0 to `max`.
    #[inline(always)]
    pub(crate) fn new(format: PixelFormat, max: u8) -> Self {
        Self {
            format,
            max,
            to_grey: (format.bytes() > 1).then(|| Blitter::converting(format, PixelFormat::Gray8)),
            levels: Scratch::new(),
        }
    }

    /// The levels of up to [`PACK_RUN`] pixels, padded to a multiple of [`PACK_STEP`].
    pub(crate) fn levels(&mut self, pixels: &[u8], thresholds: [u8; 8]) -> &mut [u8] {
        let count = pixels.len() / self.format.bytes();
        let levels = self.levels.buffer(count.next_multiple_of(PACK_STEP));
        match &self.to_grey {
            Some(blitter) => blitter.paint(&mut Job::row(pixels, levels, count)),
            None => levels[..count].copy_from_slice(pixels),
        }
        if self.format != PixelFormat::Indexed8 {
            quantize(levels, self.max, thresholds);
        }
        levels
    }
}
