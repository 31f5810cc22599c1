//! Pixels in any of pixman's formats, made and read without rasterbob, and compositing them.

use std::ptr::null_mut;

use rasterbob_core::{Blend, PixelFormat, Size};

use super::{C8, Indexed, Pixman, REPEAT_NORMAL, format_code, known_format_code, operator};
use crate::libraries::foreign::{Object, Pointer};

/// The code under which pixman knows a format's bits, whatever it takes them to mean.
pub(crate) fn layout_code(format: PixelFormat) -> Option<u32> {
    match format {
        PixelFormat::Indexed8 => Some(C8),
        PixelFormat::Gray8 => Some(0x0805_0000),
        PixelFormat::Argb1555 => Some(0x1002_1555),
        PixelFormat::Argb4444 => Some(0x1002_4444),
        PixelFormat::Abgr8888 => Some(0x2009_8888),
        PixelFormat::Rgba8888 => Some(format_code(PixelFormat::PremulRgba8888)),
        PixelFormat::Bgra8888 => Some(format_code(PixelFormat::PremulBgra8888)),
        _ => known_format_code(format),
    }
}

/// Rows of whole words, as pixman wants them.
#[derive(Clone)]
pub(crate) struct Buffer {
    code: u32,
    size: Size,
    words: Vec<u32>,
    /// The `0xAARRGGBB` of each index or grey.
    pub(crate) palette: Option<[u32; 256]>,
}

impl Buffer {
    /// Pixels with the low bits of what `pixel` returns, row by row.
    pub(crate) fn from_fn(format: PixelFormat, size: Size, mut pixel: impl FnMut() -> u32) -> Self {
        let code = layout_code(format).expect("it is a format that pixman has");
        let mut buffer = Self { code, size, words: Vec::new(), palette: None };
        let (depth, pitch) = (buffer.depth(), buffer.pitch());
        buffer.words.resize(pitch / 4 * size.height as usize, 0);
        for row in buffer.bytes_mut().chunks_exact_mut(pitch) {
            for bytes in row.chunks_exact_mut(depth).take(size.width as usize) {
                bytes.copy_from_slice(&pixel().to_le_bytes()[..depth]);
            }
        }
        buffer
    }

    pub(crate) fn size(&self) -> Size {
        self.size
    }

    fn depth(&self) -> usize {
        self.code as usize >> 27
    }

    pub(crate) fn pitch(&self) -> usize {
        (self.size.width as usize * self.depth()).next_multiple_of(4)
    }

    pub(crate) fn bytes(&self) -> &[u8] {
        bytemuck::cast_slice(&self.words)
    }

    pub(crate) fn bytes_mut(&mut self) -> &mut [u8] {
        bytemuck::cast_slice_mut(&mut self.words)
    }

    /// Each pixel's bits, row by row.
    pub(crate) fn pixels(&self) -> impl Iterator<Item = u32> {
        let rows = self.bytes().chunks_exact(self.pitch());
        let pixels =
            rows.flat_map(|row| row.chunks_exact(self.depth()).take(self.size.width as usize));
        pixels.map(|bytes| bytes.iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte)))
    }

    /// A pixel's channels, from its lowest bits up. Alpha is the last, and padding is left out.
    pub(crate) fn channels(&self, mut pixel: u32) -> [u32; 4] {
        // This type of code has alpha in its lowest bits.
        if self.code >> 16 & 0x3f == 9 {
            pixel = pixel.rotate_right(8);
        }
        [0, 4, 8, 12].map(|place| {
            let bits = self.code >> place & 15;
            let channel = pixel & ((1 << bits) - 1);
            pixel >>= bits;
            channel
        })
    }

    /// The same bits, with their alpha taken for padding.
    pub(crate) fn without_alpha(&self) -> Self {
        Self { code: self.code & !0xf000, ..self.clone() }
    }
}

impl Pixman {
    /// One call of pixman's, over the whole target. A source of one pixel is a solid colour.
    pub(crate) fn combine(
        &self,
        blend: Blend,
        source: &Buffer,
        mask: Option<&Buffer>,
        target: &mut Buffer,
    ) {
        let image = |buffer: &Buffer, pixels: Pointer| {
            let Size { width, height } = buffer.size;
            let shape = (width as i32, height as i32, buffer.pitch() as i32);
            // SAFETY: the pixels are the buffer's, which is borrowed until the images are gone.
            unsafe { self.image(buffer.code, shape, pixels) }
        };
        let readable = |buffer: &Buffer| image(buffer, buffer.words.as_ptr().cast_mut().cast());
        let pixels = target.words.as_mut_ptr().cast();
        let palette = source.palette.map(Indexed::new);
        let (from, mask, to) = (readable(source), mask.map(readable), image(target, pixels));
        let (from, mask, to) =
            (from.get(), mask.as_ref().map_or(null_mut(), Object::get), to.get());
        let (width, height) = (target.size.width as i32, target.size.height as i32);
        // SAFETY: the images and the palette live, and pixman clips.
        unsafe {
            if let Some(palette) = &palette {
                (self.pixman_image_set_indexed)(from, &raw const **palette);
            }
            if source.size.area() == 1 {
                (self.pixman_image_set_repeat)(from, REPEAT_NORMAL);
            }
            let composite = self.pixman_image_composite32;
            composite(operator(blend), from, mask, to, 0, 0, 0, 0, 0, 0, width, height);
        }
    }
}
