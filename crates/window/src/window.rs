//! The settings of a window, and the call that opens it.

use std::time::Duration;

use rasterbob_core::Size;

use crate::present::Fit;
use crate::{Error, Game, event_loop};

/// The longest side that a window starts with. Every GPU can present it.
const MAX_SIDE: u32 = 8192;

/// A resizable window, yet to be opened. It takes its size from the first frame.
///
/// ```no_run
/// # use std::time::Duration;
/// # use rasterbob_window::{Error, Game, Window};
/// # fn play(mut game: impl Game) -> Result<(), Error> {
/// Window::new("Caves").scale(2).tick_period(Duration::from_secs(1) / 70).run(&mut game)
/// # }
/// ```
#[derive(Clone, Debug)]
#[must_use]
pub struct Window {
    pub(crate) title: String,
    pub(crate) tick_period: Duration,
    scale: Option<u32>,
    pub(crate) app_id: Option<String>,
}

impl Window {
    /// A window that ticks 60 times a second, at the largest zoom that leaves room on the screen.
    pub fn new(title: impl Into<String>) -> Self {
        let tick_period = Duration::from_secs(1) / 60;
        Self { title: title.into(), tick_period, scale: None, app_id: None }
    }

    /// Sets the name by which Wayland and X11 group the program's windows, and find its `.desktop`
    /// file and icon, such as `org.example.Caves`. The default is the program's file name.
    pub fn app_id(self, id: impl Into<String>) -> Self {
        Self { app_id: Some(id.into()), ..self }
    }

    /// Sets the starting zoom. On a dense display it is multiplied by the display's own scale,
    /// and rounded to a whole number.
    pub fn scale(self, scale: u32) -> Self {
        Self { scale: Some(scale), ..self }
    }

    /// Sets the time from one tick to the next, between 100 microseconds and an hour.
    pub fn tick_period(self, period: Duration) -> Self {
        let tick_period = period.clamp(Duration::from_micros(100), Duration::from_secs(3600));
        Self { tick_period, ..self }
    }

    /// Opens the window and runs `game` until it quits or the window is closed.
    ///
    /// The thread sleeps between ticks. After a late frame the game catches up by at most a tenth
    /// of a second, and the rest of the delay is forgotten. After a stall of half a second, as while
    /// a window is dragged on Windows, it goes on without catching up.
    ///
    /// # Errors
    /// [`NoDisplay`](crate::ErrorKind::NoDisplay), before any tick, if there is no display. Otherwise, if the window
    /// cannot be opened or drawn in, if the display goes away, or if the process has already called this.
    ///
    /// # Panics
    /// If this is not the main thread.
    pub fn run(self, game: &mut impl Game) -> Result<(), Error> {
        event_loop::run(self, game)
    }

    /// The window's first size, in the screen's own pixels.
    pub(crate) fn starting_size(&self, frame: Size, screen: Size, density: f64) -> Size {
        let frame = Size::new(frame.width.max(1), frame.height.max(1));
        let room = match self.scale {
            Some(scale) => {
                let zoom = ((f64::from(scale) * density).round() as u32).max(1);
                Size::new(frame.width.saturating_mul(zoom), frame.height.saturating_mul(zoom))
            }
            None if frame.width > screen.width || frame.height > screen.height => screen,
            None => Size::new(
                frame.width.max(screen.width / 4 * 3),
                frame.height.max(screen.height / 4 * 3),
            ),
        };
        let room = Size::new(room.width.clamp(1, MAX_SIDE), room.height.clamp(1, MAX_SIDE));
        Fit::new(frame, room).area().size()
    }
}

/// The least size that holds this one, where a window is a whole number of points each way.
pub(crate) fn in_whole_points(size: Size, density: f64) -> Size {
    let side =
        |pixels: u32| (((f64::from(pixels) - 0.499) / density).ceil() * density).round() as u32;
    Size::new(side(size.width), side(size.height))
}

#[cfg(test)]
mod tests {
    use super::*;

    fn start(window: Window, frame: (u32, u32), density: f64) -> (u32, u32) {
        let size = window.starting_size(frame.into(), Size::new(1920, 1080), density);
        (size.width, size.height)
    }

    #[test]
    fn the_zoom_is_whole_at_fractional_display_scales() {
        assert_eq!(start(Window::new("").scale(2), (320, 200), 1.0), (640, 400));
        assert_eq!(start(Window::new("").scale(2), (320, 200), 1.5), (960, 600));
        assert_eq!(start(Window::new("").scale(1), (320, 200), 1.25), (320, 200));
    }

    #[test]
    fn a_window_of_whole_points_never_cuts_its_frame() {
        for (density, side) in
            (120..=360).flat_map(|of_120| (1..700).map(move |side| (of_120, side)))
        {
            let density = f64::from(density) / 120.0;
            let sizes = (1..).map(|points| (f64::from(points) * density).round() as u32);
            let least = sizes.skip_while(|&pixels| pixels < side).take(2).collect::<Vec<_>>();
            assert!(least.contains(&in_whole_points(Size::new(side, 1), density).width));
        }
        assert_eq!(in_whole_points(Size::new(960, 401), 1.25), Size::new(960, 401));
        assert_eq!(in_whole_points(Size::new(640, 400), 1.5), Size::new(641, 401));
    }

    #[test]
    fn by_default_the_window_fits_the_screen() {
        assert_eq!(start(Window::new(""), (320, 200), 1.0), (1280, 800));
        assert_eq!(start(Window::new(""), (1600, 900), 1.0), (1600, 900));
        assert_eq!(start(Window::new(""), (3840, 2160), 1.0), (1920, 1080));
    }

    #[test]
    fn absurd_scales_and_frames_give_a_window_that_can_exist() {
        assert_eq!(start(Window::new("").scale(0), (320, 200), 1.0), (320, 200));
        assert_eq!(start(Window::new("").scale(u32::MAX), (320, 200), 2.0), (8000, 5000));
        assert_eq!(start(Window::new("").scale(1), (0, 0), 1.0), (1, 1));
    }
}
