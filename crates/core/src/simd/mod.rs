//! SIMD levels, portable lanes, and what is particular to a CPU.
//!
//! Kernels are written once over [`Lanes`] and compiled for every level.

#[macro_use]
mod lanes;
#[macro_use]
mod level;
mod chunk;
mod clamp;
mod lane_mask;
mod list;
#[cfg(all(target_arch = "aarch64", target_feature = "neon"))]
mod neon;
mod prefetch;
mod scratch;
mod short;
#[cfg(all(target_arch = "wasm32", target_feature = "simd128"))]
mod wasm;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use chunk::{CHUNK, Chunk, Marks, WIDEST, vectors};
pub(crate) use clamp::Clamp;
pub(crate) use lane_mask::{Each, LaneMask, TRIANGLES};
pub(crate) use lanes::{Lanes, Share};
#[allow(unused_imports, reason = "some CPUs have no level but the scalar one")]
pub(crate) use level::{HAS_VECTORS, Kind, LEVELS, Supported, enter};
pub use level::{SimdLevel, SimdTask};
pub(crate) use list::{List, Spare, spare};
pub(crate) use prefetch::{LINE, prefetch, prefetch_middle};
#[cfg(feature = "alloc")]
pub(crate) use scratch::CacheLine;
pub(crate) use scratch::{BLOCK, BlockScratch, IS_SMALL, Scratch, UNROLLS};
pub(crate) use short::read_block;
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::{avx512, first_lanes};
