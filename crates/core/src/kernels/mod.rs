//! The inner loops. They are given slices and pitches that are already clipped.
//!
//! Each is written once over [`Lanes`](lanes::Lanes) and compiled for every SIMD level. None
//! writes outside the rows that it is given, or reads outside the source's bytes. All of core's
//! `unsafe` is here.

#![allow(unsafe_code, reason = "masked loads and stores, gathers and proofs of CPU features")]

#[macro_use]
mod lanes;
#[macro_use]
mod level;

mod blur;
mod chosen;
mod copy;
mod coverage;
mod cursor;
mod driver;
mod edges;
mod fill;
mod gradient;
mod interpolate;
mod lookup;
mod memory;
pub(crate) mod mix;
mod modulate;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod pack;
mod places;
mod routine;
mod rows;
mod sample;
mod scan;
mod scatter;
mod short;
mod stretch;
mod transpose;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use blur::{Boxes, LINES, Slice};
pub(crate) use chosen::{Chosen, Each, TRIANGLES};
pub(crate) use copy::{Copying, clip_and_copy, copy_column};
pub(crate) use coverage::{Band, GROUP, Part, Runs, WIDEST_BAND, Winding};
pub(crate) use edges::{Edge, FINE_BITS, Fine};
pub(crate) use fill::{Fill, Stencil, double_up};
pub(crate) use gradient::{Progress, Stride};
pub(crate) use interpolate::{DepthPlane, Gradients, Needs, Planes, Varyings, test_depth};
pub(crate) use lanes::once;
pub use level::{Shuffling, SimdLevel};
pub(crate) use lookup::{Entries, LookUp, LookUpPairs};
#[cfg(feature = "alloc")]
pub(crate) use memory::CacheLine;
pub(crate) use memory::{BLOCK, BlockScratch, Scratch, Strided, Triples, vertex_bytes};
#[cfg(feature = "alloc")]
pub(crate) use modulate::cross_fade;
pub(crate) use modulate::modulate;
pub(crate) use pack::{PACK_RUN, PACK_STEP, quantize, squeeze};
pub(crate) use places::{Outlines, Places, Sides};
pub(crate) use routine::{Kernel, Recipe, Routine};
pub(crate) use rows::{Block, Job, Rows, Span, tiles};
pub(crate) use sample::{
    AREA_STRIP, CHUNK, Chunk, Corners, Decode, Foresight, Grid, Lines, Marks, Positions, Separable,
    Sharpness, Texels, Walk, average, between_centers, copy_turned, filter_four,
};
pub(crate) use scan::first_in_range;
pub(crate) use scatter::Scattered;
pub(crate) use stretch::ColumnMap;
pub(crate) use transpose::Transposing;
