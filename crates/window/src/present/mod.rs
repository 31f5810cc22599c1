//! Showing a frame in a window, through the GPU or without it.

mod compose;
mod fit;
#[cfg(feature = "pixels")]
mod gpu;
mod history;
mod software;
mod swapchain;

use std::sync::Arc;
use std::{env, fmt, mem};

use rasterbob_core::{Point, Rect, Size, Sprite, ViewMut, Xrgb8888};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

pub(crate) use fit::Fit;
pub(crate) use swapchain::Drawing;
use swapchain::Swapchain;

use crate::{Changed, Contents, Error, ErrorKind, xlib};

/// Fills a buffer that was presented so many frames ago (its age; 0 for never), and returns the
/// rectangles of it that the window does not show yet. None of them is empty.
type Paint<'a> = &'a mut dyn FnMut(ViewMut<'_, Xrgb8888>, u8) -> Vec<Rect>;

trait Backend {
    /// Where the frame lies in a buffer, which takes the window's place.
    fn layout(&self, fit: Fit) -> Fit {
        fit
    }

    /// Whether a buffer's age is 1, but for accidents.
    fn has_one_buffer(&self) -> bool;

    /// Has the next buffer painted, and presents it if there is any damage.
    ///
    /// It calls `pre_present_notify` only once it is sure to present: after that call Wayland
    /// holds back every redraw until a frame arrives.
    fn present(&mut self, fit: Fit, paint: Paint<'_>) -> Result<(), Error>;
}

/// Shows frames in a winit 0.30 window whose event loop is yours. It follows the window's size by
/// itself. Drop it before the event loop ends.
///
/// ```no_run
/// # use std::sync::Arc;
/// # use rasterbob_core::{Rgb565, Surface};
/// # #[cfg(feature = "winit-030")]
/// # fn show(window: Arc<winit::window::Window>, screen: Surface<Rgb565>) -> Result<(), rasterbob_window::Error> {
/// let mut presenter = rasterbob_window::winit_030::Presenter::new(window)?;
/// // On `WindowEvent::RedrawRequested`:
/// presenter.present(&screen)
/// # }
/// ```
#[cfg_attr(not(feature = "winit-030"), expect(unreachable_pub, reason = "the feature exports it"))]
pub struct Presenter {
    output: Output,
    window: Arc<Window>,
}

#[cfg_attr(not(feature = "winit-030"), expect(unreachable_pub, reason = "the feature exports it"))]
impl Presenter {
    /// Presents through a real GPU while it can, and without one otherwise, unless
    /// `RASTERBOB_PRESENTER` is `pixels` or `softbuffer`.
    ///
    /// # Errors
    /// If the window cannot be drawn in that way, or the variable names neither.
    pub fn new(window: Arc<Window>) -> Result<Self, Error> {
        let wanted = env::var_os("RASTERBOB_PRESENTER").unwrap_or_default();
        let (backend, may_fall_back) = match &*wanted.to_string_lossy().trim().to_lowercase() {
            #[cfg(feature = "pixels")]
            "" => match gpu::open(&window, gpu::Adapters::Hardware) {
                Ok(gpu) => (gpu, true),
                // An emulated GPU takes several times the CPU, but can show any depth.
                Err(_) => {
                    let emulated =
                        |error| gpu::open(&window, gpu::Adapters::Any).map_err(|_| error);
                    (software::open(&window).or_else(emulated)?, false)
                }
            },
            #[cfg(feature = "pixels")]
            "pixels" => (gpu::open(&window, gpu::Adapters::Any)?, false),
            #[cfg(not(feature = "pixels"))]
            "" => (software::open(&window)?, false),
            "softbuffer" => (software::open(&window)?, false),
            other => return Err(Error::new(ErrorKind::UnknownPresenter, other)),
        };
        let swapchain = Swapchain::default();
        Ok(Self { output: Output { backend: Some(backend), may_fall_back, swapchain }, window })
    }

    /// Shows a frame in any format, centred at the largest whole zoom that fits, or shrunk if none
    /// does. Black shows around it and through its alpha. An empty frame or window does nothing.
    ///
    /// # Errors
    /// If the system no longer lets the window be drawn in.
    #[cfg(feature = "winit-030")]
    pub fn present<'a>(&mut self, frame: impl Into<Sprite<'a>>) -> Result<(), Error> {
        self.present_changes(frame, Changed::Everything)
    }

    /// Like [`present`](Self::present), but sends no more than it must of a frame that differs from
    /// the last one only in places. It notices a new size, but not that the window was uncovered:
    /// answer the system's `RedrawRequested` with [`Changed::Everything`]. On X11 winit merges that
    /// with your own requests, so there present without making any.
    ///
    /// # Errors
    /// If the system no longer lets the window be drawn in.
    #[cfg(feature = "winit-030")]
    pub fn present_changes<'a>(
        &mut self,
        frame: impl Into<Sprite<'a>>,
        changed: Changed<'_>,
    ) -> Result<(), Error> {
        self.note(changed);
        self.present_in(frame.into(), inner_size(&self.window))
    }

    /// Takes note of where the next frame differs from the last.
    pub(crate) fn note(&mut self, changed: Changed<'_>) {
        self.output.swapchain.note(changed);
    }

    pub(crate) fn present_in(&mut self, frame: Sprite<'_>, window: Size) -> Result<(), Error> {
        let Some(fit) = self.fit(frame.size(), window) else { return Ok(()) };
        self.output.show(|| software::open(&self.window), frame, fit)
    }

    /// Has a frame drawn in the window's own memory. If the GPU fails under it, the error stands,
    /// and the next frame goes through softbuffer.
    pub(crate) fn lend<'c>(
        &mut self,
        frame: Size,
        window: Size,
        drawing: Drawing,
        draw: impl FnOnce(&mut ViewMut<'_, Xrgb8888>, Contents) -> Changed<'c>,
    ) -> Result<(), Error> {
        let Some(fit) = self.fit(frame, window) else { return Ok(()) };
        let fallback = || software::open(&self.window);
        self.output.attempt(fallback, |chain, backend| chain.lend(backend, fit, drawing, draw))
    }

    /// `None` if nothing can be shown, and then the next frame is shown whole.
    fn fit(&mut self, frame: Size, window: Size) -> Option<Fit> {
        if frame.area() == 0 || window.area() == 0 {
            self.note(Changed::Everything);
            return None;
        }
        Some(Fit::new(frame, window))
    }

    /// The last frame's pixel at a physical position in the window, once a frame has been shown.
    /// Over the borders it lies outside the frame.
    pub fn frame_point(&self, position: impl Into<(f64, f64)>) -> Option<Point> {
        Some(self.output.swapchain.last_fit()?.frame_point(position.into()))
    }
}

/// A back end, and what it has been given.
struct Output {
    /// `None` once the GPU has failed, until softbuffer has taken over.
    backend: Option<Box<dyn Backend>>,
    may_fall_back: bool,
    swapchain: Swapchain,
}

impl Output {
    /// Shows a frame. If the back end fails and may be replaced, the fallback shows all of it.
    fn show(
        &mut self,
        fallback: impl Fn() -> Result<Box<dyn Backend>, Error>,
        frame: Sprite<'_>,
        fit: Fit,
    ) -> Result<(), Error> {
        let show =
            |chain: &mut Swapchain, backend: &mut dyn Backend| chain.show(backend, frame, fit);
        let has_second_chance = self.may_fall_back;
        match self.attempt(&fallback, show) {
            Err(_) if has_second_chance => self.attempt(&fallback, show),
            shown => shown,
        }
    }

    /// Presents once. A back end that fails is given up, if there is a fallback for the next time.
    fn attempt(
        &mut self,
        fallback: impl FnOnce() -> Result<Box<dyn Backend>, Error>,
        present: impl FnOnce(&mut Swapchain, &mut dyn Backend) -> Result<(), Error>,
    ) -> Result<(), Error> {
        let backend = match &mut self.backend {
            Some(backend) => backend,
            none => none.insert(fallback()?),
        };
        let shown = present(&mut self.swapchain, &mut **backend);
        if shown.is_err() {
            self.swapchain = Swapchain::default();
            if mem::take(&mut self.may_fall_back) {
                // The window can have only one surface at a time.
                release(self.backend.take());
            }
        }
        shown
    }
}

/// Drops a back end, unless the X server has gone: wgpu would then close a connection of its own, and
/// Xlib end the process.
fn release(backend: Option<Box<dyn Backend>>) {
    if xlib::is_lost() {
        mem::forget(backend);
    }
}

impl Drop for Presenter {
    fn drop(&mut self) {
        release(self.output.backend.take());
    }
}

impl fmt::Debug for Presenter {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Presenter").field("window", &self.window).finish_non_exhaustive()
    }
}

pub(crate) fn is_x11(window: &Window) -> bool {
    window.window_handle().is_ok_and(|handle| {
        matches!(handle.as_raw(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
    })
}

pub(crate) fn is_wayland(window: &Window) -> bool {
    window
        .window_handle()
        .is_ok_and(|handle| matches!(handle.as_raw(), RawWindowHandle::Wayland(_)))
}

pub(crate) fn inner_size(window: &Window) -> Size {
    let size = window.inner_size();
    Size::new(size.width, size.height)
}

#[cfg(test)]
mod tests {
    use std::sync::mpsc::{Sender, channel};

    use rasterbob_core::Surface;

    use super::*;

    /// Reports the damage that it is given, until it has shown so many frames.
    struct Mock(Sender<Vec<Rect>>, u32);

    impl Backend for Mock {
        fn has_one_buffer(&self) -> bool {
            true
        }

        fn present(&mut self, fit: Fit, paint: Paint<'_>) -> Result<(), Error> {
            self.1 = self.1.checked_sub(1).ok_or(Error::present("lost"))?;
            let damage = paint(Surface::new(fit.window()).unwrap().view_mut(), 1);
            self.0.send(damage).map_err(Error::present)
        }
    }

    #[test]
    fn a_lost_gpu_is_replaced_once_and_its_frame_is_shown_whole() {
        let (sender, shown) = channel();
        let mock = |frames| Box::new(Mock(sender.clone(), frames)) as Box<dyn Backend>;
        let swapchain = Swapchain::default();
        let mut output = Output { backend: Some(mock(2)), may_fall_back: true, swapchain };
        let (whole, part) = (Rect::new(0, 0, 4, 4), Rect::new(1, 1, 1, 1));
        let frame = Surface::<Xrgb8888>::new(whole.size()).unwrap();
        let results = [(); 5].map(|()| {
            output.swapchain.note(Changed::Only(&[part]));
            output
                .show(|| Ok(mock(2)), frame.sprite(), Fit::new(frame.size(), frame.size()))
                .is_ok()
        });
        assert_eq!(results, [true, true, true, true, false]);
        assert_eq!(Vec::from_iter(shown.try_iter()), [[whole], [part], [whole], [part]]);
    }
}
