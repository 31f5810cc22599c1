//! Custom properties: what a map says to the game.

use std::collections::{BTreeMap, btree_map};
use std::fmt;
use std::ops::{Deref, DerefMut};
use std::sync::Arc;

use rasterbob_core::Color;

type Table = BTreeMap<String, Value>;

/// Custom properties, by name, with the methods of a [`BTreeMap`]. Copies share their memory until
/// one is changed, so a template's properties are held once for all its objects.
///
/// ```
/// # use rasterbob_maps::{Properties, Value};
/// let slime = Properties::from_iter([("hp".into(), Value::Int(3))]);
/// let mut boss = slime.clone();
/// boss.insert("hp".into(), Value::Int(90));
/// assert_eq!([&slime["hp"], &boss["hp"]], [&Value::Int(3), &Value::Int(90)]);
/// ```
#[derive(Clone, Default)]
pub struct Properties(Option<Arc<Table>>);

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
    /// The [`id`](crate::Object::id) of an object.
    Object(u32),
    /// Several values.
    List(Vec<Self>),
    /// The members of a class that differ from its defaults.
    Class(Properties),
}

impl Properties {
    /// None at all.
    pub const fn new() -> Self {
        Self(None)
    }
}

impl Deref for Properties {
    type Target = Table;

    fn deref(&self) -> &Table {
        static EMPTY: Table = Table::new();
        self.0.as_deref().unwrap_or(&EMPTY)
    }
}

impl DerefMut for Properties {
    fn deref_mut(&mut self) -> &mut Table {
        Arc::make_mut(self.0.get_or_insert_default())
    }
}

impl PartialEq for Properties {
    fn eq(&self, other: &Self) -> bool {
        **self == **other
    }
}

impl fmt::Debug for Properties {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        (**self).fmt(f)
    }
}

impl FromIterator<(String, Value)> for Properties {
    fn from_iter<T: IntoIterator<Item = (String, Value)>>(entries: T) -> Self {
        Self(Some(Arc::new(Table::from_iter(entries))))
    }
}

impl<'a> IntoIterator for &'a Properties {
    type Item = (&'a String, &'a Value);
    type IntoIter = btree_map::Iter<'a, String, Value>;

    fn into_iter(self) -> Self::IntoIter {
        self.iter()
    }
}
