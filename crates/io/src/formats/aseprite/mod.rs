//! Reading Aseprite's own files, with the visible layers flattened.

mod blend;
mod cel;
mod document;
mod flatten;
mod marks;
mod palette;

use std::time::Duration;

use rasterbob_core::{Animation, Frame};

use self::document::Document;
use crate::read::{Budget, Cursor};
use crate::{Error, Result};

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let mut file = Cursor(bytes);
    let mut document = Document::new(&mut file)?;
    let mut animation = Animation::default();
    while animation.frames.len() < document.frame_count && budget.wants_more(&animation) {
        budget.frame(document.size)?;
        let milliseconds = document.read_frame(&mut file, budget)?;
        let picture = flatten::latest_frame(&document, budget)?;
        animation.frames.push(Frame::new(picture, Duration::from_millis(milliseconds.into())));
    }
    document.marks.apply(&mut animation);
    Ok(animation)
}

fn damaged(what: &str) -> Error {
    Error::malformed(format!("the Aseprite file is damaged: {what}"))
}

/// Text that follows its length.
fn text<'a>(fields: &mut Cursor<'a>) -> Result<&'a [u8]> {
    let len = fields.u16_le()?;
    fields.take(len.into())
}

/// The rest of a frame or chunk that starts with its own length.
fn block<'a>(file: &mut Cursor<'a>) -> Result<Cursor<'a>> {
    let len = file.u32_le()? as usize;
    file.take(len.saturating_sub(4)).map(Cursor)
}
