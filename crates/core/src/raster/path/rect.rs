//! Axis-aligned rectangles and their strokes, which need no cells: a pixel's area is its share of
//! the width times its share of the height, and most rows are alike.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x16, u64x2};

use super::cells::{Portion, SpanBuffers, Spans, TILE};
use super::outline::RoundedRect;
use crate::composite::{SpanPainter, Target};
use crate::few::Few;
use crate::simd::{Lanes, Scratch, Supported};
use crate::{Rect, Transform};

/// Sides snap to this power of two in a pixel, as edges do.
const BITS: u32 = 10;
const ONE: i32 = 1 << BITS;

/// Half a level of coverage.
const HALF: i32 = ONE * ONE / 2;

/// A rectangle, and perhaps another within it.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The visible pixels that it touches.
    pub(super) area: Rect,
    /// On each axis, from the area's corner and in order: an outer side, the inner two, and the other outer one.
    sides: [[i32; 4]; 2],
    /// What is wanted of the two, if there is an inner one.
    part: Option<Portion>,
}

impl Frame {
    /// The rectangles have sharp corners and lie along the axes, and the transform keeps them so.
    #[inline(always)]
    pub(super) fn new(
        outer: &RoundedRect,
        inner: Option<&(RoundedRect, Portion)>,
        transform: &Transform,
        visible: Rect,
    ) -> Option<Self> {
        const LARGE: f64 = (3_u64 << (51 - BITS)) as f64;
        let (corner, size) = ([visible.left(), visible.top()], [visible.width(), visible.height()]);
        let place = |rect: &RoundedRect| {
            let ends = [0, 1]
                .mapped(|end| transform.map(rect.point([rect.sides[0][end], rect.sides[1][end]])));
            let [a, b] = ends.mapped(|end| {
                [0, 1].mapped(|axis| {
                    let (first, last) =
                        (f64::from(corner[axis]), f64::from(corner[axis]) + f64::from(size[axis]));
                    let at = if end[axis] > first { end[axis] } else { first };
                    // Adding so large a number leaves the nearest integer in the lowest bits.
                    (((if at < last { at } else { last }) + LARGE).to_bits() as i32)
                        .wrapping_sub(corner[axis] << BITS)
                })
            });
            (
                ends.as_flattened().iter().sum::<f64>().is_finite(),
                [0, 1].mapped(|axis| [a[axis].min(b[axis]), a[axis].max(b[axis])]),
            )
        };
        let (is_finite, outer @ [[left, right], [top, bottom]]) = place(outer);
        let part = inner.map(|&(_, part)| part);
        let inner = inner
            .map(|(rect, _)| rect)
            .filter(|inner| inner.has_area())
            .map_or([[left; 2], [top; 2]], |inner| place(inner).1);
        let (first, end) = (
            [left, top].mapped(|side| side >> BITS),
            [right, bottom].mapped(|side| (side + ONE - 1) >> BITS),
        );
        let sides = [0, 1].mapped(|axis| {
            [outer[axis][0], inner[axis][0], inner[axis][1], outer[axis][1]]
                .mapped(|side| side - (first[axis] << BITS))
        });
        (is_finite & (left < right) & (top < bottom)).then(|| Self {
            area: Rect::from_edges(
                corner[0] + first[0],
                corner[1] + first[1],
                corner[0] + end[0],
                corner[1] + end[1],
            ),
            sides,
            part,
        })
    }

    /// Whether it covers all of its area.
    #[inline(always)]
    fn is_whole(&self) -> bool {
        let [[left, .., right], [top, .., bottom]] = self.sides;
        ((left | right | top | bottom) % ONE == 0) & self.part.is_none()
    }

    #[inline(never)]
    pub(super) fn rasterize(
        &self,
        is_aliased: bool,
        painter: &mut dyn SpanPainter,
        target: &mut Target<'_>,
    ) {
        if self.is_whole() {
            return painter.paint_rect(self.area, target);
        }
        let to_center = |side: i32| (side + ONE / 2 - 1) & -ONE;
        let frame = if is_aliased {
            &Self { sides: self.sides.mapped(|sides| sides.mapped(to_center)), ..*self }
        } else {
            self
        };
        let (visible, mut buffers) = (target.visible(), SpanBuffers::new());
        let spans = &mut Spans::new(&mut buffers, painter, target);
        dispatch!(Supported::current(), simd => frame.in_pieces(simd, visible, spans));
        spans.flush();
    }

    /// The bytes of coverage of what is drawn, and of its inside. No byte of `inside` is the greater.
    #[inline(always)]
    fn levels(&self, whole: u64, inside: u64) -> [u64; 2] {
        match self.part {
            None => [whole; 2],
            Some(Portion::Inside) => [inside; 2],
            Some(Portion::Border) => [whole - inside; 2],
            Some(Portion::Both) => [whole, inside],
        }
    }

    #[inline(always)]
    fn in_pieces<S: Lanes>(&self, simd: S, visible: Rect, spans: &mut Spans<'_, '_>) {
        let (&Self { area, sides: [across, down], .. }, tile) = (self, TILE as i32);
        let (width, height, limit) =
            (area.width() as i32, area.height() as i32, visible.right() - area.left());
        let corner =
            (area.left() - visible.left()) as u64 | ((area.top() - visible.top()) as u64) << 16;
        // The pixel that holds the first side after this one's start.
        let next_side = |sides: [i32; 4], at: i32| {
            sides
                .iter()
                .rev()
                .fold(i32::MAX, |next, &side| if side > at << BITS { side >> BITS } else { next })
        };
        // Rows that are alike: the first, how many, and 255 times their share of each rectangle's height.
        let (mut zones, mut y) = (Scratch::<[i32; 4], 9>::new(), 0);
        while y < height {
            let rows = (next_side(down, y).min(height) - y).max(1);
            let [a, b, c, d] = down.mapped(|side| 255 * (side - (y << BITS)).clamp(0, ONE));
            zones.push([y, rows, d - a, c - b]);
            y += rows;
        }
        let (planes, mut x) = (1 + usize::from(self.part == Some(Portion::Both)), 0);
        while x < width {
            // As many tiles as fit before the next side, or else one that holds it.
            let gap = (next_side(across, x).min(width) - x) & -tile;
            let at = |y: i32| corner + (x as u64 | (y as u64) << 16);
            if gap > 0 {
                let [a, b, c, d] = across.mapped(|side| (side - (x << BITS)).clamp(0, ONE));
                for &[y, rows, outer, inner] in zones.iter() {
                    let [whole, inside] = [(d - a) * outer, (c - b) * inner]
                        .mapped(|area| ((area + HALF) >> (2 * BITS)) as u64);
                    match self.levels(whole, inside).mapped(|level| level as u8) {
                        [0, _] => {}
                        [255, 255] => spans.whole_rect(at(y), gap as usize, rows as usize),
                        levels => (y..y + rows)
                            .for_each(|y| spans.level_row(at(y), gap as usize, &levels[..planes])),
                    }
                }
                x += gap;
                continue;
            }
            let lefts = (i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + x) << BITS;
            let [a, b, c, d] = across.mapped(
                #[inline(always)]
                |side| (-lefts + side).max(0).min(ONE),
            );
            for &[y, rows, outer, inner] in zones.iter() {
                let [whole, inside] = [(d - a) * outer, (c - b) * inner].mapped(
                    #[inline(always)]
                    |areas| (areas + HALF) >> (2 * BITS),
                );
                let words: u16x16<S> = whole.saturating_narrow(inside).bitcast();
                let bytes: u64x2<S> = words.split().0.relaxed_narrow(words.split().1).bitcast();
                spans.column(
                    at(y),
                    (limit - x).min(tile) as usize,
                    &self.levels(bytes[0], bytes[1])[..planes],
                    rows as usize,
                );
            }
            x += tile;
        }
    }
}
