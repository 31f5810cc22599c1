//! Palettes, their animation, and the tables made from them.

mod animation;
mod borrowed;
#[cfg(feature = "alloc")]
mod matcher;
mod owned;
mod tables;

pub use animation::{Blink, Cycle, Fade};
pub use borrowed::PaletteRef;
#[cfg(feature = "alloc")]
pub use matcher::Matcher;
pub use owned::Palette;
pub use tables::{LightTable, Remap, Translucency};
