//! Shaders: the source colour of each pixel, from an image or a gradient.

mod axis_aligned;
mod border;
mod fetcher;
mod gradient;
mod image;
mod modulate;
mod painter;
mod rects;

pub(crate) use axis_aligned::{GridPainter, paint_any_grid, paint_plain_grid};
pub(crate) use border::{Border, BorderPainter};
pub(crate) use fetcher::{FetchPainter, SpanFetcher};
pub(crate) use gradient::GradientShader;
#[cfg(target_arch = "x86_64")]
pub(crate) use image::copy_rotated;
pub(crate) use image::{
    AffineShader, Coordinates, Derivatives, Footprint, NearestShader, Sampler, Samples, WarpShader,
    Workspace, with_image_fetcher,
};
#[cfg(feature = "alloc")]
pub(crate) use modulate::cross_fade;
pub(crate) use modulate::modulate;
pub(crate) use painter::{Shader, ShaderPainter};
pub(crate) use rects::RectPainter;
