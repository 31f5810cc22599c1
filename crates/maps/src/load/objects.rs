//! Objects, and what they inherit from their templates and their tiles.

use std::path::Path;
use std::rc::Rc;

use rasterbob_core::{Align, Angle, Color, Vec2};
use rasterbob_io::{Reading, Result};

use super::budget::Budget;
use super::document::{self, Kind};
use super::element::{Element, has_no_value};
use super::tile_sets::Gids;
use super::{Builder, properties};
use crate::{Object, Outline, TextStyle, VerticalAlign};

/// What a template is used for.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub(super) enum Role {
    Object,
    /// It shows no tile, so its tile set, which may be the one that names it, is not read.
    Collision,
}

impl Builder {
    /// An object of a layer in the map at `path`.
    pub(super) fn object(&mut self, element: &Element, gids: &Gids, path: &Path) -> Result<Object> {
        let template = self.template(element, path, Role::Object)?;
        let mut object = read(element, template.as_deref(), &mut self.budget)?;
        self.show_tile(&mut object, element, gids)?;
        if object.id == 0 {
            object.id = self.next_object_id;
            self.next_object_id = object.id.saturating_add(1);
        }

        let Some(kind) = object.tile.and_then(|tile| self.map.kind(tile)) else {
            return Ok(object);
        };
        let or_own = |side: f32, own: u32| if side == 0.0 { own as f32 } else { side };
        let (Vec2 { x, y }, part) = (object.size, kind.image.part);
        object.size = Vec2::new(or_own(x, part.width()), or_own(y, part.height()));
        if object.class.is_empty() {
            object.class = self.budget.string(&kind.class)?;
        }
        properties::inherit(&mut object.properties, &kind.properties, &mut self.budget)?;
        Ok(object)
    }

    /// A shape on a tile of the tile set at `path`.
    pub(super) fn collision_shape(&mut self, element: &Element, path: &Path) -> Result<Object> {
        let template = self.template(element, path, Role::Collision)?;
        read(element, template.as_deref(), &mut self.budget)
    }

    /// An object whose tile is gone keeps the place of its box.
    fn show_tile(&self, object: &mut Object, element: &Element, gids: &Gids) -> Result<()> {
        // A script may have written the flags as a sign.
        let gid = element.whole::<i64>("gid")? as u32;
        if let Some((tile_set, _)) = gids.find(gid) {
            object.anchor = self.map.tile_sets[tile_set].anchor;
            object.tile = self.tile(gids, gid)?;
        }
        Ok(())
    }

    /// That of an object in the file at `path`. Each is read once, and cannot have one of its own.
    fn template(
        &mut self,
        object: &Element,
        path: &Path,
        role: Role,
    ) -> Result<Option<Rc<Object>>> {
        let Some(name) = object.get("template") else { return Ok(None) };
        let path = Reading::beside(path, name);
        let key = (Reading::identity(&path), role);
        if let Some(known) = self.known.templates.get(&key) {
            return Ok(Some(Rc::clone(known)));
        }
        let object = self.read_template(&path, role).map_err(|error| error.in_file(&path))?;
        Ok(Some(Rc::clone(self.known.templates.entry(key).or_insert(object.into()))))
    }

    fn read_template(&mut self, path: &Path, role: Role) -> Result<Object> {
        let (root, blank) =
            (document::read(path, Kind::Template, &mut self.budget)?, Element::default());
        let element = root.child("object").unwrap_or(&blank);
        let mut object = read(element, None, &mut self.budget)?;
        if role == Role::Object {
            let gids = self.add_tile_sets(&root, path)?;
            self.show_tile(&mut object, element, &gids)?;
        }
        Ok(object)
    }
}

/// All but its own tile. What it does not say is as in its template.
fn read(own: &Element, template: Option<&Object>, budget: &mut Budget) -> Result<Object> {
    let plain = Object { visible: true, opacity: u8::MAX, ..Object::default() };
    let base = template.unwrap_or(&plain);
    budget.items::<Object>(1)?;
    let size = own.vector(["width", "height"], 0.0)?;
    let has_own_size = template.is_none() || size.x > 0.0 && size.y > 0.0;
    let outline = match outline(own, budget)? {
        Some(outline) => outline,
        None => copy(&base.outline, budget)?,
    };
    let text_style = match own.child("text") {
        Some(text) => text_style(text)?,
        None => base.text_style.clone(),
    };
    budget.text(&text_style.family)?;
    let mut properties = properties::read(own, budget)?;
    properties::inherit(&mut properties, &base.properties, budget)?;
    Ok(Object {
        id: own.whole("id")?,
        name: budget.string(own.get("name").unwrap_or(&base.name))?,
        class: budget.string(own.class().unwrap_or(&base.class))?,
        position: own.vector(["x", "y"], 0.0)?,
        size: match outline {
            Outline::Point | Outline::Polygon(_) | Outline::Polyline(_) => Vec2::ZERO,
            _ if has_own_size => size,
            _ => base.size,
        },
        anchor: base.anchor,
        angle: own.float("rotation")?.map_or(base.angle, Angle::degrees),
        visible: own.flag("visible")?.unwrap_or(base.visible),
        opacity: own.opacity()?.unwrap_or(base.opacity),
        outline,
        text_style,
        tile: base.tile,
        properties,
    })
}

fn outline(object: &Element, budget: &mut Budget) -> Result<Option<Outline>> {
    for shape in &object.children {
        return Ok(Some(match shape.name.as_str() {
            "ellipse" => Outline::Ellipse,
            "capsule" => Outline::Capsule,
            "point" => Outline::Point,
            "polygon" => Outline::Polygon(points(shape, budget)?),
            "polyline" => Outline::Polyline(points(shape, budget)?),
            "text" => Outline::Text(budget.string(&shape.text)?),
            _ => continue,
        }));
    }
    Ok(None)
}

fn copy(outline: &Outline, budget: &mut Budget) -> Result<Outline> {
    match outline {
        Outline::Polygon(points) | Outline::Polyline(points) => {
            budget.items::<Vec2>(points.len())?
        }
        Outline::Text(text) => budget.text(text)?,
        _ => {}
    }
    Ok(outline.clone())
}

fn points(shape: &Element, budget: &mut Budget) -> Result<Vec<Vec2>> {
    let pairs = shape.get("points").unwrap_or_default().split_ascii_whitespace();
    budget.items::<Vec2>(pairs.clone().count())?;
    let number = |text: &str| {
        text.parse()
            .ok()
            .filter(|it: &f32| it.is_finite())
            .or_else(|| has_no_value(text).then_some(0.0))
    };
    let points = pairs.map(|pair| {
        let (x, y) = pair.split_once(',')?;
        Some(Vec2::new(number(x)?, number(y)?))
    });
    points.collect::<Option<_>>().ok_or_else(|| shape.invalid("points"))
}

fn text_style(text: &Element) -> Result<TextStyle> {
    let (usual, is_on) = (TextStyle::default(), |key| text.flag(key).map(|it| it == Some(true)));
    Ok(TextStyle {
        family: text.string("fontfamily"),
        size: text.float("pixelsize")?.filter(|&size| size > 0.0).unwrap_or(usual.size),
        color: text.color("color").unwrap_or(Color::BLACK),
        wraps: is_on("wrap")?,
        align: match text.get("halign") {
            Some("center") => Align::Center,
            Some("right") => Align::Right,
            _ => Align::Left,
        },
        vertical_align: match text.get("valign") {
            Some("center") => VerticalAlign::Center,
            Some("bottom") => VerticalAlign::Bottom,
            _ => VerticalAlign::Top,
        },
        bold: is_on("bold")?,
        italic: is_on("italic")?,
        underline: is_on("underline")?,
        strikeout: is_on("strikeout")?,
    })
}
