//! Points, sizes and the maps between them. Y runs down.

mod address;
mod axis;
mod flip;
mod mapping;
mod matrix;
mod point;
mod rect;
mod stepper;
mod transform;
mod walk;

pub use address::Address;
pub(crate) use axis::Axis;
pub use flip::Flip;
pub(crate) use mapping::Mapping;
pub use matrix::Matrix;
pub(crate) use point::edges;
pub use point::{Point, Size, Vec2};
pub use rect::Rect;
pub(crate) use stepper::Stepper;
pub use transform::{Angle, Transform};
pub(crate) use transform::{ceil, floor};
pub(crate) use walk::{Grid, Walk};
