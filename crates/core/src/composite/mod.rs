//! The compositor: from source pixels and coverage to the target's bytes.
//!
//! Its kernels are given rows that are already clipped. None writes outside them, or reads outside
//! the source's bytes.

mod blitter;
mod classes;
mod compositor;
mod copy;
mod cursor;
mod driver;
mod fill;
mod kernel;
mod lookup;
mod masking;
mod over;
mod painter;
mod rows;
mod scalar;
mod select;
mod solid_spans;
mod table;
mod target;
mod transpose;
mod unpack;
#[cfg(target_arch = "x86_64")]
mod x86;

pub(crate) use blitter::{Blitter, Stage};
pub(crate) use fill::double_up;
#[cfg(target_arch = "x86_64")]
pub(crate) use kernel::Params;
pub(crate) use over::{Slot, SourceOver};
pub(crate) use painter::SpanPainter;
pub(crate) use rows::{Block, Job, Rows, Span, tiles};
pub(crate) use table::Table;
pub(crate) use target::{Output, Target};
pub(crate) use unpack::unpack;
