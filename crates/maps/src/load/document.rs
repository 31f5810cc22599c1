//! From a file to its root element: its character set, its syntax, and what kind of file it is.

use std::borrow::Cow;
use std::path::Path;

use encoding_rs::{Encoding, UTF_8};
use rasterbob_io::{Error, Result};

use super::budget::Budget;
use super::element::Element;
use super::{foreign, json, xml};

/// A byte of a file is held as itself, as text, and in the model. Text may take three of UTF-8.
const COPIES: u64 = 5;

/// The kinds of file that Tiled saves.
#[derive(Clone, Copy, PartialEq)]
pub(super) enum Kind {
    Map,
    TileSet,
    Template,
}

impl Kind {
    fn of(root: &Element) -> Option<Self> {
        match root.name.as_str() {
            "map" => Some(Self::Map),
            "tileset" => Some(Self::TileSet),
            "template" => Some(Self::Template),
            _ => None,
        }
    }

    fn name(self) -> &'static str {
        match self {
            Self::Map => "map",
            Self::TileSet => "tile set",
            Self::Template => "template",
        }
    }
}

/// The syntax goes by the content, since `.xml` and `.json` are used for all three kinds.
pub(super) fn read(path: &Path, wanted: Kind, budget: &mut Budget) -> Result<Element> {
    let bytes = budget.reading.bytes_of(path)?;
    budget.bytes(COPIES * bytes.len() as u64)?;
    foreign::refuse_by_start(&bytes)?;
    let not_tiled = || Error::malformed(format!("not a Tiled {}", wanted.name()));
    let (text, is_intact) = decode(&bytes)?;
    let root = match (text.trim_start().as_bytes().first(), is_intact) {
        (Some(b'<' | b'{'), Err(error)) => return Err(error),
        (Some(b'<'), _) => xml::read(&text, budget)?,
        (Some(b'{'), _) => json::read(&text, budget)?,
        _ => return Err(not_tiled()),
    };
    foreign::refuse_by_root(&root)?;
    match Kind::of(&root).ok_or_else(not_tiled)? {
        kind if kind == wanted => Ok(root),
        kind => Err(Error::malformed(format!("it is a {}, not a {}", kind.name(), wanted.name()))),
    }
}

/// The text, and an error if some of it is not in its character set.
fn decode(bytes: &[u8]) -> Result<(Cow<'_, str>, Result<()>)> {
    let declared = xml::declared_encoding(bytes)?.map_or(UTF_8, Encoding::output_encoding);
    let (text, encoding, is_damaged) = declared.decode(bytes);
    if !is_damaged {
        return Ok((text, Ok(())));
    }
    let line = 1 + text.lines().take_while(|line| !line.contains('\u{fffd}')).count();
    let cause = format!("line {line} is not in {}", encoding.name());
    Ok((text, Err(Error::malformed(cause))))
}
