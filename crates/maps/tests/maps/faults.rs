//! Files that were once refused or misread. What is right is what Tiled makes of them.

use std::time::Duration;

use rasterbob_core::{Point, Rect, Size, Vec2};
use rasterbob_maps::{Camera, Map, Outline, Tile, Value};

use crate::support::*;

/// Most have the tile set `t`, of six tiles of 8x8, and tiles 0, 1 and 2 in their first row.
fn open(name: &str) -> Map {
    Map::load(format!("{}/tests/maps/faults/{name}", env!("CARGO_MANIFEST_DIR"))).unwrap()
}

fn ink(map: &Map) -> Rect {
    ink_of(&drawn(map, (64, 64), Camera::at((0, 0))))
}

#[test]
fn what_tiled_opens_is_drawn() {
    let expected = drawn(&open("map-crlf.tmx"), (24, 24), Camera::at((0, 0)));
    assert_eq!(ink_of(&expected), Rect::new(0, 0, 24, 8));
    for name in [
        "map-stale-frame.tmx",
        "map-stale-cell.tmx",
        "map-old-wang.tmx",
        "map-empty-image.tmx",
        "map-json.tmj",
        "map-json-tileset.tmx",
    ] {
        assert!(drawn(&open(name), (24, 24), Camera::at((0, 0))) == expected, "{name}");
    }
}

#[test]
fn a_tile_that_is_gone_draws_nothing_in_a_frame_or_an_object() {
    let frames = r#"<tile id="0"><animation><frame tileid="7" duration="5"/><frame tileid="1" duration="5"/></animation></tile></tileset>"#;
    let objects =
        r#"<objectgroup><object gid="9" x="2" y="2" width="2" height="2"/></objectgroup>"#;
    let map =
        load(tmx(&(SET.replace("</tileset>", frames) + &layer("", "1,0") + objects))).unwrap();
    let at = |time| reds(&map, (4, 1), Camera::at((0, 0)).time(Duration::from_millis(time)));
    assert_eq!([at(0), at(5)], [[99; 4], [2, 3, 99, 99]]);
    assert_eq!(map.objects().next().unwrap().bounds(), Rect::new(2, 0, 2, 2));
}

#[test]
fn a_collections_missing_picture_matters_only_if_it_is_used() {
    let set = r#"<tileset firstgid="1"><tile id="0"><image source="gone.png"/></tile>
        <tile id="4" x="2" width="2" height="2"><image source="art/a&amp;b.png"/></tile></tileset>"#;
    let with = |cells| load(tmx(&format!("{set}{}", layer("", cells))));
    assert_eq!(reds(&with("5,3").unwrap(), (4, 1), Camera::at((0, 0))), [2, 3, 99, 99]);
    assert!(with("5,1").unwrap_err().to_string().starts_with("a.tmx: gone.png: "));
}

#[test]
fn a_missing_picture_is_used_if_a_used_tiles_animation_shows_it() {
    let animated = |id, frame| {
        let frames = format!(r#"<animation><frame tileid="{frame}" duration="5"/></animation>"#);
        format!(r#"<tile id="{id}"><image source="art/a&amp;b.png"/>{frames}</tile>"#)
    };
    let gone = r#"<tile id="2"><image source="gone.png"/></tile>"#;
    let set =
        format!(r#"<tileset firstgid="1">{}{}{gone}</tileset>"#, animated(0, 2), animated(1, 0));
    let with = |inside: &str| load(tmx(&format!("{set}{inside}")));
    assert_eq!(reds(&with(&layer("", "2,0")).unwrap(), (2, 1), Camera::at((0, 0))), [0, 1]);
    for inside in [&layer("", "1,0"), r#"<objectgroup><object gid="1"/></objectgroup>"#] {
        assert!(with(inside).unwrap_err().to_string().starts_with("a.tmx: gone.png: "));
    }
}

/// The tile set's offset is stretched with it.
#[test]
fn a_frame_is_stretched_to_the_tile_that_shows_it() {
    let set = r#"<tileset firstgid="1"><tileoffset x="3" y="0"/>
        <tile id="0" width="4" height="2"><image source="art/a&amp;b.png"/>
        <animation><frame tileid="1" duration="5"/></animation></tile>
        <tile id="1" x="4" width="2" height="1"><image source="art/a&amp;b.png"/></tile></tileset>"#;
    let map = load(tmx(&format!("{set}{}", layer("", "1,0")))).unwrap();
    assert_eq!(ink(&map), Rect::new(6, 0, 4, 2));
    assert_eq!(reds(&map, (4, 2), Camera::at((6, 0))), [4, 4, 5, 5, 4, 4, 5, 5]);
    assert_eq!(reds(&map, (1, 1), Camera::at((9, 0))), [5]);
}

#[test]
fn a_collision_shape_has_its_template_even_if_that_names_its_tile_set() {
    let set = r#"<tileset name="set" tilewidth="2" tileheight="2"><image source="../art/a&amp;b.png"/>
        <tile id="0"><objectgroup><object template="t.tx" x="1"/></objectgroup></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="1" source="s.tsx"/>
        <object gid="1" type="Spike" width="3" height="4"/></template>"#;
    for first in ["", r#"<tileset firstgid="1" source="t/s.tsx"/>"#] {
        let text =
            tmx(&format!(r#"{first}<objectgroup><object template="t/t.tx"/></objectgroup>"#));
        let files =
            vec![("a.tmx", text.into()), ("t/s.tsx", set.into()), ("t/t.tx", template.into())];
        let map = Map::load_with(&loader(files), "a.tmx").unwrap();
        let tile = map.objects().next().unwrap().tile.unwrap();
        let [shape] = &map.kind(tile).unwrap().collision[..] else { panic!() };
        assert_eq!((&*shape.class, shape.bounds()), ("Spike", Rect::new(1, 0, 3, 4)));
    }
}

#[test]
fn numbers_with_no_value_and_a_hexagons_negative_side_are_zero() {
    let objects = r#"<objectgroup><object x="-nan" width="nan" height="inf" rotation="nan"/>
        <object><polygon points="1,nan"/></object></objectgroup>"#;
    let map = load(tmx(objects)).unwrap();
    let [plain, polygon] = &map.layers[0].objects[..] else { panic!() };
    assert_eq!(
        (plain.position, plain.size, plain.angle.to_degrees()),
        (Vec2::ZERO, Vec2::ZERO, 0.0)
    );
    assert_eq!(polygon.outline, Outline::Polygon(vec![Vec2::new(1.0, 0.0)]));

    let [negative, zero] = [-2, 0].map(|side| {
        let kind = format!(r#"hexagonal" hexsidelength="{side}"#);
        load(tmx("").replace("orthogonal", &kind)).unwrap().cell_rect((1, 3))
    });
    assert_eq!(negative, zero);
}

#[test]
fn things_lie_where_tiled_puts_them() {
    for (name, rect) in [
        ("map-layer-xy.tmx", Rect::new(0, 8, 24, 8)),
        ("map-image-xy.tmx", Rect::new(4, 8, 48, 8)),
        ("map-fit-object.tmx", Rect::new(8, 0, 8, 8)),
        ("map-grid-offset.tmx", Rect::new(4, 0, 16, 16)),
    ] {
        assert_eq!(ink(&open(name)), rect, "{name}");
    }
    let hexagons = open("map-hex-odd.tmx");
    assert_eq!([0, 1, 2].map(|x| hexagons.cell_rect((x, 0)).left()), [0, 6, 12]);
    assert_eq!(hexagons.bounds().size(), Size::new(21, 28));
}

/// Tiled transposes the box about its bottom left corner, and puts the tile in its middle.
#[test]
fn a_fitted_tile_stays_in_the_middle_of_its_box_when_it_is_transposed() {
    let set = SET.replace("name=", r#"tilerendersize="grid" fillmode="preserve-aspect-fit" name="#);
    let set = set.replace("<image", r#"<tileoffset x="1" y="0"/><image"#);
    for (gid, rect) in [(1, Rect::new(6, 0, 4, 4)), (1 | 1 << 29, Rect::new(2, -4, 4, 4))] {
        let object = format!(
            r#"<objectgroup><object gid="{gid}" y="4" width="12" height="4"/></objectgroup>"#
        );
        for inside in [layer("", &format!("{gid},0")), object] {
            let text = tmx(&format!("{set}{inside}"));
            let text = text.replacen(
                r#"tilewidth="2" tileheight="2""#,
                r#"tilewidth="12" tileheight="4""#,
                1,
            );
            let picture = drawn(&load(text).unwrap(), (32, 32), Camera::at((0, -16)));
            assert_eq!(ink_of(&picture).translate((0, -16)), rect, "{inside}");
        }
    }
}

#[test]
fn text_has_plain_line_ends_and_its_declared_characters() {
    assert_eq!(open("map-crlf.tmx").properties["intro"], Value::Text("one\ntwo".into()));
    assert_eq!(open("map-latin1.tmx").objects().next().unwrap().name, "Café");
    let undeclared = tmx("\n<objectgroup name='#'/>")
        .bytes()
        .map(|it| if it == b'#' { 0xe9 } else { it })
        .collect::<Vec<_>>();
    assert_eq!(load(undeclared).unwrap_err().to_string(), "a.tmx: line 4 is not in UTF-8");
}

#[test]
fn classes_and_properties_are_inherited_and_groups_are_kept() {
    let boss = open("map-template-class.tmx").layers.remove(0).objects.remove(0);
    assert_eq!((&*boss.name, &*boss.class, boss.size), ("foe", "Boss", Vec2::from(8.0)));
    let coin = open("map-tile-class.tmx").layers.remove(0).objects.remove(0);
    assert_eq!((&*coin.class, &coin.properties["v"]), ("Coin", &Value::Int(5)));
    let map = open("map-group-props.tmx");
    let [group] = &map.layers[0].groups[..] else { panic!() };
    assert_eq!(
        (&*group.name, &group.properties["collides"]),
        ("solid", &Value::Text("yes".into()))
    );
}

#[test]
fn an_objects_own_properties_hide_its_templates_which_hide_its_tiles() {
    let properties = |names: &str, value| {
        let each = names
            .chars()
            .map(|name| format!(r#"<property name="{name}" type="int" value="{value}"/>"#));
        format!("<properties>{}</properties>", String::from_iter(each))
    };
    let set = format!(
        r#"<tileset name="set" class="Set" tilewidth="2" tileheight="2">{}<image source="art/a&amp;b.png"/><tile id="1" class="Tile">{}</tile></tileset>"#,
        properties("s", 0),
        properties("abc", 1)
    );
    let template = format!(
        r#"<template><tileset firstgid="1" source="../s.tsx"/><object gid="2" rotation="90" visible="0">{}</object></template>"#,
        properties("bc", 2)
    );
    let text = tmx(&format!(
        r#"<tileset firstgid="7" source="s.tsx"/><objectgroup><object template="t/t.tx" visible="1">{}</object></objectgroup>"#,
        properties("c", 3)
    ));
    let files = vec![("a.tmx", text.into()), ("s.tsx", set.into()), ("t/t.tx", template.into())];
    let map = Map::load_with(&loader(files), "a.tmx").unwrap();
    let object = map.objects().next().unwrap();
    assert_eq!(Vec::from_iter(object.properties.values().cloned()), [1, 2, 3].map(Value::Int));
    assert_eq!((&*object.class, object.visible, object.angle.to_degrees()), ("Tile", true, 90.0));
    assert_eq!(object.tile, map.tile("set", 1), "the template's tile set is the map's");
    let set = map.tile_set(object.tile.unwrap()).unwrap();
    assert_eq!((&*set.class, &set.properties["s"]), ("Set", &Value::Int(0)));
}

/// Trying every cell or copy here would take hours.
#[test]
fn the_gaps_of_a_sparse_map_and_the_copies_of_a_tiny_picture_cost_nothing() {
    let far = open("offset.tmx");
    assert!(ink_of(&drawn(&far, (64, 64), Camera::at((0, 0)))).is_empty());
    let near = drawn(&far, (64, 64), Camera::at((1_480_000 - 8, 1_480_000)));
    assert_eq!(ink_of(&near), Rect::new(8, 0, 16, 16));

    for orientation in ["orthogonal", "isometric", "staggered"] {
        let text = tmx(&format!("{SET}{}", layer("", "1,2"))).replace("orthogonal", orientation);
        let mut map = load(text).unwrap();
        map.layers[0].set((8_000_000, 8_000_000), Tile::new(0));
        for zoom in [1e-3, 1e-5, 1e-7] {
            drawn(&map, (640, 480), Camera::at((0, 0)).zoom(zoom));
        }
        assert_eq!(map.tiles_in(&map.layers[0], Rect::new(-9, -9, 1 << 30, 1 << 30)).count(), 3);
    }

    let strip =
        load(tmx(r#"<imagelayer repeatx="1"><image source="art/a&amp;b.png"/></imagelayer>"#));
    let camera = Camera::at((0.0, -499_999.0)).zoom(1e-6);
    assert!(ink_of(&drawn(&strip.unwrap(), (16_000, 4), camera)).height() <= 1);
}

#[test]
fn sparse_cells_come_in_the_order_of_dense_ones() {
    for kind in [
        r#"orthogonal" renderorder="left-up"#,
        r#"orthogonal" renderorder="right-down"#,
        "isometric",
        "staggered",
        r#"staggered" staggeraxis="x" staggerindex="odd"#,
        r#"staggered" staggeraxis="x" staggerindex="even"#,
    ] {
        let mut map =
            load(tmx(&format!("{SET}{}", layer("", "0,0"))).replace("orthogonal", kind)).unwrap();
        (0..400).for_each(|at| map.layers[0].set((at % 20 - 9, at / 20 - 9), Tile::new(0)));
        let order = |map: &Map| {
            let all = map.tiles_in(&map.layers[0], Rect::new(-99_999, -99_999, 1 << 20, 1 << 20));
            Vec::from_iter(all.map(|(rect, _)| rect))
        };
        let (dense, far) = (order(&map), Point::new(5000, 5000));
        map.layers[0].set(far, Tile::new(0));
        let mut sparse = order(&map);
        sparse.retain(|&rect| rect != map.cell_rect(far));
        assert_eq!((dense.len(), sparse), (400, dense), "{kind}");
    }
}
