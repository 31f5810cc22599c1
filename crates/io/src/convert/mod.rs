//! Changing a picture's depth. It is all integer arithmetic, so every machine agrees.

mod depth;
mod dither;
mod histogram;
mod quantize;
mod rows;

pub use depth::{to_color, to_indexed};
pub use dither::Dither;
pub use quantize::find_palette;
pub(crate) use rows::{ColorRows, covering_palette};
