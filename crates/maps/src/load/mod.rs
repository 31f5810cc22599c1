//! Reading Tiled's files. `xml` and `json` each give a tree of elements, and the rules that make a
//! [`Map`] of that tree know neither syntax.

mod budget;
mod data;
mod document;
mod element;
mod foreign;
mod json;
mod layers;
mod objects;
mod properties;
mod textures;
mod tile_sets;
mod xml;

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::rc::Rc;

use rasterbob_core::{Color, Flip, Picture, Rect, Size};
use rasterbob_io::{Error, Loader, Result};

use self::budget::Budget;
use self::element::Element;
use self::objects::Role;
use crate::lattice::{Kind, Lattice};
use crate::{Map, Object};

impl Map {
    /// Reads a map in XML (`.tmx`) or JSON (`.tmj`, `.json`), with its tile sets, templates and
    /// pictures. Each file may be in either syntax.
    ///
    /// # Errors
    /// If one of the files is missing, damaged, past [`Loader`]'s default limits, or needs a feature
    /// that is not read. The message names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(&Loader::new(), path)
    }

    /// Like [`load`](Self::load), under a loader's limits or from its embedded files. All that
    /// the map takes, also while it is read, counts towards [`Loader::max_memory_bytes`].
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_with(loader: &Loader, path: impl AsRef<Path>) -> Result<Self> {
        read(loader, path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

/// A map in the making.
struct Builder {
    map: Map,
    /// The size of a tile that is drawn as large as the grid.
    grid: Size,
    is_hexagonal: bool,
    /// For an object that has no id, as none had before Tiled 0.11.
    next_object_id: u32,
    budget: Budget,
    known: Known,
}

/// What has been read already. Numbers are places in the map.
#[derive(Default)]
struct Known {
    tile_sets: HashMap<PathBuf, usize>,
    textures: HashMap<(*const Picture, Option<Color>), usize>,
    templates: HashMap<(PathBuf, Role), Rc<Object>>,
    /// By the tile set and id of each tile that would show one, if only in its animation.
    missing_pictures: HashMap<(usize, u32), Rc<Error>>,
}

fn read(loader: &Loader, path: &Path) -> Result<Map> {
    let mut budget = Budget::new(loader);
    let root = document::read(path, document::Kind::Map, &mut budget)?;
    let (grid, size) = (root.size(["tilewidth", "tileheight"])?, root.size(["width", "height"])?);
    let map = Map {
        layers: Vec::new(),
        class: root.string("class"),
        properties: properties::read(&root, &mut budget)?,
        background: root.color("backgroundcolor"),
        palettes: Vec::new(),
        lattice: lattice(&root, grid, size.height)?,
        bounds: Rect::default(),
        parallax_origin: root.vector(["parallaxoriginx", "parallaxoriginy"], 0.0)?,
        kinds: Vec::new(),
        tile_sets: Vec::new(),
        textures: Vec::new(),
        fonts: Vec::new(),
    };
    let is_hexagonal = root.get("orientation") == Some("hexagonal");
    let next_object_id = root.whole::<u32>("nextobjectid")?.max(1);
    let known = Known::default();
    let mut builder = Builder { map, grid, is_hexagonal, next_object_id, budget, known };
    let gids = builder.add_tile_sets(&root, path)?;
    builder.add_layers(&root, &layers::plain(), &gids, path)?;

    let mut map = builder.map;
    let cells = match root.flag("infinite")? {
        Some(true) => {
            map.layers.iter().map(|it| it.cells.bounds).fold(Rect::default(), Rect::union)
        }
        _ => size.into(),
    };
    map.bounds = bounds(&map, cells);
    Ok(map)
}

fn lattice(map: &Element, grid: Size, rows: u32) -> Result<Lattice> {
    let staggered = |side: u32| Kind::Staggered {
        shifts_rows: map.get("staggeraxis") != Some("x"),
        shifts_even: map.get("staggerindex") == Some("even"),
        side,
    };
    let kind = match (map.get("orientation").unwrap_or_default(), map.get("renderorder")) {
        ("orthogonal", Some("left-down")) => Kind::Orthogonal(Flip::Horizontal),
        ("orthogonal", Some("right-up")) => Kind::Orthogonal(Flip::Vertical),
        ("orthogonal", Some("left-up")) => Kind::Orthogonal(Flip::Both),
        ("orthogonal", _) => Kind::Orthogonal(Flip::None),
        ("isometric", _) => Kind::Isometric(rows),
        ("staggered", _) => staggered(0),
        ("hexagonal", _) => {
            staggered(map.whole::<i64>("hexsidelength")?.clamp(0, Size::MAX_SIDE.into()) as u32)
        }
        ("oblique", _) => return Err(Error::unsupported("an oblique map")),
        _ => return Err(map.invalid("orientation")),
    };
    let lattice = Lattice::new(grid, kind);
    lattice.ok_or_else(|| Error::malformed(format!("a map cannot have cells of {grid}")))
}

/// The pixels of some cells, with room for the layers' offsets.
fn bounds(map: &Map, cells: Rect) -> Rect {
    let cells = map.lattice.bounds(if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells });
    let moved = map.layers.iter().map(|layer| {
        let away = |offset: f32| offset.abs().ceil().copysign(offset) as i32;
        cells.translate((away(layer.offset.x), away(layer.offset.y)))
    });
    moved.fold(cells, Rect::union)
}
