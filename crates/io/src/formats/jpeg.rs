//! Reading JPEG, through the `image` crate.

use std::io;

use image::ImageDecoder;
use image::codecs::jpeg::JpegDecoder;
use rasterbob_core::{Animation, Size};

use super::through_image::{colors, fault, read};
use crate::read::{Budget, Cursor, Orientation};
use crate::{Error, Result};

/// Each scan is a pass over the whole picture. Encoders write about ten.
const MOST_SCANS: usize = 100;
/// Every block of 8x8 takes at least a bit, and subsampling can leave out half of the blocks.
const MOST_PIXELS_A_BYTE: u64 = 2 * 64 * 8;
/// For a pixel: a coefficient of each of four components, and the decoded colour.
const WORKING_BYTES: u64 = 12;

pub(super) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    check_segments(bytes)?;
    budget.borrow(bytes.len() as u64)?;
    let mut decoder = JpegDecoder::new(io::Cursor::new(bytes)).map_err(fault)?;
    let size = Size::from(decoder.dimensions());
    budget.check(size)?;
    if size.area() > bytes.len() as u64 * MOST_PIXELS_A_BYTE {
        return Err(Error::malformed(format!("the JPEG is cut off, or too short for {size}")));
    }
    budget.borrow(size.area() * WORKING_BYTES)?;
    let exif = decoder.exif_metadata().map_err(fault)?.unwrap_or_default();
    let stored = colors(read(decoder, budget)?)?;
    Ok(Orientation::from_exif(&exif).upright(stored)?.into())
}

/// Refuses what the crate would misread or take long to refuse. It paints a missing end grey.
fn check_segments(bytes: &[u8]) -> Result<()> {
    const START_OF_SCAN: u8 = 0xda;
    const END: u8 = 0xd9;
    let (mut file, mut scans) = (Cursor(bytes), 0);
    loop {
        if file.u8()? != 0xff {
            continue;
        }
        let marker = match file.0.first() {
            Some(&END) if scans > 0 => return Ok(()),
            Some(0xc0..=0xcf | 0xda..=0xfe) => file.u8()?,
            _ => continue,
        };
        // That skips a thumbnail, which has markers of its own.
        let len = file.u16_be()?;
        let segment = file.take(usize::from(len).saturating_sub(2))?;
        scans += usize::from(marker == START_OF_SCAN);
        return Err(Error::unsupported(match (marker, segment) {
            (0xc3 | 0xc7 | 0xcb | 0xcf, _) => "lossless JPEG".into(),
            (0xc5 | 0xc6 | 0xcd | 0xce | 0xde, _) => "hierarchical JPEG".into(),
            (0xc9 | 0xca, _) => "JPEG with arithmetic coding".into(),
            (0xf7, _) => "JPEG-LS".into(),
            (0xc0..=0xc2, [bits, ..]) if *bits != 8 => format!("JPEG of {bits} bits a sample"),
            _ if scans > MOST_SCANS => format!("JPEG of over {MOST_SCANS} scans"),
            _ => continue,
        }));
    }
}
