//! Presenting through softbuffer: the CPU scales the frame straight into the window's memory.

use std::num::NonZeroU32;
use std::sync::Arc;

use rasterbob_core::{Rect, Size, Sprite, ViewMut};
use softbuffer::{Context, Surface};
use winit::raw_window_handle::{HasWindowHandle, RawWindowHandle};
use winit::window::Window;

use super::{Backend, compose};
use crate::Error;

/// On X11, softbuffer 0.4.8 keeps eight bytes for every frame until its context is dropped.
const FRAMES_PER_X11_CONTEXT: u32 = 1024;

struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// Until the surface and its context are replaced, if they need to be.
    frames_left: Option<u32>,
}

pub(super) fn open(window: &Arc<Window>) -> Result<Box<dyn Backend>, Error> {
    Ok(Box::new(Software::new(window)?))
}

impl Software {
    fn new(window: &Arc<Window>) -> Result<Self, Error> {
        let context = Context::new(Arc::clone(window)).map_err(Error::present)?;
        let surface = Surface::new(&context, Arc::clone(window)).map_err(Error::present)?;
        let is_x11 = window.window_handle().is_ok_and(|handle| {
            matches!(handle.as_raw(), RawWindowHandle::Xlib(_) | RawWindowHandle::Xcb(_))
        });
        Ok(Self { surface, frames_left: is_x11.then_some(FRAMES_PER_X11_CONTEXT) })
    }
}

impl Backend for Software {
    fn show(&mut self, frame: Sprite<'_>, area: Rect, window: Size) -> Result<(), Error> {
        let system_window = Arc::clone(self.surface.window());
        match &mut self.frames_left {
            Some(0) => *self = Self::new(&system_window)?,
            Some(frames) => *frames -= 1,
            None => {}
        }
        let side = |length| NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN);
        self.surface.resize(side(window.width), side(window.height)).map_err(Error::present)?;
        let mut buffer = self.surface.buffer_mut().map_err(Error::present)?;
        let target = ViewMut::from_pixels(&mut buffer, window, window.width as usize);
        compose(target.map_err(Error::present)?, frame, area);
        system_window.pre_present_notify();
        buffer.present().map_err(Error::present)
    }
}
