//! The numbers of a layer or a chunk, in any of Tiled's encodings, held to their count.

use std::io::Read;

use base64::Engine;
use base64::prelude::BASE64_STANDARD;
use quick_xml::events::BytesStart;
use rasterbob_io::{Error, Reading, Result};

/// About as much memory as a cell takes while it is read.
const PIXELS_A_CELL: u64 = 8;
/// The farthest column or row at which a chunk may start.
const FARTHEST: u32 = 1 << 24;

const TURNED_BY_60: u32 = 1 << 29;
/// Other maps may have this bit left over from being hexagonal.
const TURNED_BY_120: u32 = 1 << 28;

pub(super) struct Data {
    cells: usize,
    is_base64: bool,
    compression: Option<String>,
    is_hexagonal: bool,
    text: Vec<u8>,
}

impl Data {
    /// From the tags of the map, of the data and of what states its size.
    pub(super) fn new([map, data, sized]: [&BytesStart; 3], reading: &mut Reading) -> Result<Self> {
        let number = |key| attribute(sized, key).and_then(|it| it.parse::<i32>().ok()).unwrap_or(0);
        let [x, y, width, height] =
            ["x", "y", "width", "height"].map(|key| number(key).unsigned_abs());
        if x.max(y).max(width).max(height) > FARTHEST {
            return Err(Error::too_large(format!(
                "a layer is past the limit of {FARTHEST} cells a side"
            )));
        }
        // Even a thin one takes whole chunks.
        let [columns, rows] = [width, height].map(|side| u64::from(side.next_multiple_of(16)));
        reading.count(columns * rows * PIXELS_A_CELL)?;
        Ok(Self {
            cells: width as usize * height as usize,
            is_base64: attribute(data, "encoding").as_deref() == Some("base64"),
            compression: attribute(data, "compression").filter(|name| !name.is_empty()),
            is_hexagonal: attribute(map, "orientation").as_deref() == Some("hexagonal"),
            text: Vec::new(),
        })
    }

    pub(super) fn append(&mut self, text: &[u8]) {
        self.text.extend(text.iter().filter(|byte| !byte.is_ascii_whitespace()));
    }

    /// Adds the number of a `tile` element.
    pub(super) fn push(&mut self, number: &str) {
        self.append(format!("{number},").as_bytes());
    }

    pub(super) fn into_base64(self) -> Result<String> {
        let mut bytes = if self.is_base64 { self.unpacked()? } else { self.listed()? };
        if bytes.len() != 4 * self.cells {
            return Err(Error::malformed(format!(
                "a layer's data is not of its {} cells",
                self.cells
            )));
        }
        for cell in bytes.as_chunks_mut().0 {
            let bits = u32::from_le_bytes(*cell);
            if self.is_hexagonal && bits & (TURNED_BY_60 | TURNED_BY_120) != 0 {
                return Err(Error::unsupported("a turned tile on a hexagonal map"));
            }
            *cell = (bits & !TURNED_BY_120).to_le_bytes();
        }
        Ok(BASE64_STANDARD.encode(bytes))
    }

    fn listed(&self) -> Result<Vec<u8>> {
        let (text, mut bytes) = (String::from_utf8_lossy(&self.text), Vec::new());
        for word in text.split_terminator(',').take(self.cells + 1) {
            let fault = |_| Error::malformed(format!("a layer's data has {word:.20?} for a tile"));
            bytes.extend(word.parse::<u32>().map_err(fault)?.to_le_bytes());
        }
        Ok(bytes)
    }

    fn unpacked(&self) -> Result<Vec<u8>> {
        let fault = |cause: &dyn std::fmt::Display| {
            Error::malformed(format!("a layer's data is damaged: {cause}"))
        };
        let packed = BASE64_STANDARD.decode(&self.text).map_err(|cause| fault(&cause))?;
        let stream: Box<dyn Read> = match self.compression.as_deref() {
            None => return Ok(packed),
            Some("zlib") => Box::new(flate2::read::ZlibDecoder::new(&packed[..])),
            Some("gzip") => Box::new(flate2::read::GzDecoder::new(&packed[..])),
            Some("zstd") => Box::new(
                ruzstd::decoding::StreamingDecoder::new(&packed[..])
                    .map_err(|cause| fault(&cause))?,
            ),
            Some(other) => return Err(Error::unsupported(format!("the compression {other:.20?}"))),
        };
        let mut bytes = Vec::new();
        stream
            .take(4 * self.cells as u64 + 1)
            .read_to_end(&mut bytes)
            .map_err(|cause| fault(&cause))?;
        Ok(bytes)
    }
}

pub(super) fn attribute(tag: &BytesStart, key: &str) -> Option<String> {
    Some(tag.try_get_attribute(key).ok()??.unescape_value().ok()?.into())
}
