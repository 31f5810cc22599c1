//! The tree that both of Tiled's syntaxes are read into. It has the names and the shape of TMX.

use rasterbob_core::{Color, Point, Size, Vec2};
use rasterbob_io::{Error, Result};

use super::budget::Budget;

/// How deep elements may nest. Groups and classes are read by recursion.
const MAX_DEPTH: usize = 64;
/// The largest column, row, count of cells or offset of a tile.
const MAX_COORDINATE: i32 = 1 << 24;

#[derive(Debug, Default)]
pub(super) struct Element {
    pub(super) name: String,
    attributes: Vec<(String, String)>,
    pub(super) children: Vec<Self>,
    pub(super) text: String,
}

impl Element {
    /// An empty element that will lie inside `depth` others.
    pub(super) fn new(name: &str, depth: usize, budget: &mut Budget) -> Result<Self> {
        if depth >= MAX_DEPTH {
            let cause = format!("it is nested past the limit of {MAX_DEPTH} deep");
            return Err(Error::too_large(cause));
        }
        budget.items::<Self>(2)?;
        Ok(Self { name: budget.string(name)?, ..Self::default() })
    }

    pub(super) fn set(&mut self, key: &str, value: &str, budget: &mut Budget) -> Result<()> {
        budget.items::<(String, String)>(1)?;
        self.attributes.push((budget.string(key)?, budget.string(value)?));
        Ok(())
    }

    pub(super) fn all(&self, name: &str) -> impl Iterator<Item = &Self> {
        self.children.iter().filter(move |child| child.name == name)
    }

    pub(super) fn child(&self, name: &str) -> Option<&Self> {
        self.all(name).last()
    }

    /// An attribute, unless it is empty: Tiled takes that for a missing one.
    pub(super) fn get(&self, key: &str) -> Option<&str> {
        let (_, value) = self.attributes.iter().find(|(own, _)| own == key)?;
        Some(value.as_str()).filter(|value| !value.is_empty())
    }

    pub(super) fn string(&self, key: &str) -> String {
        self.get(key).unwrap_or_default().into()
    }

    /// Tiled 1.9 wrote `class` where all others write `type`.
    pub(super) fn class(&self) -> Option<&str> {
        self.get("class").or(self.get("type"))
    }

    fn number(&self, key: &str) -> Result<Option<f64>> {
        let parse = |text: &str| match text.trim() {
            "true" => Ok(1.0),
            "false" => Ok(0.0),
            text => {
                let number = text.parse().ok().filter(|&it: &f64| (it as f32).is_finite());
                number.ok_or_else(|| self.invalid(key))
            }
        };
        self.get(key).map(parse).transpose()
    }

    /// One that [has no value](has_no_value) counts as missing.
    pub(super) fn float(&self, key: &str) -> Result<Option<f32>> {
        if self.get(key).is_some_and(has_no_value) {
            return Ok(None);
        }
        Ok(self.number(key)?.map(|number| number as f32))
    }

    pub(super) fn flag(&self, key: &str) -> Result<Option<bool>> {
        Ok(self.number(key)?.map(|number| number != 0.0))
    }

    /// A whole number, which is 0 if it is missing.
    pub(super) fn whole<T: TryFrom<i64>>(&self, key: &str) -> Result<T> {
        T::try_from(self.number(key)?.unwrap_or(0.0) as i64).map_err(|_| self.invalid(key))
    }

    pub(super) fn vector(&self, [x, y]: [&str; 2], default: f32) -> Result<Vec2> {
        Ok(Vec2::new(self.float(x)?.unwrap_or(default), self.float(y)?.unwrap_or(default)))
    }

    pub(super) fn point(&self, [x, y]: [&str; 2]) -> Result<Point> {
        Ok(Point::new(self.coordinate(x)?, self.coordinate(y)?))
    }

    pub(super) fn size(&self, keys: [&str; 2]) -> Result<Size> {
        let [width, height] =
            keys.map(|key| u32::try_from(self.coordinate(key)?).map_err(|_| self.invalid(key)));
        Ok(Size::new(width?, height?))
    }

    fn coordinate(&self, key: &str) -> Result<i32> {
        let number = self.number(key)?.unwrap_or(0.0);
        if number.abs() > f64::from(MAX_COORDINATE) {
            let name = &self.name;
            let cause = format!("the {key} of a {name} is past the limit of {MAX_COORDINATE}");
            return Err(Error::too_large(cause));
        }
        Ok(number as i32)
    }

    /// The `opacity`, from 0 to 255.
    pub(super) fn opacity(&self) -> Result<Option<u8>> {
        Ok(self.float("opacity")?.map(|share| (share * 255.0).round() as u8))
    }

    /// `#RGB`, `#RRGGBB` or `#AARRGGBB`, with or without the `#`. To Tiled, all else is no colour.
    pub(super) fn color(&self, key: &str) -> Option<Color> {
        let digits = self.get(key)?.trim_start_matches('#');
        let bits = u32::from_str_radix(digits, 16).ok()?;
        let [a, r, g, b] = bits.to_be_bytes();
        match digits.len() {
            3 => Some(Color::rgb(17 * g, 17 * (b >> 4), 17 * (b & 15))),
            6 => Some(Color::rgb(r, g, b)),
            8 => Some(Color::rgba(r, g, b, a)),
            _ => None,
        }
    }

    pub(super) fn invalid(&self, key: &str) -> Error {
        let (name, value) = (&self.name, excerpt(self.get(key).unwrap_or_default()));
        Error::malformed(format!("a {name} cannot have {value:?} for its {key}"))
    }
}

/// Whether it is `nan` or `inf`, which Tiled saves once it has divided by a size of 0.
pub(super) fn has_no_value(number: &str) -> bool {
    number.trim().parse().is_ok_and(|it: f64| !it.is_finite())
}

/// As much of a text as a message has room for.
pub(super) fn excerpt(text: &str) -> String {
    text.chars().take(40).collect()
}
