//! The values that the program's flags and the web page's links both take.

use std::time::Duration;

use rasterbob::Size;

use crate::design::PAGE_SIZE;

/// Reads a multiple of the page's size, and gives the size.
///
/// # Errors
/// If it is not from 0.1 to 8.
pub fn parse_scale(text: &str) -> Result<Size, &'static str> {
    let scale = text.parse().ok().filter(|scale| (0.1..=8.0).contains(scale));
    let scale: f32 = scale.ok_or("it must be from 0.1 to 8")?;
    let side = |points: u32| (points as f32 * scale).round() as u32;
    Ok(Size::new(side(PAGE_SIZE.width), side(PAGE_SIZE.height)))
}

/// Reads a number of seconds.
///
/// # Errors
/// If it is not from 0 to a billion.
pub fn parse_time(text: &str) -> Result<Duration, &'static str> {
    let seconds = text.parse().ok().filter(|seconds| (0.0..1e9).contains(seconds));
    seconds.map(Duration::from_secs_f64).ok_or("it must be from 0 to a billion")
}
