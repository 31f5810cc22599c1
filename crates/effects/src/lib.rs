//! Whole-frame effects for rasterbob, on vector instructions and threads.
//!
//! - An [`OffsetTable`] says which texel each pixel shows, and a [`Scroller`] slides a texture
//!   through it: anis, a tunnel, or a table of your own.
//! - A [`Warp`] draws a sprite through any function of position. [`Vortex`] is one such function.
//!
//! Large frames are drawn in bands on rayon's current pool; small ones never leave the calling
//! thread. The pixels are the same either way.

mod bounds;
mod grid;
mod table;
mod threads;
mod vortex;
mod warp;

pub use table::{OffsetTable, Scroller, Shift};
pub use vortex::Vortex;
pub use warp::Warp;
