//! A loader's limit on memory holds all that a map's files can make it take.

use rasterbob_io::ErrorKind;
use rasterbob_maps::{Map, Value};

use crate::support::*;

const MEMORY_BYTES: u64 = 16 << 20;

fn load_small(map: String, template: &str) -> rasterbob_io::Result<Map> {
    let files =
        vec![("a.tmx", map.into()), ("t.tx", format!("<template>{template}</template>").into())];
    Map::load_with(&loader(files).max_memory_bytes(MEMORY_BYTES), "a.tmx")
}

fn many_properties() -> String {
    let each = (0..1000).map(|n| format!(r#"<property name="p{n}" value="x"/>"#));
    format!("<properties>{}</properties>", String::from_iter(each))
}

fn objects(object: &str) -> String {
    tmx(&format!("<objectgroup>{}</objectgroup>", object.repeat(3000)))
}

#[test]
fn a_templates_properties_are_held_once() {
    let template = format!("<object>{}</object>", many_properties());
    let map = load_small(objects(r#"<object template="t.tx"/>"#), &template).unwrap();
    let values = Vec::from_iter(map.objects().map(|object| &object.properties["p999"]));
    assert_eq!((values.len(), values[0]), (3000, &Value::Text("x".into())));
    assert!(values.iter().all(|&value| std::ptr::eq(value, values[0])));
}

#[test]
fn whatever_multiplies_is_counted() {
    let (long, copies) = ("x".repeat(1 << 15), objects(r#"<object template="t.tx"/>"#));
    let changed =
        r#"<object template="t.tx"><properties><property name="a"/></properties></object>"#;
    let class = SET.replace("</tileset>", &format!(r#"<tile id="0" class="{long}"/></tileset>"#));
    let chunks =
        (0..20_000).map(|n| format!(r#"<chunk x="{}" width="1" height="1">1</chunk>"#, 16 * n));
    let json = |layers: String| {
        format!(
            r#"{{"orientation":"orthogonal","tilewidth":1,"tileheight":1,"layers":[{layers}]}}"#
        )
    };
    for (what, map, template) in [
        ("properties", objects(changed), format!("<object>{}</object>", many_properties())),
        ("names", copies.clone(), format!(r#"<object name="{long}"/>"#)),
        ("texts", copies.clone(), format!("<object><text>{long}</text></object>")),
        ("families", copies.clone(), format!(r#"<object><text fontfamily="{long}"/></object>"#)),
        (
            "corners",
            copies,
            format!(r#"<object><polygon points="{}"/></object>"#, "0,0 ".repeat(4000)),
        ),
        (
            "classes",
            objects(r#"<object gid="1"/>"#).replacen(
                "<objectgroup>",
                &(class + "<objectgroup>"),
                1,
            ),
            "".into(),
        ),
        (
            "chunks",
            tmx(&format!("{SET}<layer><data>{}</data></layer>", String::from_iter(chunks))),
            "".into(),
        ),
        ("elements", tmx(&"<a/>".repeat(200_000)), "".into()),
        ("numbers", json("0,".repeat(600_000) + "0"), "".into()),
    ] {
        let error = load_small(map, &template).map(drop).expect_err(what);
        assert_eq!(error.kind(), ErrorKind::TooLarge, "{what}: {error}");
    }
}
