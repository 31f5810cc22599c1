//! Drawing what shows of a map.

use std::time::Duration;

use rasterbob_core::{
    AnyColor, BufferMut, Color, Format, Point, Raster, Rect, Size, Sprite, Transform, Vec2, ViewMut,
};

use crate::layer::Image;
use crate::tile_kind::Look;
use crate::{Layer, Map, Object, Tile};

/// Where a [`Map`] is seen from, and when.
#[derive(Clone, Copy, Debug, PartialEq)]
#[must_use]
pub struct Camera {
    corner: Vec2,
    zoom: f32,
    time: Duration,
    has_parallax: bool,
}

impl Camera {
    /// Puts this pixel of the map at the target's origin.
    pub fn at(corner: impl Into<Vec2>) -> Self {
        Self { corner: corner.into(), zoom: 1.0, time: Duration::ZERO, has_parallax: true }
    }

    /// Magnifies the map by any amount above zero. Tiles meet without seams.
    pub const fn zoom(self, zoom: f32) -> Self {
        Self { zoom, ..self }
    }

    /// Shows animated tiles as they are at this time.
    pub const fn time(self, time: Duration) -> Self {
        Self { time, ..self }
    }

    /// Shows every layer where the editor has it, as for a picture of the whole map.
    pub const fn without_parallax(self) -> Self {
        Self { has_parallax: false, ..self }
    }

    /// From the map's pixels to the target's, to draw other things in the same world.
    pub fn transform(self) -> Transform {
        Transform::camera(self.corner, self.zoom)
    }
}

impl Map {
    /// Draws the layers that are visible.
    pub fn draw<F: Format<Ink = Color>>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        camera: Camera,
    ) {
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            self.draw_layer(target, layer, camera);
        }
    }

    /// Draws one layer, visible or not, so that bobs can go between it and the next.
    pub fn draw_layer<F: Format<Ink = Color>>(
        &self,
        target: &mut Raster<F, impl BufferMut>,
        layer: &Layer,
        camera: Camera,
    ) {
        draw_layer(self, target.view_mut().into_any(), layer, camera);
    }
}

fn draw_layer(map: &Map, target: ViewMut<'_, AnyColor>, layer: &Layer, camera: Camera) {
    // As in the editor, every layer lies in place when the view's middle is at the origin.
    let middle =
        camera.corner + Vec2::from(target.visible().center()) / camera.zoom - map.parallax_origin;
    let Vec2 { x, y } = if camera.has_parallax { layer.parallax } else { Vec2::from(1.0) };
    let shift = layer.offset + Vec2::new(middle.x * (1.0 - x), middle.y * (1.0 - y));
    let place = Transform::camera(camera.corner - shift, camera.zoom);
    let Some(inverse) = place.inverse().filter(|_| camera.zoom > 0.0) else { return };
    let area = inverse.bounds(target.visible());
    let mut pen = Pen { map, target, place, area, tint: layer.tint, time: camera.time };
    pen.cells(layer);
    layer.image.into_iter().for_each(|image| pen.image(image));
    layer.objects.iter().filter(|object| object.visible).for_each(|object| pen.object(object));
}

struct Pen<'m, 't> {
    map: &'m Map,
    target: ViewMut<'t, AnyColor>,
    /// From the layer's pixels to the target's.
    place: Transform,
    /// The layer's pixels that show.
    area: Rect,
    tint: Color,
    time: Duration,
}

impl<'m> Pen<'m, '_> {
    fn cells(&mut self, layer: &Layer) {
        let (Map { lattice, reach, .. }, area) = (self.map, self.area);
        let area = Rect::from_edges(
            area.left().saturating_sub(reach.right()).saturating_add(lattice.cell.width as i32),
            area.top().saturating_sub(reach.bottom()).saturating_add(lattice.cell.height as i32),
            area.right().saturating_sub(reach.left()),
            area.bottom().saturating_sub(reach.top()),
        );
        let [[zoom, _], _, origin] = self.place.to_columns();
        lattice.visit(area, layer.cells.bounds, |cell| {
            let Some((tile, look, sprite)) = layer.get(cell).and_then(|tile| self.sprite(tile))
            else {
                return;
            };
            let [x, y] = lattice.corner(cell);
            let rise = lattice.cell.height as i32 - look.size.height as i32;
            let corner = Point::new(x as i32, y as i32) + look.offset + Point::new(0, rise);
            if zoom == 1.0 && !tile.is_transposed && look.size == look.part.size() {
                let at = Vec2::new(origin[0], origin[1]).snap() + corner;
                return self.target.blit(sprite.flip(tile.flip), at);
            }
            let fit = Transform::IDENTITY.scale(ratio(look.size, look.part.size()));
            let (flip, pose) = tile.pose(look.size);
            self.target.draw(sprite.flip(flip), self.place * Transform::at(corner) * pose * fit);
        });
    }

    fn image(&mut self, Image { sheet, repeats }: Image) {
        let picture = self.map.sheets[sheet].colors.sprite().tint(self.tint);
        let Size { width, height } = picture.size();
        let copies = |repeats: bool, first: i32, end: i32, side: u32| {
            let (first, end) =
                if repeats { (first - first.rem_euclid(side as i32), end) } else { (0, 1) };
            (first..end).step_by(side as usize)
        };
        let area = self.area.intersect(Rect::new(-1 << 30, -1 << 30, 1 << 31, 1 << 31));
        for y in copies(repeats[1], area.top(), area.bottom(), height) {
            for x in copies(repeats[0], area.left(), area.right(), width) {
                self.target.draw(picture, self.place * Transform::at((x, y)));
            }
        }
    }

    fn object(&mut self, object: &Object) {
        let Some((tile, look, sprite)) = object.tile.and_then(|tile| self.sprite(tile)) else {
            return;
        };
        let (Object { size, anchor, .. }, part) = (object, look.part.size());
        let (flip, pose) = tile.pose(part);
        let place = Transform::at(self.map.project(object.position)).rotate(object.angle)
            * Transform::at((-anchor.x * size.x, -anchor.y * size.y))
                .scale((size.x / part.width as f32, size.y / part.height as f32))
            * Transform::at(look.offset)
            * pose;
        self.target.draw(sprite.flip(flip).opacity(object.opacity), self.place * place);
    }

    #[inline]
    fn sprite(&self, tile: Tile) -> Option<(Tile, &'m Look, Sprite<'m>)> {
        let (map, kind) = (self.map, self.map.kind(tile)?);
        let look = kind
            .frame_at(self.time)
            .map_or(&kind.look, |shown| &map.kinds[usize::from(shown)].look);
        let sheet = map.sheets.get(look.sheet)?;
        let sprite =
            match (&sheet.indices, map.palettes.get(usize::from(tile.palette).wrapping_sub(1))) {
                (Some(indices), Some(palette)) => indices.with_palette(palette),
                _ => sheet.colors.sprite(),
            };
        Some((tile, look, sprite.crop(look.part).tint(self.tint)))
    }
}

fn ratio(to: Size, from: Size) -> Vec2 {
    Vec2::new(to.width as f32 / from.width as f32, to.height as f32 / from.height as f32)
}
