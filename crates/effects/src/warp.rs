//! Drawing a sprite through a function of position.

use rasterbob_core::{BufferMut, Format, Raster, Rect, SimdLevel, Sprite, Vec2, ViewMut};

use crate::bands::in_bands;

/// Fewer pixels than this are quicker to sample than to hand to a thread.
const LEAST_PIXELS: u64 = 1 << 15;

const MOST_CELLS: u32 = 4096;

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
#[derive(Clone, Copy, Debug)]
#[must_use]
pub struct Warp<M> {
    map: M,
    cells: Option<u32>,
}

impl<M: Fn(Vec2) -> Vec2 + Sync> Warp<M> {
    /// A warp that works the function out at the centre of every pixel.
    pub const fn new(map: M) -> Self {
        Self { map, cells: None }
    }

    /// Works the function out only at the corners of a grid of `cells` by `cells`, and draws each
    /// cell as two triangles, cut from its top left corner to its bottom right. It pays for costly functions. Fewer than 1 or more than 4,096 count as those.
    pub fn mesh(self, cells: u32) -> Self {
        Self { cells: Some(cells.clamp(1, MOST_CELLS)), ..self }
    }

    /// Fills `rect` of the target with the warped sprite.
    pub fn draw<'a, F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        sprite: impl Into<Sprite<'a, F::Ink>>,
        rect: Rect,
    ) {
        let sprite = sprite.into();
        let mut target = target.crop_mut(rect);
        let size = Vec2::new(rect.width() as f32, rect.height() as f32);
        in_bands(target.view_mut(), LEAST_PIXELS, &|band| match self.cells {
            None => self.draw_pixels(band, sprite, size),
            Some(cells) => self.draw_cells(band, sprite, size, cells),
        });
    }

    fn draw_pixels<F: Format>(
        &self,
        mut band: ViewMut<'_, F>,
        sprite: Sprite<'_, F::Ink>,
        size: Vec2,
    ) {
        let pixel = Vec2::new(1.0 / size.x, 1.0 / size.y);
        band.warp(sprite, |first, u, v| {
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

    /// The grid is regular, so a pixel's triangle and its place in it need no rasterising.
    fn draw_cells<F: Format>(
        &self,
        mut band: ViewMut<'_, F>,
        sprite: Sprite<'_, F::Ink>,
        size: Vec2,
        cells: u32,
    ) {
        let (per_pixel, step) =
            (Vec2::new(cells as f32 / size.x, cells as f32 / size.y), 1.0 / cells as f32);
        // The cell that a pixel's centre is in, and how far across it.
        let locate = |pixel: i32, per_pixel: f32| {
            let place = (pixel as f32 + 0.5) * per_pixel;
            let cell = (place as i32).min(cells as i32 - 1);
            (cell, place - cell as f32)
        };
        // The mapped corners above and below one row of cells, and which cells those are.
        let mut lines = [[[0.0; MOST_CELLS as usize + 1]; 2]; 2];
        let (mut mapped_row, mut mapped_cells) = (-1, 0..=0);
        band.warp(sprite, |first, u, v| {
            let (row, down) = locate(first.y, per_pixel.y);
            let [start, end] = [0, u.len() as i32 - 1]
                .map(|column| locate(first.x + column, per_pixel.x).0 as usize);
            if row != mapped_row || !mapped_cells.contains(&start) || !mapped_cells.contains(&end) {
                (mapped_row, mapped_cells) = (row, start..=end);
                for ([u, v], line) in lines.iter_mut().zip(row..) {
                    self.map_row(
                        start as i32,
                        [0.0, step],
                        line as f32 * step,
                        &mut u[start..end + 2],
                        &mut v[start..end + 2],
                    );
                }
            }
            let corner =
                |line: usize, cell: usize| Vec2::new(lines[line][0][cell], lines[line][1][cell]);
            for ((u, v), x) in u.iter_mut().zip(v).zip(first.x..) {
                let (cell, across) = locate(x, per_pixel.x);
                let (cell, is_lower) = (cell as usize, usize::from(down > across));
                let (far, near) = if down > across { (down, across) } else { (across, down) };
                let [from, by, to] =
                    [corner(0, cell), corner(is_lower, cell + 1 - is_lower), corner(1, cell + 1)];
                Vec2 { x: *u, y: *v } = from + (by - from) * far + (to - by) * near;
            }
        });
    }
}
