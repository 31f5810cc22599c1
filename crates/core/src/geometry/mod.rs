//! Fragments, sizes and the maps between them. Y runs down.

mod address;
mod flip;
mod matrix;
mod point;
mod rect;
mod stepper;
mod transform;

pub use address::Address;
pub use flip::Flip;
pub use matrix::Matrix;
pub(crate) use point::edges;
pub use point::{Point, Size, Vec2};
pub use rect::Rect;
pub(crate) use stepper::{Stepper, divide};
pub use transform::{Angle, Transform};
pub(crate) use transform::{ceil, floor};
