//! Finding damage when a font is read. The parsers take a table that they cannot read for an absent
//! one, so a broken font would otherwise draw gaps in silence.

use skrifa::raw::tables::compute_checksum;
use skrifa::raw::types::Tag;
use skrifa::raw::{FileRef, FontRef, ReadError, TableProvider};

use crate::Error;

/// The tables that decide what text looks like. Names and flags are often edited without a new checksum.
const DRAWN_FROM: [&[u8; 4]; 11] = [
    b"CFF ", b"CFF2", b"GDEF", b"GPOS", b"GSUB", b"cmap", b"glyf", b"gvar", b"hmtx", b"kern",
    b"loca",
];

/// Whether checksums have shown that a font's glyphs are as its maker wrote them.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Integrity {
    Proven,
    Unknown,
}

/// The number of faces in a file, or why it is no font.
pub(crate) fn face_count(bytes: &[u8]) -> Result<u32, Error> {
    match bytes.first_chunk() {
        Some(b"\0\x01\0\0" | b"OTTO" | b"true") => Ok(1),
        Some(b"ttcf") => match FileRef::new(bytes) {
            Ok(FileRef::Collection(collection)) if !collection.is_empty() => Ok(collection.len()),
            _ => Err(malformed("the file is cut off, or its list of faces is damaged")),
        },
        Some(b"wOFF" | b"wOF2") => Err(Error::Unsupported(
            "a WOFF font is not supported: convert it to TrueType or OpenType".into(),
        )),
        _ => Err(Error::Unsupported("not a TrueType or OpenType font".into())),
    }
}

pub(crate) fn check_tables(bytes: &[u8], index: u32) -> Result<Integrity, Error> {
    let font = FontRef::from_index(bytes, index).map_err(|error| match error {
        ReadError::OutOfBounds => malformed("the file is cut off"),
        _ => malformed("the font's list of tables is damaged"),
    })?;
    let records = font.table_directory().table_records();
    if records.len() < font.table_directory().num_tables().into() {
        return Err(malformed("the file is cut off"));
    }
    let mut sums = Vec::new();
    for record in records {
        let (tag, start) = (record.tag(), record.offset() as usize);
        let table = bytes.get(start..).and_then(|rest| rest.get(..record.length() as usize));
        let table = table.ok_or_else(|| {
            malformed(format!("the file is cut off before the end of its `{tag}` table"))
        })?;
        // A tag counts once, so that a list of 65,535 large tables takes no time.
        let is_new = sums.iter().all(|&(summed, _)| summed != tag);
        if is_new && DRAWN_FROM.contains(&&tag.to_be_bytes()) {
            // Some tools also sum whatever pads a table to four bytes.
            let padded = bytes.get(start..start + table.len().next_multiple_of(4));
            let is_right = |table| compute_checksum(table) == record.checksum();
            sums.push((tag, is_right(table) || padded.is_some_and(is_right)));
        }
    }

    let has = |tag| font.table_data(Tag::new(tag)).is_some();
    if !(has(b"glyf") || has(b"CFF ") || has(b"CFF2")) {
        return Err(match has(b"CBDT") || has(b"sbix") || has(b"EBDT") {
            true => Error::Unsupported(
                "a font of pictures, such as colour emoji, is not supported".into(),
            ),
            false => malformed("the font has no outlines"),
        });
    }
    let units = font.head().map_or(0, |head| head.units_per_em());
    for (tag, is_sound) in [
        ("head", (16..=16_384).contains(&units)),
        ("maxp", font.maxp().is_ok_and(|maxp| maxp.num_glyphs() > 0)),
        ("hhea", font.hhea().is_ok_and(|hhea| hhea.number_of_h_metrics() > 0)),
        ("hmtx", font.hmtx().is_ok()),
        ("cmap", font.cmap().is_ok()),
        ("loca", !has(b"glyf") || font.loca(None).is_ok()),
    ] {
        if !is_sound {
            return Err(malformed(format!("the font's `{tag}` table is missing or damaged")));
        }
    }

    // Some tools write no checksums, so a wrong one means damage only beside a right one.
    match sums.iter().find(|(_, is_right)| !is_right) {
        None => Ok(Integrity::Proven),
        Some((tag, _)) if sums.iter().any(|(_, is_right)| *is_right) => {
            Err(malformed(format!("the font's `{tag}` table is damaged: its checksum is wrong")))
        }
        Some(_) => Ok(Integrity::Unknown),
    }
}

pub(crate) fn malformed(cause: impl Into<String>) -> Error {
    Error::Malformed(cause.into())
}
