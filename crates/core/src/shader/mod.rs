//! Shaders: the source colour of each pixel, from an image or a gradient.

mod axis_aligned;
mod gradient;
mod image;
mod modulate;
mod painter;
mod queue;
mod ramp;

pub(crate) use axis_aligned::{paint_axis_aligned, paint_axis_aligned_effects};
pub(crate) use gradient::GradientShader;
pub(crate) use image::{
    Grid, Mapping, Pattern, Prefetcher, Sampler, Walk, Workspace, paint_rotated,
};
#[cfg(feature = "alloc")]
pub(crate) use modulate::cross_fade;
pub(crate) use modulate::modulate;
pub(crate) use painter::{Shaded, Shader, SolidPainter, SpanPainter};
pub(crate) use queue::{SpanQueue, Spans};
pub(crate) use ramp::Progress;
