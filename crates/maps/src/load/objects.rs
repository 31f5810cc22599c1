//! Objects and properties, as plain data.

use rasterbob_core::{Angle, Color, Vec2};
use tiled::{ObjectData, ObjectShape, PropertyValue};

use crate::{Object, Outline, Properties, Value};

/// All but its tile.
pub(super) fn object(data: &ObjectData) -> Object {
    let line = |points: &[(f32, f32)]| points.iter().map(|&point| point.into()).collect();
    let (outline, size) = match data.shape {
        ObjectShape::Rect { width, height } => (Outline::Rectangle, (width, height)),
        ObjectShape::Ellipse { width, height } => (Outline::Ellipse, (width, height)),
        ObjectShape::Capsule { width, height } => (Outline::Capsule, (width, height)),
        ObjectShape::Text { width, height, ref text, .. } => {
            (Outline::Text(text.clone()), (width, height))
        }
        ObjectShape::Polygon { ref points } => (Outline::Polygon(line(points)), (0.0, 0.0)),
        ObjectShape::Polyline { ref points } => (Outline::Polyline(line(points)), (0.0, 0.0)),
        ObjectShape::Point(..) => (Outline::Point, (0.0, 0.0)),
    };
    Object {
        id: data.id(),
        name: data.name.clone(),
        class: data.user_type.clone(),
        position: Vec2::new(data.x, data.y),
        size: size.into(),
        anchor: Vec2::ZERO,
        angle: Angle::degrees(data.rotation),
        visible: data.visible,
        opacity: level(data.opacity),
        outline,
        tile: None,
        properties: properties(&data.properties),
    }
}

pub(super) fn properties(all: &tiled::Properties) -> Properties {
    all.iter().map(|(name, property)| (name.clone(), value(property))).collect()
}

fn value(property: &PropertyValue) -> Value {
    match property {
        &PropertyValue::BoolValue(it) => Value::Bool(it),
        &PropertyValue::IntValue(it) => Value::Int(it),
        &PropertyValue::FloatValue(it) => Value::Float(it),
        &PropertyValue::ColorValue(it) => Value::Color(color(it)),
        &PropertyValue::ObjectValue(id) => Value::Object(id),
        PropertyValue::StringValue(text) | PropertyValue::FileValue(text) => {
            Value::Text(text.clone())
        }
        PropertyValue::ListValue(items) => Value::List(items.iter().map(value).collect()),
        PropertyValue::ClassValue { properties: members, .. } => Value::Class(properties(members)),
    }
}

pub(super) fn color(tiled::Color { red, green, blue, alpha }: tiled::Color) -> Color {
    Color::rgba(red, green, blue, alpha)
}

pub(super) fn level(share: f32) -> u8 {
    (share * 255.0).round() as u8
}
