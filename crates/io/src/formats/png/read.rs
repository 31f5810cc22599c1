//! Reading PNG and APNG.

use std::io;
use std::num::NonZeroU32;
use std::time::Duration;

use png::{BlendOp, ColorType, DisposeOp, FrameControl, InterlaceInfo, Transformations};
use rasterbob_core::{
    Animation, Frame, Indexed8, KnownFormat, Palette, Picture, PixelFormat, Rect, Rgb888, Rgba8888,
    Size, Surface,
};

use crate::read::{Budget, Canvas, Cursor, Orientation, over, rgb_palette, surface, unpack};
use crate::{Error, Result};

type Reader<'a> = png::Reader<io::Cursor<&'a [u8]>>;

/// For a pixel: its interlaced rows, or its copy that is turned upright.
const WORKING_BYTES: u64 = 4;

pub(crate) fn decode(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    let exifs = || chunks(bytes).filter(|(name, _)| name == b"eXIf").map(|(_, data)| data);
    // The crate gathers that chunk in a list that grows, and copies it.
    budget.borrow(exifs().map(|exif| 3 * exif.len() as u64).sum())?;
    let orientation = exifs().next().map_or(Orientation::UPRIGHT, Orientation::from_exif);
    let mut animation = as_stored(bytes, budget)?;
    let frames = animation.frames.into_iter().map(|Frame { picture, duration, .. }| {
        Ok(Frame::new(orientation.upright(picture)?, duration))
    });
    animation.frames = frames.collect::<Result<_>>()?;
    Ok(animation)
}

/// Each chunk's name and data. The crate would see Exif after the pixels only with the last frame.
fn chunks(bytes: &[u8]) -> impl Iterator<Item = ([u8; 4], &[u8])> {
    let mut file = Cursor(bytes.get(8..).unwrap_or_default());
    std::iter::from_fn(move || {
        let (len, name) = (file.u32_be().ok()? as usize, file.array().ok()?);
        let data = file.take(len.min(file.0.len())).ok()?;
        let _checksum = file.take(4);
        Some((name, data)).filter(|_| name != *b"IEND")
    })
}

fn as_stored(bytes: &[u8], budget: &mut Budget) -> Result<Animation> {
    // The crate counts a row for every frame against its own limit, so the budget stands in.
    let limits = png::Limits { bytes: usize::MAX };
    let mut decoder = png::Decoder::new_with_limits(io::Cursor::new(bytes), limits);
    decoder.set_ignore_text_chunk(true);
    decoder.set_ignore_iccp_chunk(true);
    let header = decoder.read_header_info().map_err(fault)?;
    let size = Size::new(header.width, header.height);
    budget.check(size)?;
    budget.borrow(size.area() * WORKING_BYTES)?;
    if header.color_type != ColorType::Indexed {
        decoder.set_transformations(Transformations::normalize_to_color8());
    }
    let mut reader = decoder.read_info().map_err(fault)?;
    let palette = palette(reader.info())?;
    match reader.info().animation_control {
        Some(control) => {
            let plays = NonZeroU32::new(control.num_plays);
            let mut animation = frames(&mut reader, control.num_frames, palette.as_ref(), budget)?;
            animation.plays = plays;
            Ok(animation)
        }
        None => {
            budget.frame(size)?;
            Ok(picture(&mut reader, size, palette.as_ref())?.into())
        }
    }
}

fn fault(error: png::DecodingError) -> Error {
    match error {
        png::DecodingError::IoError(_) => Error::cut_off(),
        error => Error::malformed(format!("the PNG is damaged: {}", plain(&error.to_string()))),
    }
}

/// The crate's message, with each chunk's name in place of the structure that it prints.
fn plain(message: &str) -> String {
    let parts = message.split_once("ChunkType { type: ").and_then(|(before, rest)| {
        Some((before, rest.split_once(", critical")?.0, rest.split_once(" }")?.1))
    });
    parts.map_or(message.into(), |(before, name, after)| [before, name, &plain(after)].concat())
}

fn palette(info: &png::Info) -> Result<Option<Palette>> {
    if info.color_type != ColorType::Indexed {
        return Ok(None);
    }
    let missing = || Error::malformed("the indexed PNG has no palette");
    let mut palette = rgb_palette(info.palette.as_deref().ok_or_else(missing)?);
    // libpng, and so every browser, drops a chunk with more alphas than there are colours.
    let alphas = info.trns.as_deref().filter(|alphas| alphas.len() <= palette.len());
    let alphas = alphas.unwrap_or_default();
    palette.colors_mut().iter_mut().zip(alphas).for_each(|(color, &alpha)| color.a = alpha);
    Ok(Some(palette))
}

fn frames(
    reader: &mut Reader,
    count: u32,
    palette: Option<&Palette>,
    budget: &mut Budget,
) -> Result<Animation> {
    let size = Size::new(reader.info().width, reader.info().height);
    let count = budget.wanted(count as usize);
    // The canvas and its copy, a patch, and the frame that they make.
    budget.borrow(size.area() * (2 * Canvas::PIXEL_BYTES + 4 + 4))?;
    let least = if palette.is_some() { PixelFormat::Indexed8 } else { PixelFormat::Rgba8888 };
    budget.frames(size, count, least)?;
    let mut canvas = Canvas::new(size);
    let mut animation = Animation::default();
    // Without a control of its own, the still picture is only for programs that cannot animate.
    let mut first = reader.info().frame_control;
    for _ in 0..count {
        let control = match first.take() {
            Some(control) => control,
            None => *reader.next_frame_info().map_err(fault)?,
        };
        let FrameControl { x_offset, y_offset, width, height, .. } = control;
        let rect = Rect::new(x_offset as i32, y_offset as i32, width, height);
        budget.layer(rect.size())?;
        let patch = picture(reader, rect.size(), palette)?;

        let before = (control.dispose_op == DisposeOp::Previous).then(|| canvas.clone());
        match control.blend_op {
            BlendOp::Source => canvas.draw(&patch, rect.origin(), None, |_, above| above),
            BlendOp::Over => canvas.draw(&patch, rect.origin(), None, over),
        }
        let picture = budget.keep(canvas.picture(palette, None)?)?;
        animation.frames.push(Frame::new(picture, duration(control)));
        if control.dispose_op == DisposeOp::Background {
            canvas.clear(rect);
        }
        canvas = before.unwrap_or(canvas);
    }
    Ok(animation)
}

fn duration(control: FrameControl) -> Duration {
    let per_second = if control.delay_den == 0 { 100 } else { control.delay_den };
    Duration::from_secs(control.delay_num.into()) / per_second.into()
}

/// The picture or patch that the reader has come to.
fn picture(reader: &mut Reader, size: Size, palette: Option<&Palette>) -> Result<Picture> {
    let (color_type, depth) = reader.output_color_type();
    let copy = |from: &[u8], to: &mut [u8]| to.copy_from_slice(from);
    if let Some(palette) = palette {
        let indices = rows::<Indexed8>(reader, size, |from, to| unpack(from, depth as u8, to))?;
        return Ok(Picture::Indexed(indices, palette.clone()));
    }
    Ok(match color_type {
        ColorType::Grayscale => rows::<Rgb888>(reader, size, |from, to| {
            to.as_chunks_mut().0.iter_mut().zip(from).for_each(|(to, &grey)| *to = [grey; 3]);
        })?
        .into(),
        ColorType::GrayscaleAlpha => rows::<Rgba8888>(reader, size, |from, to| {
            for (to, &[grey, alpha]) in to.as_chunks_mut().0.iter_mut().zip(from.as_chunks().0) {
                *to = [grey, grey, grey, alpha];
            }
        })?
        .into(),
        ColorType::Rgba => rows::<Rgba8888>(reader, size, copy)?.into(),
        ColorType::Rgb | ColorType::Indexed => rows::<Rgb888>(reader, size, copy)?.into(),
    })
}

/// A surface in which `convert_row` has made each row from the file's.
fn rows<F: KnownFormat>(
    reader: &mut Reader,
    size: Size,
    convert_row: impl Fn(&[u8], &mut [u8]),
) -> Result<Surface<F>> {
    let (color_type, depth) = reader.output_color_type();
    let bits = color_type.samples() as u8 * depth as u8;
    let pitch = (size.width as usize * usize::from(bits)).div_ceil(8);
    let mut pixels = surface::<F>(size)?;
    let mut targets = pixels.rows_mut();
    // `next_frame` would lay an interlaced patch out at the pitch of the whole picture.
    let mut woven = vec![0; if reader.info().interlaced { pitch * targets.len() } else { 0 }];
    while let Some(row) = reader.next_interlaced_row().map_err(fault)? {
        if let InterlaceInfo::Adam7(pass) = row.interlace() {
            png::expand_interlaced_row(&mut woven, pitch, row.data(), pass, bits);
        } else if let Some(target) = targets.next() {
            convert_row(row.data(), target);
        }
    }
    woven.chunks(pitch).zip(targets).for_each(|(from, to)| convert_row(from, to));
    Ok(pixels)
}
