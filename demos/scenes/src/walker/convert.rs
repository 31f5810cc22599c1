//! Changing a picture's depth without losing its floor or its transparency.

use anyhow::Result;
use rasterbob::{
    Color, Index, Indexed8, KnownFormat, Palette, Picture, Point, Rgb565, Rgba8888, Surface, io,
};

use super::marks::{FLOOR, FLOOR_COLOR, GLOWING, TRANSPARENT};

/// The pixels of a picture that mean something to the scene.
#[derive(Clone, Copy)]
pub(super) enum Mark {
    Floor,
    Transparent,
}

/// A format in which an ordinary pixel can be kept from passing for a marked one.
pub(super) trait Nudge: KnownFormat {
    fn nudge(pixel: Self::Pixel) -> Self::Pixel;
}

impl Nudge for Rgb565 {
    /// One step of blue.
    fn nudge(pixel: u16) -> u16 {
        pixel ^ 1
    }
}

impl Nudge for Indexed8 {
    /// Colours are never matched to a special entry, so there is nothing to move.
    fn nudge(index: Index) -> Index {
        index
    }
}

/// Gives `ink` to just those pixels of a converted picture that bear the mark in its original.
pub(super) fn mark<F: Nudge>(
    mut converted: Surface<F>,
    original: &Picture,
    mark: Mark,
    ink: F::Ink,
) -> Result<Surface<F>> {
    let colors = Surface::<Rgba8888>::from_sprite(original)?;
    let has_alpha = colors.bytes().chunks(4).any(|pixel| pixel[3] < 255);
    let index = |at: Point| match original {
        Picture::Indexed(indices, _) => indices.get(at),
        _ => None,
    };
    let is_marked = |at: Point| match (mark, index(at), colors.get(at).unwrap_or_default()) {
        (Mark::Floor, Some(index), _) => index == FLOOR,
        (Mark::Floor, None, color) => Rgb565::encode(color) == Rgb565::encode(FLOOR_COLOR),
        (Mark::Transparent, None, color) if !has_alpha => color == Color::BLACK,
        (Mark::Transparent, index, color) => index == Some(TRANSPARENT) || color.a < 128,
    };
    let (area, reserved) = (converted.visible(), F::encode(ink));
    for at in area.rows().flat_map(|y| area.columns().map(move |x| Point { x, y })) {
        if is_marked(at) {
            converted.set_pixel(at, reserved);
        } else if converted.pixel(at) == Some(reserved) {
            converted.set_pixel(at, F::nudge(reserved));
        }
    }
    Ok(converted)
}

/// Whether a picture has a stretch of floor. A photo may well have a few pixels of its colour.
pub(super) fn has_floor(picture: &Picture) -> Result<bool> {
    const STRETCH: usize = 16;
    let floor = mark(Surface::<Rgb565>::new(picture.size())?, picture, Mark::Floor, Color::WHITE)?;
    Ok(floor.bytes().split(|&byte| byte == 0).any(|run| run.len() >= STRETCH * size_of::<u16>()))
}

pub(super) fn opaque(palette: &Palette) -> Palette {
    palette.colors().iter().map(|color| color.with_alpha(255)).collect()
}

fn is_special(index: &Index) -> bool {
    [TRANSPARENT, FLOOR].contains(index) || GLOWING.contains(index)
}

/// A palette for true-colour art, in the entries that the scene leaves alone.
pub(super) fn find_palette<'a>(pictures: impl Iterator<Item = &'a Picture>) -> Palette {
    let ordinary: Vec<Index> = (0..=255).filter(|index| !is_special(index)).collect();
    let found = io::find_palette(pictures, ordinary.len());
    let mut palette = Palette::default();
    for (index, &color) in ordinary.into_iter().zip(found.colors()) {
        palette.set(index, color.with_alpha(255));
    }
    palette
}

/// The palette to match colours against: no visible colour is near a transparent entry.
pub(super) fn without_special_entries(palette: &Palette) -> Palette {
    let mut palette = palette.clone();
    (0..=255).filter(is_special).for_each(|index| palette.set(index, Color::TRANSPARENT));
    palette
}
