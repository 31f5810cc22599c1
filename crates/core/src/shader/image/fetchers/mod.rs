//! Fetchers for stored 32-bit texels, nearest or bilinear. They give the bytes that a
//! [`Sampler`](super::Sampler) would.

mod affine;
mod translated;

use fearless_simd::prelude::*;

use self::affine::Affine;
use self::translated::{BilinearTranslated, Translated};
use super::affine::Plane;
use super::texels::Texels;
use crate::geometry::Mapping;
use crate::paint::Source;
use crate::shader::fetcher::{NARROW, SpanFetcher};
use crate::simd::{IS_SMALL, Lanes};
use crate::{Address, Filter, Flip, Rect, Transform};

/// Gives `paint` a sprite's fetcher for an area of the target, if it has one.
#[inline(always)]
pub(crate) fn with_image_fetcher(
    (source, filter): (&Source<'_>, Filter),
    transform: &Transform,
    area: Rect,
    paint: impl FnOnce(Option<&dyn SpanFetcher>),
) {
    let (translated, filtered, affine);
    let fetcher: Option<&dyn SpanFetcher> = 'chosen: {
        let Some(texels) = texels_of(source, filter) else { break 'chosen None };
        let (bounds, tile_mode) = (source.bounds(), source.tile_mode.unwrap_or(Address::Clamp));
        let is_read_by_rows = source.flip == Flip::None
            && tile_mode != Address::Mirror
            && texels.width as usize >= NARROW;
        match Mapping::moved_position(bounds, transform, area.origin()).filter(|_| is_read_by_rows)
        {
            Some([(x, _), (y, _)]) if filter == Filter::Nearest => {
                translated = Translated::new(texels, tile_mode, area.origin(), [x, y]);
                Some(&translated)
            }
            Some(position) => {
                filtered = BilinearTranslated::new(texels, tile_mode, area.origin(), position);
                Some(&filtered)
            }
            None => {
                let Some(mapping) = &Mapping::new(bounds, source.flip, transform) else { return };
                affine = Affine::new(texels, filter, Plane { mapping, tile_mode }, area);
                affine.as_ref().map(|fetcher| fetcher as _)
            }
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

/// Wrapping without division.
#[derive(Clone, Copy)]
struct Period {
    len: i32,
    reciprocal: f32,
}

impl Period {
    /// Leaves every place as it is.
    const NONE: Self = Self { len: 0, reciprocal: 0.0 };

    #[inline(always)]
    fn new(len: i32) -> Self {
        Self { len, reciprocal: 1.0 / len as f32 }
    }

    /// Exact for places from 0 to 65,536 periods, where the quotient errs by less than a half.
    #[inline(always)]
    fn wrap<S: Lanes>(self, places: S::i32s) -> S::i32s {
        let passed: S::i32s = (places.to_float::<S::f32s>() * self.reciprocal - 0.5).to_int();
        let within_two: S::u32s = (places - passed * self.len).bitcast();
        within_two.min(within_two - self.len as u32).bitcast()
    }
}
