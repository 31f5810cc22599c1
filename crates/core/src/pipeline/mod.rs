//! Chains of kernels, chosen once for a draw.

mod painter;
mod queue;
mod sampler;

pub(crate) use painter::{Painter, Table};
pub(crate) use queue::SpanQueue;
pub(crate) use sampler::{Sampler, Workspace};
