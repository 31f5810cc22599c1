//! Culling an orthogonal map to the cells that show, through a camera or a scroll for each scanline.

use core::ops::Deref;

use rasterbob_core::{Canvas, Ink, Point, Rect, Size, Sprite, Transform};

use super::render::{PlacedTile, draw_tiles, whole_offset};
use super::{Tile, TileMap};

impl<T: Copy + Into<Tile>, B: Deref<Target = [T]>> TileMap<B> {
    /// Draws the map through a transform, such as a [camera](Transform::camera) that scrolls and
    /// zooms without seams. Zoomed out, colours are filtered.
    ///
    /// Each tile's [`palette`](Tile::palette) picks its picture from `tile_sets`: mostly just one, or
    /// one through several palettes or remaps, as on a console. With no such picture, it is left out.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// # use rasterbob_sprites::{Grid, Tile, TileMap};
    /// const DOT: View<Indexed8> = View::constant(&[0], 1);
    /// let map = TileMap::new(vec![Tile::new(0), Tile::new(0).palette(1)], 2, Grid::cells_of(1, 1))?;
    /// let tile_sets = [DOT.with_palette(&[Color::RED]), DOT.with_palette(&[Color::BLUE])];
    ///
    /// let mut screen = Surface::<Rgb565>::new((6, 3))?;
    /// map.draw_with(&mut screen, &tile_sets, Transform::camera((0, 0), 3.0));
    /// assert_eq!([2, 3].map(|x| screen.get((x, 2))), [Some(Color::RED), Some(Color::BLUE)]);
    /// # Ok::<(), Box<dyn std::error::Error>>(())
    /// ```
    pub fn draw_with<'a, I: Ink>(
        &self,
        target: &mut impl Canvas<'a, I>,
        tile_sets: &[Sprite<'a, I>],
        place: Transform,
    ) {
        match whole_offset(place) {
            Some(at) => self.draw_at(target, tile_sets, at, Transform::IDENTITY),
            None => self.draw_at(target, tile_sets, Point::ZERO, place),
        }
    }

    /// With the map's corner at `origin`, before the camera.
    fn draw_at<'a, I: Ink>(
        &self,
        target: &mut impl Canvas<'a, I>,
        tile_sets: &[Sprite<'a, I>],
        origin: Point,
        camera: Transform,
    ) {
        let Some(inverse) = camera.inverse().filter(|_| !target.visible().is_empty()) else {
            return;
        };
        // The outline of a tile beside the view reaches into it.
        let has_outline = tile_sets.iter().any(|set| set.bounds() != set.stored_bounds());
        let area = inverse.bounds(target.visible()).inset(-i32::from(has_outline));
        let tiles =
            self.places_in(self.with_overhang(area), origin).filter_map(|([x, y], place)| {
                let tile: Tile = self.cells[place].into();
                let size = tile_sets.get(usize::from(tile.palette))?.stored_bounds().size();
                let (number, (columns, rows)) = (u32::from(tile.number), self.grid.shape(size));
                let part = (number < (columns * rows).min(Tile::EMPTY.number.into()))
                    .then(|| self.grid.rect(number % columns, number / columns))?;
                let rect =
                    Rect::new(x.try_into().ok()?, y.try_into().ok()?, part.width(), part.height());
                Some(PlacedTile { tile, picture: 0, part, rect })
            });
        let picture_of = |_, palette| {
            tile_sets.get(usize::from(palette)).map(|set| set.crop(set.stored_bounds()))
        };
        draw_tiles(target, tiles, picture_of, camera);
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

    /// Like [`draw_with`](Self::draw_with), with the map's corner at another pixel for each row of the target: for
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
    /// backdrop.draw_scanlines(&mut screen, &[tile_set.sprite()], |y| (-camera.x / if y < 80 { 8 } else { 2 }, 0));
    /// # Ok::<(), Error>(())
    /// ```
    pub fn draw_scanlines<'a, I: Ink, P: Into<Point>>(
        &self,
        target: &mut impl Canvas<'a, I>,
        tile_sets: &[Sprite<'a, I>],
        mut at: impl FnMut(i32) -> P,
    ) {
        let area = target.visible();
        let mut rows = area.rows().map(|y| (y, at(y).into())).peekable();
        while let Some((top, at)) = rows.next() {
            let mut height = 1;
            while rows.next_if(|&(_, next)| next == at).is_some() {
                height += 1;
            }
            let run = Rect::new(area.left(), top, area.width(), height);
            self.draw_at(&mut target.clip_mut(run), tile_sets, at, Transform::IDENTITY);
        }
    }
}
