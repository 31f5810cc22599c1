//! Presenting through softbuffer: the CPU scales the frame straight into the window's memory.

use std::num::NonZeroU32;
use std::sync::Arc;

use rasterbob_core::{Rect, Sprite, ViewMut};
use softbuffer::{Context, SoftBufferError, Surface};
use winit::window::Window;

use super::history::History;
use super::{Backend, Fit, compose, is_x11};
use crate::Error;

/// On X11, softbuffer 0.4.8 keeps eight bytes for every frame until its context is dropped.
const FRAMES_PER_X11_CONTEXT: u32 = 1024;

struct Software {
    surface: Surface<Arc<Window>, Arc<Window>>,
    /// Until the surface and its context are replaced, if they need to be.
    frames_left: Option<u32>,
    history: History,
}

pub(super) fn open(window: &Arc<Window>) -> Result<Box<dyn Backend>, Error> {
    Ok(Box::new(Software::new(window)?))
}

impl Software {
    fn new(window: &Arc<Window>) -> Result<Self, Error> {
        let context = Context::new(Arc::clone(window)).map_err(Error::present)?;
        let surface = Surface::new(&context, Arc::clone(window)).map_err(refusal)?;
        let frames_left = is_x11(window).then_some(FRAMES_PER_X11_CONTEXT);
        Ok(Self { surface, frames_left, history: History::default() })
    }
}

impl Backend for Software {
    fn show(&mut self, frame: Sprite<'_>, fit: Fit, damage: &[Rect]) -> Result<(), Error> {
        let system_window = Arc::clone(self.surface.window());
        match &mut self.frames_left {
            Some(0) => *self = Self::new(&system_window)?,
            Some(frames) => *frames -= 1,
            None => {}
        }
        let window = fit.window();
        self.surface.resize(side(window.width), side(window.height)).map_err(Error::present)?;
        let mut buffer = self.surface.buffer_mut().map_err(Error::present)?;
        self.history.push(damage);
        let missed = self.history.missed(buffer.age());
        let mut target = ViewMut::from_pixels(&mut buffer, window, window.width as usize)
            .map_err(Error::present)?;
        // Rectangles that overlap can cost more than the whole window.
        let area = |rects: &[Rect]| rects.iter().map(|rect| rect.size().area()).sum::<u64>();
        let stale = missed.map(Vec::from_iter).filter(|rects| area(rects) < window.area());
        for rect in stale.unwrap_or_else(|| vec![window.into()]) {
            compose(target.clip_mut(rect), frame, fit.area());
        }
        system_window.pre_present_notify();
        let damage = Vec::from_iter(damage.iter().copied().map(to_softbuffer));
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
