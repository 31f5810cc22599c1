//! A window for rasterbob's frames, with fixed-step pacing, keys, typed text and the mouse.
//!
//! Implement [`Game`] and hand it to [`Window::run`]:
//!
//! ```no_run
#![doc = include_str!("../examples/square.rs")]
//! ```
//!
//! A frame is shown at the largest whole zoom that fits, between black borders. It goes through
//! the GPU (the `pixels` crate) where there is one, and through `softbuffer` where there is not.
//! The environment variable `RASTERBOB_PRESENTER=pixels|softbuffer` insists on one of them.
//! A game that knows where its frame changed can say so in [`Game::redraw`], and one that has
//! [`Game::present`] draws straight into the window's memory.
//!
//! | Feature | Adds |
//! |---|---|
//! | `pixels` (default) | presenting through the GPU; without it the crate compiles much sooner |
//! | `winit-030` | `winit_030::Presenter`, which shows frames in a window of your own winit 0.30 event loop |

mod error;
mod event_loop;
mod game;
mod input;
mod pacer;
mod present;
mod screen;
mod wayland;
mod window;
mod xlib;

pub use error::{Error, ErrorKind};
pub use game::{Changed, Control, Game};
pub use input::{ButtonState, Event, Input, InputQueue, Key, Modifiers, MouseButton};
pub use screen::{Contents, Screen};
pub use window::Window;

/// For programs that run their own winit 0.30 event loop.
#[cfg(feature = "winit-030")]
pub mod winit_030 {
    pub use crate::present::Presenter;
}
