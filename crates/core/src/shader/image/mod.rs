//! The image shader: coordinates, tile mode and filter.

mod affine;
mod axis;
mod bilinear;
mod decoded;
mod mapping;
mod nearest;
mod positions;
mod prefetch;
mod rotated;
mod sampler;
mod texels;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use affine::Pattern;
pub(crate) use bilinear::{Decode, far_weight, mix_rows, past_first_center, spread};
pub(crate) use decoded::Derived;
pub(crate) use mapping::Mapping;
pub(crate) use positions::{Grid, Sharpness, Walk};
pub(crate) use prefetch::Prefetcher;
pub(crate) use rotated::paint_rotated;
pub(crate) use sampler::{Sampler, Workspace};
pub(crate) use texels::Texels;
