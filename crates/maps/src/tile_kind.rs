//! The tiles of a map's tile sets, and their pictures.

use std::ops::Range;
use std::time::Duration;

use rasterbob_core::{
    AnyColor, Color, Index, Indexed8, Palette, Point, Rect, Size, Sprite, Surface, Vec2,
};
use rasterbob_sprites::Sequence;

use crate::{Object, Properties};

/// What a tile set says of itself.
///
/// ```no_run
/// # let level = rasterbob_maps::Map::load("level.tmx")?;
/// let tile = level.layers[0].get((3, 4));
/// let is_water = tile.and_then(|tile| level.tile_set(tile)).is_some_and(|set| set.class == "Water");
/// # Ok::<(), rasterbob_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct TileSet {
    /// What the editor calls it.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The numbers of its tiles in the map.
    pub(crate) numbers: Range<usize>,
    /// That of an object that shows one of them.
    pub(crate) anchor: Vec2,
    /// What any of them may cover, from the top left corner of its cell.
    pub(crate) tile_bounds: Rect,
}

/// What a tile set says of one tile.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct TileKind {
    /// Its number in its tile set, as the editor shows it.
    pub id: u32,
    /// Its class, or type.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The shapes that were drawn on it to collide with, from its top left corner.
    pub collision: Vec<Object>,
    pub(crate) image: TileImage,
    /// The tiles that it shows in turn, and for how long.
    pub(crate) frames: (Vec<usize>, Vec<Duration>),
}

#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) struct TileImage {
    /// Its place among the map's textures.
    pub(crate) texture: usize,
    pub(crate) part: Rect,
    /// How far it is moved, in its own pixels.
    pub(crate) offset: Point,
    pub(crate) fill_mode: FillMode,
    /// The box that it fills in a cell.
    pub(crate) slot: Size,
    /// Where it is drawn from the top left corner of its cell: as it is, and to be transposed.
    pub(crate) rects: [Rect; 2],
}

/// How a tile fills a box of another shape.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub(crate) enum FillMode {
    #[default]
    Stretch,
    /// It keeps its aspect ratio, in the middle of the box.
    Fit,
}

impl TileImage {
    /// The top left corner and the scale of its pixels in a box, which for a transposed tile is
    /// transposed with them about its bottom left corner. Its offset is scaled, but not transposed.
    pub(crate) fn fitted(&self, size: Vec2, is_transposed: bool) -> (Vec2, Vec2) {
        let own = Vec2::new(self.part.width() as f32, self.part.height() as f32);
        let mut scale = Vec2::new(size.x / own.x, size.y / own.y);
        let mut margin = Vec2::ZERO;
        if self.fill_mode == FillMode::Fit {
            scale = Vec2::from(scale.x.min(scale.y));
            margin = (size - own * scale.x) / 2.0;
        }
        if is_transposed {
            margin = Vec2::new(margin.y, 2.0 * margin.y - margin.x);
        }
        let offset = Vec2::from(self.offset);
        (margin + Vec2::new(offset.x * scale.x, offset.y * scale.y), scale)
    }

    /// With its `rects`, for a box that stands on the bottom left corner of a cell.
    pub(crate) fn placed(self, size: Size, cell: Size) -> Self {
        let rects = [false, true].map(|is_transposed| {
            let sides = Vec2::new(size.width as f32, size.height as f32);
            let (corner, scale) = self.fitted(sides, is_transposed);
            let side = |own: u32, scale: f32| (own as f32 * scale).round() as u32;
            let drawn =
                Size::new(side(self.part.width(), scale.x), side(self.part.height(), scale.y));
            let rise = Point::new(0, cell.height as i32 - size.height as i32);
            Rect::from(drawn).translate(corner.snap() + rise)
        });
        Self { slot: size, rects, ..self }
    }

    /// What it may cover, from the top left corner of its cell.
    pub(crate) fn bounds(&self) -> Rect {
        let [plain, other] = self.rects;
        let top = other.bottom().saturating_sub_unsigned(other.width());
        plain.union(Rect::new(other.left(), top, other.height(), other.width()))
    }
}

impl TileKind {
    /// The tile that it shows in place of itself, if it is animated.
    #[inline]
    pub(crate) fn frame_at(&self, time: Duration) -> Option<usize> {
        Sequence::new("", &self.frames.0).durations(&self.frames.1).frame_at(time)
    }
}

/// A picture in the format that is quickest to draw.
#[derive(Clone, Debug)]
pub(crate) struct Texture {
    pub(crate) colors: Surface<AnyColor>,
    /// For tiles that choose another palette. All transparent pixels have the one index beside them.
    indices: Option<(Surface<Indexed8>, Option<Index>)>,
}

impl Texture {
    pub(crate) fn new(colors: Surface<AnyColor>, indices: Option<Surface<Indexed8>>) -> Self {
        let indices = indices.map(|mut indices| {
            let (area, mut key) = (indices.visible(), None);
            for at in area.rows().flat_map(|y| area.columns().map(move |x| (x, y))) {
                if let (Some(Color { a: 0, .. }), Some(index)) = (colors.get(at), indices.get(at)) {
                    indices.set(at, *key.get_or_insert(index));
                }
            }
            (indices, key)
        });
        Self { colors, indices }
    }

    /// Another palette changes an indexed picture's colours, and leaves its holes.
    pub(crate) fn sprite<'a>(&'a self, palette: Option<&'a Palette>) -> Sprite<'a> {
        match (&self.indices, palette) {
            (Some((indices, key)), Some(palette)) => {
                key.map_or(indices.sprite(), |key| indices.keyed(key)).with_palette(palette)
            }
            _ => self.colors.sprite(),
        }
    }
}
