//! Sheets, animation, bobs, collision and tile maps for rasterbob.

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod batch;

#[cfg(feature = "alloc")]
pub use batch::{Batch, Entry, Order, TextureId};
