//! Fetchers for a rotated or scaled sprite. Each lane steps to its own position, exactly, and gathers
//! its texels.

#![allow(unsafe_code, reason = "texels are read at clamped offsets")]

use fearless_simd::prelude::*;

use super::Divisor;
use crate::few::Few;
use crate::geometry::Axis;
use crate::shader::fetcher::{Fetcher, NARROW};
use crate::shader::image::affine::{Plane, period};
use crate::shader::image::bilinear::{mix_rows, spread};
use crate::shader::image::texels::Texels;
use crate::simd::Lanes;
use crate::{Address, Point, Rect, Size};

#[derive(Clone, Copy)]
pub(super) struct Affine<'a> {
    texels: Texels<'a>,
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
    period: Option<Divisor>,
    /// What brings back a position that steps across have taken out of the first period.
    back: i64,
}

impl Coordinate {
    /// `None` if a vector could step over a whole period or, with none, out of 16.16 fixed point.
    #[inline(always)]
    fn new(axis: &Axis, tile_mode: Address, at_origin: i64, area: Size) -> Option<Self> {
        let Axis { across, down, .. } = *axis;
        let Some(period) = period(axis, tile_mode) else {
            let reach = across.abs() * i64::from(area.width) + down.abs() * i64::from(area.height);
            let is_near = at_origin.abs().saturating_add(reach) < 1 << 46;
            return is_near.then_some(Self { at_origin, across, down, period: None, back: 0 });
        };
        let fits = period <= 1 << 47 && across.abs().max(down.abs()) * NARROW as i64 <= period;
        fits.then(|| Self {
            // So many periods keep the whole area's positions above 0.
            at_origin: at_origin + period * ((2 << 15) / NARROW as i64),
            across,
            down,
            period: Some(Divisor::new(period as u64 >> 32)),
            back: if across < 0 { period } else { -period },
        })
    }

    /// The position so many pixels from the origin, within the first period.
    #[inline(always)]
    fn start(&self, [x, y]: [i64; 2]) -> i64 {
        let position = self.at_origin + x * self.across + y * self.down;
        let passed = self.period.map_or(0, |period| period.round_down(position as u64 >> 32));
        position - (passed << 32) as i64
    }

    /// The next 16.16 positions, within the first period.
    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, position: &mut i64) -> S::u32s {
        // The lowest sixteen bits are summed apart, which keeps 48 bits exact in 32-bit lanes.
        let (lanes, start) = (simd.lane_numbers(), *position);
        let high = lanes * (self.across >> 16) as i32 + (start >> 16) as i32;
        let low = lanes * i32::from(self.across as u16) + i32::from(start as u16);
        // Unsigned, a position outside the period is greater than the same one inside.
        let next = start + self.across * S::i32s::LEN as i64;
        *position = (next as u64).min((next + self.back) as u64) as i64;
        let positions: S::u32s = (high + (low >> 16)).bitcast();
        positions.min(positions + (self.back >> 16) as u32)
    }
}

impl<'a> Affine<'a> {
    #[inline(always)]
    pub(super) fn new(texels: Texels<'a>, plane: Plane<'_>, area: Rect) -> Option<Self> {
        assert!(texels.size == 4);
        let (Plane { mapping, tile_mode }, [u, v]) = (plane, plane.position(area.origin()));
        let coordinates = [
            Coordinate::new(&mapping.u, tile_mode, u, area.size())?,
            Coordinate::new(&mapping.v, tile_mode, v, area.size())?,
        ];
        Some(Self { texels, tile_mode, origin: area.origin(), coordinates })
    }

    /// The texels, with their size as a constant.
    #[inline(always)]
    fn texels(&self) -> Texels<'a> {
        Texels { size: 4, ..self.texels }
    }

    #[inline(always)]
    fn positions<S: Lanes>(&self, simd: S, cursor: &mut [i64; 2]) -> [S::i32s; 2] {
        let mut positions = [0, 1].mapped(
            #[inline(always)]
            |axis| self.coordinates[axis].next(simd, &mut cursor[axis]),
        );
        if self.tile_mode == Address::Mirror {
            positions = [0, 1].mapped(
                #[inline(always)]
                |axis| {
                    let last = S::u32s::splat(simd, ((self.texels.sides()[axis] as u32) << 17) - 1);
                    positions[axis].min(last - positions[axis])
                },
            );
        }
        [positions[0].bitcast(), positions[1].bitcast()]
    }
}

impl Fetcher for Affine<'_> {
    type Cursor<S: Lanes> = [i64; 2];

    const IS_NARROW: bool = true;

    #[inline(always)]
    fn start<S: Lanes>(&self, _: S, at: Point) -> [i64; 2] {
        let past = [at.x.wrapping_sub(self.origin.x), at.y.wrapping_sub(self.origin.y)];
        [0, 1].mapped(|axis| self.coordinates[axis].start(past.mapped(i64::from)))
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, cursor: &mut [i64; 2]) -> S::u8s {
        let texels = self.texels();
        // SAFETY: `offset` clamps to a texel.
        unsafe { texels.gather_lanes(simd, texels.offset(simd, self.positions(simd, cursor))) }
    }
}

#[derive(Clone, Copy)]
pub(super) struct BilinearAffine<'a>(Affine<'a>);

impl<'a> BilinearAffine<'a> {
    #[inline(always)]
    pub(super) fn new(texels: Texels<'a>, plane: Plane<'_>, area: Rect) -> Option<Self> {
        if texels.width > 1 { Affine::new(texels, plane, area).map(Self) } else { None }
    }
}

impl Fetcher for BilinearAffine<'_> {
    type Cursor<S: Lanes> = [i64; 2];

    const IS_NARROW: bool = true;

    #[inline(always)]
    fn start<S: Lanes>(&self, simd: S, at: Point) -> [i64; 2] {
        self.0.start(simd, at)
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, cursor: &mut [i64; 2]) -> S::u8s {
        let (texels, wraps) = (self.0.texels(), self.0.tile_mode == Address::Wrap);
        let pairs = texels.pairs_at(simd, self.0.positions(simd, cursor), wraps);
        let weights: S::u8s = pairs.weights.bitcast();
        // SAFETY: the sprite is wide enough for pairs. At a seam the offset is that of a row's last.
        let [near, far] = unsafe {
            match pairs.is_seam.any_true() {
                false => pairs.offsets.mapped(
                    #[inline(always)]
                    |offsets| texels.mix_columns(simd, offsets.as_slice(), weights),
                ),
                true => pairs.offsets.mapped(
                    #[inline(always)]
                    |offsets| {
                        let left = pairs.is_seam.select(offsets + 4, offsets);
                        let right =
                            pairs.is_seam.select(offsets - 4 * (texels.width - 2), offsets + 4);
                        let channels = simd.interleave_blocks(
                            1,
                            [texels.gather_lanes(simd, left), texels.gather_lanes(simd, right)],
                        );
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
}
