//! The changes of palette and depth that the viewer's settings ask for.

use rasterbob::io::{self, Dither};
use rasterbob::{AnyView, Frame, Palette, Picture, Rgb565, Rgba8888};

use crate::Depth;

/// Swaps the palette of indexed frames, and maps the others onto it.
pub(super) fn set_palette(frames: &mut [Frame], palette: &Palette, dither: Dither) {
    for frame in frames {
        match &mut frame.picture {
            Picture::Indexed(_, own) => *own = with_transparency_of(own, palette),
            colors => *colors = on_palette(colors, palette, dither),
        }
    }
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
    let converted = match depth {
        Depth::Indexed => return None,
        Depth::HighColor => io::to_color::<Rgb565>(frame, dither).map(Picture::from),
        Depth::TrueColor => io::to_color::<Rgba8888>(frame, dither).map(Picture::from),
    };
    Some(converted.expect("a picture within the loader's limits fits at any depth"))
}

fn on_palette(picture: &Picture, palette: &Palette, dither: Dither) -> Picture {
    Picture::Indexed(io::to_indexed(picture, palette, dither), palette.clone())
}

/// Palette files seldom hold alpha, and a sprite in new colours should keep its shape.
fn with_transparency_of(old: &Palette, new: &Palette) -> Palette {
    let mut palette = new.clone();
    for (index, old) in (0..=255).zip(old.colors()) {
        if old.a < new.get(index).a {
            palette.set(index, new.get(index).with_alpha(old.a));
        }
    }
    palette
}
