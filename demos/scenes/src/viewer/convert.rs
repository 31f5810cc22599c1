//! The changes of palette and depth that the viewer's settings ask for.

use rasterbob::io::{self, Dither};
use rasterbob::{AnyView, Color, Frame, Index, Palette, Picture, Rgb565, Rgba8888, Surface};

use crate::Depth;

/// Where there can be no translucency, a pixel with less alpha is a hole, as in a GIF.
const LEAST_VISIBLE: u8 = 128;

/// Swaps the palette of indexed frames, and maps the others onto it. Holes stay holes.
pub(super) fn set_palette(frames: &mut [Frame], palette: &Palette, dither: Dither) {
    let mut pictures = Vec::new();
    for frame in frames {
        match &mut frame.picture {
            Picture::Indexed(_, own) => *own = recolored(own, palette),
            colors => pictures.push(colors),
        }
    }
    let is_translucent = palette.colors().iter().any(|color| !matches!(color.a, 0 | 255));
    let mut has_holes = false;
    for picture in pictures.iter_mut().filter(|picture| picture.format().has_alpha()) {
        let mut colors = rgba(picture.view());
        for [.., alpha] in pixels(&mut colors) {
            if !is_translucent {
                *alpha = if *alpha < LEAST_VISIBLE { 0 } else { 255 };
            }
            has_holes |= *alpha == 0;
        }
        **picture = colors.into();
    }
    let mut palette = palette.clone();
    if has_holes && palette.colors().iter().all(|color| color.a > 0) {
        let key = spare_entry(&palette, &pictures);
        palette.set(key, palette.get(key).with_alpha(0));
    }
    for picture in pictures {
        *picture = on_palette(picture, &palette, dither);
    }
}

/// The entry past a palette's end or, if it is full, the last of those that the pictures need least.
fn spare_entry(palette: &Palette, pictures: &[&mut Picture]) -> Index {
    Index::try_from(palette.len()).unwrap_or_else(|_| {
        let mut uses = [0_u64; 256];
        for picture in pictures {
            let indices = io::to_indexed(picture.view(), palette, Dither::None);
            for (&index, [.., alpha]) in
                indices.bytes().iter().zip(pixels(&mut rgba(picture.view())))
            {
                uses[usize::from(index)] += u64::from(*alpha > 0);
            }
        }
        (0..=Index::MAX).rev().min_by_key(|&index| uses[usize::from(index)]).unwrap_or_default()
    })
}

/// Maps the frames that are not indexed onto one palette, found for them.
pub(super) fn make_indexed(frames: &mut [Frame], dither: Dither) {
    let mut pictures: Vec<_> = frames.iter_mut().map(|frame| &mut frame.picture).collect();
    pictures.retain(|picture| !matches!(picture, Picture::Indexed(..)));
    let palette = io::find_palette(pictures.iter().map(|picture| picture.view()), 256);
    for picture in pictures {
        *picture = on_palette(picture, &palette, dither);
    }
}

/// A frame at a depth of 16 or 32 bits. At any other there is nothing to do.
pub(super) fn to_color(frame: AnyView<'_>, depth: Depth, dither: Dither) -> Option<Picture> {
    match depth {
        Depth::Indexed => None,
        Depth::HighColor => Some(high_color(frame, dither)),
        Depth::TrueColor => Some(rgba(frame).into()),
    }
}

/// RGB565 or, for a frame that is not opaque, the colours of RGB565 with the frame's own alpha.
fn high_color(frame: AnyView<'_>, dither: Dither) -> Picture {
    let mut colors = rgba(frame);
    let alphas = Vec::from_iter(pixels(&mut colors).iter().map(|&[.., alpha]| alpha));
    for pixel in pixels(&mut colors) {
        // Black leaves no error to diffuse out of a hole.
        let color = if pixel[3] == 0 { Color::BLACK } else { Color::from(*pixel).with_alpha(255) };
        *pixel = color.into();
    }
    let narrowed = Picture::from(io::to_color::<Rgb565>(&colors, dither).expect(FITS));
    if alphas.iter().all(|&alpha| alpha == 255) {
        return narrowed;
    }
    let mut colors = rgba(narrowed.view());
    pixels(&mut colors).iter_mut().zip(alphas).for_each(|(pixel, alpha)| pixel[3] = alpha);
    colors.into()
}

const FITS: &str = "a picture within the loader's limits fits at any depth";

fn rgba(picture: AnyView<'_>) -> Surface<Rgba8888> {
    io::to_color(picture, Dither::None).expect(FITS)
}

fn pixels(colors: &mut Surface<Rgba8888>) -> &mut [[u8; 4]] {
    colors.bytes_mut().as_chunks_mut().0
}

fn on_palette(picture: &Picture, palette: &Palette, dither: Dither) -> Picture {
    Picture::Indexed(io::to_indexed(picture, palette, dither), palette.clone())
}

/// Palette files seldom hold alpha, and a sprite in new colours should keep its shape. Entries past
/// the new palette's end keep their colours too.
fn recolored(old: &Palette, new: &Palette) -> Palette {
    let mut palette = old.clone();
    for (index, new) in (0..=255).zip(new.colors()) {
        palette.set(index, new.with_alpha(new.a.min(old.get(index).a)));
    }
    palette
}
