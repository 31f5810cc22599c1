//! Inverse mapping: from target pixels to texels, in exact fixed point.

use core::ops::Range;

use super::axis::Axis;
use super::walk::Grid;
use crate::few::Few;
use crate::{Flip, Point, Rect, Transform};

/// A sprite's place on a target.
pub(crate) struct Mapping {
    anchor: Point,
    pub(crate) u: Axis,
    pub(crate) v: Axis,
}

impl Mapping {
    #[inline(always)]
    pub(crate) fn new(bounds: Rect, flip: Flip, transform: &Transform) -> Option<Self> {
        let drawn = transform.bounds(bounds);
        let inverse = transform.inverse()?;
        // Rounding errors grow from the anchor, so it is where the sprite comes nearest the origin.
        let anchor =
            Point::new(0.clamp(drawn.left(), drawn.right()), 0.clamp(drawn.top(), drawn.bottom()));
        let [u, v] = inverse.map([anchor.x, anchor.y].mapped(|pixel| f64::from(pixel) + 0.5));
        let ([across, down, _], [left, top]) =
            (inverse.columns, [bounds.left(), bounds.top()].mapped(f64::from));
        let u = Axis::new(u - left, [across[0], down[0]], bounds.width(), flip.is_horizontal())?;
        let v = Axis::new(v - top, [across[1], down[1]], bounds.height(), flip.is_vertical())?;
        Some(Self { anchor, u, v })
    }

    /// The texel that [`new`](Self::new) would find at a pixel, and the 32 bits of its fraction, for
    /// much less work. `None` unless the transform only moves the sprite, and no sum is rounded.
    #[inline(always)]
    pub(crate) fn moved_position(
        bounds: Rect,
        transform: &Transform,
        at: Point,
    ) -> Option<[(i64, u32); 2]> {
        let [[1.0, 0.0], [0.0, 1.0], [x, y]] = transform.columns else { return None };
        let axis = |offset: f64, edge: i32, pixel: i32| {
            let scaled = offset * (1_u64 << 32) as f64;
            let fixed = scaled as i64;
            let is_exact = fixed as f64 == scaled
                && fixed.unsigned_abs() < 1 << 62
                && edge.unsigned_abs() < 1 << 19;
            let center = (1_i64 << 31).wrapping_sub(fixed);
            is_exact.then_some(((center >> 32) + i64::from(pixel) - i64::from(edge), center as u32))
        };
        Some([axis(x, bounds.left(), at.x)?, axis(y, bounds.top(), at.y)?])
    }

    /// Whether the sprite's rows run down the target, if the sprite is axis-aligned.
    #[inline]
    pub(crate) fn is_transposed(&self) -> Option<bool> {
        match [self.u.across, self.u.down, self.v.across, self.v.down] {
            [_, 0, 0, _] => Some(false),
            [0, _, _, 0] => Some(true),
            _ => None,
        }
    }

    #[inline]
    pub(crate) fn past_anchor(&self, Point { x, y }: Point) -> [i64; 2] {
        [i64::from(x) - i64::from(self.anchor.x), i64::from(y) - i64::from(self.anchor.y)]
    }

    /// The steps in the sprite from a pixel to the next across, and to the next down.
    #[inline(always)]
    pub(crate) fn steps(&self) -> [[i64; 2]; 2] {
        [[self.u.across, self.v.across], [self.u.down, self.v.down]]
    }

    /// The low 64 bits of a pixel's position, from which exact steps lead into the sprite.
    #[inline]
    pub(crate) fn wrapped_position(&self, at: Point) -> [i64; 2] {
        [&self.u, &self.v].mapped(|axis| axis.exact(self.past_anchor(at)) as i64)
    }

    /// Where a pixel lies in the sprite.
    #[cfg_attr(target_os = "none", inline(never))]
    #[cfg_attr(not(target_os = "none"), inline)]
    pub(crate) fn position(&self, at: Point) -> [i64; 2] {
        [self.u.value(self.past_anchor(at)), self.v.value(self.past_anchor(at))]
    }

    /// Divides an area of an axis-aligned sprite into rectangles, each with one grid of samples.
    #[inline]
    pub(crate) fn for_each_grid(
        &self,
        area: Rect,
        is_transposed: bool,
        mut each: impl FnMut(&Grid, Rect),
    ) {
        let [u_start, v_start] = self.position(area.origin());
        let (u, v) = ((&self.u, u_start), (&self.v, v_start));
        let ((x, x_start), (y, y_start)) = if is_transposed { (v, u) } else { (u, v) };
        let mut row = 0;
        while row < area.height() {
            let ((height, down), mut column) = (y.walk(y_start, y.down, row..area.height()), 0);
            while column < area.width() {
                let (width, across) = x.walk(x_start, x.across, column..area.width());
                let part =
                    Rect::new(area.left() + column as i32, area.top() + row as i32, width, height);
                let walks = if is_transposed { [down, across] } else { [across, down] };
                each(&Grid { walks, is_transposed }, part);
                column += width;
            }
            row += height;
        }
    }

    /// Each row of a band, the columns covered there, and the position of the first in the sprite.
    #[inline(always)]
    pub(crate) fn rows(&self, band: Rect) -> impl Iterator<Item = (i32, Range<i32>, [i64; 2])> {
        let (Self { u, v, .. }, mut next) = (self, self.position(band.origin()));
        let (mut in_u, mut in_v) =
            (u.inside(next[0], u.across, u.down), v.inside(next[1], v.across, v.down));
        band.rows().map(
            #[inline(always)]
            move |y| {
                let (in_u, in_v, start) = (in_u(), in_v(), next);
                next = [start[0] + u.down, start[1] + v.down];
                let end = in_u.end.min(in_v.end).min(band.width().into()).max(0);
                let first = in_u.start.max(in_v.start).max(0).min(end);
                let columns = band.left() + first as i32..band.left() + end as i32;
                let moved = |start: i64, step: i64| start.wrapping_add(first * step);
                (y, columns, [moved(start[0], u.across), moved(start[1], v.across)])
            },
        )
    }
}
