//! Making a [`Map`] of what the `tiled` crate reads.

mod data;
mod layers;
mod mend;
mod objects;
mod tile_sets;

use std::cell::RefCell;
use std::io::Cursor;
use std::path::Path;

use rasterbob_core::{Flip, Rect, Size, Vec2};
use rasterbob_io::{Error, Loader, Reading, Result};
use tiled::{Orientation, RenderOrder, StaggerAxis, StaggerIndex};

use self::tile_sets::{Builder, Known};
use crate::Map;
use crate::lattice::{Kind, Lattice};

impl Map {
    /// Reads a `.tmx` file, with its tile sets, templates and pictures.
    ///
    /// # Errors
    /// If one of the files is missing, damaged, past [`Loader`]'s default limits, or needs a feature
    /// that is not read. The message names the file.
    pub fn load(path: impl AsRef<Path>) -> Result<Self> {
        Self::load_with(&Loader::new(), path)
    }

    /// Like [`load`](Self::load), under a loader's limits or from its embedded files. A cell counts
    /// as eight pixels towards its total.
    ///
    /// # Errors
    /// As for [`load`](Self::load).
    pub fn load_with(loader: &Loader, path: impl AsRef<Path>) -> Result<Self> {
        read(loader, path.as_ref()).map_err(|error| error.in_file(path.as_ref()))
    }
}

fn read(loader: &Loader, path: &Path) -> Result<Map> {
    let reading = RefCell::new(Reading::new(loader));
    let files = |path: &Path| {
        let reading = &mut reading.borrow_mut();
        let mended = mend::mend(&reading.text(path)?, reading);
        mended.map(Cursor::new).map_err(|error| error.in_file(path))
    };
    let file = tiled::Loader::with_reader(files).load_tmx_map(path).map_err(fault)?;
    let map = Map {
        layers: Vec::new(),
        properties: objects::properties(&file.properties),
        background: file.background_color.map(objects::color),
        palettes: Vec::new(),
        lattice: lattice(&file)?,
        bounds: Rect::default(),
        parallax_origin: Vec2::new(file.parallax_origin_x, file.parallax_origin_y),
        kinds: Vec::new(),
        tile_sets: Vec::new(),
        textures: Vec::new(),
        tile_bounds: Rect::default(),
    };
    let mut builder = Builder { map, reading: reading.into_inner(), known: Known::default() };
    for tile_set in file.tilesets() {
        builder.tile_set(tile_set)?;
    }
    builder.add_layers(&mut file.layers(), &layers::plain())?;
    builder.map.bounds = bounds(&builder.map, &file);
    Ok(builder.map)
}

fn fault(error: tiled::Error) -> Error {
    match error {
        tiled::Error::ResourceLoadingError { err, .. } => {
            err.downcast::<Error>().map_or_else(Error::malformed, |ours| *ours)
        }
        tiled::Error::PrematureEnd(_) => Error::malformed("not a Tiled map, or it is cut off"),
        error => Error::malformed(error),
    }
}

fn lattice(file: &tiled::Map) -> Result<Lattice> {
    let (mut cell, side) = (Size::new(file.tile_width, file.tile_height), file.hex_side_length);
    let staggered = |side: i32| Kind::Staggered {
        shifts_rows: file.stagger_axis == StaggerAxis::Y,
        shifts_even: file.stagger_index == StaggerIndex::Even,
        side: side.clamp(0, Size::MAX_SIDE as i32) as u32,
    };
    let kind = match (file.orientation, file.render_order) {
        (Orientation::Orthogonal, RenderOrder::RightDown) => Kind::Orthogonal(Flip::None),
        (Orientation::Orthogonal, RenderOrder::LeftDown) => Kind::Orthogonal(Flip::Horizontal),
        (Orientation::Orthogonal, RenderOrder::RightUp) => Kind::Orthogonal(Flip::Vertical),
        (Orientation::Orthogonal, RenderOrder::LeftUp) => Kind::Orthogonal(Flip::Both),
        (Orientation::Isometric, _) => Kind::Isometric(file.height),
        (Orientation::Staggered, _) => staggered(0),
        (Orientation::Hexagonal, _) => staggered(side.unwrap_or(0)),
        (Orientation::Oblique, _) => return Err(Error::unsupported("an oblique map")),
    };
    if let Kind::Staggered { .. } = kind {
        cell = Size::new(cell.width & !1, cell.height & !1);
    }
    if cell.area() == 0 || cell.width.max(cell.height) > Size::MAX_SIDE {
        return Err(Error::malformed(format!("a map cannot have cells of {cell}")));
    }
    Ok(Lattice { cell, kind })
}

fn bounds(map: &Map, file: &tiled::Map) -> Rect {
    let cells = match file.infinite() {
        true => map.layers.iter().fold(Rect::default(), |all, layer| all.union(layer.cells.bounds)),
        false => Rect::new(0, 0, file.width, file.height),
    };
    let cells = map.lattice.bounds(if cells.is_empty() { Rect::new(0, 0, 1, 1) } else { cells });
    let moved = map.layers.iter().map(|layer| {
        let away = |offset: f32| offset.abs().ceil().copysign(offset) as i32;
        cells.translate((away(layer.offset.x), away(layer.offset.y)))
    });
    moved.fold(cells, Rect::union)
}
