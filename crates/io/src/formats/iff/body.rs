//! The pixels of an IFF picture, in each of the Amiga's ways of showing them.

use rasterbob_core::{
    Animation, Color, Frame, Indexed8, KnownFormat, Palette, Picture, Point, Rect, Rgb888,
    Rgba8888, Surface,
};

use super::cycling::{self, REGISTERS};
use super::form::{Form, Header, Layout, Masking};
use crate::read::{Budget, Canvas, Cursor, grey_palette, merge_planes, rgb_palette, surface};
use crate::{Error, Result};

/// The display mode in which a pixel may change one channel of the pixel before it.
const HOLD_AND_MODIFY: u32 = 0x800;
/// The display mode in which the sixth plane halves the brightness.
const HALF_BRITE: u32 = 0x80;

pub(super) fn animation(form: &Form, budget: &mut Budget) -> Result<Animation> {
    let (Some(header), Some(data)) = (form.header, form.body) else {
        return Err(Error::malformed("the IFF file holds no picture"));
    };
    budget.frame(header.size)?;
    // The codes of hold-and-modify; a mask, its canvas, and the picture that goes into it.
    let masking = if header.masking == Masking::Plane { 2 + Canvas::PIXEL_BYTES + 4 } else { 0 };
    budget.borrow(header.size.area() * (1 + masking))?;
    let mut body = Body::new(header, form.layout, data);
    let picture = match (form.layout, header.planes) {
        (Layout::Planar, 5..=8) if mode(form, header) & HOLD_AND_MODIFY != 0 => {
            return held_frames(form, body, budget);
        }
        (_, 1..=8) => Picture::Indexed(body.bytes()?, palette(form, header)),
        (Layout::Planar, 24) => body.bytes::<Rgb888>()?.into(),
        (Layout::Planar, 32) => body.bytes::<Rgba8888>()?.into(),
        (_, planes) => return Err(Error::unsupported(format!("IFF with {planes} planes"))),
    };
    let mut animation = Animation::from(body.masked(picture)?);
    animation.cycles = match is_half_brite(form, header) {
        true => cycling::with_half_brite(&form.cycles),
        false => form.cycles.clone(),
    };
    if let Picture::Indexed(_, palette) = &animation.frames[0].picture {
        animation.cycles = cycling::around_holes(&animation.cycles, palette);
    }
    Ok(animation)
}

/// A hold-and-modify picture has no palette to cycle, so each move becomes a frame.
fn held_frames(form: &Form, mut body: Body, budget: &mut Budget) -> Result<Animation> {
    let (header, codes) = (body.header, body.bytes()?);
    let (palette, moves) = (palette(form, header), cycling::moves(&form.cycles));
    let cycles = cycling::around_holes(&form.cycles, &palette);
    let count = budget.wanted(moves.len() - 1).max(1);
    (1..count).try_for_each(|_| budget.frame(header.size))?;
    let mut animation = Animation::default();
    for (number, &time) in moves.iter().enumerate().take(count) {
        let mut shown = palette.clone();
        cycles.iter().for_each(|cycle| cycle.apply(&mut shown, time));
        let picture = match header.masking {
            Masking::Key => hold_and_modify::<Rgba8888>(&codes, &shown, header.planes),
            _ => hold_and_modify::<Rgb888>(&codes, &shown, header.planes),
        };
        let duration = *moves.get(number + 1).unwrap_or(&time) - time;
        animation.frames.push(Frame::new(body.masked(picture?)?, duration));
    }
    Ok(animation)
}

fn is_half_brite(form: &Form, header: Header) -> bool {
    header.planes == 6 && mode(form, header) & HALF_BRITE != 0
}

/// Files from before the `CAMG` chunk tell their mode by how few colours they have.
fn mode(form: &Form, header: Header) -> u32 {
    form.mode.unwrap_or(match (form.layout, header.planes, form.colors.len() / 3) {
        (Layout::Planar, 6, 16) => HOLD_AND_MODIFY,
        (Layout::Planar, 6, 32) => HALF_BRITE,
        _ => 0,
    })
}

fn palette(form: &Form, header: Header) -> Palette {
    let mut colors = form.colors[..form.colors.len().min(768)].to_vec();
    // The first Amigas had four bits a channel, and their programs left the low four 0.
    let is_early = !header.has_full_colors && header.planes <= 6 && form.layout == Layout::Planar;
    if is_early && colors.iter().all(|value| value & 15 == 0) {
        colors.iter_mut().for_each(|value| *value |= *value >> 4);
    }
    let mut palette = rgb_palette(&colors);
    if palette.is_empty() {
        palette = grey_palette(header.planes);
    }
    if is_half_brite(form, header) {
        for index in 0..REGISTERS {
            let Color { r, g, b, .. } = palette.get(index);
            palette.set(index + REGISTERS, Color::rgb(r / 2, g / 2, b / 2));
        }
    }
    if let (Masking::Key, Some(key)) = (header.masking, header.key) {
        palette.set(key, palette.get(key).with_alpha(0));
    }
    palette
}

/// The top two bits of a code say whether the rest is an index, or a new blue, red or green.
fn hold_and_modify<F: KnownFormat<Ink = Color>>(
    codes: &Surface<Indexed8>,
    palette: &Palette,
    planes: u8,
) -> Result<Picture> {
    let bits = if planes <= 6 { 4 } else { 6 };
    let mut held = Color::BLACK;
    let colors = Surface::<F>::from_fn(codes.size(), |at| {
        if at.x == 0 {
            held = palette.get(0);
        }
        let code = codes.get(at).unwrap_or(0);
        let top = code << (8 - bits);
        // The first Amigas had only the four bits. Later ones hold the two that a code lacks.
        let level = |old: u8| top | if bits == 4 { top >> 4 } else { old & 3 };
        match code >> bits {
            0 => held = palette.get(code),
            1 => held.b = level(held.b),
            2 => held.r = level(held.r),
            _ => held.g = level(held.g),
        }
        // The key is a hole, but what is modified from it is not.
        if code >> bits == 0 { held } else { held.with_alpha(255) }
    });
    Ok(colors.map_err(Error::too_large)?.into())
}

/// The `BODY` chunk, being read.
struct Body<'a> {
    header: Header,
    layout: Layout,
    data: Cursor<'a>,
    /// Bytes unpacked but not yet used. Some programs let a run go on into the next row.
    unpacked: Vec<u8>,
    mask: Vec<u8>,
}

impl<'a> Body<'a> {
    fn new(header: Header, layout: Layout, data: &'a [u8]) -> Self {
        Self { header, layout, data: Cursor(data), unpacked: Vec::new(), mask: Vec::new() }
    }

    /// A surface in which each byte of a pixel is made from the next eight planes.
    fn bytes<F: KnownFormat>(&mut self) -> Result<Surface<F>> {
        let mut pixels = surface::<F>(self.header.size)?;
        let width = self.header.size.width as usize;
        let plane_len = width.div_ceil(16) * 2;
        let mut values = vec![0; width];
        for row in pixels.rows_mut() {
            if self.layout == Layout::Chunky {
                row.copy_from_slice(&self.take(width.next_multiple_of(2))?[..width]);
                continue;
            }
            let planes = self.take(plane_len * usize::from(self.header.planes))?;
            for (channel, planes) in planes.chunks(8 * plane_len).enumerate() {
                merge_planes(planes, plane_len, 1, &mut values);
                let places = row[channel..].iter_mut().step_by(size_of::<F::Pixel>());
                places.zip(&values).for_each(|(place, &value)| *place = value);
            }
            if self.header.masking == Masking::Plane {
                merge_planes(&self.take(plane_len)?, plane_len, 1, &mut values);
                self.mask.extend(&values);
            }
        }
        Ok(pixels)
    }

    /// The picture with holes where the mask plane, if there is one, is 0.
    fn masked(&self, picture: Picture) -> Result<Picture> {
        if self.mask.is_empty() {
            return Ok(picture);
        }
        let mut canvas = Canvas::new(self.header.size);
        canvas.draw(&picture, Point::ZERO, None, |_, above| above);
        for (row, y) in self.mask.chunks(self.header.size.width as usize).zip(0..) {
            let holes = row.iter().zip(0..).filter(|&(&shows, _)| shows == 0);
            holes.for_each(|(_, x)| canvas.clear(Rect::new(x, y, 1, 1)));
        }
        match &picture {
            Picture::Indexed(_, palette) => canvas.picture(Some(palette), self.header.key),
            _ => canvas.picture(None, None),
        }
    }

    /// The next bytes, with `ByteRun1` undone.
    fn take(&mut self, len: usize) -> Result<Vec<u8>> {
        if !self.header.is_compressed {
            return Ok(self.data.take(len)?.to_vec());
        }
        while self.unpacked.len() < len {
            match usize::from(self.data.u8()?) {
                code @ ..128 => self.unpacked.extend(self.data.take(code + 1)?),
                128 => {}
                code => self.unpacked.extend(std::iter::repeat_n(self.data.u8()?, 257 - code)),
            }
        }
        Ok(self.unpacked.drain(..len).collect())
    }
}
