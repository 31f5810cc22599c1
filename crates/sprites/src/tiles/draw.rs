//! Drawing a tile map, whole or with an offset for each scanline.

use core::ops::Deref;

use rasterbob_core::{BufferMut, Format, Point, Raster, Rect, Sprite, Stamp};

use super::{Tile, TileMap};

impl<T: Copy + Into<Tile>, B: Deref<Target = [T]>> TileMap<B> {
    /// Draws the map with its top left corner at `at`. To scroll it, pass `-camera`.
    pub fn draw<'a, F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        tile_set: impl Into<Sprite<'a, F::Ink>>,
        at: impl Into<Point>,
    ) {
        let tile_set = tile_set.into();
        let (columns, rows) = self.grid.shape(tile_set.stored_bounds().size());
        // The outline of a tile beside the view reaches into it.
        let area =
            target.visible().inset(-i32::from(tile_set.bounds() != tile_set.stored_bounds()));
        let count = (columns * rows).min(Tile::EMPTY.number.into());
        let stamps = self.places_in(area, at.into()).filter_map(|([x, y], place)| {
            let Tile { number, flip } = self.cells[place].into();
            let number = Some(u32::from(number)).filter(|&number| number < count)?;
            let corner = Point::new(x.try_into().ok()?, y.try_into().ok()?);
            Some(Stamp::new(self.grid.rect(number % columns, number / columns), corner).flip(flip))
        });
        target.blit_parts(tile_set.crop(tile_set.stored_bounds()), stamps);
    }

    /// Like [`draw`](Self::draw), with the map at another place for each row of the target: for
    /// parallax, ripples and split screens.
    ///
    /// `at` is called once with each visible `y`, from the top. Neighbouring rows that get the same
    /// answer are drawn together.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Grid, TileMap, Wrap};
    /// # let (tile_set, mut screen) = (Surface::<Rgb565>::new((16, 16))?, Surface::<Rgb565>::new((320, 200))?);
    /// # let (backdrop, camera) = (TileMap::constant(&[0_u8], 1, Grid::cells_of(16, 16)).wrap(Wrap::Both), Point::ZERO);
    /// // The clouds above row 80 are further away than the hills.
    /// backdrop.draw_scanlines(&mut screen, &tile_set, |y| (-camera.x / if y < 80 { 8 } else { 2 }, 0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn draw_scanlines<'a, F: Format, P: Into<Point>>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        tile_set: impl Into<Sprite<'a, F::Ink>>,
        mut at: impl FnMut(i32) -> P,
    ) {
        let (tile_set, area) = (tile_set.into(), target.visible());
        let mut rows = area.rows().map(|y| (y, at(y).into())).peekable();
        while let Some((top, at)) = rows.next() {
            let mut height = 1;
            while rows.next_if(|&(_, next)| next == at).is_some() {
                height += 1;
            }
            let run = Rect::new(area.left(), top, area.width(), height);
            self.draw(&mut target.clip_mut(run), tile_set, at);
        }
    }
}
