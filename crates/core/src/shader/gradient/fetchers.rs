//! Fetchers for linear and radial gradients of a few stops, where each lane selects its segment.

use super::field::{Field, Kind, Row};
use super::ramp::{Ramp, Segment, colors, premultiplied};
use crate::shader::fetcher::{Fetcher, SpanFetcher};
use crate::simd::{IS_SMALL, Lanes, Scratch};
use crate::{Gradient, PixelFormat, Point};

/// With more, it is quicker to colour a chunk with only the segments that it has.
const MAX_STOPS: usize = 8;

/// Gives `paint` the gradient's fetcher if it has one, and whether all its stops are opaque.
#[inline(always)]
pub(crate) fn with_gradient_fetcher(
    gradient: &Gradient<'_>,
    field: &Field,
    format: PixelFormat,
    paint: impl FnOnce(Option<&dyn SpanFetcher>, bool),
) {
    let (ramp, mut segments) = (Ramp::new(gradient, format), Scratch::<Segment, MAX_STOPS>::new());
    if !IS_SMALL && gradient.stops.len() <= MAX_STOPS && !field.has_clear_surround() {
        segments.extend(ramp.segments());
    }
    let colors = Colors::new(&segments, ramp.is_straight);
    let fetcher: Option<&dyn SpanFetcher> = match (colors, field.kind) {
        (Some(colors), _) if field.is_vertical() => Some(&Vertical(*field, colors)),
        (Some(colors), Kind::Linear) => Some(&Varying::<false>(*field, colors)),
        (Some(colors), Kind::Radial) => Some(&Varying::<true>(*field, colors)),
        _ => None,
    };
    paint(fetcher, ramp.is_opaque());
}

/// All of a ramp's segments. The first two are held by value, so that they can stay in registers.
#[derive(Clone, Copy)]
struct Colors<'a> {
    first: Segment,
    second: Option<Segment>,
    rest: &'a [Segment],
    is_straight: bool,
}

impl<'a> Colors<'a> {
    #[inline(always)]
    fn new(segments: &'a [Segment], is_straight: bool) -> Option<Self> {
        let (first, second) = (*segments.first()?, segments.get(1).copied());
        Some(Self { first, second, rest: segments.get(2..).unwrap_or(&[]), is_straight })
    }

    #[inline(always)]
    fn at<S: Lanes>(&self, simd: S, places: S::f32s) -> S::u8s {
        let mut segments = self.first.splat(simd);
        if let Some(second) = &self.second {
            segments = second.after(simd, segments, places);
            for later in self.rest {
                segments = later.after(simd, segments, places);
            }
        }
        let mixed = colors(simd, segments, places);
        if self.is_straight { premultiplied(simd, mixed) } else { mixed }
    }
}

/// A linear or radial gradient.
#[derive(Clone, Copy)]
struct Varying<'a, const IS_RADIAL: bool>(Field, Colors<'a>);

impl<const IS_RADIAL: bool> Fetcher for Varying<'_, IS_RADIAL> {
    type Cursor<S: Lanes> = Row<S>;

    #[inline(always)]
    fn start<S: Lanes>(&self, simd: S, at: Point) -> Row<S> {
        self.0.start(simd, at)
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, simd: S, row: &mut Row<S>) -> S::u8s {
        let kind = if IS_RADIAL { Kind::Radial } else { Kind::Linear };
        self.1.at(simd, self.0.places(simd, kind, row))
    }
}

/// A linear gradient that has one colour for each row.
#[derive(Clone, Copy)]
struct Vertical<'a>(Field, Colors<'a>);

impl Fetcher for Vertical<'_> {
    type Cursor<S: Lanes> = S::u8s;

    #[inline(always)]
    fn start<S: Lanes>(&self, simd: S, at: Point) -> S::u8s {
        self.1.at(simd, self.0.places(simd, Kind::Linear, &mut self.0.start(simd, at)))
    }

    #[inline(always)]
    fn next<S: Lanes>(&self, _: S, color: &mut S::u8s) -> S::u8s {
        *color
    }
}
