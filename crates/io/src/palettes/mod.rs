//! Palette files, and telling them apart.

mod binary;
mod hex;
mod line;
mod text;

use std::path::Path;

use rasterbob_core::{Color, Palette};

use crate::read::whole_palette;
use crate::{Error, ErrorKind, Result};

/// Reads a palette file. Its name matters only for ACT, which has no mark of its own.
pub(crate) fn decode(bytes: &[u8], path: Option<&Path>) -> Result<Palette> {
    whole_palette(&colors(bytes, path)?)
}

fn colors(bytes: &[u8], path: Option<&Path>) -> Result<Vec<Color>> {
    if bytes.starts_with(b"RIFF") {
        return binary::riff(bytes);
    }
    let (text, ..) = encoding_rs::UTF_8.decode(bytes);
    let text = text.trim_end_matches(text::PADDING);
    let is_act = path.and_then(Path::extension).is_some_and(|end| end.eq_ignore_ascii_case("act"));
    match bytes.len() {
        // Text comes first: 96 lines of hex are 768 bytes too.
        _ if text::is_text(text, bytes.len()) => text::decode(text),
        _ if text.contains('\0') && text::starts_as_palette(&text.replace('\0', "")) => {
            Err(Error::unsupported("text with zero bytes, such as UTF-16 with no byte-order mark,"))
        }
        len if binary::is_raw_len(len) && !is_act => Ok(binary::raw(bytes)),
        len if is_act || len == binary::ACT_LEN => binary::act(bytes),
        // Perhaps text with long names in another script.
        _ => text::decode(text).ok().filter(|colors| colors.len() > 1).ok_or_else(|| {
            let cause = "not an indexed picture, or a GIMP, JASC, RIFF, ACT, hex or raw palette";
            Error::new(ErrorKind::Unsupported, cause)
        }),
    }
}

/// Whether a file that failed as a picture may be a table that only starts like one.
pub(crate) fn may_be_table(bytes: &[u8]) -> bool {
    let sure_marks = [b"\x89PNG", b"GIF8", b"FORM"];
    (binary::is_raw_len(bytes.len()) || bytes.len() == binary::ACT_LEN)
        && !sure_marks.iter().any(|&mark| bytes.starts_with(mark))
}
