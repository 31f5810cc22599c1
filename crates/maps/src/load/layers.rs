//! Layers, and what their groups pass down to them.

use std::path::Path;
use std::sync::Arc;

use rasterbob_core::{Color, Point, Rect, Vec2};
use rasterbob_io::{Error, Result};

use super::data::Encoding;
use super::element::{Element, excerpt};
use super::tile_sets::Gids;
use super::{Builder, properties};
use crate::cells::Cells;
use crate::layer::Image;
use crate::{Group, Layer};

/// A cell's four bytes, in a buffer that may be twice as long, and in a decoder's window likewise.
const DECODED_CELL_BYTES: u64 = 16;

/// What lies round the outermost layers.
pub(super) fn plain() -> Layer {
    let (name, class, properties, groups, objects, cells) = Default::default();
    let (offset, parallax, tint) = (Vec2::ZERO, Vec2::from(1.0), Color::WHITE);
    Layer {
        name,
        class,
        visible: true,
        offset,
        parallax,
        tint,
        properties,
        groups,
        objects,
        cells,
        image: None,
    }
}

impl Builder {
    /// Adds the layers of a map or a group. `outer` holds what is passed down to them.
    pub(super) fn add_layers(
        &mut self,
        parent: &Element,
        outer: &Layer,
        gids: &Gids,
        path: &Path,
    ) -> Result<()> {
        for element in &parent.children {
            let kind = element.name.as_str();
            if !matches!(kind, "layer" | "imagelayer" | "objectgroup" | "group") {
                continue;
            }
            let mut layer = self.empty_layer(element, outer)?;
            match kind {
                "layer" => layer.cells = self.cells(element, gids)?,
                "imagelayer" => layer.image = self.image(element, path)?,
                "objectgroup" => {
                    let objects = element.all("object").map(|it| self.object(it, gids, path));
                    layer.objects = objects.collect::<Result<_>>()?;
                    if element.get("draworder") != Some("index") {
                        layer.objects.sort_by(|a, b| a.position.y.total_cmp(&b.position.y));
                    }
                }
                _ => {
                    let Layer { name, class, properties, .. } = layer.clone();
                    layer.groups.push(Arc::new(Group { name, class, properties }));
                    self.add_layers(element, &layer, gids, path)?;
                    continue;
                }
            }
            self.map.layers.push(layer);
        }
        Ok(())
    }

    fn empty_layer(&mut self, own: &Element, outer: &Layer) -> Result<Layer> {
        let name = own.string("name");
        if let Some(mode) = own.get("mode").filter(|&mode| mode != "normal") {
            let (mode, name) = (excerpt(mode), excerpt(&name));
            return Err(Error::unsupported(format!("the blend mode {mode} of layer {name:?}")));
        }
        self.budget.items::<Layer>(1)?;
        self.budget.items::<Arc<Group>>(outer.groups.len())?;
        // Before Tiled 0.15, an image layer's offset was its place.
        let is_placed =
            own.name == "imagelayer" && own.get("offsetx").or(own.get("offsety")).is_none();
        let offset =
            own.vector(if is_placed { ["x", "y"] } else { ["offsetx", "offsety"] }, 0.0)?;
        let parallax = own.vector(["parallaxx", "parallaxy"], 1.0)?;
        let tint = own.color("tintcolor").unwrap_or(Color::WHITE);
        let opacity = Color::WHITE.with_alpha(own.opacity()?.unwrap_or(u8::MAX));
        Ok(Layer {
            name,
            class: own.string("class"),
            visible: outer.visible && own.flag("visible")? != Some(false),
            offset: outer.offset + offset,
            parallax: Vec2::new(outer.parallax.x * parallax.x, outer.parallax.y * parallax.y),
            tint: outer.tint.multiply(tint).multiply(opacity),
            properties: properties::read(own, &mut self.budget)?,
            groups: outer.groups.clone(),
            ..plain()
        })
    }

    fn image(&mut self, layer: &Element, path: &Path) -> Result<Option<Image>> {
        let repeats = [layer.flag("repeatx")?, layer.flag("repeaty")?].map(|it| it == Some(true));
        Ok(self.texture(layer, path)?.map(|texture| Image { texture, repeats }))
    }

    fn cells(&mut self, layer: &Element, gids: &Gids) -> Result<Cells> {
        let mut cells = Cells::default();
        let Some(data) = layer.child("data") else { return Ok(cells) };
        let (encoding, origin) = (Encoding::of(data)?, layer.point(["x", "y"])?);
        let size = layer.size(["width", "height"])?;
        self.fill(&mut cells, Rect::from(size).translate(origin), (&data.text, encoding), gids)?;
        for chunk in data.all("chunk") {
            let (corner, size) = (chunk.point(["x", "y"])?, chunk.size(["width", "height"])?);
            let area = Rect::from(size).translate(origin + corner);
            self.fill(&mut cells, area, (&chunk.text, encoding), gids)?;
        }
        Ok(cells)
    }

    fn fill(
        &mut self,
        cells: &mut Cells,
        area: Rect,
        (text, encoding): (&str, Encoding),
        gids: &Gids,
    ) -> Result<()> {
        if text.trim_ascii().is_empty() {
            return Ok(());
        }
        let count = area.size().area();
        self.budget.bytes(count * DECODED_CELL_BYTES + Cells::max_bytes(area))?;
        let bytes = encoding.decode(text, count as usize)?;
        let places = area.rows().flat_map(|y| area.columns().map(move |x| Point::new(x, y)));
        for (&gid, cell) in bytes.as_chunks().0.iter().zip(places) {
            let gid = u32::from_le_bytes(gid);
            if self.is_hexagonal && Gids::is_rotated_hexagon(gid) {
                return Err(Error::unsupported("a rotated tile on a hexagonal map"));
            }
            if let Some(tile) = self.tile(gids, gid)? {
                cells.set(cell, tile);
            }
        }
        Ok(())
    }
}
