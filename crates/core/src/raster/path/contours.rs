//! The bounds and orientation of a polygon's contours, from signed areas and winding numbers.

use core::ops::Range;

use super::edge_builder::{Real, real, scaled, sum};
use crate::few::Few;
use crate::geometry::edges;
use crate::simd::{BLOCK, Scratch};
use crate::{FillRule, Vec2};

const GROUPS: usize = BLOCK / 16;

pub(super) struct Contours<'a> {
    all: &'a [&'a [Vec2]],
    rule: FillRule,
    /// The bounds of each group of `group_len` contours, if there are several.
    extents: Scratch<[Vec2; 2], GROUPS>,
    group_len: usize,
    /// What [`inside`](Self::inside) gives for the first contours, if it is needed.
    insides: Scratch<i8, BLOCK>,
}

pub(super) fn cross(a: Real, b: Real) -> f64 {
    a[0] * b[1] - a[1] * b[0]
}

fn between(from: Real, to: Real) -> Real {
    sum(to, scaled(from, -1.0))
}

/// An edge that has a length.
#[derive(Clone, Copy, Default)]
pub(super) struct Side {
    pub(super) end: Real,
    pub(super) direction: Real,
    pub(super) length: f64,
}

pub(super) fn sides(corners: &[Vec2]) -> impl Iterator<Item = Side> + Clone {
    edges(corners).filter(|(from, to)| from != to).map(|(from, to)| {
        let (end, offset @ [x, y]) = (real(to), between(real(from), real(to)));
        let length = libm::sqrt(x * x + y * y);
        Side { end, direction: scaled(offset, 1.0 / length), length }
    })
}

impl<'a> Contours<'a> {
    #[inline(always)]
    pub(super) fn new(all: &'a [&'a [Vec2]], rule: FillRule) -> Self {
        Self {
            all,
            rule,
            extents: Scratch::new(),
            group_len: all.len().div_ceil(GROUPS),
            insides: Scratch::new(),
        }
    }

    /// Caches the bounds and orientations, which every band would ask for again.
    #[inline]
    pub(super) fn survey(&mut self, has_inset: bool) {
        if self.all.len() > 1 {
            self.extents.extend(
                self.all.chunks(self.group_len).map(|group| extent(group).unwrap_or_default()),
            );
        }
        if has_inset || self.needs_orienting() {
            for number in 0..self.all.len().min(BLOCK) {
                self.insides.push(self.find_inside(number));
            }
        }
    }

    /// Where two contours share a pixel, their areas must have the signs that their nesting gives.
    /// The non-zero rule leaves that to the caller.
    #[inline]
    pub(super) fn needs_orienting(&self) -> bool {
        self.rule == FillRule::EvenOdd && self.all.len() > 1
    }

    /// Each contour and its number, but for those in groups whose bounds `matters` rejects.
    #[inline]
    pub(super) fn among(
        &self,
        matters: impl Fn([Vec2; 2]) -> bool,
    ) -> impl Iterator<Item = (usize, &'a [Vec2])> {
        let numbers = |group: usize| -> Range<usize> {
            group * self.group_len..self.all.len().min((group + 1) * self.group_len)
        };
        let groups = (0..self.extents.len().max(1))
            .filter(move |&group| self.extents.get(group).is_none_or(|&extent| matters(extent)));
        groups.flat_map(numbers).map(|number| (number, self.all[number]))
    }

    /// 1 if the inside is on a contour's right, -1 if on its left, and 0 if on both sides.
    pub(super) fn inside(&self, number: usize) -> i8 {
        self.insides.get(number).copied().unwrap_or_else(|| self.find_inside(number))
    }

    fn find_inside(&self, number: usize) -> i8 {
        let corners = self.all[number];
        let Some(Side { end, direction: along @ [x, y], length }) = sides(corners).next() else {
            return 0;
        };
        let area: f64 = edges(corners)
            .map(|(from, to)| [from, to].mapped(|at| between(end, real(at))))
            .map(|[a, b]| cross(a, b))
            .sum();
        let own = if area < 0.0 { -1 } else { 1 };
        // The probe is just inside the contour, so that another which touches it there does not count.
        let probe = sum(
            end,
            sum(scaled(along, -length / 2.0), scaled([-y, x], f64::from(own) * length * 1e-6)),
        );
        let holds_probe = |[min, max]: [Vec2; 2]| {
            (0..2).all(|axis| (real(min)[axis]..=real(max)[axis]).contains(&probe[axis]))
        };
        let others = self.among(holds_probe).filter(|&(other, _)| other != number);
        let around: i64 = others
            .flat_map(|(_, corners)| edges(corners))
            .map(|(from, to)| {
                let [a, b] = [from, to].mapped(|at| between(probe, real(at)));
                let downwards = i64::from(b[1] > 0.0) - i64::from(a[1] > 0.0);
                if cross(a, b) * downwards as f64 > 0.0 { downwards } else { 0 }
            })
            .sum();
        let is_filled = |winding: i64| {
            if self.rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 }
        };
        own * (i8::from(is_filled(around + i64::from(own))) - i8::from(is_filled(around)))
    }
}

/// The minimum and maximum coordinates, unless one is not finite.
#[inline]
pub(super) fn extent(contours: &[&[Vec2]]) -> Option<[Vec2; 2]> {
    let (mut min, mut max, mut all) = ([f32::MAX; 2], [f32::MIN; 2], 0.0);
    for &Vec2 { x, y } in contours.iter().copied().flatten() {
        for (axis, value) in [x, y].into_iter().enumerate() {
            min[axis] = if value < min[axis] { value } else { min[axis] };
            max[axis] = if value > max[axis] { value } else { max[axis] };
        }
        all += x * 0.0 + y * 0.0;
    }
    (all == 0.0 && min[0] <= max[0]).then(|| [min, max].mapped(|at| Vec2::new(at[0], at[1])))
}
