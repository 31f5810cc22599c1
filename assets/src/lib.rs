//! The pictures of rasterbob's demos and examples. Each constant is a whole PNG or BMP file.
//!
//! ```
//! assert!(rasterbob_assets::ANIS_TEXTURE.starts_with(b"BM"));
//! ```
//!
//! A program draws them all: `cargo run --release -p rasterbob-assets --example draw` rewrites
//! the files in this package's `art` folder.

#![no_std]

/// Rows of gilded petals, which become a flower in polar coordinates.
///
/// A 256x256 8-bit indexed BMP, seamless on both axes.
pub const ANIS_TEXTURE: &[u8] = include_bytes!("../art/anis.bmp");

/// A smiling face.
///
/// A 32x32 RGBA PNG in which alpha is 0 or 255, so a colour key can stand in for it.
pub const FACE: &[u8] = include_bytes!("../art/face.png");
