//! From a look to kernels. [`resolve`] chooses them, once for a draw, and the rest feeds them.

mod blitter;
mod blur;
mod coat;
mod derived;
mod pack;
mod queue;
mod resolve;
mod sampler;
mod scatter;
mod table;
mod turned;
mod upright;

pub(crate) use blitter::Blitter;
pub(crate) use blur::blur;
pub(crate) use coat::{Coat, Shaded, Shader, Solid};
pub(crate) use derived::Derived;
pub(crate) use pack::Leveller;
pub(crate) use queue::{SpanQueue, Spans};
pub(crate) use resolve::Brush;
pub(crate) use sampler::{Sampler, Workspace};
pub(crate) use table::Table;
pub(crate) use turned::paint_turned;
pub(crate) use upright::{paint_upright, paint_upright_effects};
