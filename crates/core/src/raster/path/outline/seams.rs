//! Finding seams: sides of different contours that lie along each other. Signed areas are wrong
//! there. Sides are hashed by the line that they lie on, and each meets the last few in its bucket.

use core::sync::atomic::Ordering::Relaxed;

use super::walk::Contours;
use crate::geometry::edges;
use crate::simd::{IS_SMALL, Scratch};
use crate::{PathRef, Segment, Vec2};

const BUCKETS: usize = if IS_SMALL { 16 } else { 128 };
const WAYS: usize = 4;

/// Which kinds of seam a shape has, as bits.
#[derive(Clone, Copy, Default, PartialEq)]
pub(in crate::raster::path) struct Seams(u8);

impl Seams {
    /// Two sides that run the same way.
    const ALONG: Self = Self(1);
    const AGAINST: Self = Self(2);
    const SEARCHED: Self = Self(4);

    /// Sides that run against each other cancel, unless they are stroked or turned round.
    pub(in crate::raster::path) fn matter(self, keeps_directions: bool) -> bool {
        self.0 & (Self::ALONG.0 | if keeps_directions { 0 } else { Self::AGAINST.0 }) != 0
    }

    /// As [`find`](Self::find), but only once for a path that can remember.
    pub(in crate::raster::path) fn of_path(path: PathRef<'_>, extent: [Vec2; 2]) -> Self {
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
    pub(in crate::raster::path) fn find(contours: Contours<'_>, [min, max]: [Vec2; 2]) -> Self {
        let (steps, mut memory) = (contours.steps(), Scratch::<Bucket, BUCKETS>::new());
        let size = (max.x - min.x).max(max.y - min.y);
        let mut table = Table {
            buckets: memory.buffer(steps.next_power_of_two().clamp(2, BUCKETS)),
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

/// The `x` and `y` of some sides' starts, and then of their ends, the latest first.
type Bucket = [[f32; WAYS]; 4];

struct Table<'a> {
    buckets: &'a mut [Bucket],
    /// What puts the shape in the unit square.
    origin: Vec2,
    unit: f32,
    /// Lines with a lesser hash have half the buckets to themselves, and so stay there. A long seam
    /// is then found however many sides come between its two halves.
    sampled: u32,
    seams: Seams,
}

impl Table<'_> {
    #[inline]
    fn add(&mut self, from: Vec2, to: Vec2) {
        const NEAR: f32 = 2e-5;
        let (from, to) = ((from - self.origin) * self.unit, (to - self.origin) * self.unit);
        let step = to - from;
        let length = libm::sqrtf(step.dot(step));
        if length.is_nan() || length < 4.0 * NEAR {
            return;
        }
        // The classes are offset, so that round numbers lie well within one.
        let along = step / length;
        let (normal, class) =
            (along.left() * 1.0_f32.copysign(along.x * 0.618 + along.y), |value: f32| {
                (value + 4096.37) as u32
            });
        let line = class(normal.x * 64.0) << 19
            ^ class(normal.y * 64.0) << 12
            ^ class(normal.dot(from) * 1024.0);
        let hash = line.wrapping_mul(0x9e37_79b9);
        let half = self.buckets.len() / 2;
        let shared = (hash ^ hash >> 15).wrapping_mul(0x85eb_ca6b) as usize >> 16;
        let number = match hash <= self.sampled && self.sampled < u32::MAX {
            true => half + (shared & (half - 1)),
            false => shared & (if self.sampled < u32::MAX { half } else { 2 * half } - 1),
        };
        let bucket = &mut self.buckets[number];
        for way in 0..WAYS {
            let [a, b] = [0, 2].map(|end| Vec2::new(bucket[end][way], bucket[end + 1][way]) - from);
            if (normal.dot(a).abs() < NEAR) & (normal.dot(b).abs() < NEAR) {
                let (start, end) = (along.dot(a), along.dot(b));
                if start.max(end).min(length) - start.min(end).max(0.0) > 2.0 * NEAR {
                    self.seams.0 |= if start < end { Seams::ALONG.0 } else { Seams::AGAINST.0 };
                }
            }
        }
        for (ways, value) in bucket.iter_mut().zip([from.x, from.y, to.x, to.y]) {
            *ways = [value, ways[0], ways[1], ways[2]];
        }
    }
}
