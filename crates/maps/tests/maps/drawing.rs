//! Cameras, changes and palettes, worked by hand.

use std::time::Duration;

use rasterbob_core::{Color, DisplayList, Palette, Point, PremulRgba8888, Rect, Rgba8888, Surface};
use rasterbob_io::{FileFormat, encode};
use rasterbob_maps::{Camera, Map, Tile};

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
    let viewport = Rect::new(0, 0, 4, 1);
    assert_eq!(reds(&map, (4, 1), Camera::at((-2, 0)).viewport(viewport)), [4, 5, 0, 1]);
    assert_eq!(reds(&map, (4, 1), Camera::at((2, 0)).viewport(viewport)), [0, 1, 2, 3]);
    assert_eq!(reds(&map, (4, 1), Camera::at((2, 0))), [1, 2, 3, 4]);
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

#[test]
fn another_palette_keeps_a_tile_sets_key() {
    let set = SET.replace("<image ", "<image trans=\"010000\" ");
    let mut map = load(tmx(&format!("{set}{}", layer("", "1,0")))).unwrap();
    map.palettes.push(Palette::from_iter((50..62).map(|red| Color::rgb(red, 0, 0))));
    map.layers[0].set((0, 0), Tile::new(0).palette(1));
    assert_eq!(reds(&map, (2, 1), Camera::at((0, 0))), [50, 99]);
}

/// Cells of 32x16 from -40 to 40 both ways, with a white line along each one's left edge or, if
/// they are diamonds, down their middle. `more` comes after that layer.
fn lined_map(orientation: &str, more: &str) -> Map {
    let is_diamond = orientation != "orthogonal";
    let pixel = |Point { x, y }| match (2 * x - 31).abs() + 2 * (2 * y - 15).abs() {
        32.. if is_diamond => Color::TRANSPARENT,
        _ if x == if is_diamond { 16 } else { 0 } => Color::WHITE,
        _ => Color::BLACK,
    };
    let art = encode(FileFormat::Png, &Surface::<Rgba8888>::from_fn((32, 16), pixel).unwrap());
    let text = tmx(&format!("{SET}{}{more}", layer("", "0,0")))
        .replace("orthogonal", orientation)
        .replace("art/a&amp;b.png", "lined.png")
        .replace("tilewidth=\"2\" tileheight=\"2\"", "tilewidth=\"32\" tileheight=\"16\"");
    let files = vec![("a.tmx", text.into()), ("lined.png", art.unwrap())];
    let mut map = Map::load_with(&loader(files), "a.tmx").unwrap();
    (0..80 * 80).for_each(|at| map.layers[0].set((at % 80 - 40, at / 80 - 40), Tile::new(0)));
    map
}

#[test]
fn a_map_that_is_zoomed_out_is_the_mean_of_its_pixels() {
    for orientation in ["orthogonal", "isometric", "staggered"] {
        let map = lined_map(orientation, "");
        for scroll in [0, 3, 5] {
            let camera = Camera::at((scroll - 160, scroll - 80));
            let (whole, small) =
                (drawn(&map, (320, 160), camera), drawn(&map, (40, 20), camera.zoom(0.125)));
            for (at, pixel) in (0..).zip(small.bytes().chunks(4)) {
                let under = whole.crop(Rect::new(at % 40 * 8, at / 40 * 8, 8, 8));
                let reds = under.rows().flat_map(|row| row.iter().step_by(4));
                let mean = reds.map(|&red| f32::from(red)).sum::<f32>() / 64.0;
                assert!((f32::from(pixel[0]) - mean).abs() <= 1.0, "{orientation} {scroll} {at}");
                assert_eq!(pixel[3], 255, "a seam: {orientation} {scroll} {at}");
            }
        }
    }
    // One texel in 32 is white.
    let far =
        drawn(&lined_map("orthogonal", ""), (2, 2), Camera::at((-256, -256)).zoom(1.0 / 256.0));
    assert_eq!(far.bytes(), [8, 8, 8, 255].repeat(4));
}

#[test]
fn pictures_and_objects_that_are_zoomed_out_keep_their_lines() {
    for more in [
        r#"<imagelayer><image source="lined.png"/></imagelayer>"#,
        r#"<imagelayer repeatx="1"><image source="lined.png"/></imagelayer>"#,
        r#"<imagelayer repeatx="1" repeaty="1"><image source="lined.png"/></imagelayer>"#,
        r#"<objectgroup><object id="1" gid="1" x="0" y="16"/></objectgroup>"#,
    ] {
        let mut map = lined_map("orthogonal", more);
        map.layers.remove(0);
        assert_eq!(reds(&map, (4, 1), Camera::at((0, 0)).zoom(0.125)), [32, 0, 0, 0], "{more}");
    }
}

#[test]
fn bands_clips_and_recordings_only_crop_at_any_parallax_and_zoom() {
    let more = r#"<imagelayer parallaxy="0.3" opacity="0.5" repeatx="1" repeaty="1"><image source="lined.png"/></imagelayer>
<objectgroup parallaxx="2"><object id="1" gid="1" x="20" y="36" rotation="20"/></objectgroup>"#;
    for orientation in ["orthogonal", "isometric"] {
        let mut map = lined_map(orientation, more);
        map.layers[0].parallax = (0.8, 0.5).into();
        for zoom in [0.01, 0.125, 0.37, 0.9, 1.0, 2.5] {
            let camera = Camera::at((3.3, -7.0)).zoom(zoom);
            for camera in [camera, camera.viewport(Rect::new(0, 0, 150, 40))] {
                let (whole, mut parts) =
                    (drawn(&map, (150, 40), camera), Screen::new((150, 40)).unwrap());
                for mut band in parts.bands(7) {
                    map.draw(&mut band.clip_mut(Rect::new(0, 0, 61, 40)), camera);
                    map.draw(&mut band.clip_mut(Rect::new(61, 0, 99, 40)), camera);
                }
                assert!(parts == whole, "{orientation} {camera:?}");

                let (mut list, mut recorded) =
                    (DisplayList::new(), Screen::new((150, 40)).unwrap());
                let mut frame = list.record(recorded.visible());
                map.draw(&mut frame, camera);
                recorded.bands(9).for_each(|mut band| frame.render(&mut band));
                assert!(recorded == whole, "{orientation} {camera:?}, recorded");
            }
        }
    }
}

#[test]
fn every_kind_of_layer_keeps_inside_a_mask_at_any_zoom() {
    let layers = [
        layer("", "1,2"),
        r#"<imagelayer repeatx="1"><image source="art/a&amp;b.png"/></imagelayer>"#.into(),
        r#"<objectgroup><object id="1" gid="2" x="0" y="2" width="4" height="2"/></objectgroup>"#
            .into(),
    ];
    let is_open = |at: Point| (at.x + at.y) % 2 == 1;
    let mask = Surface::from_fn((8, 4), |at| Color::WHITE.with_alpha(255 * u8::from(is_open(at))))
        .unwrap();
    for (layer, zoom) in layers.iter().flat_map(|layer| [0.75, 1.0, 2.0].map(|zoom| (layer, zoom)))
    {
        let (map, camera) =
            (load(tmx(&format!("{SET}{layer}"))).unwrap(), Camera::at((0, 0)).zoom(zoom));
        let [mut whole, mut clipped] =
            [(); 2].map(|()| Surface::<PremulRgba8888>::new(mask.size()).unwrap());
        map.draw(&mut whole, camera);
        map.draw(&mut clipped.clip_to_mask(&mask, (0, 0)), camera);
        let mut expected = Surface::new(mask.size()).unwrap();
        for at in (0..32).map(|n| Point::new(n % 8, n / 8)).filter(|&at| is_open(at)) {
            expected.set_pixel(at, whole.pixel(at).unwrap());
        }
        assert!(clipped == expected && clipped != whole, "{layer} at {zoom}");
    }
}
