//! Cameras, changes and palettes, worked by hand.

use std::time::Duration;

use rasterbob_core::{Color, Palette, Point, PremulRgba8888, Rect, Surface};
use rasterbob_maps::{Camera, Tile};

use crate::support::*;

#[test]
fn cells_change_by_place_and_choose_palettes() {
    let mut map = load(tmx(&format!("{SET}{}", layer("", "1,2")))).unwrap();
    map.palettes.push(Palette::from_iter((50..62).map(|red| Color::rgb(red, 0, 0))));
    let third = map.tile("set", 2).unwrap();
    let layer = map.layer_mut("a").unwrap();
    layer.set((-1, 0), third.palette(1));
    layer.set((1, 0), Tile::EMPTY);
    assert_eq!(reds(&map, (6, 1), Camera::at((-2, 1))), [60, 61, 6, 7, 99, 99]);
    let touched = map
        .tiles_in(&map.layers[0], Rect::new(-1, 1, 9, 9))
        .map(|(cell, kind)| (cell.left(), kind.id));
    assert_eq!(Vec::from_iter(touched), [(-2, 2), (0, 0)]);
}

#[test]
fn animated_tiles_follow_the_clock() {
    let frames = r#"<tile id="0"><animation><frame tileid="1" duration="100"/><frame tileid="2" duration="50"/></animation></tile></tileset>"#;
    let map = load(tmx(&(SET.replace("</tileset>", frames) + &layer("", "1,0")))).unwrap();
    let first = |time| reds(&map, (1, 1), Camera::at((0, 0)).time(Duration::from_millis(time)))[0];
    assert_eq!([0, 99, 100, 149, 150].map(first), [2, 2, 4, 4, 2]);
}

#[test]
fn parallax_counts_from_the_middle_of_the_view_and_pictures_repeat() {
    let map = load(tmx(
        r#"<imagelayer parallaxx="0.5" repeatx="1"><image source="art/a&amp;b.png"/></imagelayer>"#,
    ))
    .unwrap();
    assert_eq!(reds(&map, (4, 1), Camera::at((-2, 0))), [4, 5, 0, 1]);
    assert_eq!(reds(&map, (4, 1), Camera::at((2, 0))), [0, 1, 2, 3]);
    assert_eq!(reds(&map, (4, 1), Camera::at((2, 0)).without_parallax()), [2, 3, 4, 5]);
}

#[test]
fn a_zoomed_map_covers_each_pixel_once() {
    let mut map = load(tmx(&format!("{SET}{}", layer("opacity=\"0.5\"", "1,2")))).unwrap();
    let mut rng = fastrand::Rng::with_seed(1);
    for at in 0..90 * 90 {
        let tile = Tile::new(rng.u16(..3))
            .flip([rasterbob_core::Flip::None, rasterbob_core::Flip::Both][rng.usize(..2)]);
        map.layers[0].set((at % 90, at / 90), if rng.bool() { tile } else { tile.transposed() });
    }
    for _ in 0..100 {
        let mut screen = Surface::<PremulRgba8888>::new((64, 64)).unwrap();
        let camera = Camera::at((rng.f32() * 9.0, rng.i32(0..36) as f32 / 4.0));
        map.draw(
            &mut screen,
            camera.zoom([0.5, 1.0, 1.3, 2.5, 0.4 + 4.0 * rng.f32()][rng.usize(..5)]),
        );
        assert!(screen.bytes().chunks(4).all(|pixel| pixel[3] == 128), "{camera:?}");
    }
}

#[test]
fn the_middle_of_a_cell_is_in_that_cell() {
    for kind in [
        "orthogonal",
        "isometric",
        "staggered",
        "staggered\" staggeraxis=\"x",
        "hexagonal\" hexsidelength=\"6",
    ] {
        let map = load(
            tmx("")
                .replace("orthogonal", kind)
                .replace("tilewidth=\"2\" tileheight=\"2\"", "tilewidth=\"32\" tileheight=\"16\""),
        )
        .unwrap();
        for cell in (0..49).map(|at| Point::new(at % 7 - 3, at / 7 - 3)) {
            for aside in [(0, 0), (13, 0), (-13, 0), (0, 6), (0, -6)] {
                assert_eq!(
                    map.cell_at(map.cell_rect(cell).center() + aside.into()),
                    cell,
                    "{kind}"
                );
            }
        }
    }
}
