//! Occlusion culling, front to back, against a coverage buffer of one bit a pixel.
//!
//! A region's commands are taken last to first. Each is cut down to where it is not yet hidden, and then
//! marks what it hides. The buffer is stored as columns of 64-pixel words, so that rows lie side by side in vectors.

use alloc::vec::Vec;
use core::ops::Range;

use super::execute::Shown;
use super::occluders::{GROUP, Group, MAX_SIDE, Occluders, is_opaque_within, opaque_rect};
use super::worker::Pass;
use crate::frame::list::{Draw, List, Op, Patch};
use crate::{Point, Rect, SimdLevel};

/// A smaller command is drawn sooner than it is tested, and hides too little to mark.
const MIN_TESTED: u64 = 1024;

/// A smaller one is not worth starting again for each part that shows.
const MIN_SPLIT: u64 = 16 << 10;

/// How many commands pass between looks at whether the whole region is hidden.
const RUN: usize = 2048;

/// Whether commands that cover so many pixels of a frame bury each other deeply enough to repay the search.
pub(super) fn would_pay(pixels: u64, frame: u64) -> bool {
    2 * pixels >= 3 * frame
}

/// The hidden pixels of a region. They have a margin of a [`GROUP`] of rows, and of a sprite's width.
#[derive(Default)]
pub(super) struct CoverageBuffer {
    pub(super) words: Vec<u64>,
    /// The words in a column.
    height: usize,
    /// The pixel of the first bit, in a patch's coordinates.
    origin: Point,
    /// Whether any is marked.
    has_marks: bool,
}

impl CoverageBuffer {
    /// Gives `shown` the parts of a pass's commands that may show in a region, last first.
    pub(super) fn cull(
        &mut self,
        (pass, occluders): (&Pass<'_>, &Occluders),
        region: Patch,
        selected: &mut Vec<u32>,
        shown: &mut Vec<Shown>,
    ) {
        self.reset(region.rect());
        let (list, Range { start, end }, mut open_word) =
            (pass.executor.list, pass.commands.clone(), 0);
        for first in (start..end).step_by(RUN).rev() {
            open_word += self.words[open_word..].iter().take_while(|&&word| word == !0).count();
            if open_word == self.words.len() {
                return;
            }
            list.patches.select(first..end.min(first + RUN), region, 0, selected);
            let earlier = first - start + usize::from(pass.backdrop.is_some());
            SimdLevel::current().vectorize(
                #[inline(always)]
                || {
                    for (number, &command) in selected.iter().enumerate().rev() {
                        self.sift((list, occluders), region, (earlier + number, command), shown);
                    }
                },
            );
        }
    }

    fn reset(&mut self, region: Rect) {
        let (width, rows) = (region.width() as usize, region.height() as usize);
        self.height = rows.next_multiple_of(GROUP) + 2 * GROUP;
        self.origin = region.origin() - Point::new(MAX_SIDE as i32, GROUP as i32);
        self.has_marks = false;
        self.words.clear();
        self.words.resize((width.div_ceil(64) + 2 * MAX_SIDE / 64 + 1) * self.height, !0);
        let columns = self.words.chunks_exact_mut(self.height).skip(MAX_SIDE / 64);
        for (column, left) in columns.zip((0..width).step_by(64)) {
            column[GROUP..][..rows].fill(u64::MAX.unbounded_shl((width - left) as u32));
        }
    }

    /// At most so many commands, counting any backdrop, lie beneath this one.
    #[inline(always)]
    fn sift(
        &mut self,
        (list, occluders): (&List<'_>, &Occluders),
        region: Patch,
        (beneath, command): (usize, u32),
        shown: &mut Vec<Shown>,
    ) {
        let (entry, whole) = (&list.commands[command as usize], list.patches.get(command as usize));
        let (node, patch) = (&list.nodes[entry.node as usize], whole.intersect(region));
        if let Op::Blit(sprite, at) = entry.op
            && let Some((bounds, groups)) = occluders.mask(sprite)
            && node.is_direct
        {
            let corner = |own: i32, at: i32, offset: i32| own.wrapping_add(at).wrapping_add(offset);
            let (x, y) = (
                corner(bounds.left(), at.x, node.offset.x),
                corner(bounds.top(), at.y, node.offset.y),
            );
            let placed = Rect::new(x, y, bounds.width(), bounds.height());
            // A clip within the region would leave some of its solid pixels out.
            if placed.intersect(region.rect()) == patch.rect() {
                // Which sprites show is unforeseeable, so there is no branch.
                let len = shown.len() + usize::from(self.mark_sprite(placed, patch.rect(), groups));
                shown.push(Shown { command, patch });
                return shown.truncate(len);
            }
        }
        self.sift_rect(list, (command, patch), beneath, shown);
    }

    #[inline(always)]
    fn sift_rect(
        &mut self,
        list: &List<'_>,
        (command, patch): (u32, Patch),
        beneath: usize,
        shown: &mut Vec<Shown>,
    ) {
        let entry = &list.commands[command as usize];
        let node = &list.nodes[entry.node as usize];
        let area = patch.rect().size().area();
        if area < MIN_TESTED {
            return shown.push(Shown { command, patch });
        }
        let before = shown.len();
        self.find_open(command, patch, shown);
        let restarts_cheaply = matches!(
            entry.op,
            Op::Fill(_) | Op::Blit(..) | Op::Other(Draw::Mask(..) | Draw::NineSlice(..))
        ) || matches!(entry.op, Op::Shape(number) if !list.shapes[number as usize].shape.is_flattened());
        if shown.len() > before + 1 && !(area >= MIN_SPLIT && restarts_cheaply) {
            let patch = shown.drain(before..).fold(Patch::EMPTY, |all, it| all.union(it.patch));
            shown.push(Shown { command, patch });
        }
        if !node.is_direct || shown.len() == before || beneath == 0 {
            return;
        }
        let rect = patch.rect_before(node.offset);
        // Reading a picture's alpha costs about what a fill beneath it would.
        let is_read = area >= MIN_SPLIT && beneath > 1;
        let hidden = match opaque_rect(list, &entry.op) {
            Some(opaque) => opaque.intersect(rect),
            None if is_read && is_opaque_within(list, &entry.op, rect) => rect,
            None => return,
        };
        if !hidden.is_empty() {
            self.mark_rect(Patch::new(hidden, node.offset).rect());
        }
    }

    /// Each column that a rectangle crosses, and its bits there.
    #[inline(always)]
    fn columns(&self, rect: Rect) -> impl Iterator<Item = (usize, u64)> + use<> {
        let [left, right] = [rect.left(), rect.right()].map(|x| (x - self.origin.x) as usize);
        (left / 64..right.div_ceil(64)).map(move |column| {
            let from = |x: usize| u64::MAX.unbounded_shl(x.saturating_sub(64 * column) as u32);
            (column, from(left) & !from(right))
        })
    }

    #[inline(always)]
    fn mark_rect(&mut self, rect: Rect) {
        self.has_marks = true;
        for (column, bits) in self.columns(rect) {
            let first = column * self.height + (rect.top() - self.origin.y) as usize;
            self.words[first..][..rect.height() as usize].iter_mut().for_each(|word| *word |= bits);
        }
    }

    /// Adds disjoint rectangles that hold all of a patch that is not hidden.
    #[inline(always)]
    pub(super) fn find_open(&self, command: u32, patch: Patch, shown: &mut Vec<Shown>) {
        if !self.has_marks {
            return shown.push(Shown { command, patch });
        }
        let (rect, origin) = (patch.rect(), self.origin);
        let rows =
            (rect.top() - origin.y) as usize / GROUP * GROUP..(rect.bottom() - origin.y) as usize;
        // The rectangles that the group above has begun or lengthened.
        let mut above = shown.len()..shown.len();
        for row in rows.step_by(GROUP) {
            let strip = Rect::new(rect.left(), origin.y + row as i32, rect.width(), GROUP as u32)
                .intersect(rect);
            let (first, mut is_in_run) = (shown.len(), false);
            for (column, bits) in self.columns(rect) {
                let words = &self.words[column * self.height + row..][..GROUP];
                let open = bits & !words.iter().fold(!0, |all, word| all & word);
                let left = origin.x + 64 * column as i32;
                let (start, end) =
                    (left + open.trailing_zeros() as i32, left + 64 - open.leading_zeros() as i32);
                let patch = Patch::new(
                    Rect::from_edges(start, strip.top(), end, strip.bottom()),
                    Point::ZERO,
                );
                match shown.last_mut() {
                    _ if open == 0 => {}
                    Some(run) if is_in_run => run.patch = run.patch.union(patch),
                    _ => shown.push(Shown { command, patch }),
                }
                is_in_run = open != 0;
            }
            let (earlier, latest) = shown.split_at_mut(first);
            let is_alike =
                |(a, b): (&Shown, &Shown)| a.patch.rect().columns() == b.patch.rect().columns();
            if above.len() == latest.len()
                && earlier[above.clone()].iter().zip(&*latest).all(is_alike)
            {
                for (upper, lower) in earlier[above.clone()].iter_mut().zip(latest) {
                    upper.patch = upper.patch.union(lower.patch);
                }
                shown.truncate(first);
            } else {
                above = first..shown.len();
            }
        }
    }

    /// Marks the rows of a sprite that `rect` holds, and returns whether it draws anything that was not yet hidden.
    #[inline(always)]
    fn mark_sprite(&mut self, placed: Rect, rect: Rect, groups: &[Group]) -> bool {
        let (x, per_column) =
            ((placed.left() - self.origin.x) as usize, (placed.height() as usize).div_ceil(GROUP));
        let own = (rect.top() - placed.top()) as usize / GROUP
            ..((rect.bottom() - placed.top()) as usize).div_ceil(GROUP);
        let y = (placed.top() + (own.start * GROUP) as i32 - self.origin.y) as usize;
        let (shift, mut open) = (x % 64, [0; GROUP]);
        for column in 0..(placed.width() as usize).div_ceil(64) {
            let groups = &groups[column * per_column..][own.clone()];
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
        self.has_marks = true;
        open.iter().fold(0, |any, row| any | row) != 0
    }
}
