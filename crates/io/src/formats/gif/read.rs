//! Reading GIF.

use std::num::NonZeroU32;
use std::time::Duration;

use gif::{DecodeOptions, DecodingError, DisposalMethod, Repeat};
use rasterbob_core::{Animation, Frame, Indexed8, Picture, Rect, Size};

use super::{CENTISECOND, LEAST_DELAY};
use crate::read::{Budget, Canvas, rgb_palette, surface};
use crate::{Error, Result};

pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let mut options = DecodeOptions::new();
    options.allow_unknown_blocks(true);
    let mut decoder = options.read_info(bytes).map_err(fault)?;
    let mut size = Size::new(decoder.width().into(), decoder.height().into());
    let mut canvas = None;
    let mut animation = Animation::default();
    while budget.wants_more(&animation) {
        let Some(frame) = decoder.next_frame_info().map_err(fault)? else { break };
        let &gif::Frame { left, top, width, height, delay, dispose, transparent, .. } = frame;
        let rect = Rect::new(left.into(), top.into(), width.into(), height.into());
        if animation.frames.is_empty() {
            // Some programs state too small a screen, or none. Players go by the first frame.
            size.width = size.width.max(rect.right() as u32);
            size.height = size.height.max(rect.bottom() as u32);
        }
        budget.frame(size)?;
        let canvas = canvas.get_or_insert_with(|| Canvas::new(size));
        let before = (dispose == DisposalMethod::Previous).then(|| canvas.clone());

        let palette = rgb_palette(decoder.palette().map_err(fault)?);
        if !rect.is_empty() {
            budget.layer(rect.size())?;
            let mut indices = surface::<Indexed8>(rect.size())?;
            decoder.read_into_buffer(indices.bytes_mut()).map_err(fault)?;
            let patch = Picture::Indexed(indices, palette.clone());
            canvas.draw(&patch, rect.origin(), transparent, |_, above| above);
        }
        let picture = canvas.picture(Some(&palette), transparent)?;
        animation.frames.push(Frame::new(picture, duration(delay)));

        if dispose == DisposalMethod::Background {
            canvas.clear(rect);
        } else if let Some(before) = before {
            *canvas = before;
        }
    }
    animation.plays = match decoder.repeat() {
        Repeat::Finite(repeats) => NonZeroU32::new(u32::from(repeats) + 1),
        Repeat::Infinite => None,
    };
    Ok(animation)
}

fn duration(delay: u16) -> Duration {
    CENTISECOND * if delay < LEAST_DELAY { 10 } else { delay.into() }
}

fn fault(error: DecodingError) -> Error {
    match error {
        DecodingError::Io(_) | DecodingError::UnexpectedEof => Error::cut_off(),
        error => Error::malformed(format!("the GIF is damaged: {error}")),
    }
}
