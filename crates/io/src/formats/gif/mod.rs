//! GIF, through the `gif` crate.

mod outline;
mod read;
mod write;

use std::time::Duration;

pub(crate) use read::decode;
pub(crate) use write::{Animator, encode};

/// The unit of a delay.
const CENTISECOND: Duration = Duration::from_millis(10);
/// Players show a frame with a shorter delay for a tenth of a second.
const LEAST_DELAY: u16 = 2;
