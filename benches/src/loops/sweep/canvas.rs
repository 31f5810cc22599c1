//! The target as a loop sees it, and how a loop is called for each draw.

use std::hint::black_box;
use std::ops::Range;

use rasterbob_core::{Rect, SimdLevel};

use super::codec::Bits;
use crate::Draw;
use crate::sweep::{Scene, Spot};

/// Packed rows of pixels.
pub(super) struct Canvas<'a, P> {
    pub(super) pixels: &'a mut [P],
    pub(super) width: i32,
    pub(super) height: i32,
}

impl<P> Canvas<'_, P> {
    /// The columns and rows of `area` that are on the canvas, if any are.
    #[inline(always)]
    pub(super) fn clip(&self, area: Rect) -> Option<(Range<i32>, Range<i32>)> {
        let columns = area.left().max(0)..area.right().min(self.width);
        let rows = area.top().max(0)..area.bottom().min(self.height);
        (!columns.is_empty() && !rows.is_empty()).then_some((columns, rows))
    }

    /// Part of a row, which has been clipped.
    #[inline(always)]
    pub(super) fn row(&mut self, y: i32, columns: &Range<i32>) -> &mut [P] {
        let start = y * self.width;
        &mut self.pixels[(start + columns.start) as usize..(start + columns.end) as usize]
    }

    #[inline(always)]
    fn reborrow(&mut self) -> Canvas<'_, P> {
        Canvas { pixels: self.pixels, ..*self }
    }
}

type OneDraw<'a, P> = Box<dyn FnMut(&mut Canvas<'_, P>, &Spot) + Send + 'a>;

/// Each draw is one call that the compiler cannot see through.
pub(super) fn each<'a, P: Bits>(scene: &'a Scene, mut draw: OneDraw<'a, P>) -> Draw<'a> {
    Box::new(move |target, frame| {
        let (width, height) = (target.size().width as i32, target.size().height as i32);
        let mut canvas = Canvas { pixels: target.pixels_mut(), width, height };
        let draw = black_box(&mut *draw);
        scene.spots(frame).iter().for_each(|spot| draw(&mut canvas, spot));
    })
}

/// For loops that go a pixel at a time, and so gain nothing from being compiled for each level.
pub(super) fn each_plain<'a, P: Bits>(
    scene: &'a Scene,
    draw: impl Fn(Canvas<'_, P>, &Spot) + Copy + Send + 'a,
) -> Draw<'a> {
    // Copies on the stack can stay in registers while pixels are stored.
    each(scene, Box::new(move |canvas, spot| { draw }(canvas.reborrow(), spot)))
}

/// `draw` is `#[inline(always)]`, and is compiled once for each SIMD level.
pub(super) fn each_at<'a, P: Bits>(
    level: SimdLevel,
    scene: &'a Scene,
    draw: impl Fn(Canvas<'_, P>, &Spot) + Copy + Send + 'a,
) -> Draw<'a> {
    let draw = move |canvas: &mut Canvas<'_, P>, spot: &Spot| {
        level.vectorize(
            #[inline(always)]
            || { draw }(canvas.reborrow(), spot),
        );
    };
    each(scene, Box::new(draw))
}
