//! What each command hides: an opaque rectangle or, for a small sprite that is drawn often, a bit mask.

use alloc::vec::Vec;

use fearless_simd::prelude::*;
use fearless_simd::u32x8;

use crate::frame::list::{Draw, List, Op, SpriteId};
use crate::paint::Source;
use crate::simd::{Lanes, Scratch, Supported};
use crate::surface::{Layout, Pixels, PixelsMut};
use crate::{Blend, Color, Flip, PaletteRef, PixelFormat, Point, Rect, Sprite, Threads};

/// Larger sprites get no mask.
pub(super) const MAX_SIDE: usize = 128;

/// The rows that are handled at once.
pub(super) const GROUP: usize = 8;

/// Tracing a sprite costs about half a blit of it.
const MIN_BLITS: u32 = 3;

/// Such sprites must cover the frame this many times to hide enough of each other.
const MIN_LAYERS: u64 = 2;

/// A sprite's drawn and solid pixels, in a group of rows of one column of 64.
#[derive(Clone, Copy, Default)]
pub(super) struct Group {
    pub(super) drawn: [u64; GROUP],
    pub(super) solid: [u64; GROUP],
}

/// Where one sprite's groups lie: column after column.
#[derive(Clone, Copy)]
pub(super) struct SpriteMask {
    pub(super) bounds: Rect,
    /// Which of the [`Occluders`]' shares holds them.
    share: u32,
    first: u32,
}

/// The masks of a list's sprites.
#[derive(Default)]
pub(super) struct Occluders {
    masks: Vec<Option<SpriteMask>>,
    /// What each thread traces.
    shares: Vec<Vec<Group>>,
}

fn groups_in(bounds: Rect) -> usize {
    (bounds.width() as usize).div_ceil(64) * (bounds.height() as usize).div_ceil(GROUP)
}

impl Occluders {
    pub(super) const NONE: &'static Self = &Self { masks: Vec::new(), shares: Vec::new() };

    #[inline(always)]
    pub(super) fn mask(&self, SpriteId(number): SpriteId) -> Option<(Rect, &[Group])> {
        let SpriteMask { bounds, share, first } = (*self.masks.get(number as usize)?)?;
        Some((bounds, &self.shares[share as usize][first as usize..]))
    }

    pub(super) fn trace(&mut self, list: &List<'_>, threads: Threads) {
        let (mut lens, mut pixels) = ([0; 8], 0);
        let (count, mut share) = (threads.count.min(lens.len()), 0);
        self.masks.clear();
        self.masks.extend(list.sprites.all.iter().map(|sprite| {
            let bounds = sprite.source.bounds();
            let fits = (8..=MAX_SIDE as u32).contains(&bounds.width())
                && bounds.height() <= MAX_SIDE as u32;
            (fits
                && sprite.blits >= MIN_BLITS
                && Sprite::<Color>::from_source(sprite.source).is_source_over())
            .then(|| {
                share = (share + 1) % count;
                let mask = SpriteMask { bounds, share: share as u32, first: lens[share] as u32 };
                lens[share] += groups_in(bounds);
                pixels += bounds.size().area() * u64::from(sprite.blits);
                mask
            })
        }));
        if pixels < MIN_LAYERS * list.area.size().area() {
            return self.masks.clear();
        }
        self.shares.resize_with(self.shares.len().max(count), Vec::new);
        threads.for_each(&mut self.shares[..count], |share, groups| {
            groups.clear();
            groups.resize(lens[share], Group::default());
            for (sprite, mask) in list.sprites.all.iter().zip(&self.masks) {
                if let Some(mask) = mask.filter(|mask| mask.share as usize == share) {
                    trace(&sprite.source, &mut groups[mask.first as usize..]);
                }
            }
        });
    }
}

/// A rectangle, in the command's coordinates, whose pixels it replaces wherever its patch lets it.
#[inline]
pub(super) fn opaque_rect(list: &List<'_>, op: &Op<'_>) -> Option<Rect> {
    const ALL: Rect = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);
    match *op {
        Op::Fill(brush) => brush.blend.replaces(brush.color.a).then_some(ALL),
        Op::Blit(sprite, _) | Op::Other(&(Draw::Stretch(sprite, _) | Draw::Tile(sprite, _))) => {
            list.sprites[sprite].source.occludes().then_some(ALL)
        }
        Op::Shape(number) => {
            let kept = &list.shapes[number as usize];
            let border = kept.fill.border.map_or(0.0, |(width, _)| width);
            kept.fill.occludes().then(|| kept.shape.interior(border)).flatten()
        }
        _ => None,
    }
}

fn trace(source: &Source<'_>, groups: &mut [Group]) {
    let (bounds, format) = (source.bounds(), source.pixels.format());
    let per_column = (bounds.height() as usize).div_ceil(GROUP);
    let is_as_stored = format.has_alpha_last()
        && source.is_stored()
        && source.key.is_none()
        && source.flip == Flip::None
        && source.compositing.tint.a == 255;
    if is_as_stored {
        return find_bits(&source.pixels, groups, per_column);
    }
    let mut colors = *source;
    colors.compositing.blend = Blend::Replace;
    if source.is_indexed() {
        colors.palette.get_or_insert(PaletteRef::new(&[]));
    }
    let mut scratch = Scratch::<u8, { 4 * MAX_SIDE * GROUP * 4 }>::new();
    let bytes = scratch.buffer(4 * MAX_SIDE * GROUP * 4);
    for (number, top) in bounds.rows().step_by(4 * GROUP).enumerate() {
        let visible =
            Rect::new(bounds.left(), top, bounds.width(), 4 * GROUP as u32).intersect(bounds);
        let layout =
            Layout { visible, pitch: 4 * MAX_SIDE as isize, format: PixelFormat::PremulRgba8888 };
        PixelsMut::from_parts(bytes, layout).blit(Sprite::from_source(colors), Point::ZERO);
        find_bits(&Pixels::from_parts(bytes, layout), &mut groups[4 * number..], per_column);
    }
}

/// The pixels have four bytes with alpha last, and are at least a vector wide.
fn find_bits(pixels: &Pixels<'_>, groups: &mut [Group], per_column: usize) {
    // A premultiplied pixel that has colour is drawn even if its alpha is 0.
    let visible = if pixels.format().is_straight() { 0xff << 24 } else { u32::MAX };
    dispatch!(Supported::current(), simd => for (y, row) in pixels.rows().enumerate() {
        for (column, start) in (0..row.len() / 4).step_by(64).enumerate() {
            let end = (start + 64).min(row.len() / 4);
            let (mut drawn, mut solid) = (0, 0);
            for x in (start..end).step_by(8) {
                // The last vector overlaps the one before.
                let back = (x + 8).saturating_sub(end);
                let [any, all] = bits_of(simd, &row[4 * (x - back)..], visible);
                drawn |= any >> back << (x - start);
                solid |= all >> back << (x - start);
            }
            let group = &mut groups[column * per_column + y / GROUP];
            (group.drawn[y % GROUP], group.solid[y % GROUP]) = (drawn, solid);
        }
    });
}

/// Of eight pixels, those that have any of some bits, and those that are opaque.
#[inline(always)]
fn bits_of<S: Lanes>(simd: S, bytes: &[u8], visible: u32) -> [u64; 2] {
    let pixels = u32x8::load_array(simd, bytemuck::pod_read_unaligned(&bytes[..32]));
    [!(pixels & visible).simd_eq(0).to_bitmask() & 0xff, (pixels >> 24).simd_eq(255).to_bitmask()]
}
