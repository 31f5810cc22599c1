//! Reading Tiled's JSON, old and new, into the elements of its XML twin, with `serde_json`.
//!
//! A plain member has its attribute's name, so only lists and nested objects need translating.
//! Values stay text until they are needed, and a layer's cells never become a tree.

use std::borrow::Cow;
use std::collections::BTreeMap;

use rasterbob_io::{Error, Result};
use serde_json::value::RawValue;

use super::budget::Budget;
use super::element::{Element, excerpt};
use super::foreign;

type Members<'a> = BTreeMap<String, &'a RawValue>;

pub(super) fn read(text: &str, budget: &mut Budget) -> Result<Element> {
    // The tables of lists and objects, as if all were held at once.
    let count = |mark| text.bytes().filter(|&byte| byte == mark).count();
    budget.items::<&RawValue>(count(b','))?;
    budget.items::<(String, &RawValue, String)>(count(b':'))?;

    let root: Members = serde_json::from_str(text).map_err(damaged)?;
    let has = |key: &str| root.contains_key(key);
    // Before Tiled 1.0, no file said its `type`.
    let name = match [has("tilewidth"), has("layers") || has("orientation"), has("object")] {
        [true, true, _] => "map",
        [true, false, _] => "tileset",
        [false, _, true] => "template",
        _ => {
            foreign::refuse_by_member(has)?;
            return Ok(Element::default());
        }
    };
    Translator { budget }.element(name, root, 0)
}

struct Translator<'b> {
    budget: &'b mut Budget,
}

impl Translator<'_> {
    fn element(&mut self, name: &str, mut members: Members, depth: usize) -> Result<Element> {
        let mut element = Element::new(name, depth, self.budget)?;
        let inner = depth + 1;
        if let Some(properties) = members.remove("properties") {
            let types = members.remove("propertytypes");
            element.children.push(self.properties(properties, types, inner)?);
        }
        match name {
            "layer" => element.children.push(self.data(&mut members, inner)?),
            "chunk" => element.text = self.content(members.remove("data"))?,
            "text" => element.text = self.content(members.remove("text"))?,
            "tileset" => self.old_tile_properties(&mut members, &mut element, inner)?,
            _ => {}
        }
        if let Some(source) = members.remove("image") {
            let key = members.remove("transparentcolor");
            let image = named([("source", Some(source)), ("trans", key)]);
            element.children.push(self.element("image", image, inner)?);
        }
        for (key, value) in members {
            match (key.as_str(), value.get()) {
                (_, "null") | ("ellipse" | "point" | "capsule", "false") => {}
                ("ellipse" | "point" | "capsule", _) => {
                    element.children.push(Element::new(&key, inner, self.budget)?);
                }
                ("polygon" | "polyline", _) => {
                    element.children.push(self.polygon(&key, value, inner)?);
                }
                ("tileoffset" | "objectgroup" | "text" | "tileset" | "object", _)
                    if is_object(value) =>
                {
                    element.children.push(self.element(&key, object(value)?, inner)?);
                }
                // Before Tiled 1.2, their ids were their keys.
                ("tiles", _) if is_object(value) => {
                    for (id, tile) in object(value)? {
                        element.children.push(self.tile(&id, object(tile)?, inner)?);
                    }
                }
                ("layers" | "tilesets" | "tiles" | "objects" | "animation", _) => {
                    self.list(&key, value, &mut element, inner)?;
                }
                _ => self.attribute(&mut element, &key, value)?,
            }
        }
        Ok(element)
    }

    /// Lists and objects are left out: those that remain serve only the editor.
    fn attribute(&mut self, element: &mut Element, key: &str, value: &RawValue) -> Result<()> {
        scalar(value)?.map_or(Ok(()), |text| element.set(key, &text, self.budget))
    }

    fn list(&mut self, key: &str, all: &RawValue, into: &mut Element, depth: usize) -> Result<()> {
        let mut items = Vec::new();
        for item in array(all)? {
            let mut members = object(item)?;
            let name = match key {
                "layers" => layer_name(members.remove("type"))?,
                "tilesets" => "tileset",
                "tiles" => "tile",
                "objects" => "object",
                _ => "frame",
            };
            items.push(self.element(name, members, depth)?);
        }
        if key == "animation" {
            items = vec![self.parent(key, items, depth)?];
        }
        into.children.append(&mut items);
        Ok(())
    }

    fn parent(&mut self, name: &str, children: Vec<Element>, depth: usize) -> Result<Element> {
        let mut parent = Element::new(name, depth, self.budget)?;
        parent.children = children;
        Ok(parent)
    }

    /// A layer's cells are one chunk, unless it has a list of them.
    fn data(&mut self, layer: &mut Members, depth: usize) -> Result<Element> {
        let format = named(["encoding", "compression"].map(|key| (key, layer.remove(key))));
        let mut data = self.element("data", format, depth)?;
        if let Some(cells) = layer.remove("data").filter(|cells| cells.get() != "null") {
            let [x, y, width, height] =
                ["startx", "starty", "width", "height"].map(|key| layer.get(key).copied());
            let chunk = [("x", x), ("y", y), ("width", width), ("height", height)];
            let chunk = named(chunk.into_iter().chain([("data", Some(cells))]));
            data.children.push(self.element("chunk", chunk, depth + 1)?);
        } else if let Some(chunks) = layer.remove("chunks") {
            for chunk in array(chunks)? {
                data.children.push(self.element("chunk", object(chunk)?, depth + 1)?);
            }
        }
        Ok(data)
    }

    /// A string's text, or a list of numbers as CSV.
    fn content(&mut self, value: Option<&RawValue>) -> Result<String> {
        let Some(value) = value else { return Ok(String::new()) };
        let listed = value.get().strip_prefix('[').and_then(|rest| rest.strip_suffix(']'));
        self.budget.string(&scalar(value)?.or(listed.map(Cow::from)).unwrap_or_default())
    }

    fn polygon(&mut self, name: &str, corners: &RawValue, depth: usize) -> Result<Element> {
        let (mut polygon, mut points) = (Element::new(name, depth, self.budget)?, String::new());
        for corner in array(corners)? {
            let corner = object(corner)?;
            let [x, y] = ["x", "y"].map(|key| corner.get(key).map_or("0", |it| it.get()));
            points.extend([x, ",", y, " "]);
        }
        polygon.set("points", &points, self.budget)?;
        Ok(polygon)
    }

    fn tile(&mut self, id: &str, members: Members, depth: usize) -> Result<Element> {
        let mut tile = self.element("tile", members, depth)?;
        tile.set("id", id, self.budget)?;
        Ok(tile)
    }

    /// Before Tiled 1.2, tiles' properties lay in two tables of their own.
    fn old_tile_properties(
        &mut self,
        members: &mut Members,
        tile_set: &mut Element,
        depth: usize,
    ) -> Result<()> {
        let [values, types] =
            ["tileproperties", "tilepropertytypes"].map(|key| members.remove(key));
        let types = table(types)?;
        for (id, values) in table(values)? {
            let types = types.get(&id).copied();
            let tile = named([("properties", Some(values)), ("propertytypes", types)]);
            tile_set.children.push(self.tile(&id, tile, depth)?);
        }
        Ok(())
    }

    /// A list. A class's members are an object, as all properties were before Tiled 1.2.
    fn properties(
        &mut self,
        all: &RawValue,
        types: Option<&RawValue>,
        depth: usize,
    ) -> Result<Element> {
        let mut properties = Element::new("properties", depth, self.budget)?;
        if is_array(all) {
            for property in array(all)? {
                properties.children.push(self.value("property", object(property)?, depth + 1)?);
            }
        }
        let types = table(types)?;
        for (name, value) in table(Some(all))? {
            let typed = named([("value", Some(value)), ("type", types.get(&name).copied())]);
            let mut property = self.value("property", typed, depth + 1)?;
            property.set("name", &name, self.budget)?;
            properties.children.push(property);
        }
        Ok(properties)
    }

    /// A property or a list's item. Without a `type`, it has that of its JSON.
    fn value(&mut self, name: &str, members: Members, depth: usize) -> Result<Element> {
        let mut element = Element::new(name, depth, self.budget)?;
        for (key, value) in &members {
            self.attribute(&mut element, key, value)?;
        }
        let Some(&value) = members.get("value") else { return Ok(element) };
        let kind = match value.get().as_bytes()[0] {
            b'{' => {
                element.children.push(self.properties(value, None, depth + 1)?);
                "class"
            }
            b'[' => {
                for item in array(value)? {
                    let mut typed = table(Some(item))?;
                    if !typed.contains_key("value") {
                        typed = named([("value", Some(item))]);
                    }
                    element.children.push(self.value("item", typed, depth + 1)?);
                }
                "list"
            }
            b't' | b'f' => "bool",
            b'"' | b'n' => "string",
            _ => "int",
        };
        // A `type` that is there already comes first.
        element.set("type", kind, self.budget)?;
        Ok(element)
    }
}

fn layer_name(kind: Option<&RawValue>) -> Result<&'static str> {
    match &*kind.map_or(Ok(None), scalar)?.unwrap_or_default() {
        "tilelayer" => Ok("layer"),
        "objectgroup" => Ok("objectgroup"),
        "imagelayer" => Ok("imagelayer"),
        "group" => Ok("group"),
        other => Err(Error::unsupported(format!("a layer of type {:?}", excerpt(other)))),
    }
}

fn named<'a>(all: impl IntoIterator<Item = (&'static str, Option<&'a RawValue>)>) -> Members<'a> {
    all.into_iter().filter_map(|(key, value)| Some((key.into(), value?))).collect()
}

/// The text of a string, a number or a Boolean.
fn scalar(value: &RawValue) -> Result<Option<Cow<'_, str>>> {
    Ok(match value.get().as_bytes()[0] {
        b'{' | b'[' | b'n' => None,
        b'"' => Some(serde_json::from_str::<String>(value.get()).map_err(damaged)?.into()),
        _ => Some(value.get().into()),
    })
}

fn is_object(value: &RawValue) -> bool {
    value.get().starts_with('{')
}

fn is_array(value: &RawValue) -> bool {
    value.get().starts_with('[')
}

/// The members of an object, and none of anything else.
fn table(value: Option<&RawValue>) -> Result<Members<'_>> {
    value.filter(|value| is_object(value)).map_or(Ok(Members::new()), object)
}

fn object(value: &RawValue) -> Result<Members<'_>> {
    serde_json::from_str(value.get()).map_err(|_| misplaced(value, "an object"))
}

fn array(value: &RawValue) -> Result<Vec<&RawValue>> {
    serde_json::from_str(value.get()).map_err(|_| misplaced(value, "a list"))
}

fn misplaced(value: &RawValue, wanted: &str) -> Error {
    Error::malformed(format!("the JSON has `{}` where Tiled has {wanted}", excerpt(value.get())))
}

fn damaged(cause: serde_json::Error) -> Error {
    match cause.is_eof() {
        true => Error::cut_off(),
        false => Error::malformed(format!("the JSON is damaged: {cause}")),
    }
}
