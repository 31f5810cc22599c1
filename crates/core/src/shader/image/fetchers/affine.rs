//! Fetchers for a rotated or scaled sprite. Each lane steps to its own position, exactly, and gathers
//! its texels.

#![allow(unsafe_code, reason = "texels are read at clamped offsets")]

use fearless_simd::prelude::*;

use super::Period;
use crate::few::Few;
use crate::geometry::Axis;
use crate::shader::fetcher::{Batch, Fetcher, NARROW, Sink};
use crate::shader::image::affine::{Plane, period};
use crate::shader::image::bilinear::{Pairs, mix_rows, spread};
use crate::shader::image::texels::Texels;
use crate::simd::{Lanes, Scratch, WIDEST, enter};
use crate::{Address, Filter, Point, Rect, Size};

#[derive(Clone, Copy)]
pub(super) struct Affine<'a> {
    texels: Texels<'a>,
    filter: Filter,
    tile_mode: Address,
    origin: Point,
    coordinates: [Coordinate; 2],
}

/// A texel coordinate in 32.32 fixed point.
#[derive(Clone, Copy)]
struct Coordinate {
    at_origin: i64,
    across: i64,
    down: i64,
    /// In texels.
    period: Period,
    /// What brings back a 16.16 position that steps across have taken out of the first period.
    back: u32,
}

/// A coordinate for each lane: in 16.16, and the sixteen bits below those. That keeps it exact.
#[derive(Clone, Copy)]
pub(in crate::shader) struct Stepper<S: Lanes> {
    high: S::i32s,
    low: S::i32s,
}

impl Coordinate {
    /// `None` if a vector could step over a whole period or, with none, out of 16.16 fixed point.
    #[inline(always)]
    fn new(axis: &Axis, tile_mode: Address, at_origin: i64, area: Size) -> Option<Self> {
        let Axis { across, down, .. } = *axis;
        let Some(period) = period(axis, tile_mode) else {
            let reach = across.abs() * i64::from(area.width) + down.abs() * i64::from(area.height);
            let is_near = at_origin.abs().saturating_add(reach) < 1 << 46;
            return is_near.then_some(Self {
                at_origin,
                across,
                down,
                period: Period::NONE,
                back: 0,
            });
        };
        let fits = period <= 1 << 47 && across.abs().max(down.abs()) * NARROW as i64 <= period;
        fits.then(|| Self {
            // So many periods keep the whole area's positions above 0.
            at_origin: at_origin + period * ((2 << 15) / NARROW as i64),
            across,
            down,
            period: Period::new((period >> 32) as i32),
            back: (if across < 0 { period } else { -period } >> 16) as u32,
        })
    }

    #[inline(always)]
    fn steps_within_period(&self, lanes: usize) -> bool {
        self.period.len == 0 || self.across.abs() * lanes as i64 <= i64::from(self.period.len) << 32
    }

    /// The positions of pixels that lie so far from the origin, within the first period.
    #[inline(always)]
    fn at<S: Lanes>(&self, [x, y]: [S::u32s; 2]) -> Stepper<S> {
        // Long multiplication, in digits of sixteen bits. Distances have fifteen, so no sum overflows.
        let [low, middle, whole] = [(0, 0xffff), (16, 0xffff), (32, u32::MAX)].mapped(
            #[inline(always)]
            |(shift, mask)| {
                let digit = |value: i64| (value >> shift) as u32 & mask;
                x * digit(self.across) + y * digit(self.down) + digit(self.at_origin)
            },
        );
        let middle = middle + (low >> 16);
        let whole = self.period.wrap::<S>((whole + (middle >> 16)).bitcast());
        Stepper {
            high: whole << 16 | (middle & 0xffff).bitcast::<S::i32s>(),
            low: (low & 0xffff).bitcast(),
        }
    }

    /// The lanes from one of those pixels on.
    #[inline(always)]
    fn begin<S: Lanes>(&self, simd: S, starts: &Stepper<S>, lane: usize) -> Stepper<S> {
        let lanes = simd.lane_numbers();
        self.carried(
            lanes * (self.across >> 16) as i32 + starts.high[lane],
            lanes * i32::from(self.across as u16) + starts.low[lane],
        )
    }

    /// The lanes a vector further on.
    #[inline(always)]
    fn next<S: Lanes>(&self, Stepper { high, low }: Stepper<S>) -> Stepper<S> {
        let stride = self.across * S::i32s::LEN as i64;
        self.carried(high + (stride >> 16) as i32, low + i32::from(stride as u16))
    }

    #[inline(always)]
    fn carried<S: Lanes>(&self, high: S::i32s, low: S::i32s) -> Stepper<S> {
        // Unsigned, a position outside the first period is greater than the same one inside.
        let high: S::u32s = (high + (low >> 16)).bitcast();
        Stepper { high: high.min(high + self.back).bitcast(), low: low & 0xffff }
    }
}

impl<'a> Affine<'a> {
    /// The filter is nearest or bilinear.
    #[inline(always)]
    pub(super) fn new(
        texels: Texels<'a>,
        filter: Filter,
        plane: Plane<'_>,
        area: Rect,
    ) -> Option<Self> {
        assert!(texels.size == 4);
        let (Plane { mapping, tile_mode }, [u, v]) = (plane, plane.position(area.origin()));
        let coordinates = [
            Coordinate::new(&mapping.u, tile_mode, u, area.size())?,
            Coordinate::new(&mapping.v, tile_mode, v, area.size())?,
        ];
        let texels = Texels { size: 4, ..texels };
        (texels.width > 1).then_some(Self {
            texels,
            filter,
            tile_mode,
            origin: area.origin(),
            coordinates,
        })
    }
}

impl Fetcher for Affine<'_> {
    type Starts<S: Lanes> = [Stepper<S>; 2];
    type Cursor<S: Lanes> = [Stepper<S>; 2];
    /// The 16.16 positions, within the first period.
    type Found<S: Lanes> = [S::i32s; 2];

    #[inline(always)]
    fn suits_wide(&self, sink: &Sink<'_>) -> bool {
        sink.has_long_spans() && self.coordinates.iter().all(|it| it.steps_within_period(WIDEST))
    }

    #[inline(always)]
    fn starts<S: Lanes>(&self, _: S, [x, y]: [S::i32s; 2]) -> [Stepper<S>; 2] {
        let past = [(x - self.origin.x).bitcast(), (y - self.origin.y).bitcast()];
        [self.coordinates[0].at(past), self.coordinates[1].at(past)]
    }

    #[inline(always)]
    fn begin<S: Lanes>(&self, simd: S, [u, v]: &[Stepper<S>; 2], lane: usize) -> [Stepper<S>; 2] {
        [self.coordinates[0].begin(simd, u, lane), self.coordinates[1].begin(simd, v, lane)]
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, _: S, cursor: &mut [Stepper<S>; 2]) -> [S::i32s; 2] {
        let [u, v] = *cursor;
        *cursor = [self.coordinates[0].next(u), self.coordinates[1].next(v)];
        [u.high, v.high]
    }

    #[inline(always)]
    fn finish<'a, S: Lanes>(
        &self,
        simd: S,
        positions: &'a mut [[S::i32s; 2]],
        pixels: &'a mut Batch<S::u8s>,
    ) -> &'a mut [S::u8s] {
        enter(
            simd,
            #[inline(always)]
            || {
                // The size is a constant again.
                let texels = Texels { size: 4, ..self.texels };
                if self.tile_mode == Address::Mirror {
                    mirror(simd, texels.sides(), positions);
                }
                match (self.filter, self.tile_mode) {
                    (Filter::Nearest, _) => nearest(simd, texels, positions, pixels),
                    (_, tile_mode) => bilinear(simd, texels, tile_mode, positions, pixels),
                }
            },
        );
        pixels
    }
}

/// Folds the second half of each period back over the first.
#[inline(always)]
fn mirror<S: Lanes>(simd: S, sides: [i32; 2], positions: &mut [[S::i32s; 2]]) {
    for position in positions {
        for axis in [0, 1] {
            let last = S::u32s::splat(simd, ((sides[axis] as u32) << 17) - 1);
            let own: S::u32s = position[axis].bitcast();
            position[axis] = own.min(last - own).bitcast();
        }
    }
}

#[inline(always)]
fn nearest<S: Lanes>(
    simd: S,
    texels: Texels<'_>,
    positions: &mut [[S::i32s; 2]],
    pixels: &mut Batch<S::u8s>,
) {
    for position in positions.iter_mut() {
        position[0] = texels.offset(simd, *position);
    }
    // SAFETY: `offset` clamped each to a texel.
    pixels.extend(positions.iter().map(
        #[inline(always)]
        |[offsets, _]| unsafe { texels.gather_lanes(simd, offsets.as_slice()) },
    ));
}

#[inline(always)]
fn bilinear<S: Lanes>(
    simd: S,
    texels: Texels<'_>,
    tile_mode: Address,
    positions: &[[S::i32s; 2]],
    pixels: &mut Batch<S::u8s>,
) {
    // A part of the batch at a time, which spares the stack.
    const PART: usize = 8;
    let mut pairs = Scratch::<_, PART>::new();
    for positions in positions.chunks(PART) {
        pairs.clear();
        match tile_mode {
            Address::Wrap => pairs.extend(positions.iter().map(
                #[inline(always)]
                |&at| texels.pairs_at(simd, at, true),
            )),
            _ => pairs.extend(positions.iter().map(
                #[inline(always)]
                |&at| texels.pairs_at(simd, at, false),
            )),
        }
        // SAFETY: an `Affine` is wide enough for pairs.
        pixels.extend(pairs.iter().map(
            #[inline(always)]
            |pairs| unsafe { filter(simd, texels, pairs) },
        ));
    }
}

/// # Safety
/// The pairs are those of these 32-bit texels, which are at least two wide.
#[inline(always)]
unsafe fn filter<S: Lanes>(simd: S, texels: Texels<'_>, pairs: &Pairs<S>) -> S::u8s {
    let (Pairs { offsets: [near, far], is_seam, .. }, weights) = (pairs, pairs.weights.bitcast());
    // SAFETY: as the caller promises. At a seam, the offset is that of the row's last pair.
    let [near, far] = unsafe {
        match is_seam.any_true() {
            false => [near, far].mapped(
                #[inline(always)]
                |offsets| texels.mix_columns(simd, offsets.as_slice(), weights),
            ),
            true => [*near, *far].mapped(
                #[inline(always)]
                |offsets| {
                    let left = is_seam.select(offsets + 4, offsets);
                    let right = is_seam.select(offsets - 4 * (texels.width - 2), offsets + 4);
                    let pair = [left, right].mapped(
                        #[inline(always)]
                        |offsets| texels.gather_lanes(simd, offsets.as_slice()),
                    );
                    let channels = simd.interleave_blocks(1, pair);
                    [0, 1].mapped(
                        #[inline(always)]
                        |half| simd.weigh_pairs(channels[half], spread(simd, weights, half, 0)),
                    )
                },
            ),
        }
    };
    let far_weights = [0, 1].mapped(
        #[inline(always)]
        |half| spread(simd, weights, half, 2).bitcast(),
    );
    mix_rows(simd, near, far, far_weights)
}
