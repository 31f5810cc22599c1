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

/// The walker's cave, from left to right: a mushroom grove, a waterfall and a crystal hall.
///
/// Three 640x480 indexed PNGs that join side by side. They and [`WALKER_SHEETS`] share one palette
/// of 256 entries:
///
/// | Index | Use |
/// |---|---|
/// | 0 | transparent in the sheets, and absent from the landscapes |
/// | 116 | the floor, an unbroken line 3 pixels thick. It is (41, 231, 41), which no other entry equals even in RGB565 |
/// | 152 to 159 | water and glowing things. Rotating the entries upward makes the water fall |
pub const WALKER_LANDSCAPES: [&[u8]; 3] = [
    include_bytes!("../art/cave-0.png"),
    include_bytes!("../art/cave-1.png"),
    include_bytes!("../art/cave-2.png"),
];

/// A gnome, facing east, north-east, north and so on round to south-east.
///
/// Eight 220x151 indexed PNGs on the palette of [`WALKER_LANDSCAPES`], with index 0 transparent.
/// Cells are 72x74, between 1-pixel grid lines: cell `(c, r)` starts at `(73c + 1, 75r + 1)`.
///
/// | Frame | Cell | Pose |
/// |---|---|---|
/// | 0 | (0, 0) | standing |
/// | 1 | (1, 0) | right foot forward |
/// | 2 | (2, 0) | left foot forward |
/// | 3 | (0, 1) | waving |
///
/// Frames 0, 1, 0, 2 make a walk. In a cell he is centred on column 28 and stands on row 62.
pub const WALKER_SHEETS: [&[u8]; 8] = [
    include_bytes!("../art/gnome-0.png"),
    include_bytes!("../art/gnome-1.png"),
    include_bytes!("../art/gnome-2.png"),
    include_bytes!("../art/gnome-3.png"),
    include_bytes!("../art/gnome-4.png"),
    include_bytes!("../art/gnome-5.png"),
    include_bytes!("../art/gnome-6.png"),
    include_bytes!("../art/gnome-7.png"),
];

/// A night sky over mountains.
///
/// A 640x480 RGB PNG. The skyline is at about row 350.
pub const BACKDROP: &[u8] = include_bytes!("../art/backdrop.png");

/// A gem, a star, a ship (nose up), a planet, a heart, a bolt, a gear and a bubble.
///
/// A 512x64 RGBA PNG of eight 64x64 cells in a row, each with a transparent border. The sprites
/// are silver, to be tinted, and have smooth edges.
pub const SPRITES: &[u8] = include_bytes!("../art/sprites.png");

/// Two by two slabs of chequered marble.
///
/// A 128x128 RGB PNG, seamless on both axes.
pub const FLOOR_TEXTURE: &[u8] = include_bytes!("../art/floor.png");

/// One side of a wooden crate.
///
/// A 64x64 RGB PNG.
pub const CRATE_TEXTURE: &[u8] = include_bytes!("../art/crate.png");

/// A nine-slice panel of dark, translucent glass in a brass frame.
///
/// A 24x24 RGBA PNG with 8-pixel borders. Its edges and middle may be stretched or tiled.
pub const PANEL: &[u8] = include_bytes!("../art/panel.png");

/// The platform game's tiles.
///
/// A 128x48 indexed PNG of 16x16 tiles, eight to a row, numbered in reading order. It shares a
/// palette of 22 entries with [`PLATFORMER_PLAYER`] and [`PLATFORMER_COIN`]: index 0 is
/// transparent, and index 1 is the sky.
///
/// | Tiles | Picture |
/// |---|---|
/// | 0 | nothing |
/// | 1, 2 | grass, and the dirt under it |
/// | 3, 4, 5 | brick, a wooden platform (the top 7 rows), a steel block |
/// | 6, 7 | flowers, a tuft of grass |
/// | 8, 9, 10 | a cloud's left, middle and right; the middle may repeat |
/// | 11, 12, 13 | a bush, likewise |
/// | 14, 15 | a flag, and its pole |
/// | 16, 17, 18 | a hill's rising slope, inside and falling slope |
/// | 19 | a hilltop, to go above the 17 in a row of 16, 17, 18 |
/// | 20, 21 | the left and right ends of the grass |
/// | 22 | spikes |
/// | 23 | sky |
pub const PLATFORMER_TILES: &[u8] = include_bytes!("../art/tiles.png");

/// A fox, facing right.
///
/// A 112x16 indexed PNG on the palette of [`PLATFORMER_TILES`], with seven 16x16 frames in a row:
/// 0 and 1 idle, 2 to 5 run, and 6 jumps.
pub const PLATFORMER_PLAYER: &[u8] = include_bytes!("../art/player.png");

/// A spinning coin.
///
/// A 64x16 indexed PNG on the palette of [`PLATFORMER_TILES`], with four 16x16 frames in a row.
pub const PLATFORMER_COIN: &[u8] = include_bytes!("../art/coin.png");
