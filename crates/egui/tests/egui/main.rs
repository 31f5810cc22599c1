//! The painter and the glue, through their public interface.

mod geometry;
#[cfg(all(feature = "window", feature = "default-fonts"))]
mod gui;
mod redraw;
mod support;
mod textures;
