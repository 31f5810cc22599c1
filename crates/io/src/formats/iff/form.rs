//! The chunks of an IFF picture.

use std::time::Duration;

use rasterbob_core::{Cycle, Index, Point, Size};

use crate::read::Cursor;
use crate::{Error, Result};

/// One for each entry of the palette. Deluxe Paint writes 16 at most.
const MOST_CYCLES: usize = 256;

/// How a row is laid out.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub(super) enum Layout {
    /// ILBM: one plane of bits after another.
    #[default]
    Planar,
    /// PBM: a byte a pixel.
    Chunky,
}

/// What is transparent.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Masking {
    None,
    /// What is 0 in an extra plane.
    Plane,
    /// The header's key.
    Key,
}

/// The `BMHD` chunk.
#[derive(Clone, Copy, Debug)]
pub(super) struct Header {
    pub(super) size: Size,
    pub(super) planes: u8,
    pub(super) masking: Masking,
    pub(super) is_compressed: bool,
    /// Whether the writer vouches that its colours use all eight bits.
    pub(super) has_full_colors: bool,
    pub(super) key: Option<Index>,
}

/// What a file's chunks hold.
#[derive(Debug, Default)]
pub(super) struct Form<'a> {
    pub(super) layout: Layout,
    pub(super) header: Option<Header>,
    pub(super) colors: &'a [u8],
    /// The Amiga's display mode.
    pub(super) mode: Option<u32>,
    pub(super) cycles: Vec<Cycle>,
    /// Where a brush is held.
    pub(super) handle: Option<Point>,
    pub(super) body: Option<&'a [u8]>,
}

impl<'a> Form<'a> {
    pub(super) fn parse(bytes: &'a [u8]) -> Result<Self> {
        let mut file = Cursor(bytes);
        let (mark, len) = (file.take(4)?, file.u32_be()? as usize);
        let after_form = file.0.len().saturating_sub(len);
        let layout = match (mark, file.take(4)?) {
            (b"FORM", b"ILBM") => Layout::Planar,
            (b"FORM", b"PBM ") => Layout::Chunky,
            (_, other) => {
                return Err(Error::unsupported(format!("IFF of type {}", other.escape_ascii())));
            }
        };
        let is_whole = bytes.len() - 8 >= len;
        let mut form = Self { layout, ..Self::default() };
        while file.0.len() >= after_form + 8 {
            let (name, len) = (file.array()?, file.u32_be()? as usize);
            // Some programs overstate the body's length. Decoding shows if any of it is missing.
            let len = if &name == b"BODY" { len.min(file.0.len()) } else { len };
            form.add(&name, Cursor(file.take(len)?))?;
            file.0 = file.0.get(len % 2..).unwrap_or_default();
        }
        if form.body.is_none() && !is_whole {
            return Err(Error::cut_off());
        }
        Ok(form)
    }

    fn add(&mut self, name: &[u8; 4], mut chunk: Cursor<'a>) -> Result<()> {
        match name {
            b"BMHD" => self.header = Some(header(chunk)?),
            b"CMAP" => self.colors = chunk.0,
            b"CAMG" => self.mode = Some(chunk.u32_be()?),
            b"CRNG" | b"CCRT" if self.cycles.len() >= MOST_CYCLES => {
                return Err(Error::unsupported(format!("IFF with over {MOST_CYCLES} cycles")));
            }
            b"CRNG" => self.cycles.extend(deluxe_paint_cycle(chunk, self.layout)?),
            b"CCRT" => self.cycles.extend(graphicraft_cycle(chunk)?),
            b"GRAB" => {
                let (x, y) = (chunk.u16_be()? as i16, chunk.u16_be()? as i16);
                self.handle = Some(Point::new(x.into(), y.into()));
            }
            b"BODY" => self.body = Some(chunk.0),
            b"PCHG" | b"SHAM" | b"CTBL" | b"BEAM" => {
                let name = name.escape_ascii();
                return Err(Error::unsupported(format!(
                    "IFF with a palette for each row ({name})"
                )));
            }
            _ => {}
        }
        Ok(())
    }
}

fn header(mut chunk: Cursor) -> Result<Header> {
    let size = Size::new(chunk.u16_be()?.into(), chunk.u16_be()?.into());
    let _position = chunk.take(4)?;
    let [planes, masking, compression, flags] = chunk.array()?;
    let key = chunk.u16_be()?.try_into().ok();
    let masking = match masking {
        1 => Masking::Plane,
        2 => Masking::Key,
        _ => Masking::None,
    };
    let is_compressed = match compression {
        0 => false,
        1 => true,
        2 => return Err(Error::unsupported("IFF with the Atari ST's vertical compression")),
        other => return Err(Error::unsupported(format!("IFF with compression {other}"))),
    };
    Ok(Header { size, planes, masking, is_compressed, has_full_colors: flags & 0x80 != 0, key })
}

/// A `CRNG` chunk, unless it stands still.
fn deluxe_paint_cycle(mut chunk: Cursor, layout: Layout) -> Result<Option<Cycle>> {
    const ACTIVE: u16 = 1;
    const REVERSE: u16 = 2;
    /// The rate of 60 steps a second.
    const FULL_RATE: u64 = 16_384;
    /// What Deluxe Paint writes for a range at rest.
    const NO_RATE: u16 = 36;

    let (_padding, rate, flags) = (chunk.u16_be()?, chunk.u16_be()?, chunk.u16_be()?);
    let [first, last] = chunk.array()?;
    // On the PC, the rate alone decides.
    let is_active = flags & ACTIVE != 0 || layout == Layout::Chunky;
    if !is_active || matches!(rate, 0 | NO_RATE) || first >= last {
        return Ok(None);
    }
    let cycle = Cycle::new(first..=last, Duration::from_secs(FULL_RATE) / (60 * u32::from(rate)));
    Ok(Some(if flags & REVERSE == 0 { cycle } else { cycle.reversed() }))
}

/// A `CCRT` chunk, unless it stands still. Its "forward" moves colours down, as in `GrafX2`.
fn graphicraft_cycle(mut chunk: Cursor) -> Result<Option<Cycle>> {
    let (direction, [first, last]) = (chunk.u16_be()? as i16, chunk.array()?);
    let (seconds, microseconds) = (chunk.u32_be()?, chunk.u32_be()?);
    let step = Duration::from_secs(seconds.into()) + Duration::from_micros(microseconds.into());
    let cycle = Cycle::new(first..=last, step);
    let moves = direction != 0 && first < last && !step.is_zero();
    Ok(moves.then_some(if direction > 0 { cycle.reversed() } else { cycle }))
}
