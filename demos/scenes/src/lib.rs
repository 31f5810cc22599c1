//! The scenes of rasterbob's demos. Each module has the `Settings` that make one [`Scene`], which
//! the demos' binaries and the web page both show.
//!
//! ```
//! use std::time::Duration;
//!
//! use rasterbob_scenes::{Arrows, Scene, Setup, Tick, walker};
//!
//! let mut scene = walker::Settings::default().scene(&Setup::default())?;
//! let held = Arrows { left: false, right: true };
//! scene.tick(&Tick { number: 0, time: Duration::ZERO, held });
//! assert_eq!(scene.place().1.x, 18);
//! assert_eq!(scene.draw().size(), (640, 480).into());
//! # anyhow::Ok(())
//! ```
//!
//! This package is here for those two, and may change in any release.

#![doc(hidden)]

mod bands;
mod choice;
mod pictures;
mod scene;
mod trinkets;

pub mod anis;
pub mod faces;
pub mod sprite2d;
pub mod values;
pub mod viewer;
pub mod vortex;
pub mod walker;

pub use choice::{Alternative, Choice};
pub use pictures::{Depth, into_indexed};
pub use scene::{Arrows, Direct, Scene, Setup, Tick, USUAL_LENGTH};
