//! The workloads that `cargo peers` and `cargo bench` share, and two ways to draw each: with
//! rasterbob, and with the loop that anyone would write first.
//!
//! A [`Row`] names a [`Work`], which is plain data. Whoever can do that work turns it into a
//! [`Draw`], and all of them draw into the same [`Image`].

pub mod art;
mod c_functions;
mod check;
mod draws;
pub mod foreign;
#[cfg(feature = "peers")]
pub mod frames;
pub mod games;
mod image;
pub mod loops;
pub mod ours;
pub mod paths;
mod rows;
pub mod sdl;
#[cfg(feature = "peers")]
pub mod sweep;
mod work;

pub use check::{CHECKED_FRAMES, Mismatch, Tolerance, checked_pictures};
pub use draws::{Draws, Figure, Masked};
pub use image::{Image, encode};
pub use rows::{COMPOSITING, EVERYDAY, Everyday, Group, NEIGHBOURS, ROWS, Row, SCALING, Scalable};
pub use work::{Blit, Corner, Draw, Job, Place, Route, Scan, Source, Work};
