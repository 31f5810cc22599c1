//! What to draw with: a solid colour, a sprite or a gradient.

mod any_view;
mod bitmap;
mod fill;
mod gradient;
#[cfg(feature = "alloc")]
mod inspect;
#[cfg(feature = "alloc")]
mod picture;
mod solid;
mod source;
mod sprite;
mod styling;

pub use any_view::AnyView;
pub use bitmap::Bitmap;
pub use fill::Fill;
pub(crate) use fill::{Inside, Space};
pub(crate) use gradient::Geometry;
pub use gradient::{Gradient, Interpolation};
#[cfg(feature = "alloc")]
pub(crate) use inspect::Memory;
#[cfg(feature = "alloc")]
pub use picture::Picture;
pub(crate) use solid::Brush;
pub use solid::Paint;
pub(crate) use source::{Compositing, Edges, Packed, Source};
pub use sprite::{Filter, Sprite};
