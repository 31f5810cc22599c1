//! The sweep's cases as obvious loops, each compiled for its own formats and mode.

mod calls;
mod canvas;
mod codec;
pub(crate) mod moves;
pub(crate) mod pens;
mod shader;
pub(crate) mod shapes;
pub(crate) mod sprites;
pub(crate) mod styles;

pub(crate) use codec::Codec;
