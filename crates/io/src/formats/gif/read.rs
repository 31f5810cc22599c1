//! Reading GIF.

use std::num::NonZeroU32;
use std::time::Duration;

use gif::{DecodeOptions, DecodingError, DisposalMethod, Repeat};
use rasterbob_core::{Animation, Frame, Indexed8, Picture, PixelFormat, Size};

use super::outline::Outline;
use super::{CENTISECOND, LEAST_DELAY};
use crate::read::{Budget, Canvas, rgb_palette, surface};
use crate::{Error, Result};

pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    // The outline is a copy of the file and a list of its patches, and both grow.
    budget.borrow(4 * bytes.len() as u64)?;
    let Outline { bytes, patches } = Outline::of(bytes, budget.wanted(usize::MAX))?;
    let Some(first) = patches.first() else { return Ok(Animation::default()) };
    let mut decoder = DecodeOptions::new().read_info(&bytes[..]).map_err(fault)?;
    // Some programs state too small a screen, or none. Players go by the first frame.
    let screen = Size::new(decoder.width().into(), decoder.height().into());
    let size =
        Size::new(screen.width.max(first.right() as u32), screen.height.max(first.bottom() as u32));
    budget.frames(size, patches.len(), PixelFormat::Indexed8)?;
    for rect in patches.iter().filter(|rect| !rect.is_empty()) {
        budget.layer(rect.size())?;
    }
    // The canvas and its copy, the frame that they make, and a patch, which may be larger.
    let largest = patches.iter().map(|rect| rect.size().area()).max().unwrap_or(0);
    budget.borrow(size.area() * (2 * Canvas::PIXEL_BYTES + 4) + largest)?;

    let mut canvas = Canvas::new(size);
    let mut animation = Animation::default();
    for rect in patches {
        let frame = decoder.next_frame_info().map_err(fault)?.ok_or_else(Error::cut_off)?;
        let &gif::Frame { delay, dispose, transparent, .. } = frame;
        let before = (dispose == DisposalMethod::Previous).then(|| canvas.clone());

        let palette = rgb_palette(decoder.palette().map_err(fault)?);
        if !rect.is_empty() {
            let mut indices = surface::<Indexed8>(rect.size())?;
            decoder.read_into_buffer(indices.bytes_mut()).map_err(fault)?;
            let patch = Picture::Indexed(indices, palette.clone());
            canvas.draw(&patch, rect.origin(), transparent, |_, above| above);
        }
        let picture = budget.keep(canvas.picture(Some(&palette), transparent)?)?;
        animation.frames.push(Frame::new(picture, duration(delay)));

        if dispose == DisposalMethod::Background {
            canvas.clear(rect);
        } else if let Some(before) = before {
            canvas = before;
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
