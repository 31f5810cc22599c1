//! An observatory's dashboard: [`Readings`] say what it shows, a [`Dashboard`] draws them on any
//! canvas, and a [`Renderer`] keeps a screen up to date.
//!
//! ```
//! use std::time::Duration;
//!
//! use rasterbob::{Rgb565, Surface};
//! use rasterbob_dashboard::{Readings, Renderer};
//!
//! let (mut screen, mut renderer) = (Surface::<Rgb565>::new((640, 360))?, Renderer::new()?);
//! let readings = Readings::at(Duration::ZERO);
//! renderer.redraw(&mut screen, &readings)?;
//! assert_eq!(renderer.redraw(&mut screen, &readings)?, []);
//! # anyhow::Ok(())
//! ```

#![doc(hidden)]

mod cards;
mod dashboard;
pub mod design;
pub mod options;
pub mod readings;
mod renderer;

pub use dashboard::Dashboard;
pub use readings::Readings;
pub use renderer::Renderer;
