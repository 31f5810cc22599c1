//! Presenting through softbuffer: the CPU scales the frame straight into the window's memory.

use std::num::NonZeroU32;
use std::sync::Arc;

use rasterbob_core::{Rect, Size, Sprite, ViewMut};
use softbuffer::{Context, Surface};
use winit::window::Window;

use super::{Backend, compose};
use crate::Error;

pub(super) fn open(window: &Arc<Window>) -> Result<Box<dyn Backend>, Error> {
    let context = Context::new(Arc::clone(window)).map_err(Error::present)?;
    Ok(Box::new(Surface::new(&context, Arc::clone(window)).map_err(Error::present)?))
}

impl Backend for Surface<Arc<Window>, Arc<Window>> {
    fn show(&mut self, frame: Sprite<'_>, area: Rect, window: Size) -> Result<(), Error> {
        let side = |length| NonZeroU32::new(length).unwrap_or(NonZeroU32::MIN);
        self.resize(side(window.width), side(window.height)).map_err(Error::present)?;
        let system_window = Arc::clone(self.window());
        let mut buffer = self.buffer_mut().map_err(Error::present)?;
        let target = ViewMut::from_pixels(&mut buffer, window, window.width as usize);
        compose(target.map_err(Error::present)?, frame, area);
        system_window.pre_present_notify();
        buffer.present().map_err(Error::present)
    }
}
