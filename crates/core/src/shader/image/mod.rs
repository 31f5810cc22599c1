//! The image shader: coordinates, tile mode and filter.

mod affine;

mod bilinear;
mod decoder;
mod fetchers;
mod footprint;
mod nearest;
mod positions;
mod prefetch;

mod sampler;
mod texels;
mod warp;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use affine::AffineShader;
pub(crate) use bilinear::{decode_texels, far_weight, mix_rows, past_first_center, spread};
pub(crate) use decoder::Decoder;
pub(crate) use fetchers::with_image_fetcher;
pub(crate) use footprint::{Derivatives, Footprint};
pub(crate) use nearest::NearestShader;
pub(crate) use positions::Sharpness;
pub(crate) use sampler::{Sampler, Samples, Workspace};
pub(crate) use texels::Texels;
pub(crate) use warp::{Coordinates, WarpShader};
#[cfg(target_arch = "x86_64")]
pub(crate) use x86::copy_rotated;
