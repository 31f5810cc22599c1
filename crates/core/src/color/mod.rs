//! Colours, palettes, blend modes, and the ways that memory holds pixels.

mod blend;
mod dither;
mod encoding;
mod format;
mod packing;
mod palette;
mod premultiplied;
mod rgba;

pub(crate) use format::sealed;

pub use blend::Blend;
pub(crate) use blend::{Among, Colors, FormulaLoop, Modes, Repertoire};
pub(crate) use dither::{BAYER, bayer_4x4};
pub use encoding::PixelFormat;
pub(crate) use encoding::{Channels, LUMA};
pub use format::{
    Abgr8888, AnyColor, Argb1555, Argb4444, Bgr555, Bgr565, Bgr888, Bgra8888, Coverage8, Format,
    Gray8, Index, Indexed8, Ink, KnownFormat, PremulBgra8888, PremulRgba8888, Rgb555, Rgb565,
    Rgb565Swapped, Rgb888, Rgba8888, Rgbx8888, Xrgb8888,
};
pub use packing::Packing;
#[cfg(feature = "alloc")]
pub use palette::Matcher;
pub use palette::{Blink, Cycle, Fade, LightTable, Palette, PaletteRef, Remap, Translucency};
pub(crate) use premultiplied::{PAIR, Premultiplied, saturate_pair, scale, scale_pair};
pub use rgba::Color;
