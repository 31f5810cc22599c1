//! Whole frames: one trait for drawing at once or later, and the display list behind the latter.
//!
//! ```text
//! Canvas ──▶ a view
//!        └─▶ list/ record ──▶ damage/ hash, diff ──▶ render/ prepare, select, cull, execute
//! ```

mod callback;
mod canvas;
#[cfg(feature = "alloc")]
mod damage;
#[cfg(feature = "alloc")]
mod layer;
#[cfg(feature = "alloc")]
mod list;
mod operands;
#[cfg(feature = "alloc")]
mod recording;
#[cfg(feature = "alloc")]
mod render;
mod scope;

pub use callback::CallbackInputs;
pub use canvas::Canvas;
#[cfg(feature = "alloc")]
pub use damage::LastFrame;
#[cfg(feature = "alloc")]
pub use layer::Layer;
pub use operands::{IntoFill, Parts};
#[cfg(feature = "alloc")]
pub use recording::{DisplayList, Recording};
pub use scope::Scope;
