//! Presenting through softbuffer: the CPU scales the frame straight into the window's memory.

use std::num::NonZeroU32;
use std::sync::Arc;

use rasterbob_core::{Rect, ViewMut};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use super::{Backend, Fit, Paint, is_x11};
use crate::Error;

/// On X11, softbuffer 0.4.8 keeps eight bytes for every frame until its context is dropped.
const FRAMES_PER_X11_CONTEXT: u32 = 1024;

struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// Until the surface and its context are replaced, if they need to be.
    frames_left: Option<u32>,
    has_one_buffer: bool,
}

pub(super) fn open(window: &Arc<Window>) -> Result<Box<dyn Backend>, Error> {
    Ok(Box::new(Software::new(window)?))
}

impl Software {
    fn new(window: &Arc<Window>) -> Result<Self, Error> {
        let context = Context::new(Arc::clone(window)).map_err(Error::present)?;
        let surface = Surface::new(&context, Arc::clone(window)).map_err(refusal)?;
        let frames_left = is_x11(window).then_some(FRAMES_PER_X11_CONTEXT);
        Ok(Self { surface, frames_left, has_one_buffer: is_x11(window) || cfg!(windows) })
    }
}

impl Backend for Software {
    fn has_one_buffer(&self) -> bool {
        self.has_one_buffer
    }

    fn present(&mut self, fit: Fit, paint: Paint<'_>) -> Result<(), Error> {
        let system_window = Arc::clone(self.surface.window());
        match &mut self.frames_left {
            Some(0) => *self = Self::new(&system_window)?,
            Some(frames) => *frames -= 1,
            None => {}
        }
        let window = fit.window();
        self.surface.resize(side(window.width), side(window.height)).map_err(Error::present)?;
        let mut buffer = self.surface.buffer_mut().map_err(Error::present)?;
        let age = buffer.age();
        let target = ViewMut::from_pixels(&mut buffer, window, window.width as usize);
        let damage = paint(target.map_err(Error::present)?, age);
        if damage.is_empty() {
            return Ok(());
        }
        system_window.pre_present_notify();
        let damage = Vec::from_iter(damage.into_iter().map(to_softbuffer));
        buffer.present_with_damage(&damage).map_err(Error::present)
    }
}

fn refusal(error: SoftBufferError) -> Error {
    match error.to_string() {
        cause if cause.contains("pixel format") => {
            Error::present("the display's colour depth must be 24 bits, and is not")
        }
        cause => Error::present(cause),
    }
}

fn side(length: u32) -> NonZeroU32 {
    NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN)
}

/// The rectangle lies within the window.
fn to_softbuffer(rect: Rect) -> softbuffer::Rect {
    let (x, y) = (rect.left() as u32, rect.top() as u32);
    softbuffer::Rect { x, y, width: side(rect.width()), height: side(rect.height()) }
}
