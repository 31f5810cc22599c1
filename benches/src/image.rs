//! Pixels that every contestant can read, whatever library it comes from.

use std::borrow::Cow;

use bytemuck::Pod;
use rasterbob_core::{
    Color, Indexed8, KnownFormat, PixelFormat, Point, Rect, Size, Surface, View, ViewMut,
};

/// Packed rows that start on a cache line, in a format chosen at run time.
///
/// An indexed image keeps each colour's green as its index, so the same art serves every depth.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Image {
    format: PixelFormat,
    size: Size,
    bytes: Surface<Indexed8>,
}

const FITS: &str = "a workload's pictures are within the limits";

impl Image {
    /// An image whose bytes are all zero.
    pub fn blank(format: PixelFormat, size: Size) -> Self {
        let pitch = size.width * format.bits_per_pixel() / 8;
        Self { format, size, bytes: Surface::new((pitch, size.height)).expect(FITS) }
    }

    /// An image with the colour that `color_at` gives for each point.
    pub fn from_fn(
        format: PixelFormat,
        size: Size,
        mut color_at: impl FnMut(Point) -> Color,
    ) -> Self {
        let mut bytes = Self::blank(format, size).bytes;
        let pitch = bytes.pitch();
        if let Ok(mut view) = ViewMut::with_format(format, bytes.bytes_mut(), size, pitch) {
            points(size).for_each(|at| view.set(at, color_at(at)));
        } else {
            points(size).for_each(|at| bytes.set(at, color_at(at).g));
        }
        Self { format, size, bytes }
    }

    /// The pixel format.
    pub fn format(&self) -> PixelFormat {
        self.format
    }

    /// The width and height.
    pub fn size(&self) -> Size {
        self.size
    }

    /// The bytes from one row to the next.
    pub fn pitch(&self) -> usize {
        self.bytes.pitch()
    }

    /// Every pixel, or every byte if `P` is `u8`.
    #[inline]
    pub fn pixels<P: Pod>(&self) -> &[P] {
        bytemuck::cast_slice(self.bytes.bytes())
    }

    /// Like [`pixels`](Self::pixels), to write to.
    #[inline]
    pub fn pixels_mut<P: Pod>(&mut self) -> &mut [P] {
        bytemuck::cast_slice_mut(self.bytes.bytes_mut())
    }

    /// The image as rasterbob reads it. `F` must be its format.
    #[inline]
    pub fn view<F: KnownFormat>(&self) -> View<'_, F> {
        assert_eq!(F::FORMAT, self.format);
        View::from_bytes(self.pixels(), self.size, self.pitch()).expect(FITS)
    }

    /// The image as rasterbob draws into it. `F` must be its format.
    #[inline]
    pub fn view_mut<F: KnownFormat>(&mut self) -> ViewMut<'_, F> {
        assert_eq!(F::FORMAT, self.format);
        let (size, pitch) = (self.size, self.pitch());
        ViewMut::from_bytes(self.pixels_mut(), size, pitch).expect(FITS)
    }

    /// Every pixel's colour, row by row. Indices are greys.
    pub fn colors(&self) -> Vec<Color> {
        match View::with_format(self.format, self.pixels(), self.size, self.pitch()) {
            Ok(view) => points(self.size).filter_map(|at| view.get(at)).collect(),
            Err(_) => self.pixels().iter().map(|&index| Color::rgb(index, index, index)).collect(),
        }
    }

    /// A copy in `format`, with every colour passed through `change`.
    pub fn map(&self, format: PixelFormat, change: impl Fn(Color) -> Color) -> Self {
        let (colors, width) = (self.colors(), self.size.width as i32);
        Self::from_fn(format, self.size, |at| change(colors[(at.y * width + at.x) as usize]))
    }

    /// The same bytes at the start of longer rows.
    pub fn widened(&self, width: u32) -> Self {
        let size = Size::new(width, self.size.height);
        let mut wider = Self::from_fn(self.format, size, |_| Color::TRANSPARENT);
        for (to, from) in wider.bytes.rows_mut().zip(self.bytes.rows()) {
            to[..from.len()].copy_from_slice(from);
        }
        wider
    }

    /// Takes the pixels of an image of the same format and size.
    pub fn restore(&mut self, original: &Self) {
        self.pixels_mut::<u8>().copy_from_slice(original.pixels());
    }

    /// Stores packed rows of this format in `area`, which is inside the image.
    pub fn paste(&mut self, area: Rect, bytes: &[u8]) {
        let depth = self.format.bits_per_pixel() as usize / 8;
        let rows = self.bytes.rows_mut().skip(area.top() as usize);
        for (to, from) in rows.zip(bytes.chunks_exact(area.width() as usize * depth)) {
            to[area.left() as usize * depth..][..from.len()].copy_from_slice(from);
        }
    }

    /// The same picture in `format`.
    pub fn to(&self, format: PixelFormat) -> Cow<'_, Self> {
        if format == self.format {
            Cow::Borrowed(self)
        } else {
            Cow::Owned(self.map(format, |color| color))
        }
    }
}

/// How `format` stores a colour.
pub fn encode(format: PixelFormat, color: Color) -> u32 {
    let pixel = Image::from_fn(format, Size::new(1, 1), |_| color);
    pixel.pixels::<u8>().iter().rev().fold(0, |bits, &byte| bits << 8 | u32::from(byte))
}

/// Every pixel of a picture, row by row.
pub(crate) fn points(size: Size) -> impl Iterator<Item = Point> {
    (0..size.height as i32).flat_map(move |y| (0..size.width as i32).map(move |x| Point { x, y }))
}
