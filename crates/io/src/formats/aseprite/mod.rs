//! Reading Aseprite's own files, with the visible layers flattened.

mod blend;
mod cel;
mod document;
mod flatten;
mod marks;
mod palette;
mod plan;

use rasterbob_core::{Animation, Frame};

use self::document::Document;
use self::flatten::Flattener;
use self::plan::Plan;
use crate::read::{Budget, Cursor};
use crate::{Error, Result};

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    decode_layers(bytes, None, budget)
}

/// The frames as the `chosen` layers alone make them, or else the visible ones.
pub(super) fn decode_layers(
    bytes: &[u8],
    chosen: Option<&[&str]>,
    budget: &mut Budget,
) -> Result<Animation> {
    let document = Document::read(bytes, budget)?;
    let plan = Plan::new(&document, chosen, budget)?;
    let mut flattener = Flattener::new(&document, plan.has_background);
    let mut animation = Animation::default();
    for (frame, stack) in document.frames.iter().zip(&plan.stacks) {
        let picture = match stack {
            Some(stack) => flattener.frame(stack, &frame.palette)?,
            None => animation.frames[animation.frames.len() - 1].picture.clone(),
        };
        animation.frames.push(Frame::new(budget.keep(picture)?, frame.duration));
    }
    document.marks.apply(&mut animation, budget)?;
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
