//! Anti-aliased fills and strokes: the kinds of case in `Blend2D`'s `bl_bench`, and whole scenes.
//!
//! A [`Case`] or a [`Scene`] makes a [`Drawing`], which is plain data that every contestant draws.

mod cases;
mod drawing;
mod ours;
mod outlines;
mod scenes;
#[cfg(feature = "peers")]
mod svg;

pub use cases::Case;
pub use drawing::{Drawing, Geometry, Group, Item, Operation, Stops, Style};
#[cfg(feature = "peers")]
pub(crate) use scenes::tiger;
pub use scenes::{SCENES, Scene};
