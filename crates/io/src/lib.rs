//! Picture, animation, atlas, font and palette files for rasterbob, and conversion between colour depths.
//!
//! Files are recognised by their content, and keep their indices, palette order and transparency.
//!
//! ```
//! use rasterbob_core::{Color, Rgb565, Surface};
//! use rasterbob_io::{Dither, find_palette, load, save, to_indexed};
//! # let folder = tempfile::tempdir()?;
//! # let path = folder.path().join("sky.png");
//!
//! let sky = Surface::<Rgb565>::from_fn((64, 64), |at| Color::rgb(0, 4 * at.y as u8, 255))?;
//! let palette = find_palette([&sky], 16);
//! save(&path, (&to_indexed(&sky, &palette, Dither::Ordered), &palette))?;
//!
//! let (_indices, loaded) = load(&path)?.into_indexed().unwrap();
//! assert_eq!(loaded, palette);
//! # Ok::<(), Box<dyn std::error::Error>>(())
//! ```
//!
//! | To | Use |
//! |---|---|
//! | read a file | [`load`], [`load_animation`], [`load_palette`], `load_atlas`, `load_font` |
//! | read bytes | [`decode`], [`decode_animation`], [`decode_palette`], `decode_font` |
//! | read under other limits, or files that are part of the program | [`Loader`] |
//! | write | [`save`], [`encode`], [`AnimationWriter`], [`to_rust`], `bake_font` |
//! | change depth | [`find_palette`], [`to_indexed`], [`to_color`] |
//!
//! PNG, APNG and BMP are always there. The other formats are features, all on by default: `gif`,
//! `pcx`, `iff`, `aseprite`, `jpeg`, `tga`, `atlas`, `fonts` and `palettes`. TrueType and OpenType
//! need `outline-fonts`, which is not.

#[cfg(feature = "atlas")]
mod atlas;
mod convert;
mod error;
#[cfg(feature = "fonts")]
mod fonts;
mod formats;
mod loader;
#[cfg(feature = "palettes")]
mod palettes;
mod read;
mod write;

#[cfg(feature = "atlas")]
pub use atlas::load_atlas;
pub use convert::{Dither, find_palette, to_color, to_indexed};
pub use error::{Error, ErrorKind, Result};
#[cfg(feature = "outline-fonts")]
pub use fonts::bake_font;
#[cfg(feature = "fonts")]
pub use fonts::{OwnedFont, decode_font, load_font};
pub use loader::{
    Loader, decode, decode_animation, decode_palette, load, load_animation, load_palette,
};
#[cfg(feature = "text")]
pub use read::Reading;
pub use write::{AnimationWriter, FileFormat, Loss, check_save, encode, save, to_rust};
