//! Core's tests: seeded random operations against a naive model, and examples worked by hand.

mod colors;
mod geometry;
mod meshes;
mod model;
mod pitfalls;
mod shapes;
mod shortcuts;
mod stress;
mod support;
mod views;
