//! A gradient's colours: from a place to a pixel, by interpolating between two stops in 32,768ths.

use fearless_simd::prelude::*;

use crate::color::{PAIR, scale};
use crate::few::Few;
use crate::shader::fetcher::Batch;
use crate::simd::{Clamp, IS_SMALL, Lanes, Scratch};
use crate::{Color, Gradient, Interpolation, PixelFormat};

/// From here on floats are whole, so adding it leaves a rounded amount in the low bits.
const WHOLE: f32 = (1 << 23) as f32;
/// The amount at a segment's end.
const FULL: f32 = i16::MAX as f32;
/// Stops that are nearer each other than this make a step.
const SHORTEST: f32 = 1e-6;
/// The most stops whose segments are kept. With more, each batch works out those that it needs.
const KEPT: usize = if IS_SMALL { 4 } else { 32 };
/// The most segments that each vector selects among, without a search for those that it has.
const FEW: usize = 5;

/// The colours from one stop to the next, for one pixel or for each lane. A place takes the last
/// segment that it has reached, or else the first.
#[derive(Clone, Copy)]
struct Segment<F = f32, U = u32> {
    start: F,
    /// A place's amount is `place * rate + offset`, less [`WHOLE`].
    rate: F,
    offset: F,
    from: U,
    /// What the even bytes gain up to the next stop, as two `i16`, and what the odd ones do.
    gains: [U; 2],
}

type Segments<S> = Segment<<S as Simd>::f32s, <S as Simd>::u32s>;

impl Segment {
    #[inline(always)]
    fn new([(start, from), (end, to)]: [(f32, u32); 2]) -> Self {
        let rate = FULL / (end - start);
        // The high bits keep a borrow from crossing to the other word.
        let gain = |shift: u32| {
            ((to >> shift & PAIR | 0x8000_8000) - (from >> shift & PAIR)) ^ 0x8000_8000
        };
        Self { start, rate, offset: WHOLE - start * rate, from, gains: [gain(0), gain(8)] }
    }

    #[inline(always)]
    fn flat((start, from): (f32, u32)) -> Self {
        Self { start, rate: 0.0, offset: 0.0, from, gains: [0; 2] }
    }

    #[inline(always)]
    fn splat<S: Lanes>(&self, simd: S) -> Segments<S> {
        Segment {
            start: S::f32s::splat(simd, self.start),
            rate: S::f32s::splat(simd, self.rate),
            offset: S::f32s::splat(simd, self.offset),
            from: S::u32s::splat(simd, self.from),
            gains: [S::u32s::splat(simd, self.gains[0]), S::u32s::splat(simd, self.gains[1])],
        }
    }

    /// This segment in the lanes that have reached it, and the earlier ones elsewhere.
    #[inline(always)]
    fn after<S: Lanes>(&self, simd: S, earlier: Segments<S>, places: S::f32s) -> Segments<S> {
        let own = self.splat(simd);
        let is_reached = places.simd_ge(own.start);
        Segment {
            start: is_reached.select(own.start, earlier.start),
            rate: is_reached.select(own.rate, earlier.rate),
            offset: is_reached.select(own.offset, earlier.offset),
            from: is_reached.select(own.from, earlier.from),
            gains: [
                is_reached.select(own.gains[0], earlier.gains[0]),
                is_reached.select(own.gains[1], earlier.gains[1]),
            ],
        }
    }
}

/// A gradient's stops, of which there is at least one, as pixels of a premultiplied format.
#[derive(Clone, Copy)]
struct Stops<'a> {
    gradient: &'a Gradient<'a>,
    format: PixelFormat,
    /// Whether segments hold straight colours, which are premultiplied once they are mixed.
    is_straight: bool,
}

pub(super) struct Ramp<'a> {
    stops: Stops<'a>,
    /// All the segments, or none.
    kept: Scratch<Segment, KEPT>,
}

impl<'a> Ramp<'a> {
    #[inline(always)]
    pub(super) fn new(gradient: &'a Gradient<'a>, format: PixelFormat) -> Self {
        let is_straight = gradient.interpolation == Interpolation::Straight
            && gradient.stops.windows(2).any(|pair| pair[0].1.a != pair[1].1.a);
        Self { stops: Stops { gradient, format, is_straight }, kept: Scratch::new() }
    }

    /// Keeps the segments, if they are few.
    #[inline(always)]
    pub(super) fn prepare(&mut self) {
        if self.stops.gradient.stops.len() <= KEPT {
            self.kept.extend(self.stops.segments());
        }
    }

    #[inline(always)]
    pub(super) fn is_opaque(&self) -> bool {
        let Gradient { stops, opacity, .. } = *self.stops.gradient;
        stops.iter().fold(opacity, |all, stop| all & stop.1.a) == 255
    }

    /// Adds the pixels of some places to an empty batch.
    #[inline(always)]
    pub(super) fn color<S: Lanes>(&self, simd: S, places: &[S::f32s], pixels: &mut Batch<S::u8s>) {
        macro_rules! with_segments {
            ($places:ident => $segments:expr) => {
                pixels.extend(places.iter().map(
                    #[inline(always)]
                    |&$places| colors(simd, $segments, $places),
                ))
            };
        }
        match *self.kept {
            [] => self.color_by_segments(simd, places, pixels),
            [only] if !IS_SMALL => with_segments!(at => only.splat(simd)),
            [first, second] if !IS_SMALL => {
                with_segments!(at => second.after(simd, first.splat(simd), at))
            }
            ref all if !IS_SMALL && all.len() > FEW => {
                let mut earliest = 0;
                with_segments!(at => search(simd, all, &mut earliest, at));
            }
            [first, ref later @ ..] => with_segments!(at => {
                later.iter().fold(first.splat(simd), #[inline(always)] |earlier, next| next.after(simd, earlier, at))
            }),
        }
        if self.stops.is_straight {
            for straight in pixels.iter_mut() {
                *straight = simd.scale_pixels(*straight | simd.repeat(0xff00_0000, 4), *straight);
            }
        }
    }

    /// Colours all the places with each segment that some of them may lie in, one over another.
    #[inline(always)]
    fn color_by_segments<S: Lanes>(&self, simd: S, places: &[S::f32s], pixels: &mut Batch<S::u8s>) {
        let (mut min, mut max) = (S::f32s::splat(simd, 1.0), S::f32s::splat(simd, 0.0));
        for &places in places {
            let places = simd.at_least(places, -1.0);
            (min, max) = (min.lesser(places), max.greater(places));
            pixels.push(simd.repeat(0, 4));
        }
        let (min, max) = (min.reduce_min(), max.reduce_max());
        let (mut segments, mut is_first) = (self.stops.segments().peekable(), true);
        while let Some(segment) = segments.next().filter(|next| is_first || next.start <= max) {
            if segments.peek().is_some_and(|next| next.start <= min) {
                continue;
            }
            let segment = segment.splat(simd);
            for (pixels, &places) in pixels.iter_mut().zip(places) {
                let new: S::u32s = colors(simd, segment, places).bitcast();
                let old = if is_first { new } else { pixels.bitcast() };
                *pixels = places.simd_ge(segment.start).select(new, old).bitcast();
            }
            is_first = false;
        }
    }
}

impl Stops<'_> {
    /// A stop's place, which is moved up to an earlier one's, and its pixel.
    #[inline(always)]
    fn stop(self, (place, color): (f32, Color), earlier: f32) -> (f32, u32) {
        let color = color.with_alpha(scale(color.a, self.gradient.opacity));
        let pixel = match self.is_straight {
            true => self.format.in_order(color.into()),
            false => self.format.working_color(color).0,
        };
        let place = if place > 1.0 { 1.0 } else { place };
        (if place > earlier { place } else { earlier }, u32::from_le_bytes(pixel))
    }

    /// The segments in order: at most as many as there are stops.
    #[inline(always)]
    fn segments(self) -> impl Iterator<Item = Segment> {
        let stops = self.gradient.stops;
        let mut from = self.stop(stops[0], 0.0);
        // The first segment also colours all that lies before it, so it must not be a step.
        let slopes =
            stops.get(1).is_some_and(|&next| self.stop(next, from.0).0 - from.0 >= SHORTEST);
        stops[usize::from(slopes)..].iter().map(
            #[inline(always)]
            move |&stop| {
                let to = self.stop(stop, from.0);
                let from = core::mem::replace(&mut from, to);
                if to.0 - from.0 >= SHORTEST { Segment::new([from, to]) } else { Segment::flat(to) }
            },
        )
    }
}

/// The segment of each place. `earliest` is where to begin, and becomes the first that is taken.
#[inline(always)]
fn search<S: Lanes>(
    simd: S,
    all: &[Segment],
    earliest: &mut usize,
    places: S::f32s,
) -> Segments<S> {
    while *earliest > 0 && places.simd_ge(all[*earliest].start).any_false() {
        *earliest -= 1;
    }
    while let Some(next) = all.get(*earliest + 1)
        && places.simd_ge(next.start).all_true()
    {
        *earliest += 1;
    }
    let mut segments = all[*earliest].splat(simd);
    for next in &all[*earliest + 1..] {
        if places.simd_ge(next.start).all_false() {
            break;
        }
        segments = next.after(simd, segments, places);
    }
    segments
}

/// The pixel at each place of its segment. Places beyond its ends are clamped, and NaN is its start.
#[inline(always)]
fn colors<S: Lanes>(simd: S, segments: Segments<S>, places: S::f32s) -> S::u8s {
    let Segment { rate, offset, from, gains, .. } = segments;
    let amounts = simd.at_least(places * rate + offset, WHOLE).lesser(WHOLE + FULL);
    let amounts: S::i16s = simd.low_words(amounts.bitcast()).bitcast();
    let [even, odd] = gains.mapped(
        #[inline(always)]
        |gains| simd.part_of(gains.bitcast(), amounts),
    );
    // No channel leaves its byte, so two can be added as one word.
    (from.bitcast::<S::i16s>() + even + (odd << 8)).bitcast()
}
