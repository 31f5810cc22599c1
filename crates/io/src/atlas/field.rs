//! JSON that keeps its members' order, and fields that can say what is wrong with them.

use std::fmt;

use rasterbob_core::{Rect, Size, Vec2};
use serde::de::{Deserialize, Deserializer, MapAccess, SeqAccess, Visitor};

use crate::{Error, Result};

/// Unlike `serde_json::Value` it keeps members that share a name, as Aseprite's frames may.
#[derive(Debug, PartialEq)]
pub(super) enum Json {
    Null,
    Bool(bool),
    Number(f64),
    Text(Box<str>),
    Array(Box<[Self]>),
    Object(Box<[(Box<str>, Self)]>),
}

impl Json {
    pub(super) fn parse(text: &str) -> Result<Self> {
        serde_json::from_str(text).map_err(|error| match error.is_eof() {
            true => Error::cut_off(),
            false => Error::malformed(format!("the JSON is damaged: {error}")),
        })
    }

    pub(super) const fn root(&self) -> Field<'_> {
        Field { name: "", value: self }
    }
}

impl<'de> Deserialize<'de> for Json {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(JsonVisitor)
    }
}

struct JsonVisitor;

impl<'de> Visitor<'de> for JsonVisitor {
    type Value = Json;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str("JSON")
    }

    fn visit_unit<E>(self) -> Result<Json, E> {
        Ok(Json::Null)
    }

    fn visit_bool<E>(self, value: bool) -> Result<Json, E> {
        Ok(Json::Bool(value))
    }

    fn visit_i64<E>(self, value: i64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_u64<E>(self, value: u64) -> Result<Json, E> {
        Ok(Json::Number(value as f64))
    }

    fn visit_f64<E>(self, value: f64) -> Result<Json, E> {
        Ok(Json::Number(value))
    }

    fn visit_str<E>(self, value: &str) -> Result<Json, E> {
        Ok(Json::Text(value.into()))
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut items: A) -> Result<Json, A::Error> {
        let items = std::iter::from_fn(|| items.next_element().transpose());
        items.collect::<Result<_, _>>().map(Json::Array)
    }

    fn visit_map<A: MapAccess<'de>>(self, mut members: A) -> Result<Json, A::Error> {
        let members = std::iter::from_fn(|| members.next_entry().transpose());
        members.collect::<Result<_, _>>().map(Json::Object)
    }
}

/// A value, and the name that it has in its object. One that is missing is null.
#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    pub(super) name: &'a str,
    pub(super) value: &'a Json,
}

impl<'a> Field<'a> {
    pub(super) fn get(self, name: &'static str) -> Self {
        let found = self.members().find(|member| member.name == name);
        found.unwrap_or(Self { name, value: &Json::Null })
    }

    pub(super) fn members(self) -> impl Iterator<Item = Self> {
        let members = if let Json::Object(members) = self.value { &members[..] } else { &[] };
        members.iter().map(|(name, value)| Self { name, value })
    }

    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        let items = if let Json::Array(items) = self.value { &items[..] } else { &[] };
        items.iter().map(move |value| Self { value, ..self })
    }

    pub(super) fn exists(self) -> bool {
        *self.value != Json::Null
    }

    pub(super) fn optional<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Option<T>> {
        self.exists().then(|| read(self)).transpose()
    }

    /// Some programs put it in quotes, or write a number.
    pub(super) fn boolean(self) -> Result<bool> {
        match self.value {
            Json::Bool(value) => Ok(*value),
            Json::Number(value) => Ok(*value != 0.0),
            _ => self.text()?.parse().map_err(|_| self.is_not("true or false")),
        }
    }

    pub(super) fn text(self) -> Result<&'a str> {
        if let Json::Text(text) = self.value { Ok(text) } else { Err(self.is_not("text")) }
    }

    pub(super) fn count(self) -> Result<u32> {
        let count = self.number().filter(|&count| f64::from(count as i32) == count.abs());
        count.map(|count| count as u32).ok_or_else(|| self.is_not("a whole number"))
    }

    pub(super) fn vector(self) -> Result<Vec2> {
        let pair = self.get("x").number().zip(self.get("y").number());
        pair.map(|(x, y)| Vec2::new(x as f32, y as f32)).ok_or_else(|| self.is_not("an x and a y"))
    }

    pub(super) fn size(self) -> Result<Size> {
        let pair = self.get("w").count().ok().zip(self.get("h").count().ok());
        pair.map(Size::from).ok_or_else(|| self.is_not("a whole w and h"))
    }

    pub(super) fn rect(self) -> Result<Rect> {
        Ok(Rect::from(self.size()?).translate(self.vector()?.snap()))
    }

    /// Aseprite puts some in quotes.
    fn number(self) -> Option<f64> {
        match self.value {
            Json::Number(number) => Some(*number),
            Json::Text(text) => text.parse().ok(),
            _ => None,
        }
    }

    fn is_not(self, what: &str) -> Error {
        Error::malformed(format!("{:?} is missing, or is not {what}", self.name))
    }
}
