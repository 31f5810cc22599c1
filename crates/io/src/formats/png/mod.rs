//! PNG and APNG, through the `png` crate.

mod animate;
mod read;
mod write;

pub(crate) use animate::Animator;
pub(crate) use read::decode;
pub(crate) use write::encode;
