//! Effects that look every pixel up in a table of texture offsets.

mod compiled;
mod kernel;
mod memory;
mod offsets;
mod polar;
mod scroller;

pub use offsets::OffsetTable;
pub use scroller::{Scroller, Shift};
