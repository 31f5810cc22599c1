//! Bobs and tile maps keep inside a clip. The batch's tests are with its others.
#![cfg(feature = "alloc")]

use rasterbob_core::*;
use rasterbob_sprites::*;

type Operation<'a> = &'a dyn Fn(&mut ViewMut<'_, Indexed8>);

const ART: View<Indexed8> = View::constant(b"abcdefghijklmnop", 4);
const SHEET: &Sheet<Index> = &Sheet::constant(&[(ART.sprite(), Cut::Whole)], &[]);
const TILES: [Tile; 2] = [Tile::new(0), Tile::new(3).flip(Flip::Both)];

#[test]
fn bobs_and_tile_maps_draw_only_where_a_mask_covers_half() {
    let map = TileMap::constant(&TILES, 2, Grid::cells_of(2, 2)).wrap(Wrap::Both);
    let mut scaled = Bob::new((1.0, 1.0));
    scaled.scale = (3.0, 2.0).into();
    let operations: [Operation<'_>; 5] = [
        &|view| Bob::new((2.0, 1.0)).draw(view, SHEET),
        &|view| scaled.draw(view, SHEET),
        &|view| map.draw_with(view, &[ART.sprite()], Transform::at((1, 0))),
        &|view| map.draw_with(view, &[ART.sprite()], Transform::at((1, 0)).scale(1.5)),
        &|view| map.draw_scanlines(view, &[ART.sprite()], |y| (y, 0)),
    ];
    let coverage = |at: Point| (at.x * 89 + at.y * 57) as u8;
    let mask = Surface::from_fn((16, 9), |at| Color::WHITE.with_alpha(coverage(at))).unwrap();
    for (number, operation) in operations.into_iter().enumerate() {
        let [mut whole, mut clipped] = [(); 2].map(|()| Surface::new(mask.size()).unwrap());
        operation(&mut whole.view_mut());
        operation(&mut clipped.clip_to_mask(&mask, (0, 0)));
        let shown = |at| whole.get(at).filter(|_| coverage(at) >= 128).unwrap_or(0);
        let expected = Surface::from_fn(mask.size(), shown).unwrap();
        assert!(clipped == expected && clipped != whole, "operation {number}");
    }
}
