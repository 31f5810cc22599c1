//! Core's tests: seeded random operations against a naive model, and examples worked by hand.

mod areas;
mod blur;
mod clips;
mod colors;
mod defaults;
mod dither;
mod filters;
mod geometry;
mod gradients;
mod layers;
mod meshes;
mod model;
mod modes;
mod packing;
mod paths;
mod pitfalls;
mod shapes;
mod shortcuts;
mod stress;
mod support;
mod text;
mod views;
