//! Pixel formats as types, so that the compiler catches a mix-up.

use core::fmt::Debug;
use core::panic::RefUnwindSafe;

use crate::{Color, PixelFormat};

pub(crate) mod sealed {
    use super::{Color, PixelFormat};

    pub trait Format {
        /// The format, unless it is known only at run time.
        #[doc(hidden)]
        const KNOWN: Option<PixelFormat> = None;
    }

    pub trait Ink {
        #[doc(hidden)]
        fn encode(self, format: PixelFormat) -> u32;
        #[doc(hidden)]
        fn decode(bits: u32, format: PixelFormat) -> Self;
        /// The colour, unless this is an index.
        #[doc(hidden)]
        fn color(self) -> Option<Color>;
    }

    pub trait Pixel: bytemuck::Pod {
        #[doc(hidden)]
        fn to_bits(self) -> u32;
        #[doc(hidden)]
        fn from_bits(bits: u32) -> Self;
    }
}

/// An entry's place in a palette.
pub type Index = u8;

/// What one draws with: an [`Index`] on an indexed target, and a [`Color`] on any other.
pub trait Ink:
    sealed::Ink + Copy + Debug + Default + Eq + core::hash::Hash + Send + Sync + RefUnwindSafe + 'static
{
    /// The format that stands for any of this ink: [`Indexed8`] or [`AnyColor`].
    type AnyFormat: Format<Ink = Self>;
}

impl Ink for Index {
    type AnyFormat = Indexed8;
}

impl sealed::Ink for Index {
    #[inline]
    fn encode(self, _: PixelFormat) -> u32 {
        self.into()
    }
    #[inline]
    fn decode(bits: u32, _: PixelFormat) -> Self {
        bits as Self
    }
    #[inline]
    fn color(self) -> Option<Color> {
        None
    }
}

impl Ink for Color {
    type AnyFormat = AnyColor;
}

impl sealed::Ink for Color {
    #[inline]
    fn encode(self, format: PixelFormat) -> u32 {
        format.encode(self)
    }
    #[inline]
    fn decode(bits: u32, format: PixelFormat) -> Self {
        format.decode(bits)
    }
    #[inline]
    fn color(self) -> Option<Color> {
        Some(self)
    }
}

macro_rules! whole_number_pixels {
    ($($number:ty),*) => {$(
        impl sealed::Pixel for $number {
            #[inline]
            fn to_bits(self) -> u32 {
                self.into()
            }
            #[inline]
            fn from_bits(bits: u32) -> Self {
                bits as Self
            }
        }
    )*};
}
whole_number_pixels!(u8, u16, u32);

impl sealed::Pixel for [u8; 3] {
    #[inline]
    fn to_bits(self) -> u32 {
        u32::from_le_bytes([self[0], self[1], self[2], 0])
    }
    #[inline]
    fn from_bits(bits: u32) -> Self {
        let [pixel @ .., _] = bits.to_le_bytes();
        pixel
    }
}

/// A pixel format, as a type. [`PixelFormat`] describes each.
pub trait Format:
    sealed::Format + Copy + Debug + Eq + Send + Sync + RefUnwindSafe + 'static
{
    /// What one draws with.
    type Ink: Ink;
    /// One pixel as stored. Formats of four bytes give them as a little-endian `u32`.
    type Pixel: sealed::Pixel + Copy + Debug + Eq + Send + Sync;
}

/// A format that is known when the program is compiled: all but [`AnyColor`].
///
/// ```
/// # use rasterbob_core::{Color, KnownFormat, Rgb565};
/// assert_eq!(Rgb565::encode(Color::RED), 0xf800);
/// assert_eq!(Rgb565::decode(0xffff), Color::WHITE);
/// ```
pub trait KnownFormat: Format {
    /// The format as a value.
    const FORMAT: PixelFormat;

    /// The pixel that stores `ink`. Bits that do not fit are truncated, and in a format without
    /// alpha a translucent colour lies over black.
    #[inline]
    fn encode(ink: Self::Ink) -> Self::Pixel {
        sealed::Pixel::from_bits(sealed::Ink::encode(ink, Self::FORMAT))
    }

    /// What a pixel stores. Short channels repeat their high bits.
    #[inline]
    fn decode(pixel: Self::Pixel) -> Self::Ink {
        sealed::Ink::decode(sealed::Pixel::to_bits(pixel), Self::FORMAT)
    }
}

macro_rules! formats {
    ($($name:ident: $pixel:ty, $ink:ty;)*) => {$(
        #[doc = concat!("The type of [`PixelFormat::", stringify!($name), "`].")]
        #[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
        pub enum $name {}

        impl sealed::Format for $name {
            const KNOWN: Option<PixelFormat> = Some(PixelFormat::$name);
        }
        impl Format for $name {
            type Ink = $ink;
            type Pixel = $pixel;
        }
        impl KnownFormat for $name {
            const FORMAT: PixelFormat = PixelFormat::$name;
        }
    )*};
}

formats! {
    Indexed8: u8, Index;
    Coverage8: u8, Color;
    Rgb565: u16, Color;
    Rgb565Swapped: u16, Color;
    Rgb555: u16, Color;
    Bgr555: u16, Color;
    Rgb888: [u8; 3], Color;
    Rgba8888: u32, Color;
    PremulRgba8888: u32, Color;
    PremulBgra8888: u32, Color;
    Rgbx8888: u32, Color;
    Xrgb8888: u32, Color;
    Bgra8888: u32, Color;
    Bgr888: [u8; 3], Color;
    Bgr565: u16, Color;
    Argb1555: u16, Color;
    Argb4444: u16, Color;
    Gray8: u8, Color;
    Abgr8888: u32, Color;
}

/// Stands for a colour format that is known only at run time. It draws as fast as any other.
///
/// ```
/// # use rasterbob_core::{Color, PixelFormat, ViewMut};
/// # let (mut host_buffer, host_format) = ([0; 8], PixelFormat::Rgb565);
/// let mut screen = ViewMut::with_format(host_format, &mut host_buffer, (2, 2), 4)?;
/// screen.clear(Color::WHITE);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub enum AnyColor {}

impl sealed::Format for AnyColor {}
impl Format for AnyColor {
    type Ink = Color;
    type Pixel = u32;
}
