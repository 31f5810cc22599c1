//! Small maps, written out and drawn.

use rasterbob_core::{Color, Indexed8, Palette, PremulRgba8888, Rect, Surface};
use rasterbob_io::{FileFormat, Loader, Result, encode};
use rasterbob_maps::{Camera, Map, Tile};

/// Three tiles of 2x2. Each pixel's red is its index, and those count from 0 in reading order.
pub(crate) const SET: &str = r#"<tileset firstgid="1" name="set" tilewidth="2" tileheight="2"><image source="art/a&amp;b.png"/></tileset>"#;

pub(crate) fn loader(files: Vec<(&'static str, Vec<u8>)>) -> Loader {
    let indices = Surface::<Indexed8>::from_fn((6, 2), |at| (at.x + 6 * at.y) as u8).unwrap();
    let palette = Palette::from_iter((0..12).map(|red| Color::rgb(red, 0, 0)));
    let picture = ("art/a&b.png", encode(FileFormat::Png, (&indices, &palette)).unwrap());
    let files = files.into_iter().chain([picture]).map(|(name, bytes)| (name, &*bytes.leak()));
    Loader::new().embedded(Vec::from_iter(files).leak())
}

/// Two cells by one, of 2x2 pixels.
pub(crate) fn tmx(inside: &str) -> String {
    format!(
        "<?xml version=\"1.0\"?>\n<map orientation=\"orthogonal\" width=\"2\" height=\"1\" tilewidth=\"2\" tileheight=\"2\">\n{inside}\n</map>\n"
    )
}

pub(crate) fn layer(attributes: &str, cells: &str) -> String {
    format!(
        r#"<layer name="a" width="2" height="1" {attributes}><data encoding="csv">{cells}</data></layer>"#
    )
}

pub(crate) fn load(text: impl Into<Vec<u8>>) -> Result<Map> {
    Map::load_with(&loader(vec![("a.tmx", text.into())]), "a.tmx")
}

/// The red of each pixel, or 99 where nothing is drawn.
pub(crate) fn reds(map: &Map, size: (u32, u32), camera: Camera) -> Vec<u8> {
    let screen = drawn(map, size, camera);
    screen.bytes().chunks(4).map(|pixel| if pixel[3] == 0 { 99 } else { pixel[0] }).collect()
}

pub(crate) type Screen = Surface<PremulRgba8888>;

pub(crate) fn drawn(map: &Map, size: (u32, u32), camera: Camera) -> Screen {
    let mut screen = Screen::new(size).unwrap();
    map.draw(&mut screen, camera);
    screen
}

/// The box round all that is not transparent.
pub(crate) fn ink_of(screen: &Screen) -> Rect {
    let width = screen.width() as i32;
    let inked = (0..).zip(screen.bytes().chunks(4)).filter(|(_, pixel)| pixel[3] > 0);
    inked.map(|(at, _)| Rect::new(at % width, at / width, 1, 1)).fold(Rect::default(), Rect::union)
}

/// Two maps say the same to a game, and look the same.
pub(crate) fn assert_twins(a: &Map, b: &Map, name: &str) {
    let facts = |map: &Map| {
        let mut facts =
            vec![format!("{:?}", (&map.class, &map.properties, map.background, map.bounds()))];
        for it in &map.layers {
            let looks = (it.visible, it.offset, it.parallax, it.tint);
            facts.push(format!("{:?}", (&it.name, &it.class, looks, &it.properties, &it.groups)));
            facts.extend(it.objects.iter().map(|object| format!("{object:?}")));
            facts.extend(it.tiles().map(|tile| format!("{tile:?}")));
        }
        let kinds = (0..).map(Tile::new).map_while(|it| Some((map.kind(it)?, map.tile_set(it)?)));
        facts.extend(kinds.map(|kind| format!("{kind:?}")));
        facts
    };
    let [facts, others] = [a, b].map(facts);
    facts.iter().zip(&others).for_each(|(fact, other)| assert_eq!(fact, other, "{name}"));
    assert_eq!(facts.len(), others.len(), "{name}");
    let [picture, other] =
        [a, b].map(|map| drawn(map, (400, 300), Camera::at(map.bounds().origin())));
    assert!(picture == other, "{name}");
}
