//! Drawing sprites through any affine transform.

use super::blit::blit_flipped;
use crate::few::Few;
use crate::geometry::ceil;
use crate::paint::{Edges, Source};
use crate::raster::fill_bounds;
use crate::shader::{Mapping, paint_rotated};
use crate::surface::Target;
use crate::{BufferMut, Filter, Flip, Format, Point, Raster, Rect, Sprite, Transform};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a sprite turned, scaled or at a fractional position, through its [`Filter`].
    ///
    /// A pixel is drawn if its centre falls inside the sprite, or on its top or left side. A filtered
    /// sprite that is not axis-aligned has anti-aliased sides instead. Quarter turns and flips are exact.
    /// Upright sprites that share an edge share no pixel: see [`Transform::camera`].
    /// A transform that is singular or not finite draws nothing.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const BLOCK: View<Indexed8> = View::constant(&[1, 2, 3, 4], 2);
    /// let mut screen = Surface::<Indexed8>::new((2, 2))?;
    /// screen.draw(BLOCK, Transform::at((1.0, 1.0)).rotate(Angle::degrees(90.0)).pivot((1.0, 1.0)));
    /// assert_eq!(screen.bytes(), [3, 1, 4, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline]
    pub fn draw<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, transform: Transform) {
        draw(&mut self.target(), &sprite.into().source, &transform);
    }
}

#[inline]
pub(crate) fn draw(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    let source = &source.sampled(source.filter != Filter::Nearest && transform.keeps_grid());
    let is_anti_aliased = match source.edges {
        Edges::AsFiltered => source.filter != Filter::Nearest && !transform.is_axis_aligned(),
        edges => edges == Edges::AntiAliased,
    };
    if is_anti_aliased && source.extended().is_none() {
        return fill_bounds(target, source, transform);
    }
    match &source.effects {
        None => draw_within_bounds(target, source, transform),
        Some(effects) => (effects.routes.draw)(target, source, transform),
    }
}

/// If it is turned, the sprite is stored as it is, and needs no more than the bilinear filter.
pub(super) fn draw_within_bounds(
    target: &mut Target<'_>,
    source: &Source<'_>,
    transform: &Transform,
) {
    if let Some((flip, at)) = as_blit(source, transform) {
        return blit_flipped(target, source, source.flip.then(flip), at);
    }
    let (bounds, visible) = (source.bounds(), target.visible());
    let area = transform.bounds(bounds).intersect(visible);
    if area.is_empty() || bounds.is_empty() {
        return;
    }
    let Some(mapping) = Mapping::new(bounds, source.flip, transform) else { return };
    match mapping.is_transposed() {
        Some(is_transposed) => mapping.paint_axis_aligned(
            target,
            source,
            axis_aligned_area(transform, bounds).intersect(area),
            is_transposed,
        ),
        None => {
            for band in bands(area) {
                let Mapping { u, v, .. } = &mapping;
                let slopes = [[u.across, v.across], [u.down, v.down]];
                paint_rotated(target, source, (slopes, band), mapping.rows(band));
            }
        }
    }
}

/// The pixels whose centres an upright rectangle holds. They follow from its own edges, which a
/// neighbour shares, rather than from steps, which round.
#[inline]
fn axis_aligned_area(transform: &Transform, bounds: Rect) -> Rect {
    let first = transform.map([bounds.left(), bounds.top()].mapped(f64::from));
    let last = transform.map([bounds.right(), bounds.bottom()].mapped(f64::from));
    let [[left, right], [top, bottom]] = [0, 1].mapped(|axis| {
        [first[axis].min(last[axis]), first[axis].max(last[axis])].mapped(|edge| ceil(edge - 0.5))
    });
    Rect::from_edges(left, top, right, bottom)
}

pub(super) fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    area.rows()
        .step_by(BAND as usize)
        .map(move |top| area.intersect(Rect::new(area.left(), top, area.width(), BAND)))
}

/// The most rows that edges are stepped over, so that the steepest cannot overflow.
const BAND: u32 = 4096;

/// How to flip and where to blit, if that gives the same pixels.
pub(super) fn as_blit(source: &Source<'_>, transform: &Transform) -> Option<(Flip, Point)> {
    let ([[across @ (1.0 | -1.0), 0.0], [0.0, 1.0], offset], bounds) =
        (transform.columns, source.bounds())
    else {
        return None;
    };
    let flip = if across < 0.0 { Flip::Horizontal } else { Flip::None };
    let [x, y] = offset.mapped(|value| ceil(value - 0.5));
    let fits = |value: f64| f64::from(i32::MIN) - 1.0 < value && value <= i32::MAX.into();
    let is_sharp = source.filter == Filter::Nearest && offset.iter().all(|value| fits(value - 0.5));
    // A blit mirrors a sprite within its bounds, and a transform about its origin.
    let x = if flip == Flip::None {
        x
    } else {
        x.checked_sub(bounds.left())?.checked_sub(bounds.right())?
    };
    is_sharp.then_some((flip, Point::new(x, y)))
}
