//! Reading JPEG, through the `image` crate.

use std::io;

use image::codecs::jpeg::JpegDecoder;
use rasterbob_core::Animation;

use super::through_image::{colors, read};
use crate::read::{Budget, Cursor};
use crate::{Error, Result};

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    require_end(Cursor(bytes))?;
    Ok(colors(read(JpegDecoder::new(io::Cursor::new(bytes)), budget)?)?.into())
}

/// The crate would paint what is missing grey. A thumbnail among the headers has an end of its own.
fn require_end(mut file: Cursor) -> Result<()> {
    const START_OF_SCAN: u8 = 0xda;
    loop {
        if file.u8()? != 0xff {
            continue;
        }
        match file.0.first() {
            Some(&START_OF_SCAN) => break,
            Some(0xc0..=0xcf | 0xdb..=0xfe) => {
                let (_marker, len) = (file.u8()?, file.u16_be()?);
                file.take(usize::from(len).saturating_sub(2))?;
            }
            _ => {}
        }
    }
    if file.0.windows(2).any(|pair| pair == [0xff, 0xd9]) { Ok(()) } else { Err(Error::cut_off()) }
}
