//! Drawing a sprite through a function of position.

use std::fmt;

use rasterbob_core::{
    CallbackInputs, Canvas, Format, Ink, Point, Rect, SimdLevel, Sprite, Vec2, ViewMut,
};

use crate::bounds::MovedBounds;
use crate::grid::{Grid, MAX_CELLS, STRIP};
use crate::threads::in_bands;

/// Fewer pixels than this are quicker to sample than to hand to a thread.
const MIN_PIXELS: u64 = 1 << 15;

/// A function that says, for each point of a rectangle, which point of a sprite shows there.
///
/// Both points run from 0 to 1 across and down. The function is inlined into a loop that is
/// compiled for the CPU's vectors, so plain arithmetic in it is fast. The sprite's filter, address
/// and blend all apply.
///
/// ```
/// use rasterbob_core::{Filter, Surface, Vec2, Xrgb8888};
/// use rasterbob_effects::Warp;
///
/// # let photo = Surface::<Xrgb8888>::new((320, 240))?;
/// # let mut screen = photo.clone();
/// let lens = Warp::new(|at| {
///     let (middle, away) = (Vec2::new(0.5, 0.5), at - Vec2::new(0.5, 0.5));
///     middle + away * (0.5 + 2.0 * (away.x * away.x + away.y * away.y)).min(1.0)
/// });
/// lens.draw(&mut screen, photo.sprite().filter(Filter::Bilinear), photo.visible());
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone, Copy)]
#[must_use]
pub struct Warp<M> {
    map: M,
    cells: Option<u32>,
    bounds: Option<MovedBounds>,
}

impl<M: Fn(Vec2) -> Vec2 + Sync> Warp<M> {
    /// A warp that works the function out at the centre of every pixel.
    pub const fn new(map: M) -> Self {
        Self { map, cells: None, bounds: None }
    }

    pub(crate) fn within(self, bounds: Option<MovedBounds>) -> Self {
        Self { bounds, ..self }
    }

    /// Works the function out only at the corners of a grid of `cells` by `cells`, and draws each
    /// cell as two triangles, cut from its top left corner to its bottom right. It pays for
    /// costly functions. Fewer than 1 or more than 4,096 count as those.
    pub fn mesh(self, cells: u32) -> Self {
        Self { cells: Some(cells.clamp(1, MAX_CELLS)), ..self }
    }

    /// Fills `rect` of the target with the warped sprite. To a redraw, it has always changed.
    pub fn draw<'a, I: Ink>(
        &'a self,
        target: &mut impl Canvas<'a, I>,
        sprite: impl Into<Sprite<'a, I>>,
        rect: Rect,
    ) {
        let sprite = sprite.into();
        target.callback(rect, CallbackInputs::UNKNOWN, move |view| self.paint(view, sprite, rect));
    }

    /// Draws what a view within `rect` shows.
    pub(crate) fn paint<F: Format>(
        &self,
        target: ViewMut<'_, F>,
        sprite: Sprite<'_, F::Ink>,
        rect: Rect,
    ) {
        // A filtered warp is dithered all over, and so also where it only copies.
        let sprite = if sprite.is_filtered() { sprite.dithered() } else { sprite };
        // The target keeps its coordinates, in which a mask and the dither pattern lie.
        let corner = rect.origin();
        let size = Vec2::new(rect.width() as f32, rect.height() as f32);
        // A filter rounds to premultiplied bytes, which only a straight target can tell from a copy.
        let may_copy = !(sprite.is_filtered() && target.format().is_straight());
        let bounds =
            self.bounds.filter(|_| may_copy && MovedBounds::holds_for(sprite.size(), rect.size()));
        in_bands(target, MIN_PIXELS, &|mut band| {
            let mut grid = self.cells.map(|cells| Grid::new(cells, size));
            let mut warp = |part: ViewMut<'_, F>| match &mut grid {
                None => self.draw_pixels(part, sprite, corner, size),
                Some(grid) => self.draw_cells(part, sprite, corner, grid),
            };
            let Some(bounds) = bounds else { return warp(band) };
            for (step, moved) in
                bounds.steps(within(band.visible(), corner), rect.size(), self.cells)
            {
                let part = |left, right| {
                    Rect::from_edges(left, step.top(), right, step.bottom()).translate(corner)
                };
                for still in [part(step.left(), moved.start), part(moved.end, step.right())] {
                    band.clip_mut(still).stretch(sprite, rect);
                }
                warp(band.clip_mut(part(moved.start, moved.end)));
            }
        });
    }

    fn draw_pixels<F: Format>(
        &self,
        mut band: ViewMut<'_, F>,
        sprite: Sprite<'_, F::Ink>,
        corner: Point,
        size: Vec2,
    ) {
        let pixel = Vec2::new(1.0 / size.x, 1.0 / size.y);
        band.warp(sprite, |first, u, v| {
            let first = first - corner;
            self.map_row(first.x, [0.5, pixel.x], (first.y as f32 + 0.5) * pixel.y, u, v);
        });
    }

    /// Maps the points `(first + i + offset) * step` of the row at height `y`.
    fn map_row(&self, first: i32, [offset, step]: [f32; 2], y: f32, u: &mut [f32], v: &mut [f32]) {
        // As arguments, the slices are known not to overlap what the function has captured.
        #[inline(always)]
        fn run(
            map: &impl Fn(Vec2) -> Vec2,
            (first, offset, step, y): (i32, f32, f32, f32),
            u: &mut [f32],
            v: &mut [f32],
        ) {
            for (column, (u, v)) in u.iter_mut().zip(v).enumerate() {
                Vec2 { x: *u, y: *v } =
                    map(Vec2::new((first.wrapping_add(column as i32) as f32 + offset) * step, y));
            }
        }
        SimdLevel::current().vectorize(
            #[inline(always)]
            move || run(&self.map, (first, offset, step, y), u, v),
        );
    }

    fn draw_cells<F: Format>(
        &self,
        mut band: ViewMut<'_, F>,
        sprite: Sprite<'_, F::Ink>,
        corner: Point,
        grid: &mut Grid,
    ) {
        let (area, step) = (band.visible(), 1.0 / grid.cells() as f32);
        for left in area.columns().step_by(STRIP) {
            let mut strip = band.clip_mut(Rect::new(left, area.top(), STRIP as u32, area.height()));
            grid.serve(within(strip.visible(), corner).columns());
            strip.warp(sprite, |first, u, v| {
                grid.interpolate(first - corner, u, v, &|column, line, u, v| {
                    self.map_row(column, [0.0, step], line as f32 * step, u, v);
                });
            });
        }
    }
}

/// An area, counted from a corner.
fn within(area: Rect, corner: Point) -> Rect {
    Rect::from(area.size()).translate(area.origin() - corner)
}

impl<M> fmt::Debug for Warp<M> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Warp").field("cells", &self.cells).finish_non_exhaustive()
    }
}
