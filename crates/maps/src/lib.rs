//! The maps of the editor Tiled, for rasterbob: orthogonal, isometric, staggered and hexagonal.
//!
//! ```no_run
//! use rasterbob_core::{Surface, Xrgb8888};
//! use rasterbob_maps::{Camera, Map};
//!
//! let mut level = Map::load("level.tmx")?;
//! let start = level.objects().find(|object| object.name == "start").unwrap().position;
//! let (door, open) = (level.cell_at(start), level.tile("dungeon", 17).unwrap());
//! level.layer_mut("walls").unwrap().set(door, open);
//!
//! let mut screen = Surface::<Xrgb8888>::new((320, 200))?;
//! level.draw(&mut screen, Camera::at((40, 0)).zoom(1.5));
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! A [`Map`] draws on any colour format, at the cost of what shows. For a map in flash, or on an
//! indexed screen, there is `TileMap` in `rasterbob-sprites`, whose [`Tile`] this crate shares.

mod camera;
mod cells;
mod draw;
mod lattice;
mod layer;
mod load;
mod map;
mod object;
mod properties;
mod text;
mod tile_kind;

pub use camera::Camera;
pub use layer::{Group, Layer};
pub use map::Map;
pub use object::{Object, Outline};
pub use properties::{Properties, Value};
pub use rasterbob_sprites::Tile;
pub use text::{MapFont, TextStyle, VerticalAlign};
pub use tile_kind::{TileKind, TileSet};
