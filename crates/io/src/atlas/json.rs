//! An atlas's JSON, and fields that can say what is wrong with them.

use std::collections::HashMap;

use rasterbob_core::{Rect, Size, Vec2};
use serde_json::Value;
use serde_json::value::RawValue;

use crate::{Error, Result};

/// The frames with their names, in the file's order, and all else that it says.
pub(super) fn frames_and_meta(text: &str) -> Result<(Vec<(String, Value)>, Value)> {
    let fault = |error: serde_json::Error| match error.is_eof() {
        true => Error::cut_off(),
        false => Error::malformed(format!("not a JSON atlas: {error}")),
    };
    let members = |text| serde_json::from_str::<HashMap<String, &RawValue>>(text).map_err(fault);
    let value = |raw: &RawValue| serde_json::from_str::<Value>(raw.get()).map_err(fault);
    let root = members(text)?;
    let (Some(frames), Some(meta)) = (root.get("frames"), root.get("meta")) else {
        return Err(match () {
            () if root.contains_key("textures") => {
                Error::unsupported("an atlas of several pictures")
            }
            () if root.contains_key("tilesets") => Error::unsupported("a Tiled map saved as JSON"),
            () => Error::malformed(r#"not an atlas: it lacks "frames" or "meta""#),
        });
    };
    let mut named = Vec::new();
    if frames.get().starts_with('[') {
        for frame in Field::new("frames", &value(frames)?).items() {
            named.push((
                frame.get("filename").text().unwrap_or_default().into(),
                frame.value.clone(),
            ));
        }
    } else {
        // Each raw value is a part of the text, so its address tells its place.
        let mut frames = Vec::from_iter(members(frames.get())?);
        frames.sort_by_key(|(_, raw)| raw.get().as_ptr());
        for (name, raw) in frames {
            named.push((name, value(raw)?));
        }
    }
    if named.is_empty() {
        return Err(Error::malformed("the atlas has no frames"));
    }
    Ok((named, value(meta)?))
}

#[derive(Clone, Copy, Debug)]
pub(super) struct Field<'a> {
    name: &'static str,
    value: &'a Value,
}

impl<'a> Field<'a> {
    pub(super) fn new(name: &'static str, value: &'a Value) -> Self {
        Self { name, value }
    }

    pub(super) fn get(self, name: &'static str) -> Self {
        Self { name, value: &self.value[name] }
    }

    pub(super) fn items(self) -> impl Iterator<Item = Self> {
        self.value.as_array().into_iter().flatten().map(move |value| Self { value, ..self })
    }

    pub(super) fn optional<T>(self, read: impl Fn(Self) -> Result<T>) -> Result<Option<T>> {
        (!self.value.is_null()).then(|| read(self)).transpose()
    }

    pub(super) fn is_true(self) -> bool {
        self.value == true
    }

    pub(super) fn text(self) -> Result<&'a str> {
        self.value.as_str().ok_or_else(|| self.is_not("text"))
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
        self.value.as_f64().or_else(|| self.value.as_str()?.parse().ok())
    }

    fn is_not(self, what: &str) -> Error {
        Error::malformed(format!("{:?} is missing, or is not {what}", self.name))
    }
}
