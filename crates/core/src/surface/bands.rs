//! Dividing a frame into rows: bands for threads, and strips for small memories.

use core::iter;

use super::Borrowed;
use crate::{BufferMut, Format, Raster, Rect, ViewMut};

impl<F: Format> ViewMut<'_, F> {
    /// The rows above `y` and the rest, as two views that different threads can draw into.
    /// Both keep this view's coordinates.
    pub(crate) fn split_at_row(self, y: i32) -> (Self, Self) {
        let upper = self.layout.clip(Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, y));
        let lower = self.layout.clip(Rect::from_edges(i32::MIN, y, i32::MAX, i32::MAX));
        let is_bottom_up = self.is_bottom_up();
        let (start, later) = if is_bottom_up { upper } else { lower };
        let Borrowed { bytes, mask } = self.buffer;
        let start = if later.visible.is_empty() { bytes.len() } else { start };
        let (first, second) = bytes.split_at_mut(start);
        let (above, below) = if is_bottom_up { (second, first) } else { (first, second) };
        let part = |bytes, layout| Self::from_parts(Borrowed { bytes, mask }, layout);
        (part(above, upper.1), part(below, lower.1))
    }
}

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Disjoint views of `height` rows each (at least one), from the top, in these coordinates.
    ///
    /// ```
    /// # use rasterbob_core::{Color, Rect, Surface, Xrgb8888};
    /// let mut screen = Surface::<Xrgb8888>::new((640, 480))?;
    /// std::thread::scope(|threads| {
    ///     for mut band in screen.bands(240) {
    ///         threads.spawn(move || band.fill_ellipse(Rect::new(120, 40, 400, 400), Color::RED));
    ///     }
    /// });
    /// # Ok::<(), rasterbob_core::Error>(())
    /// ```
    pub fn bands(&mut self, height: u32) -> impl Iterator<Item = ViewMut<'_, F>> + Send {
        let mut rest = Some(self.view_mut());
        iter::from_fn(move || {
            let view = rest.take().filter(|view| !view.visible().is_empty())?;
            let end = view.visible().top().saturating_add_unsigned(height.max(1));
            let (band, below) = view.split_at_row(end);
            rest = Some(below);
            Some(band)
        })
    }

    /// Draws a frame `frame_height` rows tall through these few rows of memory.
    ///
    /// `draw_and_send` is called once for each strip, from the top, with a view in the frame's
    /// coordinates. It draws the whole frame, of which the strip keeps its part, and sends that on.
    /// A mask on this view stays on its memory, so clip each strip to one that lies on the frame.
    ///
    /// ```
    /// # use rasterbob_core::{Color, Rect, Rgb565Swapped, ViewMut};
    /// # let mut display = Vec::new();
    /// let mut memory = [0; 320 * 16];
    /// let mut rows = ViewMut::<Rgb565Swapped>::from_pixels(&mut memory, (320, 16), 320)?;
    /// rows.strips(240, |mut strip| {
    ///     strip.clear(Color::BLUE);
    ///     strip.fill_ellipse(Rect::new(60, 20, 200, 200), Color::WHITE);
    ///     display.extend_from_slice(strip.bytes());
    /// });
    /// assert_eq!(display.len(), 320 * 240 * 2);
    /// # Ok::<(), rasterbob_core::Error>(())
    /// ```
    #[inline(always)] // The compiler then sees that a new view has no mask.
    pub fn strips(&mut self, frame_height: u32, mut draw_and_send: impl FnMut(ViewMut<'_, F>)) {
        let memory = self.visible();
        if memory.is_empty() {
            return;
        }
        let frame = Rect::new(0, 0, memory.width(), frame_height);
        for top in frame.rows().step_by(memory.height() as usize) {
            draw_and_send(self.crop_mut(memory).translate_mut((0, -top)).clip_mut(frame));
        }
    }
}
