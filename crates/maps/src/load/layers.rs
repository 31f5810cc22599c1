//! Layers, and what their groups pass down to them.

use rasterbob_core::{Color, Flip, Point, Vec2};
use rasterbob_io::{Error, Result};
use tiled::{DrawOrder, LayerTile, LayerType, TileLayer};

use super::objects::{self, color, level};
use super::tile_sets::Builder;
use crate::cells::SIDE;
use crate::layer::Image;
use crate::{Layer, Object, Tile};

/// What lies round the outermost layers.
pub(super) fn plain() -> Layer {
    let (name, class, properties, objects, cells) = Default::default();
    let (offset, parallax, tint) = (Vec2::ZERO, Vec2::from(1.0), Color::WHITE);
    Layer {
        name,
        class,
        visible: true,
        offset,
        parallax,
        tint,
        properties,
        objects,
        cells,
        image: None,
    }
}

impl Builder {
    pub(super) fn add_layers(
        &mut self,
        layers: &mut dyn Iterator<Item = tiled::Layer<'_>>,
        group: &Layer,
    ) -> Result<()> {
        for own in layers {
            if own.blend_mode != "normal" {
                let (name, mode) = (&own.name, &own.blend_mode);
                return Err(Error::unsupported(format!("the blend mode {mode} of layer {name:?}")));
            }
            let tint = own.tint_color.map_or(Color::WHITE, color);
            let mut layer = Layer {
                name: own.name.clone(),
                class: own.user_type.clone(),
                visible: group.visible && own.visible,
                offset: group.offset + Vec2::new(own.offset_x, own.offset_y),
                parallax: Vec2::new(
                    group.parallax.x * own.parallax_x,
                    group.parallax.y * own.parallax_y,
                ),
                tint: group
                    .tint
                    .multiply(tint)
                    .multiply(Color::WHITE.with_alpha(level(own.opacity))),
                properties: objects::properties(&own.properties),
                ..plain()
            };
            match own.layer_type() {
                LayerType::Group(inner) => {
                    self.add_layers(&mut inner.layers(), &layer)?;
                    continue;
                }
                LayerType::Tiles(tiles) => self.fill(&mut layer, &tiles)?,
                LayerType::Image(picture) => {
                    if let Some(image) = &picture.image {
                        let repeats = [picture.repeat_x, picture.repeat_y];
                        layer.image = Some(Image { texture: self.texture(image)?, repeats });
                    }
                }
                LayerType::Objects(placed) => {
                    layer.objects =
                        placed.objects().map(|it| self.object(it)).collect::<Result<_>>()?;
                    if placed.draw_order == DrawOrder::TopDown {
                        layer.objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
                    }
                }
            }
            self.map.layers.push(layer);
        }
        Ok(())
    }

    fn fill(&mut self, layer: &mut Layer, tiles: &TileLayer) -> Result<()> {
        let mut put = |cell: Point, found: Option<LayerTile>| {
            let Some(it) = found else { return Ok(()) };
            let tile = self.tile(it.get_tileset(), it.id())?;
            layer.set(cell, flipped(tile, [it.flip_d, it.flip_h, it.flip_v]));
            Ok(())
        };
        let cells = |columns: i32, rows| {
            (0..rows).flat_map(move |y| (0..columns).map(move |x| Point::new(x, y)))
        };
        match tiles {
            TileLayer::Finite(all) => cells(all.width() as i32, all.height() as i32)
                .try_for_each(|cell| put(cell, all.get_tile(cell.x, cell.y))),
            TileLayer::Infinite(all) => all.chunks().try_for_each(|((x, y), chunk)| {
                let corner = Point::new(x * SIDE, y * SIDE);
                cells(SIDE, SIDE).try_for_each(|at| put(corner + at, chunk.get_tile(at.x, at.y)))
            }),
        }
    }

    fn object(&mut self, placed: tiled::Object) -> Result<Object> {
        let mut object = objects::object(&placed);
        if let Some(it) = placed.get_tile() {
            let tile = self.tile(it.get_tileset(), it.id())?;
            let image = self.map.kinds[usize::from(tile.number)].image;
            let or_own = |side: f32, own: u32| if side == 0.0 { own as f32 } else { side };
            let Vec2 { x, y } = object.size;
            object.size = Vec2::new(or_own(x, image.part.width()), or_own(y, image.part.height()));
            object.tile = Some(flipped(tile, [it.flip_d, it.flip_h, it.flip_v]));
            object.anchor = image.anchor;
        }
        Ok(object)
    }
}

fn flipped(tile: Tile, [diagonal, horizontal, vertical]: [bool; 3]) -> Tile {
    let when = |is_on, flip| if is_on { flip } else { Flip::None };
    let tile = if diagonal { tile.transposed() } else { tile };
    tile.flip(when(horizontal, Flip::Horizontal)).flip(when(vertical, Flip::Vertical))
}
