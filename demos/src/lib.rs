//! The demos of rasterbob. Each is a module with the flags (a [`Demo`](runner::Demo)) that make one
//! of [`rasterbob_scenes`], and a binary that hands them to the [`runner`].
//!
//! The binaries and their flags are what this package promises. The library is here for them, and
//! for tests and benchmarks, and may change in any release.

#![doc(hidden)]

pub mod pictures;
pub mod runner;
mod sources;

pub mod anis;
pub mod faces;
pub mod sprite2d;
pub mod viewer;
pub mod vortex;
pub mod walker;
