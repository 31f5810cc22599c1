//! Points, sizes and the maps between them. Y runs down.

mod address;
mod axis;
mod extent;
mod flip;
mod mapping;
mod matrix;
mod path;
mod point;
mod rect;
mod stepper;
mod transform;
mod walk;

pub use address::Address;
pub(crate) use axis::Axis;
pub(crate) use extent::Extent;
pub use flip::Flip;
pub(crate) use mapping::Mapping;
pub use matrix::Matrix;
#[cfg(feature = "alloc")]
pub use path::Path;
pub use path::{PathRef, Segment};
pub(crate) use point::edges;
pub use point::{Point, Size, Vec2};
pub use rect::Rect;
pub(crate) use stepper::Stepper;
pub use transform::{Angle, Transform};
pub(crate) use transform::{ceil, floor};
pub(crate) use walk::{Grid, Walk};
