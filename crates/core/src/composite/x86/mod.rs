//! Compositing kernels for AVX-512.

mod keyed;
mod lookup;

pub(crate) use keyed::{clip_and_copy_keyed, copy_keyed};
pub(crate) use lookup::look_up;
