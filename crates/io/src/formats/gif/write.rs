//! Writing GIF.

use std::fmt;
use std::io::Write;
use std::num::NonZeroU32;
use std::time::Duration;

use gif::{DisposalMethod, Encoder, EncodingError, Repeat};
use rasterbob_core::{AnyView, Color, Indexed8, Palette, Rgba8888, Size, Surface, View};

use super::{CENTISECOND, LEAST_DELAY};
use crate::convert::covering_palette;
use crate::{Dither, Error, ErrorKind, Result, find_palette, to_color, to_indexed};

/// A GIF's pixel shows or does not. Those with less alpha do not.
const LEAST_VISIBLE: u8 = 128;

pub(crate) fn encode(picture: AnyView) -> Result<Vec<u8>> {
    let mut frame = frame(picture)?;
    let palette = frame.palette.take().unwrap_or_default();
    let mut encoder =
        Encoder::new(Vec::new(), frame.width, frame.height, &palette).map_err(fault)?;
    encoder.write_frame(&frame).map_err(fault)?;
    encoder.into_inner().map_err(fault)
}

/// Writes frames as they come, one behind, since a frame's delay depends on the next one shown.
pub(crate) struct Animator<W: Write> {
    encoder: Encoder<W>,
    /// The length of the frames so far.
    time: Duration,
    /// The last frame shown, and the centisecond at which it starts.
    showing: Option<(gif::Frame<'static>, u128)>,
}

impl<W: Write> Animator<W> {
    pub(crate) fn new(out: W, size: Size, plays: Option<NonZeroU32>) -> Result<Self> {
        let mut encoder =
            Encoder::new(out, size.width as u16, size.height as u16, &[]).map_err(fault)?;
        let repeats = plays.map(|plays| u16::try_from(plays.get() - 1)).transpose();
        let repeats = repeats.map_err(|_| past_the_format("plays at most 65,536 times"))?;
        encoder.set_repeat(repeats.map_or(Repeat::Infinite, Repeat::Finite)).map_err(fault)?;
        Ok(Self { encoder, time: Duration::ZERO, showing: None })
    }

    /// The centisecond nearest to the end of the frames so far.
    fn now(&self) -> u128 {
        let unit = CENTISECOND.as_nanos();
        (self.time.as_nanos() + unit / 2) / unit
    }

    /// A frame that comes too soon starts late, unless that leaves it too little time to show.
    pub(crate) fn push(&mut self, picture: AnyView, duration: Duration) -> Result<()> {
        let (due, least) = (self.now(), u128::from(LEAST_DELAY));
        self.time = self.time.saturating_add(duration);
        let start = self.showing.as_ref().map_or(due, |(_, start)| due.max(start + least));
        if start == due || start + least <= self.now() {
            self.write_showing(start)?;
            self.showing = Some((frame(picture)?, start));
        }
        Ok(())
    }

    fn write_showing(&mut self, end: u128) -> Result<()> {
        let Some((mut frame, start)) = self.showing.take() else { return Ok(()) };
        let delay = u16::try_from((end - start).max(LEAST_DELAY.into()));
        frame.delay =
            delay.map_err(|_| past_the_format("shows a frame for at most 655 seconds"))?;
        self.encoder.write_frame(&frame).map_err(fault)
    }

    pub(crate) fn finish(mut self) -> Result<W> {
        self.write_showing(self.now())?;
        self.encoder.into_inner().map_err(fault)
    }
}

impl<W: Write> fmt::Debug for Animator<W> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.debug_struct("Animator").field("time", &self.time).finish_non_exhaustive()
    }
}

fn frame(picture: AnyView) -> Result<gif::Frame<'static>> {
    if let AnyView::Indexed(indices, palette) = picture {
        return Ok(indexed_frame(indices, palette));
    }
    let mut colors: Surface<Rgba8888> = to_color(picture, Dither::None)?;
    for [.., alpha] in colors.bytes_mut().as_chunks_mut::<4>().0 {
        *alpha = if *alpha < LEAST_VISIBLE { 0 } else { 255 };
    }
    let palette = find_palette([&colors], 256);
    Ok(indexed_frame(to_indexed(&colors, &palette, Dither::None).view(), &palette))
}

fn indexed_frame(indices: View<Indexed8>, palette: &Palette) -> gif::Frame<'static> {
    let palette = covering_palette(indices, palette);
    let is_clear = |color: &Color| color.a < LEAST_VISIBLE;
    let transparent = palette.colors().iter().position(is_clear).map(|index| index as u8);
    let mut pixels = indices.rows().collect::<Vec<_>>().concat();
    if let Some(transparent) = transparent {
        let clear = pixels.iter_mut().filter(|index| is_clear(&palette.get(**index)));
        clear.for_each(|index| *index = transparent);
    }
    gif::Frame {
        width: indices.width() as u16,
        height: indices.height() as u16,
        // Otherwise this frame would show through the next one's transparent pixels.
        dispose: DisposalMethod::Background,
        transparent,
        palette: Some(palette.colors().iter().flat_map(|c| [c.r, c.g, c.b]).collect()),
        buffer: pixels.into(),
        ..gif::Frame::default()
    }
}

fn past_the_format(limit: &str) -> Error {
    Error::new(ErrorKind::InvalidInput, format!("a GIF {limit}"))
}

fn fault(error: EncodingError) -> Error {
    match error {
        EncodingError::Io(error) => Error::io(error),
        error => Error::new(ErrorKind::InvalidInput, error),
    }
}
