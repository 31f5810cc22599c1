//! Keeping a screen up to date, by redrawing only what has changed.

use anyhow::Result;
use rasterbob::sprites::Batch;
use rasterbob::{BufferMut, Color, Format, LastFrame, Raster, Rect};

use crate::design::{PAGE, PAGE_SIZE};
use crate::{Dashboard, Readings};

/// A dashboard, and what it last left on a screen.
#[derive(Debug)]
pub struct Renderer {
    dashboard: Dashboard,
    batch: Batch,
    last: LastFrame,
}

impl Renderer {
    /// # Errors
    /// If memory runs out.
    pub fn new() -> Result<Self> {
        let dashboard = Dashboard::new(PAGE_SIZE)?;
        Ok(Self { dashboard, batch: Batch::new(), last: LastFrame::new(PAGE) })
    }

    /// Brings a screen of any size up to date, and returns the damage.
    ///
    /// # Errors
    /// If memory runs out.
    pub fn redraw<F: Format<Ink = Color>>(
        &mut self,
        screen: &mut Raster<F, impl BufferMut>,
        readings: &Readings,
    ) -> Result<&[Rect]> {
        if screen.size() != self.dashboard.size() {
            self.dashboard.resize(screen.size())?;
        }
        // Neither changes while the screen keeps its size, so they need not be read.
        self.last.vouch(&self.dashboard.photo, 0);
        self.last.vouch(&self.dashboard.shadow, 0);
        let mut frame = self.batch.record(screen.visible());
        self.dashboard.draw(&mut frame, readings)?;
        Ok(frame.redraw(&mut self.last, screen))
    }

    /// The screen no longer holds the last frame.
    pub fn forget(&mut self) {
        self.last.forget();
    }
}
