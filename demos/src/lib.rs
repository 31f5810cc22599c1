//! The demos of rasterbob. Each is a module with its flags (a [`Demo`](runner::Demo)) and its
//! [`Scene`](runner::Scene), and a binary that hands them to the [`runner`].
//!
//! The binaries and their flags are what this package promises. The library is here for them, and
//! for tests and benchmarks, and may change in any release.

#![doc(hidden)]

pub mod pictures;
pub mod runner;
mod trinkets;

pub mod anis;
pub mod faces;
pub mod sprite2d;
pub mod viewer;
pub mod vortex;
pub mod walker;
