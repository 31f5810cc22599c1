//! Writing APNG.
//!
//! The header states the number of frames and one palette for them all, which only the last frame
//! settles. So frames wait in a scratch file, each as a PNG, and are joined at the end.

use std::collections::HashMap;
use std::fs::File;
use std::io::{Read, Seek, Write};
use std::mem::discriminant;
use std::num::NonZeroU32;
use std::time::Duration;

use png::chunk::{IDAT, acTL, fcTL, fdAT};
use rasterbob_core::{AnyView, Size};

use super::write::{Layout, fault};
use crate::read::{Budget, Cursor, Frames, Limits};
use crate::{Error, ErrorKind, Result};

const SIGNATURE_LEN: usize = 8;

#[derive(Debug)]
pub(crate) struct Animator {
    scratch: File,
    /// The length of each PNG in the scratch file, and how long it shows.
    frames: Vec<(usize, Duration)>,
    /// What shows every frame so far.
    layout: Option<Layout>,
    /// How many frames, from the first, were stored in a narrower layout than that.
    outgrown: usize,
    plays: Option<NonZeroU32>,
}

impl Animator {
    pub(crate) fn new(scratch: File, plays: Option<NonZeroU32>) -> Self {
        Self { scratch, frames: Vec::new(), layout: None, outgrown: 0, plays }
    }

    pub(crate) fn push(&mut self, frame: AnyView, duration: Duration) -> Result<()> {
        if duration > Duration::from_secs(u16::MAX.into()) {
            let cause = "an APNG shows a frame for at most 65,535 seconds";
            return Err(Error::new(ErrorKind::InvalidInput, cause));
        }
        let own = Layout::of(frame);
        let before = self.layout.as_ref().unwrap_or(&own);
        let layout = before.join(&own);
        if discriminant(&layout) != discriminant(before) {
            self.outgrown = self.frames.len();
        }
        let png = self.layout.insert(layout).encode(frame)?;
        self.scratch.write_all(&png).map_err(Error::io)?;
        self.frames.push((png.len(), duration));
        Ok(())
    }

    pub(crate) fn finish(mut self, out: impl Write, size: Size) -> Result<()> {
        let layout = self.layout.unwrap_or(Layout::Rgb);
        let mut writer = layout.start(out, size)?;
        let mut write = |name, parts: &[&[u8]]| writer.write_chunk(name, &parts.concat());
        let plays = self.plays.map_or(0, NonZeroU32::get).to_be_bytes();
        write(acTL, &[&(self.frames.len() as u32).to_be_bytes(), &plays]).map_err(fault)?;

        let rect = [size.width, size.height, 0, 0].map(u32::to_be_bytes).concat();
        let mut delays = HashMap::new();
        let keep_and_replace = [0, 0];
        let mut sequence = (0..).map(u32::to_be_bytes);
        let mut number = || sequence.next().unwrap_or_default();
        self.scratch.rewind().map_err(Error::io)?;
        for (frame, &(len, duration)) in self.frames.iter().enumerate() {
            let mut png = vec![0; len];
            self.scratch.read_exact(&mut png).map_err(Error::io)?;
            if frame < self.outgrown {
                let still = super::decode(&png, &mut Budget::new(Limits::NONE, Frames::First))?;
                png = layout.encode(still.frames[0].picture.view())?;
            }
            let delay = delays.entry(duration).or_insert_with(|| nearest_fraction(duration));
            let delay = delay.map(u16::to_be_bytes).concat();
            write(fcTL, &[&number(), &rect, &delay, &keep_and_replace]).map_err(fault)?;
            for data in pixel_chunks(&png)? {
                if frame == 0 { write(IDAT, &[data]) } else { write(fdAT, &[&number(), data]) }
                    .map_err(fault)?;
            }
        }
        writer.finish().map_err(fault)
    }
}

fn pixel_chunks(png: &[u8]) -> Result<Vec<&[u8]>> {
    let (mut file, mut chunks) = (Cursor(&png[SIGNATURE_LEN..]), Vec::new());
    while !file.0.is_empty() {
        let (len, name) = (file.u32_be()?, file.array()?);
        let (data, _checksum) = (file.take(len as usize)?, file.take(4)?);
        chunks.extend((name == IDAT.0).then_some(data));
    }
    Ok(chunks)
}

/// The numerator and denominator nearest to a duration in seconds, so that 1/70 is exact.
fn nearest_fraction(duration: Duration) -> [u16; 2] {
    const SECOND: u128 = 1_000_000_000;
    let nanos = duration.as_nanos();
    let fractions = (1..=u16::MAX).map(|denominator| {
        let scaled = nanos * u128::from(denominator);
        let numerator = ((scaled + SECOND / 2) / SECOND).min(u16::MAX.into());
        let error = scaled.abs_diff(numerator * SECOND) / u128::from(denominator);
        (error, [numerator as u16, denominator])
    });
    let exact = fractions.clone().find(|&(error, _)| error == 0);
    exact
        .or_else(|| fractions.min_by_key(|&(error, _)| error))
        .map_or([0, 1], |(_, fraction)| fraction)
}
