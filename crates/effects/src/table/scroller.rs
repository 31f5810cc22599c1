//! Sliding a texture through a table.

use std::fmt;
use std::marker::PhantomData;

use rasterbob_core::{BufferMut, Error, KnownFormat, Raster, Rect, SimdLevel, Size, View, ViewMut};

use super::compiled::{self, Columns, TILE_HEIGHT, TILE_WIDTH, TileRow};
use super::memory::{OutOfMemory, zeroed};
use super::{OffsetTable, kernel};
use crate::threads::in_bands;

/// How far a texture has slid. It is added to every offset in one 16-bit sum, so `u` carries into `v`.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Shift(u16);

impl Shift {
    /// `u` texels across and `v` down.
    pub const fn new(u: i32, v: i32) -> Self {
        Self(u.wrapping_add(v.wrapping_mul(256)) as u16)
    }

    /// The classic motion of anis: `256 cos t` across and `512 sin t` down, truncated.
    pub fn orbit(t: f64) -> Self {
        Self::new((256.0 * libm::cos(t)) as i32, (512.0 * libm::sin(t)) as i32)
    }
}

/// A texture seen through an [`OffsetTable`], ready to draw at any [`Shift`].
///
/// Any format works. Those of one byte are the fastest by far: for them the table is compiled
/// into vector shuffles.
///
/// ```
/// use rasterbob_core::{Indexed8, Surface};
/// use rasterbob_effects::{OffsetTable, Scroller, Shift};
///
/// let texture = Surface::<Indexed8>::from_fn((256, 256), |at| (at.x ^ at.y) as u8)?;
/// let anis = Scroller::new(OffsetTable::anis((320, 200), (160, 100))?, &texture)?;
///
/// let mut screen = Surface::new((320, 200))?;
/// anis.draw(&mut screen, Shift::new(0, 5));
/// assert_eq!(screen.get((170, 100)), Some(128 ^ 15));
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
#[derive(Clone)]
pub struct Scroller<F> {
    table: OffsetTable,
    /// 256 rows of 256.
    texels: Vec<u8>,
    compiled: Option<(Vec<TileRow>, Columns)>,
    format: PhantomData<F>,
}

impl<F: KnownFormat> Scroller<F> {
    /// Keeps the table and a copy of the texture, which is stretched to 256x256 if it is not that size.
    ///
    /// # Errors
    /// If the texture is empty, or memory runs out.
    pub fn new<'a>(table: OffsetTable, texture: impl Into<View<'a, F>>) -> Result<Self, Error> {
        let original = texture.into();
        if original.visible().is_empty() {
            return Err(Error::Empty);
        }
        let frame = table.size();
        let out_of_memory = |error: OutOfMemory| error.for_table(frame);
        let size = size_of::<F::Pixel>();
        let mut texels = zeroed(size << 16).map_err(out_of_memory)?;
        let nearest = |place: usize, side: u32| (2 * place + 1) * side as usize / 512;
        for (v, row) in texels.chunks_exact_mut(256 * size).enumerate() {
            let y = original.visible().top() + nearest(v, original.height()) as i32;
            let from = original.row(y).ok_or(Error::Empty)?;
            let stretched = &mut [0; 256 * 4][..256 * size];
            for (u, texel) in stretched.chunks_exact_mut(size).enumerate() {
                texel.copy_from_slice(&from[nearest(u, original.width()) * size..][..size]);
            }
            row.copy_from_slice(stretched);
            // Texels reach the frame as they are, so a blit cleans their padding.
            if !F::FORMAT.has_alpha() {
                let stretched = View::<F>::from_bytes(stretched, (256, 1), 256 * size)?;
                ViewMut::<F>::from_bytes(row, (256, 1), 256 * size)?.blit(stretched, (0, 0));
            }
        }
        let compile = |bytes| Ok((compiled::compile(&table)?, Columns::new(bytes)?));
        let compiled =
            texels[..].try_into().ok().map(compile).transpose().map_err(out_of_memory)?;
        Ok(Self { table, texels, compiled, format: PhantomData })
    }

    /// Replaces the target's pixels from the origin to the table's size.
    pub fn draw(&self, target: &mut Raster<F, impl BufferMut>, shift: Shift) {
        let min_pixels = if self.compiled.is_some() { 1 << 18 } else { 1 << 16 };
        in_bands(target.clip_mut(self.table.size().into()), min_pixels, &|band| match band
            .has_clip_mask()
        {
            false => self.draw_band(band, shift),
            true => self.draw_through_mask(band, shift),
        });
    }

    /// Texels are written straight to memory, so they go to the stack first and are copied from there.
    fn draw_through_mask(&self, mut band: ViewMut<'_, F>, shift: Shift) {
        const SIZE: Size = Size::new(16 * TILE_WIDTH as u32, 2 * TILE_HEIGHT as u32);
        let (area, mut memory) = (band.visible(), [0; 4 * SIZE.area() as usize]);
        let pitch = SIZE.width as usize * size_of::<F::Pixel>();
        let mut block = ViewMut::<F>::from_bytes(&mut memory, SIZE, pitch).expect("a block fits");
        // Blocks start where the table's tiles do.
        let (left, top) = (area.left() & -(TILE_WIDTH as i32), area.top() & -(TILE_HEIGHT as i32));
        for y in (top..area.bottom()).step_by(SIZE.height as usize) {
            for x in (left..area.right()).step_by(SIZE.width as usize) {
                let mut part = block.translate_mut((-x, -y)).into_clip(area);
                self.draw_band(part.view_mut(), shift);
                band.copy_from(&part, (0, 0));
            }
        }
    }

    fn draw_band(&self, mut band: ViewMut<'_, F>, shift: Shift) {
        let area = band.visible();
        let tiled = self.draw_whole_tiles(&mut band, shift).unwrap_or(Rect::new(
            area.left(),
            area.top(),
            0,
            0,
        ));
        let margins = [
            Rect::from_edges(area.left(), area.top(), area.right(), tiled.top()),
            Rect::from_edges(area.left(), tiled.top(), tiled.left(), tiled.bottom()),
            Rect::from_edges(tiled.right(), tiled.top(), area.right(), tiled.bottom()),
            Rect::from_edges(area.left(), tiled.bottom(), area.right(), area.bottom()),
        ];
        for margin in margins {
            for (pixels, y) in band.clip_mut(margin).rows_mut().zip(margin.rows()) {
                let offsets = &self.table.row(y as usize)[margin.left() as usize..];
                look_up::<F>(&self.texels, offsets, shift, pixels);
            }
        }
    }

    /// Returns the part that it drew.
    fn draw_whole_tiles(&self, band: &mut ViewMut<'_, F>, shift: Shift) -> Option<Rect> {
        // Without a byte shuffle, plain look-ups are faster.
        let level = Some(SimdLevel::current()).filter(|level| level.has_shuffle())?;
        let (rows, columns) = self.compiled.as_ref()?;
        let (area, width, height) = (band.visible(), TILE_WIDTH as i32, TILE_HEIGHT as i32);
        if area.is_empty() {
            return None;
        }
        let (left, top) = ((area.left() + width - 1) & -width, (area.top() + height - 1) & -height);
        let tiled = Rect::from_edges(left, top, area.right() & -width, area.bottom() & -height);
        let tiles = left as usize / TILE_WIDTH..tiled.right() as usize / TILE_WIDTH;
        let (columns, texels) = (columns.shifted(shift.0)?, &self.texels);

        let mut inner = band.clip_mut(tiled);
        let mut lines = inner.rows_mut().map(|line| line.as_chunks_mut::<TILE_WIDTH>().0);
        for y in tiled.rows().step_by(TILE_HEIGHT).map(|y| y as usize) {
            let (row, mut lines) = (
                &rows[y / TILE_HEIGHT],
                [lines.next()?, lines.next()?, lines.next()?, lines.next()?],
            );
            for (line, y) in lines.iter_mut().zip(y..).filter(|_| !row.scattered.is_empty()) {
                let offsets = self.table.row(y).as_chunks::<TILE_WIDTH>().0;
                for &tile in row.scattered.iter().filter(|tile| tiles.contains(tile)) {
                    look_up::<F>(texels, &offsets[tile], shift, &mut line[tile - tiles.start]);
                }
            }
            level.dispatch(kernel::DrawTiles { row, tiles: tiles.clone(), columns, lines });
        }
        (!tiled.is_empty()).then_some(tiled)
    }
}

#[inline(always)]
fn look_up<F: KnownFormat>(texels: &[u8], offsets: &[u16], shift: Shift, pixels: &mut [u8]) {
    let size = size_of::<F::Pixel>();
    let texels = &texels[..size << 16];
    for (pixel, offset) in pixels.chunks_exact_mut(size).zip(offsets) {
        pixel.copy_from_slice(&texels[usize::from(offset.wrapping_add(shift.0)) * size..][..size]);
    }
}

impl<F> fmt::Debug for Scroller<F> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Scroller").field("table", &self.table).finish_non_exhaustive()
    }
}
