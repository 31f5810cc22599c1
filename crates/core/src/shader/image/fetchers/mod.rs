//! Fetchers for stored 32-bit texels, nearest or bilinear. They give the bytes that a
//! [`Sampler`](super::Sampler) would.

mod affine;
mod translated;

use self::affine::Affine;
use self::translated::{BilinearTranslated, Translated};
use super::affine::Plane;
use super::texels::Texels;
use crate::geometry::Mapping;
use crate::paint::Source;
use crate::shader::fetcher::{NARROW, SpanFetcher};
use crate::simd::IS_SMALL;
use crate::{Address, Filter, Rect};

/// Gives `paint` a sprite's fetcher for an area of the target, if it has one.
#[inline(always)]
pub(crate) fn with_image_fetcher(
    (source, filter): (&Source<'_>, Filter),
    mapping: &Mapping,
    area: Rect,
    paint: impl FnOnce(Option<&dyn SpanFetcher>),
) {
    let plane = Plane { mapping, tile_mode: source.tile_mode.unwrap_or(Address::Clamp) };
    let is_translated = mapping.steps() == [[1 << 32, 0], [0, 1 << 32]]
        && plane.tile_mode != Address::Mirror
        && source.pixels.width() as usize >= NARROW;
    let (translated, filtered, affine);
    let fetcher: Option<&dyn SpanFetcher> = match (texels_of(source, filter), is_translated, filter)
    {
        (None, ..) => None,
        (Some(texels), true, Filter::Nearest) => {
            translated = Translated::new(texels, plane, area);
            Some(&translated)
        }
        (Some(texels), true, _) => {
            filtered = BilinearTranslated::new(texels, plane, area);
            Some(&filtered)
        }
        (Some(texels), false, _) => {
            affine = Affine::new(texels, filter, plane, area);
            affine.as_ref().map(|fetcher| fetcher as _)
        }
    };
    paint(fetcher);
}

/// The texels, if they need no decoding and no coverage comes of them.
#[inline(always)]
fn texels_of<'a>(source: &Source<'a>, filter: Filter) -> Option<Texels<'a>> {
    let format = source.pixels.format();
    let can_sample = match filter {
        Filter::Nearest => true,
        Filter::Bilinear => !format.is_straight() && source.key.is_none(),
        _ => false,
    };
    let is_ready = format.bytes() == 4 && source.is_stored() && !source.has_clear_surround();
    if !IS_SMALL && can_sample && is_ready { source.pixels.texels() } else { None }
}

/// Division by a number of at most 2^15, as a multiplication, for dividends up to 2^16 times that.
#[derive(Clone, Copy)]
struct Divisor {
    value: u64,
    reciprocal: u64,
}

impl Divisor {
    const FRACTION: u32 = 47;

    #[inline(always)]
    fn new(value: u64) -> Self {
        Self { value, reciprocal: (1 << Self::FRACTION) / value + 1 }
    }

    /// The greatest multiple that is not above the dividend.
    #[inline(always)]
    fn round_down(self, dividend: u64) -> u64 {
        ((dividend * self.reciprocal) >> Self::FRACTION) * self.value
    }
}
