//! Objects and properties: what a map says to the game.

use std::collections::BTreeMap;

use rasterbob_core::{Angle, Color, Rect, Transform, Vec2};

use crate::Tile;

/// Custom properties, by name.
pub type Properties = BTreeMap<String, Value>;

/// What a property holds.
#[derive(Clone, Debug, PartialEq)]
#[non_exhaustive]
pub enum Value {
    /// Yes or no.
    Bool(bool),
    /// A whole number.
    Int(i32),
    /// Any number.
    Float(f32),
    /// A colour.
    Color(Color),
    /// Text, or the name of a file.
    Text(String),
    /// The [`id`](Object::id) of an object.
    Object(u32),
    /// Several values.
    List(Vec<Self>),
    /// The members of a class that differ from its defaults.
    Class(Properties),
}

/// Something placed freely on a map. Only one with a tile is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// No other object of the map has it.
    pub id: u32,
    /// What the editor calls it.
    pub name: String,
    /// Its class, or type.
    pub class: String,
    /// Its place in the map's pixels or, on an isometric map, before [`project`](crate::Map::project).
    pub position: Vec2,
    /// Its width and height.
    pub size: Vec2,
    /// The share of its size at which its position lies. That is the top left corner, but for a
    /// tile mostly the bottom left.
    pub anchor: Vec2,
    /// How far it is rotated about its position.
    pub angle: Angle,
    /// Whether it shows.
    pub visible: bool,
    /// How much it hides of what is behind it.
    pub opacity: u8,
    /// Its shape.
    pub outline: Outline,
    /// What it shows.
    pub tile: Option<Tile>,
    /// Its own, and its template's.
    pub properties: Properties,
}

/// The shape of an [`Object`].
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub enum Outline {
    /// Its box.
    #[default]
    Rectangle,
    /// An ellipse in its box.
    Ellipse,
    /// Its box with round ends.
    Capsule,
    /// Its position alone.
    Point,
    /// A closed line through these points, which count from its position.
    Polygon(Vec<Vec2>),
    /// An open one.
    Polyline(Vec<Vec2>),
    /// Words in its box.
    Text(String),
}

impl Object {
    /// The smallest rectangle that holds its box or its points.
    pub fn bounds(&self) -> Rect {
        let corner = Vec2::new(-self.anchor.x * self.size.x, -self.anchor.y * self.size.y);
        let place = Transform::at(self.position).rotate(self.angle);
        let (Outline::Polygon(points) | Outline::Polyline(points)) = &self.outline else {
            return (place * Transform::at(corner).scale(self.size)).bounds(Rect::new(0, 0, 1, 1));
        };
        let points = points.iter().map(|&point| place.apply(point));
        let boxes = points
            .map(|Vec2 { x, y }| [x.floor(), y.floor(), x.ceil(), y.ceil()].map(|it| it as i32));
        let all =
            boxes.reduce(|a, b| [a[0].min(b[0]), a[1].min(b[1]), a[2].max(b[2]), a[3].max(b[3])]);
        let [left, top, right, bottom] = all.unwrap_or_default();
        Rect::from_edges(left, top, right, bottom)
    }
}
