//! One layer of a map.

use std::sync::Arc;

use rasterbob_core::{Color, Point, Vec2};

use crate::cells::Cells;
use crate::{Object, Properties, Tile};

/// Tiles, objects or a picture. Its groups' visibility, offset, parallax and tint are part of its own.
#[derive(Clone, Debug)]
#[non_exhaustive]
pub struct Layer {
    /// What the editor calls it.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Whether [`Map::draw`](crate::Map::draw) draws it.
    pub visible: bool,
    /// How far it is moved.
    pub offset: Vec2,
    /// How fast it scrolls: 1 with the map, and 0 not at all.
    pub parallax: Vec2,
    /// What its colours are multiplied by. The alpha is its opacity.
    pub tint: Color,
    /// Its custom properties.
    pub properties: Properties,
    /// The groups that it lies in, from the outermost.
    pub groups: Vec<Arc<Group>>,
    /// From the back to the front.
    pub objects: Vec<Object>,
    pub(crate) cells: Cells,
    pub(crate) image: Option<Image>,
}

/// A folder of layers in the editor.
///
/// ```no_run
/// # let level = rasterbob_maps::Map::load("level.tmx")?;
/// let solid = level.layers.iter().filter(|layer| layer.groups.iter().any(|it| it.name == "solid"));
/// # Ok::<(), rasterbob_io::Error>(())
/// ```
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub struct Group {
    /// What the editor calls it.
    pub name: String,
    /// Its class.
    pub class: String,
    /// Its custom properties.
    pub properties: Properties,
}

#[derive(Clone, Copy, Debug)]
pub(crate) struct Image {
    pub(crate) texture: usize,
    /// Across, and down.
    pub(crate) repeats: [bool; 2],
}

impl Layer {
    /// The tile in a column and a row, unless the cell is empty.
    #[inline]
    pub fn get(&self, cell: impl Into<Point>) -> Option<Tile> {
        self.cells.get(cell.into())
    }

    /// Changes any cell, even one beyond the map's edges. [`Tile::EMPTY`] clears it.
    pub fn set(&mut self, cell: impl Into<Point>, tile: Tile) {
        self.cells.set(cell.into(), tile);
    }

    /// Every cell that is not empty, in reading order.
    pub fn tiles(&self) -> impl Iterator<Item = (Point, Tile)> {
        self.cells.iter()
    }
}
