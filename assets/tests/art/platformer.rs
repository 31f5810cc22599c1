//! The platform game's sheets.

use rasterbob_assets::{PLATFORMER_COIN, PLATFORMER_PLAYER, PLATFORMER_TILES};

use crate::{Indexed, assert_all_differ};

#[test]
fn the_sheets_share_a_palette_and_hold_distinct_cells() {
    let palette = Indexed::decode(PLATFORMER_TILES).palette;
    assert_eq!(palette.len(), 22);
    for (file, columns, rows) in
        [(PLATFORMER_TILES, 8, 3), (PLATFORMER_PLAYER, 7, 1), (PLATFORMER_COIN, 4, 1)]
    {
        let sheet = Indexed::decode(file);
        assert_eq!(sheet.size, (16 * columns, 16 * rows));
        assert_eq!(sheet.palette, palette);
        assert_eq!(sheet.alphas, [0]);
        let cell = |n| sheet.cell((n % columns * 16, n / columns * 16), (16, 16));
        assert_all_differ(&(0..columns * rows).map(cell).collect::<Vec<_>>());
    }
}

#[test]
fn the_first_tile_is_empty_and_the_ground_has_no_holes() {
    let tiles = Indexed::decode(PLATFORMER_TILES);
    assert_eq!(tiles.cell((0, 0), (16, 16)), [0; 256]);
    for tile in [1, 2, 3, 5] {
        assert!(!tiles.cell((16 * tile, 0), (16, 16)).contains(&0), "tile {tile}");
    }
}
