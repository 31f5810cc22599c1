//! Drawing what shows of a map. Zoomed out, a layer's tiles are drawn at their own size, a block at
//! a time, and box-filtered: filtering each tile alone would leave seams between diamonds.

use std::cell::Cell;

use rasterbob_core::{
    Address, AnyColor, Canvas, Color, Filter, Inputs, Point, PremulBgra8888, Rect, Scope, Size,
    Sprite, Transform, Vec2, ViewMut,
};
use rasterbob_sprites::{PlacedTile, draw_tiles};

use crate::layer::Image;
use crate::tile_kind::TileImage;
use crate::{Camera, Layer, Map, Object, Tile};

/// The width and height of the pixels that are filtered at once.
const BLOCK: u32 = 128;

impl Map {
    /// Draws the layers that are visible.
    pub fn draw<'a>(&'a self, target: &mut impl Canvas<'a>, camera: Camera) {
        for layer in self.layers.iter().filter(|layer| layer.visible) {
            self.draw_layer(target, layer, camera);
        }
    }

    /// Draws one layer, visible or not, so that bobs can go between it and the next.
    pub fn draw_layer<'a>(
        &'a self,
        target: &mut impl Canvas<'a>,
        layer: &'a Layer,
        camera: Camera,
    ) {
        let camera = camera.for_layer(layer, self.parallax_origin);
        LayerPainter::new(self, layer, camera).draw(&mut target.scope().into_any());
    }
}

type Target<'s, 'a> = Scope<'s, 'a, AnyColor>;

struct LayerPainter<'a> {
    map: &'a Map,
    layer: &'a Layer,
    /// It has the layer's offset and parallax in it.
    camera: Camera,
    /// A cache of the frames that tiles show, since finding one walks its animation.
    frames: [Cell<(u16, usize)>; 64],
}

impl<'a> LayerPainter<'a> {
    fn new(map: &'a Map, layer: &'a Layer, camera: Camera) -> Self {
        Self { map, layer, camera, frames: [const { Cell::new((Tile::EMPTY.number, 0)) }; _] }
    }

    fn draw(&self, target: &mut Target<'_, 'a>) {
        let (layer, zoom, place) = (self.layer, self.camera.zoom, self.camera.transform());
        if zoom <= 0.0 || place.inverse().is_none() {
            return;
        }
        match zoom {
            ..1.0 => self.filtered_cells(target),
            1.0 => _ = self.cells(target, Transform::at(place.apply(Vec2::ZERO).snap())),
            _ => _ = self.cells(target, place),
        }
        if let Some(image) = layer.image {
            self.image_layer(target, image);
        }
        for object in layer.objects.iter().filter(|object| object.visible) {
            self.object(target, object);
        }
    }

    /// Returns whether any tile lay near the target.
    fn cells(&self, target: &mut Target<'_, 'a>, camera: Transform) -> bool {
        let (Map { lattice, tile_bounds, .. }, area) = (self.map, shown(target.visible(), camera));
        let area = Rect::from_edges(
            area.left()
                .saturating_sub(tile_bounds.right())
                .saturating_add(lattice.cell.width as i32),
            area.top()
                .saturating_sub(tile_bounds.bottom())
                .saturating_add(lattice.cell.height as i32),
            area.right().saturating_sub(tile_bounds.left()),
            area.bottom().saturating_sub(tile_bounds.top()),
        );
        let tiles = lattice.cells_in(area, self.layer.cells.bounds).filter_map(|cell| {
            let tile = self.layer.get(cell)?;
            let &TileImage { texture, part, offset, size, .. } = self.tile_image(tile)?;
            let rise = lattice.cell.height as i32 - size.height as i32;
            let corner = lattice.rect(cell).origin() + offset + Point::new(0, rise);
            let rect = Rect::from(size).translate(corner);
            Some(PlacedTile { tile, picture: texture, part, rect })
        });
        let mut tiles = tiles.peekable();
        let has_tiles = tiles.peek().is_some();
        draw_tiles(target, tiles, |texture, palette| self.picture(texture, palette), camera);
        has_tiles
    }

    /// The blocks lie on the stack, so a recording draws them later, in each band.
    fn filtered_cells(&self, target: &mut Target<'_, 'a>) {
        let Self { map: map @ Map { lattice, tile_bounds, .. }, layer, camera, .. } = *self;
        let margin = tile_bounds.union(lattice.cell.into()).size();
        let bounds = lattice.bounds(self.layer.cells.bounds);
        if bounds.is_empty() {
            return;
        }
        let bounds = bounds.inset(-(margin.width.max(margin.height).min(1 << 30) as i32));
        target.callback(camera.transform().bounds(bounds), Inputs::UNKNOWN, move |view| {
            LayerPainter::new(map, layer, camera).filter_blocks(view);
        });
    }

    #[inline(never)]
    fn filter_blocks(&self, mut target: ViewMut<'_, AnyColor>) {
        let (area, zoom) = (target.visible(), self.camera.zoom);
        // Where one pixel would need more than a block, the tiles are shrunk on their way there.
        let mut scale = 1.0;
        while zoom / scale < 2.0 / BLOCK as f32 {
            scale /= 2.0;
        }
        let place = self.camera.transform().scale(1.0 / scale);
        let side = ((BLOCK - 4) as f32 * (zoom / scale)) as u32;
        // Blocks lie where they do whatever the clip, so that it changes no rounding.
        let mut memory = [0; (BLOCK * BLOCK) as usize];
        for corner in corners(area, Size::new(side, side)) {
            let block = Rect::from(Size::new(side, side)).translate(corner);
            let texels = shown(block, place).inset(-1);
            let mut pixels = scratch(&mut memory, texels.size()).into_translate(-texels.origin());
            let needed = shown(block.intersect(area), place).inset(-1);
            if self.cells(&mut pixels.clip_mut(needed).into(), Transform::IDENTITY.scale(scale)) {
                target.clip_mut(block).draw(pixels.sprite().filter(Filter::Area), place);
                pixels.clip_mut(needed).clear(Color::TRANSPARENT);
            }
        }
    }

    fn image_layer(&self, target: &mut Target<'_, 'a>, Image { texture, repeats }: Image) {
        let (Some(picture), camera) = (self.picture(texture, 0), self.camera.transform()) else {
            return;
        };
        let (size, shrunk) = (picture.size(), zoomed_size(picture.size(), self.camera.zoom));
        let is_small = self.camera.zoom < 1.0 && shrunk.width.max(shrunk.height) <= BLOCK;
        if repeats == [true; 2] && is_small {
            let draw =
                move |view: ViewMut<'_, AnyColor>| repeat_shrunk(view, picture, shrunk, camera);
            let settings = camera.to_columns().map(|column| column.map(f32::to_bits));
            return target.callback(
                target.visible(),
                Inputs::new(picture, settings.as_flattened()),
                draw,
            );
        }
        let endless = Rect::new(-1 << 30, -1 << 30, 1 << 31, 1 << 31);
        let [across, down] = repeats.map(|repeats| if repeats { endless } else { size.into() });
        let copies = Rect::from_edges(across.left(), down.top(), across.right(), down.bottom());
        for corner in corners(shown(target.visible(), camera).intersect(copies), size) {
            Tile::new(0).draw(target, picture, Transform::at(corner), camera);
        }
    }

    fn object(&self, target: &mut Target<'_, 'a>, object: &Object) -> Option<()> {
        let (Object { size, anchor, .. }, tile) = (object, object.tile?);
        let &TileImage { texture, part, offset, .. } = self.tile_image(tile)?;
        let pixels = self.picture(texture, tile.palette)?.crop(part).opacity(object.opacity);
        let place = Transform::at(self.map.project(object.position)).rotate(object.angle)
            * Transform::at((-anchor.x * size.x, -anchor.y * size.y))
                .scale((size.x / part.width() as f32, size.y / part.height() as f32))
            * Transform::at(offset);
        tile.draw(target, pixels, place, self.camera.transform());
        Some(())
    }

    /// That of the frame that shows, if the tile is animated.
    #[inline]
    fn tile_image(&self, tile: Tile) -> Option<&'a TileImage> {
        let kind = self.map.kind(tile)?;
        let cached = &self.frames[usize::from(tile.number) % self.frames.len()];
        if cached.get().0 != tile.number {
            cached
                .set((tile.number, kind.frame_at(self.camera.time).unwrap_or(tile.number.into())));
        }
        Some(&self.map.kinds[cached.get().1].image)
    }

    fn picture(&self, texture: usize, palette: u8) -> Option<Sprite<'a>> {
        let palette = self.map.palettes.get(usize::from(palette).wrapping_sub(1));
        Some(self.map.textures.get(texture)?.sprite(palette).tint(self.layer.tint))
    }
}

/// Covers the target with a picture that is filtered once, however many copies of it show.
#[inline(never)]
fn repeat_shrunk(
    mut target: ViewMut<'_, AnyColor>,
    picture: Sprite<'_>,
    size: Size,
    camera: Transform,
) {
    let mut memory = [0; (BLOCK * BLOCK) as usize];
    let mut shrunk = scratch(&mut memory, size);
    shrunk.stretch(picture.filter(Filter::Area), size.into());
    let (from, to) = (size, picture.size());
    let scale = (to.width as f32 / from.width as f32, to.height as f32 / from.height as f32);
    let pattern = shrunk.sprite().filter(Filter::Bilinear).extended(Address::Wrap);
    target.draw(pattern, camera.scale(scale));
}

fn zoomed_size(size: Size, zoom: f32) -> Size {
    let zoomed = |side: u32| (side as f32 * zoom).ceil() as u32;
    Size::new(zoomed(size.width), zoomed(size.height))
}

/// At most a block of memory, as pixels.
fn scratch(memory: &mut [u32], size: Size) -> ViewMut<'_, AnyColor> {
    let size = Size::new(size.width.min(BLOCK), size.height.min(BLOCK));
    let pixels = ViewMut::<PremulBgra8888>::from_pixels(memory, size, BLOCK as usize);
    pixels.expect("a block fits").into_any()
}

/// What a transform shows in an area.
fn shown(area: Rect, transform: Transform) -> Rect {
    transform.inverse().map_or(Rect::default(), |inverse| inverse.bounds(area))
}

/// Of boxes that tile the plane from its origin, the corners of those that touch an area.
fn corners(area: Rect, size: Size) -> impl Iterator<Item = Point> {
    let area = if area.is_empty() { Rect::default() } else { area };
    let starts = |first: i32, end: i32, side: u32| {
        (first.saturating_sub(first.rem_euclid(side as i32))..end).step_by(side as usize)
    };
    let columns = starts(area.left(), area.right(), size.width);
    starts(area.top(), area.bottom(), size.height)
        .flat_map(move |y| columns.clone().map(move |x| Point { x, y }))
}
