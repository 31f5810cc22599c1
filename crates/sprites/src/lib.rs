//! Sheets, animation, bobs, collision and tile maps for rasterbob, at any colour depth.
//!
//! ```
//! use rasterbob_core::{Indexed8, Surface};
//! use rasterbob_sprites::{Bob, Cut, Grid, OwnedSheet, Sequence};
//! # let picture = Surface::<Indexed8>::from_fn((64, 16), |at| 1 + at.x as u8 / 16)?;
//!
//! let mut sheet = OwnedSheet::new(picture, Cut::Grid(Grid::cells_of(16, 16)))?.keyed(0);
//! sheet.add_sequence(Sequence::range("spin", 0..4).ticks(6))?;
//! let mut coin = Bob::new((20.0, 30.0));
//! coin.velocity = (1.5, -0.5).into();
//!
//! let mut screen = Surface::<Indexed8>::new((320, 200))?;
//! for _ in 0..60 {
//!     coin.tick(&sheet);
//!     coin.bounce(&sheet, screen.visible());
//!     screen.clear(0);
//!     coin.draw(&mut screen, &sheet);
//! }
//! assert_eq!(coin.position, (110.0, 0.0).into());
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | For | Use |
//! |---|---|
//! | frames from a picture or a file | a [`SpriteSheet`]: `OwnedSheet`, or [`Sheet`] for constants; [`Cut`] and [`Grid`] |
//! | animation | [`Sequence`] and [`Playhead`] |
//! | things that move | [`Bob`] |
//! | collision | [`Bob::hit_rect`], [`Bob::tick_against`], `PairFinder`, and core's `Mask` |
//! | levels and backdrops | [`TileMap`] |
//! | a whole frame on threads, or thousands of sprites | `Batch` |
//! | drawing only what has changed | `LastFrame` |
//!
//! The crate is `no_std`, and without its features, which are all on by default, it needs no
//! allocator.
//!
//! | Feature | Adds |
//! |---|---|
//! | `alloc` | `OwnedSheet`, `PairFinder`, `Batch` and `LastFrame` |
//! | `std` | finding the CPU's vector instructions at run time |
//! | `rayon` | drawing a batch on several threads |

#![no_std]

#[cfg(feature = "alloc")]
extern crate alloc;

#[cfg(feature = "alloc")]
mod batch;
mod bob;
mod error;
mod grid;
mod ink;
#[cfg(feature = "alloc")]
mod pairs;
mod playhead;
mod sheet;
mod tiles;

#[cfg(feature = "alloc")]
pub use batch::{Batch, Entry, Order, TextureId};
pub use bob::{Anchor, Bob, Contact, HitBox, Life};
pub use error::Error;
pub use grid::Grid;
pub use playhead::Playhead;
pub use sheet::{BorrowedStore, Cut, Sequence, SequenceId, Sheet, SpriteSheet, Store};
pub use tiles::{PlacedTile, Tile, TileMap, Wrap, draw_tiles};
#[cfg(feature = "alloc")]
pub use {
    pairs::PairFinder,
    rasterbob_core::LastFrame,
    sheet::{OwnedSheet, OwnedStore},
};
