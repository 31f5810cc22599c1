//! Drawing a tile map, whole, zoomed or with an offset for each scanline.

use core::ops::Deref;

use rasterbob_core::{
    BufferMut, Format, Ink, Point, Raster, Rect, Size, Sprite, Stamp, Transform, Vec2,
};

use super::{Tile, TileMap};

impl<T: Copy + Into<Tile>, B: Deref<Target = [T]>> TileMap<B> {
    /// Draws the map with its top left corner at `at`. To scroll it, pass `-camera`.
    pub fn draw<'a, F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        tile_set: impl Into<Sprite<'a, F::Ink>>,
        at: impl Into<Point>,
    ) {
        self.draw_those(target, tile_set.into(), at.into(), |_| true);
    }

    /// Draws the map through a transform, such as a [camera](Transform::camera) that zooms without
    /// seams. Each tile's [`palette`](Tile::palette) picks its look from `tile_sets`: mostly one
    /// picture through several palettes or remaps, as on a console. With no such look, it is left out.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Grid, Tile, TileMap};
    /// const DOT: View<Indexed8> = View::constant(&[0], 1);
    /// let map = TileMap::new(vec![Tile::new(0), Tile::new(0).palette(1)], 2, Grid::cells_of(1, 1))?;
    /// let looks = [DOT.with_palette(&[Color::RED]), DOT.with_palette(&[Color::BLUE])];
    ///
    /// let mut screen = Surface::<Rgb565>::new((6, 3))?;
    /// map.draw_with(&mut screen, &looks, Transform::camera((0, 0), 3.0));
    /// assert_eq!([2, 3].map(|x| screen.get((x, 2))), [Some(Color::RED), Some(Color::BLUE)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_with<F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        tile_sets: &[Sprite<'_, F::Ink>],
        place: Transform,
    ) {
        let at = place.apply(Vec2::ZERO).snap();
        if place == Transform::at(at) {
            for (&tile_set, palette) in tile_sets.iter().zip(0..=u8::MAX) {
                self.draw_those(target, tile_set, at, |tile| tile.palette == palette);
            }
        } else if let Some(inverse) = place.inverse() {
            let area = inverse.bounds(target.visible());
            self.draw_singly(target, (area, place), |tile| {
                tile_sets.get(usize::from(tile.palette))
            });
        }
    }

    fn draw_those<F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        tile_set: Sprite<'_, F::Ink>,
        at: Point,
        is_wanted: impl Fn(Tile) -> bool,
    ) {
        // The outline of a tile beside the view reaches into it.
        let area =
            target.visible().inset(-i32::from(tile_set.bounds() != tile_set.stored_bounds()));
        let part_of = self.parts(&tile_set);
        let mut has_transposed = false;
        let stamps = self.places_in(self.with_overhang(area), at).filter_map(|([x, y], place)| {
            let tile = Some(self.cells[place].into()).filter(|&tile| is_wanted(tile))?;
            has_transposed |= tile.is_transposed;
            let corner = Point::new(x.try_into().ok()?, y.try_into().ok()?);
            (!tile.is_transposed).then_some(Stamp::new(part_of(tile)?, corner).flip(tile.flip))
        });
        target.blit_parts(tile_set.crop(tile_set.stored_bounds()), stamps);
        if has_transposed {
            let look = |tile: Tile| (tile.is_transposed && is_wanted(tile)).then_some(&tile_set);
            let target = &mut target.translate_mut(at);
            let area = target.visible();
            self.draw_singly(target, (area, Transform::IDENTITY), look);
        }
    }

    /// Draws each tile in `area` that has a look.
    fn draw_singly<'a, 'b: 'a, F: Format>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        (area, place): (Rect, Transform),
        look_of: impl Fn(Tile) -> Option<&'a Sprite<'b, F::Ink>>,
    ) {
        for (cell, tile) in self.cells_in(self.with_overhang(area.inset(-1))) {
            let tile = tile.into();
            if let Some(look) = look_of(tile)
                && let Some(part) = self.parts(look)(tile)
            {
                let sprite = look.crop(part.translate(look.stored_bounds().origin()));
                let (flip, pose) = tile.pose(part.size());
                target.draw(sprite.flip(flip), place * Transform::at(cell.origin()) * pose);
            }
        }
    }

    /// What gives a tile's part of the tile set, if that has it.
    fn parts<I: Ink>(
        &self,
        tile_set: &Sprite<'_, I>,
    ) -> impl Fn(Tile) -> Option<Rect> + use<I, T, B> {
        let (grid, (columns, rows)) = (self.grid, self.grid.shape(tile_set.stored_bounds().size()));
        let count = (columns * rows).min(Tile::EMPTY.number.into());
        move |tile| {
            let number = Some(u32::from(tile.number)).filter(|&number| number < count)?;
            Some(grid.rect(number % columns, number / columns))
        }
    }

    /// A transposed tile that is not square reaches out of its cell, upwards or to the right.
    fn with_overhang(&self, area: Rect) -> Rect {
        let Size { width, height } = self.grid.cell;
        let left = area.left().saturating_sub_unsigned(height.saturating_sub(width));
        let bottom = area.bottom().saturating_add_unsigned(width.saturating_sub(height));
        if area.is_empty() {
            area
        } else {
            Rect::from_edges(left, area.top(), area.right(), bottom)
        }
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
