//! Finding seams: sides of different contours that lie along each other. Signed areas are wrong
//! there. Sides are hashed by the line that they lie on, and each meets the last few in its bucket.

use core::sync::atomic::Ordering::Relaxed;

use super::walk::Contours;
use crate::few::Few;
use crate::geometry::edges;
use crate::simd::Scratch;
use crate::{PathRef, Segment, Vec2};

/// What is found decides the pixels, so this is the same on every machine.
const BUCKETS: usize = 64;
const WAYS: usize = 4;

/// Sides are on one line within this share of the shape's size.
const NEAR: f32 = 2e-5;

/// Which kinds of seam a shape has, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(crate) struct Seams(u8);

impl Seams {
    /// Two sides that run the same way.
    const ALONG: Self = Self(1);
    const AGAINST: Self = Self(2);
    const SEARCHED: Self = Self(4);

    /// Sides that run against each other cancel, unless they are stroked or turned round.
    pub(crate) fn matter(self, keeps_directions: bool) -> bool {
        self.0 & (Self::ALONG.0 | if keeps_directions { 0 } else { Self::AGAINST.0 }) != 0
    }

    /// As [`find`](Self::find), but only once for a path that can remember.
    pub(crate) fn of_path(path: PathRef<'_>, extent: [Vec2; 2]) -> Self {
        let kept = path.kept.map(|(_, seams)| seams);
        if let Some(known @ 1..) = kept.map(|seams| seams.load(Relaxed)) {
            return Self(known);
        }
        let found = Self::find(Contours::Path(path.segments), extent);
        kept.inspect(|seams| seams.store(found.0, Relaxed));
        found
    }

    /// A curve counts as its chord, so one that two contours share is found too.
    #[inline(never)]
    pub(crate) fn find(contours: Contours<'_>, [min, max]: [Vec2; 2]) -> Self {
        let (steps, mut memory) = (contours.steps(), Scratch::<Bucket, BUCKETS>::new());
        let size = (max.x - min.x).max(max.y - min.y);
        let mut table = Table {
            buckets: memory.buffer(steps.next_power_of_two().clamp(2, BUCKETS)),
            turns: [0; _],
            origin: min,
            unit: 1.0 / size,
            sampled: u32::MAX / (steps / BUCKETS).max(1).min(u32::MAX as usize) as u32,
            seams: Self::SEARCHED,
        };
        match contours {
            Contours::Polyline(_) => {}
            Contours::Polygons(polygons) => polygons
                .iter()
                .flat_map(|corners| edges(corners))
                .for_each(|(from, to)| table.add(from, to)),
            Contours::Path(segments) => {
                let [mut start, _] = segments.iter().find_map(Segment::ends).unwrap_or_default();
                let mut at = start;
                for segment in segments {
                    let to = segment.ends().map_or(start, |[_, to]| to);
                    if let Segment::MoveTo(_) = segment {
                        table.add(at, core::mem::replace(&mut start, to));
                    } else {
                        table.add(at, to);
                    }
                    at = to;
                }
                table.add(at, start);
            }
        }
        table.seams
    }
}

/// The hashes of some sides' lines, and the sides.
type Bucket = [[u32; 4]; 1 + WAYS];

struct Table<'a> {
    buckets: &'a mut [Bucket],
    /// For each bucket, the side that is next to make way.
    turns: [u8; BUCKETS],
    /// What puts the shape in the unit square.
    origin: Vec2,
    unit: f32,
    /// Lines with a lesser hash have half the buckets to themselves, and so stay there. A long seam
    /// is then found however many sides come between its two halves.
    sampled: u32,
    seams: Seams,
}

impl Table<'_> {
    #[inline(always)]
    fn add(&mut self, from: Vec2, to: Vec2) {
        let (from, to) = ((from - self.origin) * self.unit, (to - self.origin) * self.unit);
        let step = to - from;
        let size = step.x.abs() + step.y.abs();
        if size.is_nan() || size < 4.0 * NEAR {
            return;
        }
        // The same for both directions. Classes are offset, so that round numbers lie well within one.
        let normal = step.left() * (1.0 / size.copysign(step.x * 0.618 + step.y));
        let class = |value: f32| (value + 0.37 + (3 << 22) as f32).to_bits();
        let line = class(normal.x * 256.0) << 22
            ^ class(normal.y * 256.0) << 12
            ^ class(normal.dot(from) * 2048.0);
        let hash = (line ^ line >> 13).wrapping_mul(0x9e37_79b9);
        let (half, mixed) = (self.buckets.len() / 2, hash.wrapping_mul(0x85eb_ca6b) as usize >> 20);
        let upper = if self.sampled == u32::MAX {
            mixed & half
        } else {
            usize::from(hash <= self.sampled) * half
        };
        let number = upper + (mixed & (half - 1));
        let ([hashes, sides @ ..], turn) =
            (&mut self.buckets[number], &mut self.turns[number % BUCKETS]);
        if hashes.iter().fold(false, |any, &other| any | (other == hash)) {
            self.seams.0 |= sides
                .iter()
                .fold(0, |seams, side| seams | seam([from, to], side.mapped(f32::from_bits)).0);
        }
        let way = usize::from(*turn) % WAYS;
        (hashes[way], sides[way]) = (hash, [from.x, from.y, to.x, to.y].mapped(f32::to_bits));
        *turn = turn.wrapping_add(1);
    }
}

/// What kind of seam two sides make, if any.
#[inline(never)]
fn seam([from, to]: [Vec2; 2], [x0, y0, x1, y1]: [f32; 4]) -> Seams {
    let length = libm::sqrtf((to - from).dot(to - from));
    let (along, a, b) = ((to - from) / length, Vec2::new(x0, y0) - from, Vec2::new(x1, y1) - from);
    let (start, end) = (along.dot(a), along.dot(b));
    let overlaps = start.max(end).min(length) - start.min(end).max(0.0) > 2.0 * NEAR;
    // The other side may be much the longer, so it is measured where the two overlap.
    let off = |at: f32| {
        along.left().dot(a + (b - a) * ((at.max(0.0).min(length) - start) / (end - start))).abs()
    };
    match overlaps && off(start) < NEAR && off(end) < NEAR {
        true if start < end => Seams::ALONG,
        true => Seams::AGAINST,
        false => Seams::default(),
    }
}
