//! Ordered dithering, ahead of truncation to 16 bits.

use super::Span;
use crate::PixelFormat;
use crate::pixel::Channels;

const BAYER: [[u8; 4]; 4] = [[0, 8, 2, 10], [12, 4, 14, 6], [3, 11, 1, 9], [15, 7, 13, 5]];

/// Adds the pattern to the opaque ones of these 32-bit pixels, which are bound for `spans` of a
/// target in `format`. A colour that the format holds exactly comes out as itself.
pub(crate) fn dither(format: PixelFormat, pixels: &mut [u8], spans: impl Iterator<Item = Span>) {
    let green_bits = if format.encoding().channels == Channels::Bits555 { 5 } else { 6 };
    let mut pixels = pixels.as_chunks_mut::<4>().0.iter_mut();
    for span in spans {
        let thresholds = BAYER[span.at.y as usize % 4].iter().cycle().skip(span.at.x as usize % 4);
        for (pixel, threshold) in (&mut pixels).take(span.len as usize).zip(thresholds) {
            if pixel[3] == 255 {
                for (channel, bits) in pixel.iter_mut().zip([5, green_bits, 5]) {
                    *channel = *channel - (*channel >> bits) + (threshold >> (bits - 4));
                }
            }
        }
    }
}
