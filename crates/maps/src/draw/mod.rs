//! Drawing what shows of a map. Zoomed out, a layer's tiles are drawn at their own size, a block at
//! a time, and box-filtered: filtering each tile alone would leave seams between diamonds.

mod image;
mod text;

use std::cell::Cell;

use rasterbob_core::{
    AnyColor, CallbackInputs, Canvas, Color, Filter, PremulBgra8888, Rect, Scope, Size, Sprite,
    Transform, Vec2, ViewMut,
};
use rasterbob_sprites::{PlacedTile, draw_tiles};

use self::text::Label;
use crate::layer::Image;
use crate::tile_kind::TileImage;
use crate::{Camera, Layer, Map, Object, Outline, Tile};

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
    /// What any of its tiles may cover, from the top left corner of its cell.
    tile_bounds: Rect,
    /// A cache of the frames that tiles show, since finding one walks its animation.
    frames: [Cell<(u16, usize)>; 64],
}

impl<'a> LayerPainter<'a> {
    fn new(map: &'a Map, layer: &'a Layer, camera: Camera) -> Self {
        let sets = map.tile_sets_of(layer.cells.numbers.clone());
        let tile_bounds = sets.map(|set| set.tile_bounds).fold(Rect::default(), Rect::union);
        let frames = [const { Cell::new((Tile::EMPTY.number, 0)) }; _];
        Self { map, layer, camera, tile_bounds, frames }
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
        if let Some(Image { texture, repeats }) = layer.image
            && let Some(picture) = self.picture(texture, 0)
        {
            image::draw(target, picture, repeats, self.camera);
        }
        for object in layer.objects.iter().filter(|object| object.visible) {
            self.object(target, object);
        }
    }

    /// An area that the box of a cell touches if its tile may reach into `area`.
    fn reaching(&self, area: Rect) -> Rect {
        let (tiles, cell) = (self.tile_bounds, self.map.lattice.cell);
        let [width, height] = [cell.width.min(tiles.width()), cell.height.min(tiles.height())];
        Rect::from_edges(
            area.left().saturating_sub(tiles.right()).saturating_add_unsigned(width),
            area.top().saturating_sub(tiles.bottom()).saturating_add_unsigned(height),
            area.right().saturating_sub(tiles.left()),
            area.bottom().saturating_sub(tiles.top()),
        )
    }

    /// Returns whether any tile lay near the target.
    fn cells(&self, target: &mut Target<'_, 'a>, camera: Transform) -> bool {
        let (lattice, area) = (&self.map.lattice, self.reaching(shown(target.visible(), camera)));
        let tiles = lattice.cells_in(area, &self.layer.cells).filter_map(|cell| {
            let tile = self.layer.get(cell)?;
            let (image, slot) = (self.tile_image(tile)?, self.map.kind(tile)?.image.slot);
            let (&TileImage { texture, part, .. }, pose) = (image, usize::from(tile.is_transposed));
            // As in Tiled, a frame is stretched to the size of the tile that shows it.
            let rect = match image.slot == slot {
                true => image.rects[pose],
                false => image.placed(slot, lattice.cell).rects[pose],
            };
            let rect = rect.translate(lattice.rect(cell).origin());
            Some(PlacedTile { tile, picture: texture, part, rect })
        });
        let mut tiles = tiles.peekable();
        let has_tiles = tiles.peek().is_some();
        draw_tiles(target, tiles, |texture, palette| self.picture(texture, palette), camera);
        has_tiles
    }

    /// The blocks lie on the stack, so a recording draws them later, in each band.
    fn filtered_cells(&self, target: &mut Target<'_, 'a>) {
        let Self { map, layer, camera, tile_bounds: tiles, .. } = *self;
        let cells = map.lattice.bounds(layer.cells.bounds);
        if cells.is_empty() {
            return;
        }
        let bounds = Rect::from_edges(
            cells.left().saturating_add(tiles.left()),
            cells.top().saturating_add(tiles.top()),
            cells.right().saturating_add(tiles.right()),
            cells.bottom().saturating_add(tiles.bottom()),
        );
        target.callback(
            camera.transform().bounds(bounds).inset(-1),
            CallbackInputs::UNKNOWN,
            move |view| {
                LayerPainter::new(map, layer, camera).filter_blocks(view);
            },
        );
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
        let mut memory = [0; (BLOCK * BLOCK) as usize];
        self.for_each_block(area, side, &mut |block| {
            let texels = shown(block, place).inset(-1);
            let size = Size::new(texels.width().min(BLOCK), texels.height().min(BLOCK));
            let mut pixels = scratch(&mut memory, size, BLOCK).into_translate(-texels.origin());
            let needed = shown(block.intersect(area), place).inset(-1);
            if self.cells(&mut pixels.clip_mut(needed).into(), Transform::IDENTITY.scale(scale)) {
                target.clip_mut(block).draw(pixels.sprite().filter(Filter::Area), place);
                pixels.clip_mut(needed).clear(Color::TRANSPARENT);
            }
        });
    }

    /// Visits the blocks of an area that lie near a chunk, by halving it. Blocks lie where they do
    /// whatever the clip, so that it changes no rounding.
    fn for_each_block(&self, area: Rect, side: u32, visit: &mut dyn FnMut(Rect)) {
        let reach = self.reaching(shown(area.inset(-1), self.camera.transform()));
        if area.is_empty()
            || self.layer.cells.chunks_in(self.map.lattice.hull(reach)).next().is_none()
        {
            return;
        }
        let side = side as i32;
        // The edge between two blocks that is nearest the middle, if there is one.
        let cut = |start: i32, end: i32| {
            let [first, last] = [start, end - 1].map(|pixel| pixel.div_euclid(side));
            (first < last).then(|| (first.midpoint(last - 1) + 1) * side)
        };
        let [left, top, right, bottom] = [area.left(), area.top(), area.right(), area.bottom()];
        let halves = match (cut(left, right), cut(top, bottom)) {
            (Some(x), y) if y.is_none() || area.width() > area.height() => {
                [[left, top, x, bottom], [x, top, right, bottom]]
            }
            (_, Some(y)) => [[left, top, right, y], [left, y, right, bottom]],
            _ => {
                let [x, y] = [left, top].map(|pixel| pixel.saturating_sub(pixel.rem_euclid(side)));
                return visit(Rect::new(x, y, side as u32, side as u32));
            }
        };
        for [left, top, right, bottom] in halves {
            self.for_each_block(Rect::from_edges(left, top, right, bottom), side as u32, visit);
        }
    }

    fn object(&self, target: &mut Target<'_, 'a>, object: &'a Object) -> Option<()> {
        let &Object { size, anchor, opacity, text_style: ref style, .. } = object;
        let place = || {
            Transform::at(self.map.project(object.position)).rotate(object.angle)
                * Transform::at((-anchor.x * size.x, -anchor.y * size.y))
        };
        if let (Outline::Text(text), None) = (&object.outline, object.tile) {
            // As in Tiled, a layer's tint is for pictures, and only its opacity for text.
            let [layer, own] = [self.layer.tint.a, opacity].map(|it| Color::WHITE.with_alpha(it));
            let color = style.color.multiply(layer).multiply(own);
            let label =
                Label { text, style, size, color, place: self.camera.transform() * place() };
            label.draw(target, self.map.face_for(style));
        }
        let tile = object.tile?;
        let image = self.tile_image(tile)?;
        let pixels = self.picture(image.texture, tile.palette)?.crop(image.part).opacity(opacity);
        let (corner, scale) = image.fitted(size, tile.is_transposed);
        let place = place() * Transform::at(corner).scale(scale);
        tile.draw(target, pixels, place, self.camera.transform());
        Some(())
    }

    /// That of the frame that shows, if the tile is animated. A frame may be gone from its tile set.
    #[inline]
    fn tile_image(&self, tile: Tile) -> Option<&'a TileImage> {
        let kind = self.map.kind(tile)?;
        let cached = &self.frames[usize::from(tile.number) % self.frames.len()];
        if cached.get().0 != tile.number {
            cached
                .set((tile.number, kind.frame_at(self.camera.time).unwrap_or(tile.number.into())));
        }
        Some(&self.map.kinds.get(cached.get().1)?.image)
    }

    fn picture(&self, texture: usize, palette: u8) -> Option<Sprite<'a>> {
        let palette = self.map.palettes.get(usize::from(palette).wrapping_sub(1));
        Some(self.map.textures.get(texture)?.sprite(palette).tint(self.layer.tint))
    }
}

/// At most a block of memory, as rows that start `pitch` pixels apart.
fn scratch(memory: &mut [u32], size: Size, pitch: u32) -> ViewMut<'_, AnyColor> {
    let pixels = ViewMut::<PremulBgra8888>::from_pixels(memory, size, pitch as usize);
    pixels.expect("a block fits").into_any()
}

/// What a transform shows in an area.
fn shown(area: Rect, transform: Transform) -> Rect {
    transform.inverse().map_or(Rect::default(), |inverse| inverse.bounds(area))
}
