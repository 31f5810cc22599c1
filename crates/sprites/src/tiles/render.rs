//! The tile renderer, for any layout of cells: runs of tiles from one picture are blitted together,
//! and the rest go one by one through a transform.

use core::iter;

use rasterbob_core::{Canvas, Filter, Ink, Point, Rect, Size, Sprite, Stamp, Transform, Vec2};

use super::Tile;
use crate::ink::if_colors;

/// A tile, its pixels and its place, for [`draw_tiles`].
#[derive(Clone, Copy, Debug)]
pub struct PlacedTile {
    /// Its flips and its palette.
    pub tile: Tile,
    /// Which of the map's pictures holds it.
    pub picture: usize,
    /// Where it lies in that picture.
    pub part: Rect,
    /// The map's pixels that it fills. If it is transposed, it keeps their bottom left corner.
    pub rect: Rect,
}

impl PlacedTile {
    /// `None` unless a blit can draw it.
    #[inline]
    fn stamp(&self, offset: Point) -> Option<Stamp> {
        let Self { tile, part, rect, .. } = *self;
        let at = Point::new(rect.left().checked_add(offset.x)?, rect.top().checked_add(offset.y)?);
        (!tile.is_transposed && rect.size() == part.size())
            .then_some(Stamp::new(part, at).flip(tile.flip))
    }

    /// From its pixels, once they are transposed about their bottom left corner, to the map's.
    fn transform(&self) -> Transform {
        let (to, from) = (sides(self.rect.size()), sides(self.part.size()));
        let (x, y) = (to.x / from.x, to.y / from.y);
        let scale = if self.tile.is_transposed { (y, x) } else { (x, y) };
        let corner = Point::new(self.rect.left(), self.rect.bottom());
        Transform::at(corner).scale(scale).pivot((0.0, from.y))
    }
}

/// Draws the tiles of a map of any layout, in order, as [`Tile::draw`] would draw each. Their sides
/// are aliased, so that those which abut have no seam.
///
/// `picture_of` is given a tile's [`picture`](PlacedTile::picture) and [`palette`](Tile::palette).
/// Where it has no answer, the tile is left out.
pub fn draw_tiles<'a, I: Ink>(
    target: &mut impl Canvas<'a, I>,
    tiles: impl Iterator<Item = PlacedTile>,
    picture_of: impl Fn(usize, u8) -> Option<Sprite<'a, I>>,
    camera: Transform,
) {
    let (offset, mut tiles) = (whole_offset(camera), tiles.peekable());
    while let Some(first @ PlacedTile { tile, part, .. }) = tiles.next() {
        let Some(picture) = picture_of(first.picture, tile.palette) else { continue };
        let Some(stamp) = offset.and_then(|offset| first.stamp(offset)) else {
            let pixels = if_colors(picture.crop(part), Sprite::hard_edges);
            tile.draw(target, pixels, first.transform(), camera);
            continue;
        };
        let run = iter::from_fn(|| {
            let next = tiles.peek()?;
            let is_alike = (next.picture, next.tile.palette) == (first.picture, tile.palette);
            let stamp = next.stamp(offset?).filter(|_| is_alike)?;
            tiles.next();
            Some(stamp)
        });
        target.blit_parts(picture, iter::once(stamp).chain(run));
    }
}

impl Tile {
    /// Draws a tile's pixels with its flips. If it is transposed, their bottom left corner stays.
    ///
    /// `place` puts them on a map, and `camera` puts that on the target. If it zooms out, colours
    /// that have no filter of their own get [`Filter::Area`].
    pub fn draw<'a, I: Ink>(
        self,
        target: &mut impl Canvas<'a, I>,
        pixels: Sprite<'a, I>,
        place: Transform,
        camera: Transform,
    ) {
        let size = sides(pixels.stored_bounds().size());
        let (mut sprite, mut place) = (pixels.flip(self.flip), camera * place);
        if self.is_transposed {
            let transpose = [[0.0, 1.0], [1.0, 0.0], [0.0, size.y - size.x]];
            sprite = pixels.flip(self.transposed().flip);
            place = place * Transform::from_columns(transpose);
        }
        let [across, down, _] = camera.to_columns();
        // A rotation alone leaves these a rounding error short of 1.
        if [across, down].iter().any(|[x, y]| x * x + y * y < 0.9999) {
            if !sprite.is_filtered() {
                sprite = if_colors(sprite, |sprite| sprite.filter(Filter::Area));
            }
            place = snap_to_pixels(place, size);
        }
        target.draw(sprite, place);
    }
}

/// Moves an axis-aligned tile's sides to the edges of the pixels that it covers. Otherwise the
/// texels that reach into a neighbour's pixel would count in no pixel's mean.
fn snap_to_pixels(place: Transform, size: Vec2) -> Transform {
    let [first, last] = [Vec2::ZERO, size].map(|corner| Vec2::from(place.apply(corner).snap()));
    let Vec2 { x, y } = last - first;
    let [across, down] = match place.to_columns() {
        [[_, 0.0], [0.0, _], _] => [[x / size.x, 0.0], [0.0, y / size.y]],
        [[0.0, _], [_, 0.0], _] => [[0.0, y / size.x], [x / size.y, 0.0]],
        _ => return place,
    };
    Transform::from_columns([across, down, [first.x, first.y]])
}

/// How far a transform moves, if it only moves by whole pixels.
pub(super) fn whole_offset(transform: Transform) -> Option<Point> {
    Some(transform.apply(Vec2::ZERO).snap()).filter(|&at| transform == Transform::at(at))
}

fn sides(size: Size) -> Vec2 {
    Vec2::new(size.width as f32, size.height as f32)
}
