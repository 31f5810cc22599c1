//! Occlusion culling, front to back, against a coverage buffer of one bit a pixel.
//!
//! A band's commands are taken last to first, and the solid pixels of each are marked in a bitmap.
//! A blit whose pixels are all marked already cannot show. Bitmaps are stored as columns of
//! 64-pixel words, so that a sprite's rows lie side by side in vectors.

use alloc::vec::Vec;

use rasterbob_core::{Blend, Ink, Mask, Point, PremulRgba8888, Rect, SimdLevel, Sprite, ViewMut};

use super::command::Command;
use crate::ink::cast;

/// Larger sprites are drawn without asking. It is also the margin round a band's bitmap.
const MAX_SIDE: usize = 128;

/// The rows that are handled at once.
const GROUP: usize = 8;

/// A sprite's drawn and solid pixels, in a group of rows of one column.
#[derive(Clone, Copy, Debug)]
struct Group {
    drawn: [u64; GROUP],
    solid: [u64; GROUP],
}

/// Where one texture's groups lie.
#[derive(Clone, Copy, Debug)]
struct MaskLayout {
    origin: Point,
    first_group: usize,
    columns: usize,
    groups_a_column: usize,
}

/// The drawn and the opaque pixels of each texture of a table.
#[derive(Debug, Default)]
pub(super) struct OcclusionMasks {
    layouts: Vec<Option<MaskLayout>>,
    groups: Vec<Group>,
    masks: [Mask; 2],
    /// One texture's colours.
    pixels: Vec<u8>,
}

impl OcclusionMasks {
    fn takes_part<I: Ink>(sprite: &Sprite<'_, I>) -> bool {
        sprite.is_source_over()
            && sprite.size().width.max(sprite.size().height) as usize <= MAX_SIDE
    }

    /// Whether so many blits are likely to bury each other deeply enough to repay the search.
    pub(super) fn would_pay<I: Ink>(
        textures: &[Sprite<'_, I>],
        commands: usize,
        area: Rect,
    ) -> bool {
        const MIN_LAYERS: u64 = 8;
        const MIN_USES: usize = 256;
        if commands / MIN_USES < textures.len().max(1) {
            return false;
        }
        let pixels: u64 = textures
            .iter()
            .filter(|sprite| Self::takes_part(sprite))
            .map(|sprite| sprite.size().area())
            .sum();
        pixels * (commands / textures.len().max(1)) as u64 >= MIN_LAYERS * area.size().area()
    }

    pub(super) fn trace<I: Ink>(&mut self, textures: &[Sprite<'_, I>]) {
        self.layouts.clear();
        self.groups.clear();
        for &sprite in textures {
            let layout = Self::takes_part(&sprite).then(|| {
                match cast(sprite) {
                    Some(colors) => self.trace_colors(colors),
                    None => self.masks[0].rebuild(sprite, 1),
                }
                self.masks[1].rebuild(sprite, 255);
                self.keep_masks()
            });
            self.layouts.push(layout);
        }
    }

    /// A premultiplied pixel that has colour is drawn even if its alpha is 0, which is all that a
    /// mask looks at.
    fn trace_colors(&mut self, sprite: Sprite<'_>) {
        let (bounds, pitch) = (sprite.bounds(), 4 * sprite.size().width as usize);
        self.pixels.resize(4 * MAX_SIDE * MAX_SIDE, 0);
        let view = ViewMut::<PremulRgba8888>::from_bytes(&mut self.pixels, bounds.size(), pitch);
        let mut view = view.expect("the sprite fits").into_translate(-bounds.origin());
        view.blit(sprite.blend(Blend::Replace), Point::ZERO);
        for pixel in view.bytes_mut().as_chunks_mut::<4>().0 {
            pixel[3] = u8::from(*pixel != [0; 4]);
        }
        self.masks[0].rebuild(&view, 1);
    }

    fn keep_masks(&mut self) -> MaskLayout {
        let (bounds, first_group) = (self.masks[0].bounds(), self.groups.len());
        let (columns, tops) = (bounds.columns().step_by(64), bounds.rows().step_by(GROUP));
        for x in columns.clone() {
            self.groups.extend(tops.clone().map(|top| {
                let rows = |mask: &Mask| {
                    core::array::from_fn(|row| mask.bits((x, top.saturating_add(row as i32))))
                };
                Group { drawn: rows(&self.masks[0]), solid: rows(&self.masks[1]) }
            }));
        }
        MaskLayout {
            origin: bounds.origin(),
            first_group,
            columns: columns.count(),
            groups_a_column: tops.count(),
        }
    }
}

/// One band's bitmap of hidden pixels, and the commands that show.
#[derive(Debug, Default)]
pub(super) struct CoverageBuffer {
    words: Vec<u64>,
    shown: Vec<Command>,
}

impl CoverageBuffer {
    /// Of these commands, which all touch the band, those that may show, in order.
    pub(super) fn shown<'p>(
        &mut self,
        band: Rect,
        masks: &OcclusionMasks,
        bins: impl DoubleEndedIterator<Item = &'p [Command]> + Clone,
    ) -> impl ExactSizeIterator<Item = Command> {
        /// How often to look whether the whole band is hidden.
        const RUN: usize = 256;
        let height = self.reset(band);
        let total = bins.clone().map(<[Command]>::len).sum();
        if self.shown.len() < total {
            self.shown.resize(total * 2, Command::default());
        }
        let (mut count, mut open_word) = (0, 0);
        for commands in bins.rev().flat_map(|commands| commands.rchunks(RUN)) {
            open_word +=
                self.words[open_word..].iter().take_while(|&&word| word == u64::MAX).count();
            if open_word == self.words.len() {
                break;
            }
            let (words, shown) = (&mut self.words[..], &mut self.shown[count..]);
            count += sift(Bitmap { words, height, origin: band.origin() }, masks, commands, shown);
        }
        self.shown[..count].iter().rev().copied()
    }

    /// Opens the band's pixels and hides the margins. Returns the words in a column.
    fn reset(&mut self, band: Rect) -> usize {
        let (width, rows) = (band.width() as usize, band.height() as usize);
        // The margin below one column is also that above the next.
        let height = rows + MAX_SIDE;
        self.words.clear();
        self.words.resize((width.div_ceil(64) + 2 * MAX_SIDE / 64 + 2) * height, u64::MAX);
        for (column, left) in
            self.words.chunks_exact_mut(height).skip(MAX_SIDE / 64).zip((0..width).step_by(64))
        {
            column[MAX_SIDE..].fill(u64::MAX.unbounded_shl((width - left) as u32));
        }
        height
    }
}

struct Bitmap<'a> {
    words: &'a mut [u64],
    height: usize,
    origin: Point,
}

/// Writes the commands that may show, last first, and returns how many they are.
fn sift(
    mut bitmap: Bitmap<'_>,
    masks: &OcclusionMasks,
    commands: &[Command],
    shown: &mut [Command],
) -> usize {
    SimdLevel::current().vectorize(
        #[inline(always)]
        move || {
            let mut count = 0;
            for &command in commands.iter().rev() {
                let shows = match masks.layouts.get(command.texture.0 as usize) {
                    Some(Some(layout)) if command.is_plain() => {
                        bitmap.mark(layout, &masks.groups, command.at)
                    }
                    _ => true,
                };
                shown[count] = command;
                count += usize::from(shows);
            }
            count
        },
    )
}

impl Bitmap<'_> {
    /// Marks a sprite that touches the band, and returns whether any of it was not yet hidden.
    #[inline(always)]
    fn mark(&mut self, layout: &MaskLayout, groups: &[Group], at: Point) -> bool {
        let inside = |at: i32, offset: i32, origin: i32| {
            at.wrapping_add(offset).wrapping_sub(origin) + MAX_SIDE as i32
        };
        let x = inside(at.x, layout.origin.x, self.origin.x) as usize;
        let y = inside(at.y, layout.origin.y, self.origin.y) as usize;
        let (shift, mut open) = (x % 64, [0; GROUP]);
        for column in 0..layout.columns {
            let groups = &groups[layout.first_group + column * layout.groups_a_column..]
                [..layout.groups_a_column];
            let (left, right) =
                self.words[(x / 64 + column) * self.height + y..].split_at_mut(self.height);
            let words =
                left.as_chunks_mut::<GROUP>().0.iter_mut().zip(right.as_chunks_mut::<GROUP>().0);
            for (group, (left, right)) in groups.iter().zip(words) {
                let (Group { drawn, solid }, mut hidden) = (*group, [*left, *right]);
                for row in 0..GROUP {
                    open[row] |= drawn[row] << shift & !hidden[0][row]
                        | drawn[row] >> 1 >> (63 - shift) & !hidden[1][row];
                    hidden[0][row] |= solid[row] << shift;
                    hidden[1][row] |= solid[row] >> 1 >> (63 - shift);
                }
                [*left, *right] = hidden;
            }
        }
        open != [0; GROUP]
    }
}
