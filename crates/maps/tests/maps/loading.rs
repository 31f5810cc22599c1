//! What a file may hold, and what is refused.

use std::io::Write;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use flate2::write::{GzEncoder, ZlibEncoder};
use rasterbob_core::{Color, Flip, Point, Rect, Vec2};
use rasterbob_io::ErrorKind;
use rasterbob_maps::{Map, Outline, Tile, Value};

use crate::support::*;

fn packed(compression: &str, bytes: &[u8]) -> String {
    let (mut zlib, mut gzip) = (
        ZlibEncoder::new(Vec::new(), Default::default()),
        GzEncoder::new(Vec::new(), Default::default()),
    );
    zlib.write_all(bytes).and(gzip.write_all(bytes)).unwrap();
    let bytes = match compression {
        "zlib" => zlib.finish().unwrap(),
        "gzip" => gzip.finish().unwrap(),
        "zstd" => {
            ruzstd::encoding::compress_to_vec(bytes, ruzstd::encoding::CompressionLevel::Fastest)
        }
        _ => bytes.into(),
    };
    let text = BASE64_STANDARD.encode(bytes);
    format!(
        r#"<layer width="2" height="1"><data encoding="base64" compression="{compression}">{}{text} </data></layer>"#,
        "\n  "
    )
}

#[test]
fn every_encoding_and_way_of_saving_gives_the_same_cells() {
    let mut layers =
        Vec::from(["", "zlib", "gzip", "zstd"].map(|it| packed(it, &[0, 0, 0, 0, 3, 0, 0, 0xb0])));
    layers.push(layer("", "\n0,\n2684354563,\n"));
    layers.push(
        r#"<layer width="2" height="1"><data><tile/> <tile gid="2684354563"/></data></layer>"#
            .into(),
    );
    for text in layers.iter().map(|layer| tmx(&format!("{SET}{layer}"))) {
        let marked = format!("\u{feff}{text}");
        let wide = marked.encode_utf16().flat_map(u16::to_le_bytes).collect();
        for file in [
            text.replace('\n', "\r\n").into(),
            text.replace("art/", ".\\art\\").into(),
            marked.into_bytes(),
            wide,
        ] {
            let tiles = Vec::from_iter(load(file).unwrap().layers[0].tiles());
            assert_eq!(
                tiles,
                [(Point::new(1, 0), Tile::new(2).transposed().flip(Flip::Horizontal))]
            );
        }
    }
}

#[test]
fn objects_and_properties_arrive_as_plain_data() {
    let set = r#"<tileset name="set" tilewidth="2" tileheight="2"><image source="../art/a&amp;b.png"/>
        <tile id="1" type="wall"><objectgroup><object width="2" height="1"/></objectgroup></tile></tileset>"#;
    let template = r#"<template><tileset firstgid="1" source="s.tsx"/><object name="key" gid="2" template="t.tx"/></template>"#;
    let text = tmx(
        r##"<properties><property name="sky" type="color" value="#80ff0000"/><property name="none" type="color" value=""/></properties>
        <tileset firstgid="1" source="sets/s.tsx"/><group offsetx="3" opacity="0.5" parallaxx="0.5"><objectgroup offsetx="1" parallaxx="0.5">
        <object id="7" name="Tom &amp; Zoë" x="1" y="9"><properties><property name="hp" type="int" value="3"/></properties><polygon points="0,0 4,-2 1,1"/></object>
        <object template="sets/t.tx" x="5" y="4"/></objectgroup></group>"##,
    );
    let files = loader(vec![
        ("a.tmx", text.into()),
        ("sets/s.tsx", set.into()),
        ("sets/t.tx", template.into()),
    ]);
    let map = Map::load_with(&files, "a.tmx").unwrap();
    assert_eq!(map.properties["sky"], Value::Color(Color::RED.with_alpha(128)));
    let (layer, [key, tom]) = (&map.layers[0], &map.layers[0].objects[..]) else { panic!() };
    assert_eq!((layer.offset.x, layer.parallax.x, layer.tint.a), (4.0, 0.25, 128));
    assert_eq!((tom.id, &*tom.name, &tom.properties["hp"]), (7, "Tom & Zoë", &Value::Int(3)));
    assert_eq!(tom.outline, Outline::Polygon([(0, 0), (4, -2), (1, 1)].map(Vec2::from).into()));
    assert_eq!([tom.bounds(), key.bounds()], [Rect::new(1, 7, 4, 3), Rect::new(5, 2, 2, 2)]);
    let wall = map.kind(key.tile.unwrap()).unwrap();
    assert_eq!(
        (wall.id, &*wall.class, wall.collision[0].bounds()),
        (1, "wall", Rect::new(0, 0, 2, 1))
    );
}

#[test]
fn what_is_wrong_is_one_line_with_the_file_and_the_cause() {
    use ErrorKind::{Io, Malformed, TooLarge, Unsupported};
    let (good, missing) =
        (tmx(&format!("{SET}{}", layer("", "1,2"))), Io(std::io::ErrorKind::NotFound));
    for (text, kind, words) in [
        (tmx(r#"<tileset firstgid="1" source="gone.tsx"/>"#), missing, "a.tmx: gone.tsx: "),
        (good.replace("a&amp;b", "gone"), missing, "gone.png: "),
        (good.replace("1,2", "1"), Malformed, "not of its 2 cells"),
        (good.replace("1,2", "1,x"), Malformed, "\"x\" for a tile"),
        (tmx(&packed("zlib", &[0; 1 << 20])), Malformed, "not of its 2 cells"),
        (tmx(&packed("zstd", &[0; 1 << 20])), Malformed, "too long"),
        (good.replace("1,2", "<chunk>1,2</chunk>"), Malformed, "not of its 0 cells"),
        (format!("<b infinite='1'>{good}</b>"), Malformed, "not a Tiled map"),
        (good.replace("</layer>", "</lair>"), Malformed, "line 3"),
        (good.replace("</map>", ""), Malformed, "cut off"),
        (String::new(), Malformed, "not a Tiled map"),
        (good.replace("orthogonal", "oblique"), Unsupported, "oblique"),
        (good.replace("name=\"a\"", "mode=\"hue\""), Unsupported, "blend mode hue"),
        (
            good.replace("orthogonal", "hexagonal").replace("1,2", "1,536870913"),
            Unsupported,
            "rotated",
        ),
        (
            good.replace("width=\"2\" height=\"1\"", "width=\"99999\" height=\"99999\""),
            TooLarge,
            "limit",
        ),
        (tmx(&"<group>".repeat(99_999)), TooLarge, "nested"),
    ] {
        let error = load(text).unwrap_err();
        let message = error.to_string();
        assert!(
            message.starts_with("a.tmx: ") && message.contains(words) && !message.contains('\n'),
            "{message}"
        );
        assert_eq!(error.kind(), kind, "{message}");
    }
    let small = loader(vec![("a.tmx", good.into())]).max_side(5);
    assert_eq!(Map::load_with(&small, "a.tmx").unwrap_err().kind(), TooLarge);
}

#[cfg(unix)]
#[test]
fn a_pipe_that_a_map_names_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let (map, pipe) = (folder.path().join("a.tmx"), folder.path().join("pipe"));
    assert!(std::process::Command::new("mkfifo").arg(pipe).status().unwrap().success());
    for inside in [
        &SET.replace("art/a&amp;b.png", "pipe"),
        r#"<tileset firstgid="1" source="pipe"/>"#,
        r#"<imagelayer><image source="pipe"/></imagelayer>"#,
        r#"<objectgroup><object template="pipe"/></objectgroup>"#,
    ] {
        std::fs::write(&map, tmx(inside)).unwrap();
        let message = Map::load(&map).unwrap_err().to_string();
        assert!(message.ends_with("pipe: not a regular file"), "{message}");
    }
}
