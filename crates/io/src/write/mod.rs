//! Saving pictures and animations.

mod animation;
mod draft;
mod rust;
mod still;

pub use animation::AnimationWriter;
pub use rust::to_rust;
pub use still::{FileFormat, encode, save};
