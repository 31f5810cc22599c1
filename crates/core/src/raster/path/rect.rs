//! Axis-aligned rectangles and their strokes, which need no cells: a pixel's area is its share of
//! the width times its share of the height, and most rows are alike.

use fearless_simd::prelude::*;
use fearless_simd::{i32x8, u16x8, u64x2};

use super::cells::{SpanBuffers, Spans, TILE};
use super::outline::RoundedRect;
use crate::composite::{SpanPainter, Target};
use crate::few::Few;
use crate::simd::{Lanes, Supported};
use crate::{Rect, Transform};

/// Sides snap to this power of two in a pixel, as edges do.
const BITS: u32 = 10;
const ONE: i32 = 1 << BITS;

/// A rectangle less another within it, which may be empty.
#[derive(Clone, Copy)]
pub(super) struct Frame {
    /// The visible pixels that it touches.
    pub(super) area: Rect,
    /// On each axis, from the area's corner and in order: an outer side, the inner two, and the other outer one.
    sides: [[i32; 4]; 2],
}

impl Frame {
    /// The rectangles have sharp corners and lie along the axes, and the transform keeps them so.
    #[inline(always)]
    pub(super) fn new(
        outer: &RoundedRect,
        inner: Option<&RoundedRect>,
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
        let inner = inner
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
        })
    }

    /// Whether it covers all of its area.
    #[inline(always)]
    fn is_whole(&self) -> bool {
        let [[left, hole, hole_end, right], [top, .., bottom]] = self.sides;
        ((left | right | top | bottom) % ONE == 0) & (hole == hole_end)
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

    #[inline(always)]
    fn in_pieces<S: Lanes>(&self, simd: S, visible: Rect, spans: &mut Spans<'_, '_>) {
        let (&Self { area, sides: [across, down] }, tile) = (self, TILE as i32);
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
        let mut x = 0;
        while x < width {
            // A tile that holds a side, or as many as fit before the next.
            let gap = (next_side(across, x).min(width) - x) / tile * tile;
            let lefts = (i32x8::load_array(simd, [0, 1, 2, 3, 4, 5, 6, 7]) + x) << BITS;
            let [a, b, c, d] = [0, 1, 2, 3].mapped(
                #[inline(always)]
                |side| (-lefts + across[side]).max(0).min(ONE),
            );
            let (outer, inner, mut y) = (d - a, c - b, 0);
            while y < height {
                let rows = (next_side(down, y).min(height) - y).max(1);
                let [a, b, c, d] = down.mapped(|side| (side - (y << BITS)).clamp(0, ONE));
                let levels = (outer * (255 * (d - a)) - inner * (255 * (c - b)) + ONE * ONE / 2)
                    >> (2 * BITS);
                let (low, high) = levels.split();
                let words: u16x8<S> = low.saturating_narrow(high).bitcast();
                let (levels, at) = (
                    words.relaxed_narrow(words).bitcast::<u64x2<S>>()[0],
                    corner + (x as u64 | (y as u64) << 16),
                );
                match (gap, levels) {
                    (_, 0) => {}
                    (0, _) => {
                        spans.column(at, (limit - x).min(tile) as usize, levels, rows as usize)
                    }
                    (_, u64::MAX) => spans.whole_rect(at, gap as usize, rows as usize),
                    _ => (0..rows as u64).for_each(|row| {
                        spans.level_row(at + (row << 16), gap as usize, &[levels as u8])
                    }),
                }
                y += rows;
            }
            x += gap.max(tile);
        }
    }
}
