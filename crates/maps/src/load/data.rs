//! The cells of a layer or a chunk, in any of Tiled's encodings, held to their count.

use std::fmt::Display;
use std::io::Read;

use base64::Engine;
use base64::alphabet::STANDARD;
use base64::engine::{DecodePaddingMode, GeneralPurpose, GeneralPurposeConfig};
use flate2::read::{GzDecoder, ZlibDecoder};
use rasterbob_io::{Error, Result};
use ruzstd::decoding::{BlockDecodingStrategy, FrameDecoder};

use super::element::{Element, excerpt};

const BASE64: GeneralPurpose = GeneralPurpose::new(
    &STANDARD,
    GeneralPurposeConfig::new().with_decode_padding_mode(DecodePaddingMode::Indifferent),
);

/// How the cells of a `data` element and of its chunks are written.
#[derive(Clone, Copy)]
pub(super) enum Encoding {
    Csv,
    Base64,
    Deflate,
    Zstandard,
}

impl Encoding {
    pub(super) fn of(data: &Element) -> Result<Self> {
        let unknown =
            |what, name| Err(Error::unsupported(format!("the {what} {:?}", excerpt(name))));
        match (data.get("encoding"), data.get("compression")) {
            (None | Some("csv"), _) => Ok(Self::Csv),
            (Some("base64"), None) => Ok(Self::Base64),
            (Some("base64"), Some("zlib" | "gzip")) => Ok(Self::Deflate),
            (Some("base64"), Some("zstd")) => Ok(Self::Zstandard),
            (Some("base64"), Some(other)) => unknown("compression", other),
            (Some(other), _) => unknown("encoding", other),
        }
    }

    /// Four bytes for each of `count` cells, the lowest first.
    pub(super) fn decode(self, text: &str, count: usize) -> Result<Vec<u8>> {
        // One cell more shows that there are too many.
        let bytes = match self {
            Self::Csv => listed(text, count + 1)?,
            Self::Base64 => base64(text)?,
            Self::Deflate => inflate(&base64(text)?, 4 * count + 4)?,
            Self::Zstandard => unzstd(&base64(text)?, 4 * count + 4)?,
        };
        if bytes.len() != 4 * count {
            return Err(Error::malformed(format!("a layer's data is not of its {count} cells")));
        }
        Ok(bytes)
    }
}

fn listed(text: &str, max_count: usize) -> Result<Vec<u8>> {
    let mut bytes = Vec::new();
    for word in text.trim_ascii().split_terminator(',').take(max_count).map(str::trim_ascii) {
        let fault =
            |_| Error::malformed(format!("a layer's data has {:?} for a tile", excerpt(word)));
        // Scripts that set the highest flag often write a signed number.
        let gid = word.parse().or_else(|_| word.parse().map(i32::cast_unsigned)).map_err(fault)?;
        bytes.extend(gid.to_le_bytes());
    }
    Ok(bytes)
}

fn base64(text: &str) -> Result<Vec<u8>> {
    let digits = Vec::from_iter(text.bytes().filter(|byte| !byte.is_ascii_whitespace()));
    BASE64.decode(digits).map_err(damaged)
}

/// Tiled goes by the header, whichever of gzip and zlib the file names.
fn inflate(packed: &[u8], max_len: usize) -> Result<Vec<u8>> {
    let stream: &mut dyn Read = match packed {
        [0x1f, 0x8b, ..] => &mut GzDecoder::new(packed),
        _ => &mut ZlibDecoder::new(packed),
    };
    let mut bytes = Vec::new();
    stream.take(max_len as u64).read_to_end(&mut bytes).map_err(damaged)?;
    Ok(bytes)
}

/// By blocks, since a stream would first fill a window of whatever size the file asks for.
fn unzstd(mut packed: &[u8], max_len: usize) -> Result<Vec<u8>> {
    let mut decoder = FrameDecoder::new();
    decoder.init(&mut packed).map_err(damaged)?;
    let is_finished = decoder
        .decode_blocks(packed, BlockDecodingStrategy::UptoBytes(max_len))
        .map_err(damaged)?;
    decoder.collect().filter(|_| is_finished).ok_or_else(|| damaged("it is too long"))
}

fn damaged(cause: impl Display) -> Error {
    Error::malformed(format!("a layer's data is damaged: {cause}"))
}
