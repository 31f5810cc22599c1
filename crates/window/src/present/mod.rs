//! Showing a frame in a window, through the GPU or without it.

mod compose;
mod fit;
#[cfg(feature = "pixels")]
mod gpu;
mod history;
mod software;

use std::sync::Arc;
use std::{env, fmt, mem};

use rasterbob_core::{Point, Rect, Size, Sprite};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use compose::compose;
pub(crate) use fit::Fit;

use crate::{Changed, Error, ErrorKind, xlib};

trait Backend {
    /// Shows `frame` where it fits, and black around it. Outside `damage` the window shows that
    /// already. No size, list or rectangle is empty.
    ///
    /// It calls `pre_present_notify` only once it is sure to present: after that call Wayland
    /// holds back every redraw until a frame arrives.
    fn show(&mut self, frame: Sprite<'_>, fit: Fit, damage: &[Rect]) -> Result<(), Error>;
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
    /// `None` once the GPU has failed, until softbuffer has taken over.
    backend: Option<Box<dyn Backend>>,
    may_fall_back: bool,
    window: Arc<Window>,
    last_fit: Option<Fit>,
    /// The parts of the frame that the window is behind on. `None` stands for the whole window.
    unshown: Option<Vec<Rect>>,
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
        Ok(Self { backend: Some(backend), may_fall_back, window, last_fit: None, unshown: None })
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
        match (changed, &mut self.unshown) {
            (Changed::Only(rects), Some(unshown)) => unshown.extend(rects),
            _ => self.forget(),
        }
    }

    /// Makes the next frame cover the whole window.
    pub(crate) fn forget(&mut self) {
        self.unshown = None;
    }

    pub(crate) fn present_in(&mut self, frame: Sprite<'_>, window: Size) -> Result<(), Error> {
        let unshown = self.unshown.take();
        if frame.size().area() == 0 || window.area() == 0 {
            return Ok(());
        }
        let fit = Fit::new(frame.size(), window);
        let is_same_fit = self.last_fit.replace(fit) == Some(fit);
        let mut damage: Vec<Rect> = match unshown.filter(|_| is_same_fit) {
            Some(rects) => rects.into_iter().map(|rect| fit.window_rect(rect)).collect(),
            None => vec![window.into()],
        };
        damage.retain(|rect| !rect.is_empty());
        if !damage.is_empty() {
            let fallback = || software::open(&self.window);
            show((&mut self.backend, &mut self.may_fall_back), fallback, (frame, fit), &damage)?;
        }
        self.unshown = Some(Vec::new());
        Ok(())
    }

    /// The last frame's pixel at a physical position in the window, once a frame has been shown.
    /// Over the borders it lies outside the frame.
    pub fn frame_point(&self, position: impl Into<(f64, f64)>) -> Option<Point> {
        Some(self.last_fit?.frame_point(position.into()))
    }
}

/// Shows a frame. If the back end fails and may be replaced, the fallback shows all of it.
fn show(
    (backend, may_fall_back): (&mut Option<Box<dyn Backend>>, &mut bool),
    fallback: impl FnOnce() -> Result<Box<dyn Backend>, Error>,
    (frame, fit): (Sprite<'_>, Fit),
    damage: &[Rect],
) -> Result<(), Error> {
    match backend.as_mut().map(|backend| backend.show(frame, fit, damage)) {
        Some(shown) if shown.is_ok() || !*may_fall_back => shown,
        _ => {
            // The window can have only one surface at a time.
            release(backend.take());
            *may_fall_back = false;
            backend.insert(fallback()?).show(frame, fit, &[fit.window().into()])
        }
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
        release(self.backend.take());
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

    use rasterbob_core::{View, Xrgb8888};

    use super::*;

    /// Reports the damage that it is given, until it has shown so many frames.
    struct Mock(Sender<Vec<Rect>>, u32);

    impl Backend for Mock {
        fn show(&mut self, _: Sprite<'_>, _: Fit, damage: &[Rect]) -> Result<(), Error> {
            self.1 = self.1.checked_sub(1).ok_or(Error::present("lost"))?;
            self.0.send(damage.into()).map_err(Error::present)
        }
    }

    #[test]
    fn a_lost_gpu_is_replaced_once_and_its_frame_is_shown_whole() {
        let (sender, shown) = channel();
        let mock = |frames| Box::new(Mock(sender.clone(), frames)) as Box<dyn Backend>;
        let (mut backend, mut may_fall_back) = (Some(mock(1)), true);
        let frame = View::<Xrgb8888>::constant(&[0], 1).sprite();
        let (whole, part) = (Rect::new(0, 0, 4, 4), Rect::new(1, 1, 1, 1));
        let frame = (frame, Fit::new(frame.size(), whole.size()));
        let results = [(); 4].map(|()| {
            show((&mut backend, &mut may_fall_back), || Ok(mock(2)), frame, &[part]).is_ok()
        });
        assert_eq!(results, [true, true, true, false]);
        assert_eq!(Vec::from_iter(shown.try_iter()), [[part], [whole], [part]]);
    }
}
