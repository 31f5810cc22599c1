//! Tile sets, and the global ids by which a map or a template names their tiles.

use std::collections::BTreeMap;
use std::io::ErrorKind::NotFound;
use std::path::Path;
use std::rc::Rc;
use std::time::Duration;

use rasterbob_core::{Flip, Point, Rect, Size, Vec2};
use rasterbob_io::{Error, ErrorKind, Reading, Result};

use super::document::{self, Kind};
use super::element::Element;
use super::{Builder, properties};
use crate::lattice;
use crate::tile_kind::{FillMode, TileImage};
use crate::{Properties, Tile, TileKind, TileSet, Value};

const FLIPPED_HORIZONTALLY: u32 = 1 << 31;
const FLIPPED_VERTICALLY: u32 = 1 << 30;
/// On a hexagonal map it rotates by 60 degrees.
const TRANSPOSED: u32 = 1 << 29;
/// Other maps may have this bit left over from being hexagonal.
const ROTATED_BY_120: u32 = 1 << 28;

/// The place in the map of each of a file's tile sets, by its first global id.
pub(super) struct Gids(BTreeMap<u32, usize>);

impl Gids {
    /// The tile set that a global id lies in, and its id there.
    pub(super) fn find(&self, gid: u32) -> Option<(usize, u32)> {
        let gid = Some(gid % ROTATED_BY_120).filter(|&gid| gid > 0)?;
        self.0.range(..=gid).next_back().map(|(first, &place)| (place, gid - first))
    }

    pub(super) fn is_rotated_hexagon(gid: u32) -> bool {
        gid & (TRANSPOSED | ROTATED_BY_120) != 0
    }
}

/// A tile's id, its texture, and its part of that.
type Part = (u32, usize, Rect);

impl Builder {
    /// Tiled keeps a tile's uses when it is deleted or its sheet shrinks. They give `None`.
    pub(super) fn tile(&self, gids: &Gids, gid: u32) -> Result<Option<Tile>> {
        let Some((place, id)) = gids.find(gid) else { return Ok(None) };
        if let Some(error) = self.known.missing_pictures.get(&(place, id)) {
            return Err(Error::clone(error));
        }
        let Some(tile) = self.map.tile_in(place, id) else { return Ok(None) };
        let when = |flag, flip| if gid & flag != 0 { flip } else { Flip::None };
        let tile = if gid & TRANSPOSED != 0 { tile.transposed() } else { tile };
        let tile = tile.flip(when(FLIPPED_HORIZONTALLY, Flip::Horizontal));
        Ok(Some(tile.flip(when(FLIPPED_VERTICALLY, Flip::Vertical))))
    }

    /// Adds those of the map or template at `path`. A file of its own is read once.
    pub(super) fn add_tile_sets(&mut self, root: &Element, path: &Path) -> Result<Gids> {
        let mut gids = BTreeMap::new();
        for set in root.all("tileset") {
            let place = match set.get("source") {
                Some(name) => self.add_tile_set_file(&Reading::beside(path, name))?,
                None => self.add_tile_set(set, path)?,
            };
            let first = Some(set.whole("firstgid")?).filter(|&first| first > 0);
            gids.insert(first.ok_or_else(|| set.invalid("firstgid"))?, place);
        }
        Ok(Gids(gids))
    }

    fn add_tile_set_file(&mut self, path: &Path) -> Result<usize> {
        let key = Reading::identity(path);
        if let Some(&place) = self.known.tile_sets.get(&key) {
            return Ok(place);
        }
        let set = document::read(path, Kind::TileSet, &mut self.budget);
        let place = set.and_then(|set| self.add_tile_set(&set, path));
        let place = place.map_err(|error| error.in_file(path))?;
        self.known.tile_sets.insert(key, place);
        Ok(place)
    }

    fn add_tile_set(&mut self, set: &Element, path: &Path) -> Result<usize> {
        let (place, first) = (self.map.tile_sets.len(), self.map.kinds.len());
        let max_count = usize::from(Tile::EMPTY.number) - first;
        let parts = match self.texture(set, path)? {
            Some(texture) => self.sheet(set, texture)?.take(max_count + 1).collect(),
            None => self.collection(set, path)?,
        };
        if parts.len() > max_count {
            return Err(Error::too_large("the tile sets are past the limit of 65,535 tiles"));
        }
        self.budget.items::<TileKind>(parts.len())?;
        self.budget.items::<TileSet>(1)?;

        let offset = set.child("tileoffset").map_or(Ok(Point::ZERO), |it| it.point(["x", "y"]))?;
        let slot = (set.get("tilerendersize") == Some("grid")).then_some(self.grid);
        let fill_mode = match set.get("fillmode") {
            Some("preserve-aspect-fit") => FillMode::Fit,
            _ => FillMode::Stretch,
        };
        let (cell, mut tile_bounds) = (self.map.lattice.cell, Rect::default());
        for (id, texture, part) in parts {
            let image = TileImage { texture, part, offset, fill_mode, ..TileImage::default() };
            let image = image.placed(slot.unwrap_or(part.size()), cell);
            tile_bounds = tile_bounds.union(image.bounds());
            self.map.kinds.push(TileKind { id, image, ..TileKind::default() });
        }
        let is_isometric = matches!(self.map.lattice.kind, lattice::Kind::Isometric(_));
        self.map.tile_sets.push(TileSet {
            name: set.string("name"),
            class: set.string("class"),
            properties: properties::read(set, &mut self.budget)?,
            numbers: first..self.map.kinds.len(),
            anchor: anchor(set.get("objectalignment"), is_isometric),
            tile_bounds,
        });
        set.all("tile").try_for_each(|tile| self.describe(tile, place, path))?;
        Ok(place)
    }

    /// The picture itself says how many tiles it has, whatever the file does.
    fn sheet(&self, set: &Element, texture: usize) -> Result<impl Iterator<Item = Part> + use<>> {
        let Size { width, height } = self.map.textures[texture].colors.size();
        let tile = set.size(["tilewidth", "tileheight"])?;
        if tile.area() == 0 {
            return Err(Error::malformed(format!("a sheet cannot have tiles of {tile}")));
        }
        let (margin, spacing) = (set.whole::<u16>("margin")?, set.whole::<u16>("spacing")?);
        let starts = move |length: u32, side: u32| {
            let end = length.checked_sub(side).map_or(0, |last| last + 1);
            (u32::from(margin)..end).step_by(side as usize + usize::from(spacing))
        };
        let rects = starts(height, tile.height).flat_map(move |y| {
            starts(width, tile.width).map(move |x| Rect::from(tile).translate((x as i32, y as i32)))
        });
        Ok((0..).zip(rects).map(move |(id, rect)| (id, texture, rect)))
    }

    /// A picture that is missing is an error only once its tile is used.
    fn collection(&mut self, set: &Element, path: &Path) -> Result<Vec<Part>> {
        let mut parts = BTreeMap::new();
        for tile in set.all("tile") {
            let id = tile.whole("id")?;
            let texture = match self.texture(tile, path) {
                Ok(None) => continue,
                Ok(Some(texture)) => texture,
                Err(error) if error.kind() == ErrorKind::Io(NotFound) => {
                    let error = error.in_file(path);
                    self.budget.items::<Error>(1).and(self.budget.text(&error.to_string()))?;
                    self.known
                        .missing_pictures
                        .insert((self.map.tile_sets.len(), id), error.into());
                    continue;
                }
                Err(error) => return Err(error),
            };
            let whole = self.map.textures[texture].colors.visible();
            let part =
                Rect::from(tile.size(["width", "height"])?).translate(tile.point(["x", "y"])?);
            let part = if part.is_empty() { whole } else { part.intersect(whole) };
            if !part.is_empty() {
                parts.insert(id, (id, texture, part));
            }
        }
        Ok(parts.into_values().collect())
    }

    /// Adds what a `tile` element says to its tile, if that is still there.
    fn describe(&mut self, element: &Element, tile_set: usize, path: &Path) -> Result<()> {
        let id = element.whole("id")?;
        let Some(tile) = self.map.tile_in(tile_set, id) else { return Ok(()) };
        let budget = &mut self.budget;
        let mut own = properties::read(element, budget)?;
        let mut collision = Vec::new();
        if let Some(shapes) = element.child("objectgroup") {
            // Before Tiled 1.1, a tile's properties could be set here.
            properties::inherit(&mut own, &properties::read(shapes, budget)?, budget)?;
            for shape in shapes.all("object") {
                collision.push(self.collision_shape(shape, path)?);
            }
        }
        let frames = frames(element, &own)?;
        self.budget.items::<(usize, Duration)>(frames.len())?;
        let slot = self.map.kinds[usize::from(tile.number)].image.slot;
        let frames = frames.into_iter().map(|(frame, milliseconds)| {
            let shown = self.add_frame(tile_set, id, slot, frame);
            (usize::from(shown.number), Duration::from_millis(milliseconds))
        });
        let (numbers, durations): (Vec<_>, Vec<_>) = frames.unzip();

        // Old JSON speaks of a tile in two places.
        let kind = &mut self.map.kinds[usize::from(tile.number)];
        properties::inherit(&mut own, &kind.properties, &mut self.budget)?;
        kind.properties = own;
        kind.collision.append(&mut collision);
        kind.frames.0.extend(numbers);
        kind.frames.1.extend(durations);
        if let Some(class) = element.class() {
            kind.class = class.into();
        }
        Ok(())
    }

    /// The tile `frame`, which the tile `id` shows in its own `slot`, and so needs the picture of.
    fn add_frame(&mut self, tile_set: usize, id: u32, slot: Size, frame: u32) -> Tile {
        let Some(shown) = self.map.tile_in(tile_set, frame) else {
            let missing = &mut self.known.missing_pictures;
            if let Some(error) = missing.get(&(tile_set, frame)).map(Rc::clone) {
                missing.entry((tile_set, id)).or_insert(error);
            }
            return Tile::EMPTY;
        };
        let image = self.map.kinds[usize::from(shown.number)].image;
        let bounds = &mut self.map.tile_sets[tile_set].tile_bounds;
        *bounds = bounds.union(image.placed(slot, self.map.lattice.cell).bounds());
        shown
    }
}

/// The id and the milliseconds of each frame of a tile's animation.
fn frames(tile: &Element, properties: &Properties) -> Result<Vec<(u32, u64)>> {
    if let Some(animation) = tile.child("animation") {
        let frame = |it: &Element| Ok((it.whole("tileid")?, it.whole::<u32>("duration")?.into()));
        return animation.all("frame").map(frame).collect();
    }
    // Before it had animations, games kept them in these properties, and Tiled still plays those.
    let number = |name: String| match properties.get(&name)? {
        Value::Text(text) => text.parse::<u32>().ok(),
        &Value::Int(number) => number.try_into().ok(),
        _ => None,
    };
    let frames = (0..).map_while(|n: u32| {
        let hundredths = number(format!("animation-delay{n}"))?;
        Some((number(format!("animation-frame{n}"))?, 10 * u64::from(hundredths)))
    });
    Ok(frames.collect())
}

fn anchor(alignment: Option<&str>, is_isometric: bool) -> Vec2 {
    Vec2::from(match alignment.unwrap_or_default() {
        "topleft" => (0.0, 0.0),
        "top" => (0.5, 0.0),
        "topright" => (1.0, 0.0),
        "left" => (0.0, 0.5),
        "center" => (0.5, 0.5),
        "right" => (1.0, 0.5),
        "bottomleft" => (0.0, 1.0),
        "bottom" => (0.5, 1.0),
        "bottomright" => (1.0, 1.0),
        _ if is_isometric => (0.5, 1.0),
        _ => (0.0, 1.0),
    })
}
