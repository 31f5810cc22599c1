//! What each command hides: an opaque rectangle or, for a small sprite that is drawn often, a bit mask.

use alloc::vec::Vec;

use crate::frame::list::{Draw, KeptSprite, List, Op, SpriteId};
use crate::paint::Source;
use crate::surface::{Layout, PixelsMut};
use crate::{Blend, Color, Flip, PaletteRef, PixelFormat, Point, Rect, SimdLevel, Size, Sprite};

/// Larger sprites get no mask.
pub(super) const MAX_SIDE: usize = 128;

/// The rows that are handled at once.
pub(super) const GROUP: usize = 8;

/// Tracing a sprite costs some ten blits of it.
const MIN_BLITS: u32 = 64;

/// Such sprites must cover the frame this many times to hide enough of each other.
const MIN_LAYERS: u64 = 8;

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
    first: usize,
}

/// The masks of a list's sprites.
#[derive(Default)]
pub(super) struct Occluders {
    masks: Vec<Option<SpriteMask>>,
    groups: Vec<Group>,
}

fn groups_in(bounds: Rect) -> usize {
    (bounds.width() as usize).div_ceil(64) * (bounds.height() as usize).div_ceil(GROUP)
}

impl Occluders {
    pub(super) const NONE: &'static Self = &Self { masks: Vec::new(), groups: Vec::new() };

    #[inline(always)]
    pub(super) fn mask(&self, SpriteId(number): SpriteId) -> Option<(Rect, &[Group])> {
        let SpriteMask { bounds, first } = (*self.masks.get(number as usize)?)?;
        Some((bounds, &self.groups[first..]))
    }

    pub(super) fn has_masks(&self) -> bool {
        !self.masks.is_empty()
    }

    pub(super) fn trace(&mut self, list: &List<'_>) {
        let takes_part = |sprite: &KeptSprite<'_>| {
            let Size { width, height } = sprite.source.bounds().size();
            sprite.blits >= MIN_BLITS
                && width.max(height) <= MAX_SIDE as u32
                && Sprite::<Color>::from_source(sprite.source).is_source_over()
        };
        let crowd = list.sprites.all.iter().filter(|it| takes_part(it));
        let pixels: u64 =
            crowd.map(|it| it.source.bounds().size().area() * u64::from(it.blits)).sum();
        self.masks.clear();
        self.groups.clear();
        if pixels >= MIN_LAYERS * list.area.size().area() {
            self.masks.reserve(list.sprites.all.capacity());
            self.masks.extend(list.sprites.all.iter().map(|sprite| {
                takes_part(sprite).then(|| {
                    let (bounds, first) = (sprite.source.bounds(), self.groups.len());
                    self.groups.resize(first + groups_in(bounds), Group::default());
                    trace(&sprite.source, &mut self.groups[first..]);
                    SpriteMask { bounds, first }
                })
            }));
        }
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

/// Whether a blit with alpha turns out to be opaque all over a rectangle, as backdrops and panels often are.
/// Most that are not show it in their first row.
pub(super) fn is_opaque_within(list: &List<'_>, op: &Op<'_>, rect: Rect) -> bool {
    let Op::Blit(sprite, at) = *op else { return false };
    let source = &list.sprites[sprite].source;
    let is_as_stored = source.pixels.format().has_alpha_last()
        && source.is_stored()
        && source.key.is_none()
        && source.mask.is_none()
        && source.flip == Flip::None
        && source.compositing.blend.replaces(source.compositing.tint.a);
    is_as_stored
        && SimdLevel::current().vectorize(
            #[inline(always)]
            || {
                source.pixels.clip(rect.seen_from(at)).rows().all(|row| {
                    let pixels = row.as_chunks::<4>().0.iter();
                    pixels.fold(!0, |all, &pixel| all & u32::from_le_bytes(pixel)) >> 24 == 255
                })
            },
        )
}

fn trace(source: &Source<'_>, groups: &mut [Group]) {
    let (bounds, mut colors) = (source.bounds(), *source);
    colors.compositing.blend = Blend::Replace;
    if source.is_indexed() {
        colors.palette.get_or_insert(PaletteRef::new(&[]));
    }
    let tops = bounds
        .columns()
        .step_by(64)
        .flat_map(|x| bounds.rows().step_by(GROUP).map(move |y| (x, y)));
    for ((x, y), Group { drawn, solid }) in tops.zip(groups) {
        let (mut pixels, visible) = ([[0_u32; 64]; GROUP], Rect::new(x, y, 64, GROUP as u32));
        let layout = Layout { visible, pitch: 4 * 64, format: PixelFormat::PremulRgba8888 };
        PixelsMut::from_parts(bytemuck::cast_slice_mut(pixels.as_flattened_mut()), layout)
            .blit(Sprite::from_source(colors), Point::ZERO);
        for (row, pixels) in pixels.iter().enumerate() {
            // A premultiplied pixel that has colour is drawn even if its alpha is 0.
            [drawn[row], solid[row]] = [1, 255 << 24].map(|least| {
                pixels.iter().rfold(0, |bits, &pixel| bits << 1 | u64::from(pixel >= least))
            });
        }
    }
}
