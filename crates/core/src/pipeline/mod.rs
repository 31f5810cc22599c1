//! Chains of kernels, chosen once for a draw.

mod painter;

pub(crate) use painter::{Painter, Table};
