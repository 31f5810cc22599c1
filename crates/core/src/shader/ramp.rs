//! Evaluating a gradient's colour ramp, a chunk at a time.

use fearless_simd::prelude::*;

use super::modulate::lerp_256ths;
use crate::Address;
use crate::simd::{Chunk, Lanes, Supported, vectors};

/// How far along a gradient each pixel of a chunk lies, from 0 to 1.
#[derive(Default)]
pub(crate) struct Progress(Chunk<f32>);

/// A run of pixels within one row, for [`Progress::measure`].
#[derive(Clone, Copy)]
pub(crate) struct Stride {
    pub(crate) x: i32,
    pub(crate) len: usize,
    /// What the row adds: to the progress, or to the square of it.
    pub(crate) of_row: f32,
}

/// A segment of a gradient: the positions and premultiplied colours of two stops.
pub(crate) type Segment = [(f32, u32); 2];

impl Progress {
    /// A pixel's column adds `(x - origin) * slope`, or else the square of that. Returns the
    /// minimum and maximum progress, or some bounds on them.
    pub(crate) fn measure(
        &mut self,
        strides: &mut dyn Iterator<Item = Stride>,
        [origin, slope]: [f32; 2],
        is_radial: bool,
        address: Address,
    ) -> [f32; 2] {
        #[inline(always)]
        fn measure<S: Lanes>(
            simd: S,
            progress: &mut Chunk<f32>,
            strides: &mut dyn Iterator<Item = Stride>,
            [origin, slope]: [f32; 2],
            (is_radial, address): (bool, Address),
        ) -> [f32; 2] {
            let (lanes, mut first) = (S::i32s::from_fn(simd, |lane| lane as i32), 0);
            let (mut min, mut max) = (S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0));
            for Stride { x, len, of_row } in strides {
                for at in vectors::<S>(len) {
                    let across = ((lanes + x.wrapping_add(at as i32)).to_float::<S::f32s>()
                        - origin)
                        * slope;
                    let along =
                        if is_radial { (across * across + of_row).sqrt() } else { across + of_row };
                    let folded = match address {
                        Address::Wrap => along - along.floor(),
                        Address::Mirror => (along - (along * 0.5 + 0.5).floor() * 2.0).abs(),
                        Address::Clamp | Address::Transparent => along,
                    };
                    // NaN becomes 0.
                    let folded = folded.simd_eq(folded).select(folded, S::f32s::splat(simd, 0.0));
                    (min, max) = (min.min(folded), max.max(folded));
                    progress.store::<S, S::f32s>(first + at, folded);
                }
                first += len;
            }
            [min.reduce_min(), max.reduce_max()]
        }
        dispatch!(Supported::current(), simd => measure(simd, &mut self.0, strides, [origin, slope], (is_radial, address)))
    }

    pub(crate) fn values(&self) -> &[f32] {
        &self.0
    }

    /// Colours those of the first `count` pixels that have reached a segment, in 256ths of it.
    pub(crate) fn color(&self, segment: Segment, count: usize, pixels: &mut Chunk<u32>) {
        #[inline(always)]
        fn color<S: Lanes>(
            simd: S,
            progress: &Chunk<f32>,
            [(start, from), (end, to)]: Segment,
            count: usize,
            pixels: &mut Chunk<u32>,
        ) {
            let (from, to): (S::u16s, S::u16s) =
                (simd.repeat(from, 4).bitcast(), simd.repeat(to, 4).bitcast());
            let (rate, bias) =
                if end > start { (256.0 / (end - start), 0.5) } else { (0.0, 256.0) };
            for at in vectors::<S>(count) {
                let along: S::f32s = progress.load(simd, at);
                let amount = simd.truncate_within((along.min(end) - start) * rate + bias, 256.0);
                let amount: S::u16s = (amount | amount << 16).bitcast();
                let mixed: S::u32s = lerp_256ths::<S>([from, to], amount).bitcast();
                let old: S::u32s = pixels.load(simd, at);
                pixels.store::<S, S::u32s>(at, along.simd_ge(start).select(mixed, old));
            }
        }
        dispatch!(Supported::current(), simd => color(simd, &self.0, segment, count, pixels));
    }
}
