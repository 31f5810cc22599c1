//! The cases of `cargo peers --sweep`: every verb, format, mode, size and placement.
//!
//! A [`Case`] is cheap to list and filter. Its [`Scene`] holds the pictures and places, and each
//! contestant turns that into a [`Draw`](crate::Draw).

mod case;
mod catalog;
pub mod ours;
mod scene;

pub use case::{Case, Kind, Look, Placement, Polygon, Scale, Verb};
pub use catalog::cases;
pub use scene::{Scene, Spot};
