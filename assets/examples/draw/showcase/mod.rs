//! The true-colour art of the vortex and sprite2d demos.

pub(crate) mod backdrop;
pub(crate) mod sprites;
pub(crate) mod surfaces;
