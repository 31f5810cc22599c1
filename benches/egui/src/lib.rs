//! Frames of egui's, and the ways to paint them that `cargo egui-peer` times.

mod busy;
mod contestants;
mod difference;
mod scene;
mod upgrade;

pub use contestants::{BACKGROUND, Contestant, contestants};
pub use difference::share_within;
pub use scene::Scene;
