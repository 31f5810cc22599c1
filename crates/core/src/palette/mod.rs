//! Palettes, their animation, and the tables made from them.

mod animation;
mod borrowed;
mod owned;
mod tables;

pub use animation::{Blink, Cycle, Fade};
pub use borrowed::PaletteRef;
pub use owned::Palette;
pub use tables::{LightTable, Remap, Translucency};
