//! Saving pictures and animations.

mod animation;
mod draft;
mod loss;
mod rust;
mod still;

pub use animation::AnimationWriter;
pub use loss::Loss;
pub use rust::to_rust;
pub use still::{FileFormat, check_save, encode, save};
