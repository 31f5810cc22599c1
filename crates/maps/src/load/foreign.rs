//! Recognising the maps of other editors, and Tiled's other files, to refuse them by name.

use rasterbob_io::{Error, Result};

use super::element::Element;

/// What such a file starts with.
const STARTS: &[(&str, &str)] = &[
    ("return {", "Tiled's export to Lua"),
    ("(function(name,data)", "Tiled's export to JavaScript"),
    ("[header]", "a Flare map"),
    ("[gd_scene", "a Godot scene"),
    ("tBIN", "a tIDE map"),
    ("%YAML", "a Unity scene"),
];

/// A member that only such a file has in its outermost object of JSON. The first that is there counts.
const MEMBERS: &[(&str, &str)] = &[
    ("jsonVersion", "an LDtk project"),
    ("layerInstances", "an LDtk level"),
    ("__header__", "an LDtk file"),
    ("ogmoVersion", "an Ogmo Editor file"),
    ("tilesetId", "an RPG Maker map"),
    ("mapWidth", "a Sprite Fusion map"),
    ("maps", "a Tiled world (a list of maps)"),
    ("patterns", "a Tiled world (a list of maps)"),
    ("folders", "a Tiled project (a list of folders)"),
];

/// The name of such a file's root element in XML.
const ROOTS: &[(&str, &str)] =
    &[("level", "an Ogmo Editor level"), ("Map", "a tIDE map"), ("room", "a GameMaker room")];

pub(super) fn refuse_by_start(bytes: &[u8]) -> Result<()> {
    let bytes = bytes.strip_prefix("\u{feff}".as_bytes()).unwrap_or(bytes).trim_ascii_start();
    refuse(STARTS, |start| bytes.starts_with(start.as_bytes()))
}

pub(super) fn refuse_by_member(has: impl Fn(&str) -> bool) -> Result<()> {
    refuse(MEMBERS, has)
}

pub(super) fn refuse_by_root(root: &Element) -> Result<()> {
    refuse(ROOTS, |name| root.name == name)
}

fn refuse(marks: &[(&str, &str)], is_there: impl Fn(&str) -> bool) -> Result<()> {
    let found = marks.iter().find(|(mark, _)| is_there(mark));
    found.map_or(Ok(()), |(_, name)| Err(Error::unsupported(name)))
}
