//! Saving pictures and animations.

mod animation;
mod draft;
mod still;

pub use animation::AnimationWriter;
pub use still::{FileFormat, encode, save};
