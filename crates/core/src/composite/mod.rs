//! The compositor: from source pixels and coverage to the target's bytes.
//!
//! Its kernels are given rows that are already clipped. None writes outside them, or reads outside
//! the source's bytes.

mod blitter;
mod compositor;
mod copy;
mod cursor;
mod driver;
mod fill;
mod kernel;
mod lookup;
mod rows;
mod select;
mod table;
mod transpose;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use blitter::{Blitter, Stage};
pub(crate) use fill::double_up;
pub(crate) use kernel::Params;
pub(crate) use rows::{Block, Job, Rows, Span, tiles};
pub(crate) use select::{Brush, copying, transposing};
pub(crate) use table::Table;
