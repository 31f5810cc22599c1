//! Colours, and the ways that memory holds them.

mod blend;
mod color;
mod encoding;
mod format;
mod packing;
mod premultiplied;

pub use self::color::Color;
pub use blend::Blend;
pub(crate) use blend::{Among, Colors, Modes, Repertoire};
pub use encoding::PixelFormat;
pub(crate) use encoding::{Channels, LUMA};
pub use format::*;
pub use packing::Packing;
pub(crate) use premultiplied::{Premultiplied, scale};
