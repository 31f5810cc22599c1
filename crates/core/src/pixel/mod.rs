//! Colours, and the ways that memory holds them.

mod blend;
mod color;
mod encoding;
mod format;

pub use self::color::Color;
pub use blend::Blend;
pub(crate) use blend::{Premultiplied, scale};
pub use encoding::PixelFormat;
pub(crate) use encoding::{Alpha, Channels};
pub use format::*;
