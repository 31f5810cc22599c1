//! What to draw with: a solid colour, a sprite or a gradient.

mod any_view;
mod bitmap;
mod gradient;
mod inspect;
#[cfg(feature = "alloc")]
mod picture;
mod source;
mod sprite;

pub use any_view::AnyView;
pub use bitmap::Bitmap;
pub use gradient::Gradient;
pub use inspect::{Inspector, Memory};
#[cfg(feature = "alloc")]
pub use picture::Picture;
pub(crate) use source::{Edges, Effects, OutlinePaint, Packed, Routes, Source};
pub use sprite::{Filter, Sprite};
