//! Which side of each contour is inside, from its signed area and the winding number beside it.

use super::builder::{Real, between, cross, real, scaled, sum};
use super::walk::{Cursor, PolylineSink, Vertex, Walk};
use crate::simd::{IS_SMALL, List, spare};
use crate::{FillRule, Vec2};

/// The most contours whose sides are found. Any more are taken to run as the first does.
pub(crate) const MAX_CONTOURS: usize = 2048;

/// Where a contour has the shape's inside, as one goes along it.
#[derive(Clone, Copy, PartialEq)]
pub(crate) enum Side {
    Left,
    Right,
    /// On both sides or on neither, so that it bounds nothing.
    Neither,
}

/// The side of each contour, or nothing if they are of no concern.
#[derive(Clone, Copy, Default)]
pub(crate) struct Sides<'a>(pub(in crate::raster::path) &'a [Side]);

impl Sides<'_> {
    #[inline(always)]
    pub(super) fn of(self, contour: usize) -> Option<Side> {
        self.0.get(contour).or(self.0.first()).copied()
    }
}

/// A point just inside a contour, so that another which touches it there does not count.
#[derive(Clone, Copy)]
struct Probe {
    at: Real,
    contour: u32,
    /// What the contour itself adds to the winding there, and what the others do.
    own: i32,
    others: i32,
}

/// Lays a probe in each contour.
struct Prober<'a, 'm> {
    probes: &'a mut List<'m, Probe>,
    contour: usize,
    /// The contour's start and its latest point.
    ends: [Real; 2],
    first_side: Option<Real>,
    area: f64,
}

impl PolylineSink for Prober<'_, '_> {
    fn begin(&mut self, at: Vec2, contour: usize) {
        (self.contour, self.ends, self.first_side, self.area) = (contour, [real(at); 2], None, 0.0);
    }

    fn line_to(&mut self, to: Vec2, _: Vertex) {
        let ([start, last], to) = (self.ends, real(to));
        self.area += cross(between(start, last), between(start, to));
        self.first_side = self.first_side.or((to != start).then(|| between(start, to)));
        self.ends[1] = to;
    }

    fn end(&mut self, _: bool) {
        if let Some(side @ [x, y]) = self.first_side {
            let own = if self.area < 0.0 { 1 } else { -1 };
            let at =
                sum(self.ends[0], sum(scaled(side, 0.5), scaled([y, -x], f64::from(own) * 1e-6)));
            self.probes.push(Probe { at, contour: self.contour as u32, own, others: 0 });
        }
    }
}

/// Counts the lines that pass on the left of each probe. They are sorted downwards.
struct Counter<'a> {
    probes: &'a mut [Probe],
    contour: usize,
    last: Real,
    /// How many probes lie above the latest point.
    above: usize,
}

impl PolylineSink for Counter<'_> {
    fn begin(&mut self, at: Vec2, contour: usize) {
        (self.contour, self.last) = (contour, real(at));
        self.above = self.probes.partition_point(|probe| probe.at[1] < self.last[1]);
    }

    fn line_to(&mut self, to: Vec2, _: Vertex) {
        let (from, to) = (core::mem::replace(&mut self.last, real(to)), real(to));
        let pass = |probe: &mut Probe, sign: i32| {
            let is_left = cross(between(from, to), between(from, probe.at)) * f64::from(sign) < 0.0;
            probe.others +=
                if is_left && probe.contour as usize != self.contour { sign } else { 0 };
        };
        while let Some(probe) = self.probes.get_mut(self.above).filter(|probe| probe.at[1] < to[1])
        {
            pass(probe, 1);
            self.above += 1;
        }
        while let Some(probe) =
            self.probes[..self.above].last_mut().filter(|probe| probe.at[1] >= to[1])
        {
            pass(probe, -1);
            self.above -= 1;
        }
    }

    fn end(&mut self, _: bool) {}
}

/// Fills `sides`, for as many contours as fit.
pub(super) fn find_sides(walk: &Walk<'_>, rule: FillRule, sides: &mut List<'_, Side>) {
    #[inline(never)]
    fn with<const PROBES: usize>(walk: &Walk<'_>, rule: FillRule, sides: &mut List<'_, Side>) {
        find_with(walk, rule, List::new(&mut spare::<_, PROBES>()), sides);
    }
    // A short outline may not take much stack.
    match IS_SMALL || walk.contours.steps() < 128 {
        true => with::<16>(walk, rule, sides),
        false => with::<{ MAX_CONTOURS / 2 }>(walk, rule, sides),
    }
}

/// One walk finds the windings at as many probes as fit.
#[inline(never)]
fn find_with(
    walk: &Walk<'_>,
    rule: FillRule,
    mut probes: List<'_, Probe>,
    sides: &mut List<'_, Side>,
) {
    let (mut cursor, mut steps) = (Cursor::default(), walk.contours.steps());
    while steps > 0 && sides.space() > 0 {
        probes.clear();
        let limit = sides.len() + sides.space().min(probes.capacity());
        let prober = &mut Prober {
            probes: &mut probes,
            contour: 0,
            ends: [[0.0; 2]; 2],
            first_side: None,
            area: 0.0,
        };
        while steps > 0 && cursor.contour < limit {
            // No step ends two contours.
            let taken = steps.min(limit - cursor.contour);
            walk.go::<dyn PolylineSink>(&mut cursor, taken, prober);
            steps -= taken;
        }
        if steps > 0 || cursor.contour > 1 {
            probes.sort_unstable_by(|a, b| a.at[1].total_cmp(&b.at[1]));
            let counter =
                &mut Counter { probes: &mut probes, contour: 0, last: [0.0; 2], above: 0 };
            walk.go::<dyn PolylineSink>(&mut Cursor::default(), usize::MAX, counter);
        }
        (sides.len()..cursor.contour).for_each(|_| sides.push(Side::Neither));
        let is_filled =
            |winding: i32| if rule == FillRule::EvenOdd { winding % 2 != 0 } else { winding != 0 };
        for &Probe { contour, own, others, .. } in probes.iter() {
            if is_filled(others + own) != is_filled(others) {
                sides[contour as usize] =
                    if (own > 0) == is_filled(others + own) { Side::Left } else { Side::Right };
            }
        }
    }
}
