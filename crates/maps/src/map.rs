//! A whole map, and finding things in it.

use std::ops::Range;

use rasterbob_core::{Color, Palette, Point, Rect, Vec2};

use crate::lattice::Lattice;
use crate::text::FontRule;
use crate::tile_kind::Texture;
use crate::{Layer, Object, Properties, Tile, TileKind, TileSet};

/// Layers, and the tile sets that they draw from. The [crate's page](crate) has an example.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Map {
    /// From the back to the front, taken out of their [groups](Layer::groups).
    pub layers: Vec<Layer>,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
    /// The colour that the editor shows behind it. It is not drawn.
    pub background: Option<Color>,
    /// A tile of an indexed picture whose [`palette`](Tile::palette) is `n` is drawn through entry
    /// `n - 1`. With 0, or no such entry, it has its picture's own colours.
    pub palettes: Vec<Palette>,
    pub(crate) lattice: Lattice,
    pub(crate) bounds: Rect,
    pub(crate) parallax_origin: Vec2,
    /// By a tile's number.
    pub(crate) kinds: Vec<TileKind>,
    /// In the order of their tiles' numbers.
    pub(crate) tile_sets: Vec<TileSet>,
    pub(crate) textures: Vec<Texture>,
    pub(crate) fonts: Vec<FontRule>,
}

impl Map {
    /// The pixels of its cells as it was loaded, with room for its layers' offsets. Those of an
    /// infinite map may start anywhere.
    pub fn bounds(&self) -> Rect {
        self.bounds
    }

    /// The first layer of this name.
    pub fn layer(&self, name: &str) -> Option<&Layer> {
        self.layers.iter().find(|layer| layer.name == name)
    }

    /// The same, to change.
    pub fn layer_mut(&mut self, name: &str) -> Option<&mut Layer> {
        self.layers.iter_mut().find(|layer| layer.name == name)
    }

    /// The objects of all its layers.
    pub fn objects(&self) -> impl Iterator<Item = &Object> {
        self.layers.iter().flat_map(|layer| &layer.objects)
    }

    /// The tile with this [`id`](TileKind::id) in the tile set of this name.
    pub fn tile(&self, tile_set: &str, id: u32) -> Option<Tile> {
        self.tile_in(self.tile_sets.iter().position(|set| set.name == tile_set)?, id)
    }

    pub(crate) fn tile_in(&self, tile_set: usize, id: u32) -> Option<Tile> {
        let numbers = self.tile_sets[tile_set].numbers.clone();
        let place = self.kinds[numbers.clone()].binary_search_by_key(&id, |kind| kind.id).ok()?;
        Some(Tile::new((numbers.start + place) as u16))
    }

    /// What its tile set says of a tile.
    #[inline]
    pub fn kind(&self, tile: Tile) -> Option<&TileKind> {
        self.kinds.get(usize::from(tile.number))
    }

    /// The tile set that a tile is from.
    pub fn tile_set(&self, tile: Tile) -> Option<&TileSet> {
        let number = usize::from(tile.number);
        self.tile_sets_of(number..number + 1).next()
    }

    /// Those that hold the tiles of these numbers.
    pub(crate) fn tile_sets_of(&self, numbers: Range<usize>) -> impl Iterator<Item = &TileSet> {
        let first = self.tile_sets.partition_point(|set| set.numbers.end <= numbers.start);
        self.tile_sets[first..].iter().take_while(move |set| set.numbers.start < numbers.end)
    }

    /// The column and row of the cell that holds a point.
    pub fn cell_at(&self, point: impl Into<Vec2>) -> Point {
        self.lattice.cell_at(point.into())
    }

    /// The box round the cell in a column and a row.
    pub fn cell_rect(&self, cell: impl Into<Point>) -> Rect {
        self.lattice.rect(cell.into())
    }

    /// The box and the kind of each tile of a layer whose cell's box a rectangle touches, for
    /// collision. The layer's offset counts, and its parallax does not.
    pub fn tiles_in(&self, layer: &Layer, rect: Rect) -> impl Iterator<Item = (Rect, &TileKind)> {
        let offset = layer.offset.snap();
        self.lattice.cells_in(rect.translate(-offset), &layer.cells).filter_map(move |cell| {
            let (kind, cell) =
                (self.kind(layer.get(cell)?)?, self.cell_rect(cell).translate(offset));
            cell.overlaps(rect).then_some((cell, kind))
        })
    }

    /// The pixel at which an object's position shows. They differ only on an isometric map.
    pub fn project(&self, position: Vec2) -> Vec2 {
        self.lattice.project(position)
    }
}
