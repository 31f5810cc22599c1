//! Tile sets and their pictures.

use std::collections::HashMap;
use std::ptr;
use std::rc::Rc;
use std::time::Duration;

use rasterbob_core::{
    Color, Picture, Point, PremulBgra8888, Rect, Rgba8888, Size, Surface, Vec2, Xrgb8888,
};
use rasterbob_io::{Error, Reading, Result};
use tiled::{FillMode, ObjectAlignment, TileRenderSize, Tileset};

use super::objects::{self, color};
use crate::lattice::Kind;
use crate::tile_kind::{Texture, TileImage};
use crate::{Map, Tile, TileKind};

/// A map in the making.
pub(super) struct Builder {
    pub(super) map: Map,
    pub(super) reading: Reading,
    pub(super) known: Known,
}

/// The places in the map of what has been added to it.
#[derive(Default)]
pub(super) struct Known {
    tile_sets: HashMap<*const Tileset, usize>,
    textures: HashMap<(*const Picture, Option<Color>), usize>,
}

impl Builder {
    pub(super) fn tile(&mut self, tile_set: &Tileset, id: u32) -> Result<Tile> {
        let place = self.tile_set(tile_set)?;
        let lacks = || format!("the tile set {:?} has no tile {id}", tile_set.name);
        self.map.tile_in(place, id).ok_or_else(|| Error::malformed(lacks()))
    }

    /// Adds a tile set, unless it is there, and gives its place.
    pub(super) fn tile_set(&mut self, set: &Tileset) -> Result<usize> {
        if let Some(&place) = self.known.tile_sets.get(&ptr::from_ref(set)) {
            return Ok(place);
        }
        let (place, first) = (self.map.tile_sets.len(), self.map.kinds.len());
        for (id, texture, part) in self.parts(set).map_err(|error| error.in_file(&set.source))? {
            let image = self.tile_image(set, texture, part);
            self.map.kinds.push(TileKind { id, image, ..TileKind::default() });
        }
        self.map.tile_sets.push((set.name.clone(), first..self.map.kinds.len()));
        self.known.tile_sets.insert(set, place);

        for (id, data) in set.tiles() {
            // Tiled keeps what was said of a tile when its picture shrinks.
            let Some(tile) = self.map.tile_in(place, id) else { continue };
            let frames = data.animation.iter().flatten().map(|frame| {
                let shown = usize::from(self.tile(set, frame.tile_id)?.number);
                Ok((shown, Duration::from_millis(frame.duration.into())))
            });
            let frames = frames.collect::<Result<_>>()?;
            let kind = &mut self.map.kinds[usize::from(tile.number)];
            let shapes = data.collision.iter().flat_map(|layer| layer.object_data());
            (kind.frames, kind.collision) = (frames, shapes.map(objects::object).collect());
            (kind.class, kind.properties) =
                (data.user_type.clone(), objects::properties(&data.properties));
        }
        Ok(place)
    }

    /// The id, texture and part of each tile, in order.
    fn parts(&mut self, set: &Tileset) -> Result<Vec<(u32, usize, Rect)>> {
        let mut parts = Vec::new();
        let max_count = usize::from(Tile::EMPTY.number) - self.map.kinds.len();
        if let Some(image) = &set.image {
            let texture = self.texture(image)?;
            let Size { width, height } = self.map.textures[texture].colors.size();
            let starts = |length: u32, side: u32| {
                let end = length.checked_sub(side).filter(|_| side > 0).map_or(0, |last| last + 1);
                (set.margin..end).step_by(side.saturating_add(set.spacing).max(1) as usize)
            };
            let rects = starts(height, set.tile_height).flat_map(|y| {
                let rect = move |x| Rect::new(x as i32, y as i32, set.tile_width, set.tile_height);
                starts(width, set.tile_width).map(rect)
            });
            parts
                .extend((0..).zip(rects).map(|(id, rect)| (id, texture, rect)).take(max_count + 1));
        } else {
            for (id, tile) in set.tiles() {
                let (Some(image), Some(rect)) = (&tile.image, tile.image_rect) else { continue };
                let texture = self.texture(image)?;
                let whole = self.map.textures[texture].colors.visible();
                let part = Rect::new(rect.x, rect.y, rect.width as u32, rect.height as u32);
                if !part.is_empty() && part.intersect(whole) != part {
                    return Err(Error::malformed(format!("tile {id} lies outside its picture")));
                }
                parts.push((id, texture, if part.is_empty() { whole } else { part }));
            }
            parts.sort_by_key(|&(id, ..)| id);
        }
        if parts.len() > max_count {
            return Err(Error::too_large("the tile sets are past the limit of 65,535 tiles"));
        }
        Ok(parts)
    }

    fn tile_image(&mut self, set: &Tileset, texture: usize, part: Rect) -> TileImage {
        let (cell, own) = (self.map.lattice.cell, part.size());
        let mut offset = Point::new(set.offset_x, set.offset_y);
        let size = match (set.tile_render_size, set.fill_mode) {
            (TileRenderSize::Tile, _) => own,
            (TileRenderSize::Grid, FillMode::Stretch) => cell,
            (TileRenderSize::Grid, FillMode::PreserveAspectFit) => {
                let width = cell.width.min(cell.height * own.width / own.height);
                let height = cell.height.min(cell.width * own.height / own.width);
                offset += Point::new(
                    (cell.width - width) as i32 / 2,
                    -((cell.height - height) as i32 / 2),
                );
                Size::new(width, height)
            }
        };
        // It may be transposed.
        let side = size.width.max(size.height);
        let square = Rect::new(0, cell.height as i32 - side as i32, side, side);
        self.map.tile_bounds =
            self.map.tile_bounds.union(square.translate(offset)).union(cell.into());
        let anchor =
            anchor(set.object_alignment, matches!(self.map.lattice.kind, Kind::Isometric(_)));
        TileImage { texture, part, offset, size, anchor }
    }

    /// Adds a picture, unless it is there, and gives its place.
    pub(super) fn texture(&mut self, image: &tiled::Image) -> Result<usize> {
        let (picture, key) =
            (self.reading.picture(&image.source)?, image.transparent_colour.map(color));
        if let Some(&place) = self.known.textures.get(&(Rc::as_ptr(&picture), key)) {
            return Ok(place);
        }
        self.reading.count(picture.size().area())?;
        self.known.textures.insert((Rc::as_ptr(&picture), key), self.map.textures.len());
        self.map.textures.push(texture(&picture, key).map_err(Error::too_large)?);
        Ok(self.map.textures.len() - 1)
    }
}

fn texture(picture: &Picture, key: Option<Color>) -> Result<Texture, rasterbob_core::Error> {
    let mut straight = Surface::<Rgba8888>::from_sprite(picture)?;
    let pixels = straight.bytes_mut().as_chunks_mut::<4>().0;
    pixels
        .iter_mut()
        .filter(|pixel| Some(Color::from(**pixel)) == key)
        .for_each(|hole| *hole = [0; 4]);
    let colors = match pixels.iter().all(|&[.., alpha]| alpha == 255) {
        true => Surface::<Xrgb8888>::from_sprite(&straight)?.into_any(),
        false => Surface::<PremulBgra8888>::from_sprite(&straight)?.into_any(),
    };
    let indices =
        if let Picture::Indexed(indices, _) = picture { Some(indices.clone()) } else { None };
    Ok(Texture::new(colors, indices))
}

fn anchor(alignment: ObjectAlignment, is_isometric: bool) -> Vec2 {
    use ObjectAlignment::*;
    Vec2::from(match alignment {
        TopLeft => (0.0, 0.0),
        Top => (0.5, 0.0),
        TopRight => (1.0, 0.0),
        Left => (0.0, 0.5),
        Center => (0.5, 0.5),
        Right => (1.0, 0.5),
        Unspecified if is_isometric => (0.5, 1.0),
        Unspecified | BottomLeft => (0.0, 1.0),
        Bottom => (0.5, 1.0),
        BottomRight => (1.0, 1.0),
    })
}
