//! The tiles of a map's tile sets, and their pictures.

use std::time::Duration;

use rasterbob_core::{
    AnyColor, Color, Index, Indexed8, Palette, Point, Rect, Size, Sprite, Surface, Vec2,
};
use rasterbob_sprites::Sequence;

use crate::{Object, Properties};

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
    /// From the bottom left corner of its cell to its own.
    pub(crate) offset: Point,
    /// How large it is drawn in a cell.
    pub(crate) size: Size,
    pub(crate) anchor: Vec2,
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
