//! Cutting polylines into dashes for the stroker. Whole periods that lie outside the region are
//! skipped, which changes nothing, since a dash's place follows from its number.

use super::builder::{Real, between, cross, length, real, scaled, sum};
use super::stroker::Stroker;
use super::walk::{PolylineSink, Vertex};
use crate::few::Few;
use crate::{Cap, Join, Stroke, Vec2};

/// Dashes and gaps that are shorter on average, in pixels, give way to the same share of ink in a
/// period of twice this.
const FINEST: f64 = 0.125;

/// A place in the pattern.
#[derive(Clone, Copy, Default)]
pub(super) struct Phase {
    /// Even for a dash, and odd for a gap.
    entry: usize,
    /// Where that entry ends, and where the polyline has come to, from the period's start.
    end: f64,
    position: f64,
}

pub(super) struct Pattern<'a> {
    lengths: &'a [f32],
    /// What stands in for lengths that are too fine.
    coarse: Option<Real>,
    entries: usize,
    period: f64,
    start: Phase,
    /// Whether the caps of two dashes may overlap.
    pub(super) overlaps: bool,
}

impl<'a> Pattern<'a> {
    /// `None` if the stroke is solid, and may then change its joins. `scale` is the most pixels that a unit may become.
    #[inline]
    pub(super) fn new(stroke: &mut Stroke<'a>, scale: f64) -> Option<Self> {
        if stroke.dashes.is_empty() { None } else { Self::of_dashes(stroke, scale) }
    }

    fn of_dashes(stroke: &mut Stroke<'a>, scale: f64) -> Option<Self> {
        let (lengths, width) = (stroke.dashes, f64::from(stroke.width));
        let mut entries = lengths.len() << (lengths.len() % 2);
        let all = || {
            lengths
                .iter()
                .cycle()
                .take(lengths.len() << (lengths.len() % 2))
                .map(|&length| f64::from(length))
        };
        let (mut period, gaps) = (all().sum::<f64>(), || all().skip(1).step_by(2));
        let (widest, has_caps) = (gaps().fold(0.0, f64::max), stroke.cap != Cap::Butt);
        // Between caps that lie so close, no gap shows.
        let is_bridged =
            has_caps && (widest * widest * scale < 0.05 * width || widest < 1e-3 * width);
        if !(period.is_finite() && widest > 0.0 && all().all(|length| length >= 0.0)) {
            return None;
        }
        if is_bridged {
            // A row of dots goes round a corner as a round join does.
            if stroke.cap == Cap::Round && all().all(|length| length < width / 2.0) {
                stroke.join = Join::Round;
            }
            return None;
        }
        let (overlaps, mut coarse) = (has_caps && gaps().any(|gap| gap < width), None);
        if period * scale < FINEST * entries as f64 {
            let gap = gaps().sum::<f64>() / period;
            let lengths = scaled([1.0 - gap, gap], 2.0 * FINEST / scale);
            (entries, period, coarse) = (2, lengths[0] + lengths[1], Some(lengths));
        }
        let offset = if stroke.dash_offset.is_finite() {
            f64::from(stroke.dash_offset) % period
        } else {
            0.0
        };
        let position = if offset < 0.0 { (offset + period) % period } else { offset };
        let mut pattern =
            Self { lengths, coarse, entries, period, start: Phase::default(), overlaps };
        let mut start = Phase { entry: 0, end: pattern.length(0), position };
        while start.end < position || (start.end == position && pattern.length(start.entry) > 0.0) {
            pattern.advance(&mut start);
        }
        pattern.start = start;
        Some(pattern)
    }

    #[inline]
    fn length(&self, entry: usize) -> f64 {
        let given = || {
            self.lengths
                [if entry < self.lengths.len() { entry } else { entry - self.lengths.len() }]
        };
        self.coarse.map_or_else(|| given().into(), |lengths| lengths[entry])
    }

    /// Goes on to the next entry, and returns 1 if that begins a period.
    #[inline]
    fn advance(&self, phase: &mut Phase) -> f64 {
        let wraps = phase.entry + 1 == self.entries;
        (phase.entry, phase.end) = if wraps { (0, 0.0) } else { (phase.entry + 1, phase.end) };
        phase.end += self.length(phase.entry);
        f64::from(u8::from(wraps))
    }
}

pub(super) struct Dasher<'s, 'b, 'a, 'e, 'c> {
    pub(super) stroker: &'s mut Stroker<'b, 'a, 'e, 'c>,
    pub(super) pattern: &'s Pattern<'s>,
    pub(super) phase: &'s mut Phase,
    pub(super) at: Vec2,
}

impl Dasher<'_, '_, '_, '_, '_> {
    /// The distances along a line between which a dash may show.
    fn visible_range(&self, from: Real, direction: Real) -> Real {
        let (builder, offsets) = (&self.stroker.lines.builder, self.stroker.offsets);
        let Some(inverse) = builder.page.transform.inverse() else { return [f64::MAX, f64::MIN] };
        let [[left, top], [right, bottom]] = builder.region.grown(3.0).0;
        let [mut along, mut across] = [[f64::MAX, f64::MIN]; 2];
        for corner in [[left, top], [right, top], [left, bottom], [right, bottom]] {
            let offset @ [x, y] = between(from, inverse.map(corner));
            for (range, value) in [
                (&mut along, x * direction[0] + y * direction[1]),
                (&mut across, cross(offset, direction)),
            ] {
                *range = [range[0].min(value), range[1].max(value)];
            }
        }
        let radius = f64::from(offsets.radius) * 1.2;
        let overhang = if offsets.cap == Cap::Butt { 0.0 } else { radius };
        match across[0] > radius || across[1] < -radius {
            true => [f64::MAX, f64::MIN],
            false => [along[0] - overhang, along[1] + overhang],
        }
    }

    /// Ends and begins the dashes along a line.
    fn cut(&mut self, from: Real, step: Real, total: f64) {
        let (pattern, direction) = (self.pattern, scaled(step, 1.0 / total));
        let periods = total / pattern.period;
        let mut visible = [0.0, total];
        if periods > 2.0 {
            // A transform may squash the dashes of this line too fine, and a line may be too long to count them.
            // They are measured square to their own ends, which bounds how many cross a region.
            let transform = self.stroker.lines.builder.page.transform;
            let end = length(transform.map_vector([-direction[1], direction[0]]));
            let pixels = total * transform.determinant().abs() / end;
            if periods * pattern.entries as f64 * FINEST > 8.0 * pixels + pattern.entries as f64
                || periods > 1e12
                || pixels.is_nan()
            {
                return;
            }
            visible = self.visible_range(from, direction);
        }
        let single = |[x, y]: Real| Vec2::new(x as f32, y as f32);
        let (mut phase, mut period) = (*self.phase, 0.0);
        let place =
            |phase: &Phase, period: f64| period * pattern.period + phase.end - phase.position;
        let point = |distance: f64| single(sum(from, scaled(direction, distance)));
        while place(&phase, period) < total {
            let distance = place(&phase, period);
            if phase.entry.is_multiple_of(2) {
                self.stroker.line_to(point(distance), Vertex::Corner);
                self.stroker.cap(single(direction));
                period += pattern.advance(&mut phase);
                continue;
            }
            let wanted = if distance > visible[1] { total } else { visible[0].min(total) };
            if wanted - distance > 2.0 * pattern.period {
                period += libm::floor((wanted - distance) / pattern.period - 1.0).max(1.0);
                continue;
            }
            period += pattern.advance(&mut phase);
            if place(&phase, period) < total {
                let ends = [distance, place(&phase, period)].mapped(point);
                self.stroker.offsets.bar(&mut self.stroker.lines, ends, single(direction));
                period += pattern.advance(&mut phase);
            } else {
                self.stroker.start(point(distance), Some(single(direction)));
            }
        }
        *self.phase =
            Phase { position: phase.position + (total - period * pattern.period), ..phase };
    }
}

impl PolylineSink for Dasher<'_, '_, '_, '_, '_> {
    fn begin(&mut self, at: Vec2, _: usize) {
        (self.at, *self.phase) = (at, self.pattern.start);
        if self.phase.entry.is_multiple_of(2) {
            self.stroker.start(at, None);
        }
    }

    fn line_to(&mut self, to: Vec2, vertex: Vertex) {
        let from = real(core::mem::replace(&mut self.at, to));
        let step = between(from, real(to));
        match length(step) {
            total if total > 0.0 && self.phase.end - self.phase.position < total => {
                self.cut(from, step, total)
            }
            total => self.phase.position += total,
        }
        if self.phase.entry.is_multiple_of(2) {
            self.stroker.line_to(to, vertex);
        }
    }

    fn end(&mut self, is_closed: bool) {
        self.stroker.end(is_closed);
    }
}
