//! Tiled's JSON, as each of its versions wrote it, beside XML; and the files that are not Tiled's maps.

use rasterbob_io::ErrorKind::{Malformed, TooLarge, Unsupported};
use rasterbob_maps::{Map, Properties, Value};

use crate::support::*;

const TMX: &str = include_str!("twins/all.tmx");
const TMJ: &str = include_str!("twins/all.tmj");
/// As before Tiled 1.2.
const OLD_JSON: &str = include_str!("twins/old.json");

fn open(text: impl Into<Vec<u8>>) -> Map {
    let template = r#"{"type":"template","object":{"name":"key","gid":2,"width":4,"height":4},"tileset":{"firstgid":1,"source":"s.json"}}"#;
    let set = r#"{"name":"other","tilewidth":2,"tileheight":2,"image":"..\/art\/a&b.png"}"#;
    let files =
        vec![("a", text.into()), ("sets/t.tj", template.into()), ("sets/s.json", set.into())];
    Map::load_with(&loader(files), "a").unwrap()
}

#[test]
fn twins_are_one_map_however_they_were_saved() {
    let expected = open(TMX);
    assert_eq!((expected.layers.len(), expected.objects().count()), (4, 5));
    assert_eq!(expected.properties["note"], Value::Text("Zoë &\nTom".into()));
    for text in [TMX, TMJ, OLD_JSON] {
        let marked = format!("\u{feff}{text}");
        let slash = if text == TMX { "\\" } else { "\\\\" };
        for file in [
            text.into(),
            text.replace('\n', "\r\n").into(),
            text.replace("art/", &format!("art{slash}"))
                .replace("sets/", &format!("sets{slash}"))
                .into(),
            marked.encode_utf16().flat_map(u16::to_be_bytes).collect(),
            marked.into_bytes(),
        ] {
            assert_twins(&open(file), &expected, &text[..30]);
        }
    }
}

#[test]
fn classes_and_lists_nest() {
    let json = r#"{"orientation":"orthogonal","tilewidth":1,"tileheight":1,"properties":[
        {"name":"c","type":"class","propertytype":"C","value":{"a":1,"b":0.5,"c":"x","d":{"e":true}}},
        {"name":"l","type":"list","value":[{"type":"float","value":2},{"type":"list","value":[]}]}]}"#;
    let xml = tmx(r#"<properties><property name="c" type="class" propertytype="C"><properties>
        <property name="a" type="int" value="1"/><property name="b" type="float" value="0.5"/><property name="c" value="x"/>
        <property name="d" type="class"><properties><property name="e" type="bool" value="true"/></properties></property>
        </properties></property>
        <property name="l" type="list"><item type="float" value="2"/><item type="list"/></property></properties>"#);
    let table = |entries: Vec<(&str, Value)>| {
        Properties::from_iter(entries.into_iter().map(|(name, value)| (name.into(), value)))
    };
    let inner = Value::Class(table(vec![("e", Value::Bool(true))]));
    let class = vec![
        ("a", Value::Int(1)),
        ("b", Value::Float(0.5)),
        ("c", Value::Text("x".into())),
        ("d", inner),
    ];
    let list = Value::List(vec![Value::Float(2.0), Value::List(Vec::new())]);
    let expected = table(vec![("c", Value::Class(table(class))), ("l", list)]);
    assert_eq!([open(json).properties, open(xml).properties], [expected.clone(), expected]);
}

#[test]
fn other_files_and_damaged_ones_are_refused_by_name() {
    let map = |layers: &str| {
        format!(
            r#"{{"orientation":"orthogonal","tilewidth":1,"tileheight":1,"layers":[{layers}]}}"#
        )
    };
    let nested = r#"{"type":"group","layers":["#.repeat(999) + &"]}".repeat(999);
    for (text, kind, words) in [
        (
            r#"{"__header__":{},"jsonVersion":"1.5.3","levels":[]}"#,
            Unsupported,
            "an LDtk project is",
        ),
        (r#"{"__header__":{},"layerInstances":[]}"#, Unsupported, "an LDtk level is"),
        (r#"{"ogmoVersion":"3.4.0","layers":[]}"#, Unsupported, "Ogmo"),
        (r#"{"maps":[],"type":"world"}"#, Unsupported, "a Tiled world"),
        ("<level width='8'/>", Unsupported, "Ogmo"),
        ("return {\n version = \"1.5\"", Unsupported, "Lua"),
        ("[gd_scene format=3]", Unsupported, "Godot"),
        (r#"{"tilewidth":8,"type":"tileset"}"#, Malformed, "it is a tile set, not a map"),
        ("<template/>", Malformed, "it is a template, not a map"),
        (r#"{"frames":{}}"#, Malformed, "not a Tiled map"),
        ("<?xml version='1.0' encoding='EBCDIC'?><map/>", Unsupported, "\"EBCDIC\""),
        (&TMJ[..200], Malformed, "cut off"),
        ("{\n\"a\" 1}", Malformed, "line 2"),
        (&map("7"), Malformed, "`7` where Tiled has an object"),
        (&map(r#"{"type":"shader"}"#), Unsupported, "a layer of type \"shader\""),
        (&map(r#"{"type":"group","opacity":"half"}"#), Malformed, "\"half\" for its opacity"),
        (&map(r#"{"type":"tilelayer","width":2,"height":1,"data":[0]}"#), Malformed, "its 2 cells"),
        (&map(&nested), TooLarge, "nested"),
    ] {
        let error = load(text).unwrap_err();
        assert!(error.kind() == kind && error.to_string().contains(words), "{words}: {error}");
    }
}
