//! The inner loops. They know slices and pitches, and nothing of coordinates or clipping.
//!
//! Each is written once over [`Lanes`](lanes::Lanes) and compiled for every SIMD level. None
//! writes outside the rows that it is given, or reads outside the source's bytes. All of core's
//! `unsafe` is here.

#![allow(unsafe_code, reason = "masked loads and stores, gathers and proofs of CPU features")]

#[macro_use]
mod level;

mod copy;
mod dither;
mod fill;
mod interpolate;
mod lanes;
mod lookup;
mod memory;
mod mirror;
mod mix;
mod modulate;
mod rows;
mod sample;
mod scan;
mod stretch;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use copy::{KeyedCopy, copy};
pub(crate) use dither::dither;
pub(crate) use fill::fill;
pub(crate) use interpolate::{Gradients, Needs, Planes, Varyings, test_depth};
pub use level::SimdLevel;
pub(crate) use lookup::{look_up, look_up_pairs};
#[cfg(feature = "alloc")]
pub(crate) use memory::CacheLine;
pub(crate) use memory::{BLOCK, Scratch};
pub(crate) use mirror::mirror;
pub(crate) use mix::{Recipe, mix};
#[cfg(feature = "alloc")]
pub(crate) use modulate::cross_fade;
pub(crate) use modulate::modulate;
pub(crate) use rows::{Block, Rows, Span};
pub(crate) use sample::{CHUNK, Chunk, Corners, Decode, Positions, Separable, Texels};
pub(crate) use scan::first_in_range;
pub(crate) use stretch::{ColumnMap, Walk};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::TurnedCopy;
