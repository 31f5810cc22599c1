//! Objects: what is placed freely on a map.

use rasterbob_core::{Angle, Rect, Transform, Vec2};

use crate::{Properties, TextStyle, Tile};

/// Something placed freely on a map. Only one with a tile or a text is drawn.
#[derive(Clone, Debug, Default, PartialEq)]
#[non_exhaustive]
pub struct Object {
    /// No other object of the map has it.
    pub id: u32,
    /// What the editor calls it.
    pub name: String,
    /// Its class, or else its template's, or else its tile's.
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
    /// How it looks, if its outline is a text.
    pub text_style: TextStyle,
    /// What it shows.
    pub tile: Option<Tile>,
    /// Its own, over its template's, over its tile's.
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
