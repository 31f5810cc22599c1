//! Drawing sprites through any affine transform.

mod axis;
mod effects;
mod pattern;

use core::ops::Range;

use self::axis::Axis;
pub(super) use self::effects::draw_effects;
pub(crate) use self::pattern::Pattern;
use crate::few::Few;
use crate::geometry::ceil;
use crate::kernels::Grid;
use crate::pipeline::{paint_turned, paint_upright};
use crate::raster::Target;
use crate::sprite::{Edges, Source};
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
        return crate::shape::fill_bounds(target, source, transform);
    }
    match &source.effects {
        None => draw_within_bounds(target, source, transform),
        Some(effects) => (effects.routes.draw)(target, source, transform),
    }
}

/// If it is turned, the sprite is stored as it is, and needs no more than the bilinear filter.
fn draw_within_bounds(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    if let Some((flip, at)) = as_blit(source, transform) {
        return super::blit::blit_flipped(target, source, source.flip.then(flip), at);
    }
    let (bounds, visible) = (source.bounds(), target.visible());
    let area = transform.bounds(bounds).intersect(visible);
    if area.is_empty() || bounds.is_empty() {
        return;
    }
    let Some(placement) = Placement::new(bounds, source.flip, transform) else { return };
    match placement.is_transposed() {
        Some(is_transposed) => placement.paint_upright(
            target,
            source,
            upright_area(transform, bounds).intersect(area),
            is_transposed,
        ),
        None => {
            for band in bands(area) {
                let Placement { u, v, .. } = &placement;
                let slopes = [[u.across, v.across], [u.down, v.down]];
                paint_turned(target, source, (slopes, band), placement.rows(band));
            }
        }
    }
}

/// The pixels whose centres an upright rectangle holds. They follow from its own edges, which a
/// neighbour shares, rather than from steps, which round.
#[inline]
fn upright_area(transform: &Transform, bounds: Rect) -> Rect {
    let first = transform.map([bounds.left(), bounds.top()].mapped(f64::from));
    let last = transform.map([bounds.right(), bounds.bottom()].mapped(f64::from));
    let [[left, right], [top, bottom]] = [0, 1].mapped(|axis| {
        [first[axis].min(last[axis]), first[axis].max(last[axis])].mapped(|edge| ceil(edge - 0.5))
    });
    Rect::from_edges(left, top, right, bottom)
}

fn bands(area: Rect) -> impl Iterator<Item = Rect> {
    area.rows()
        .step_by(BAND as usize)
        .map(move |top| area.intersect(Rect::new(area.left(), top, area.width(), BAND)))
}

/// The most rows that edges are stepped over, so that the steepest cannot overflow.
const BAND: u32 = 4096;

/// How to flip and where to blit, if that gives the same pixels.
fn as_blit(source: &Source<'_>, transform: &Transform) -> Option<(Flip, Point)> {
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

/// A sprite's place on a target.
struct Placement {
    anchor: Point,
    u: Axis,
    v: Axis,
}

impl Placement {
    #[inline(always)]
    fn new(bounds: Rect, flip: Flip, transform: &Transform) -> Option<Self> {
        let reach = transform.bounds(bounds);
        let inverse = transform.inverse()?;
        // Rounding errors grow from the anchor, so it is where the sprite comes nearest the origin.
        let anchor =
            Point::new(0.clamp(reach.left(), reach.right()), 0.clamp(reach.top(), reach.bottom()));
        let [u, v] = inverse.map([anchor.x, anchor.y].mapped(|pixel| f64::from(pixel) + 0.5));
        let ([across, down, _], [left, top]) =
            (inverse.columns, [bounds.left(), bounds.top()].mapped(f64::from));
        let u = Axis::new(u - left, [across[0], down[0]], bounds.width(), flip.is_horizontal())?;
        let v = Axis::new(v - top, [across[1], down[1]], bounds.height(), flip.is_vertical())?;
        Some(Self { anchor, u, v })
    }

    /// Whether the sprite's rows run down the target, if its sides are upright.
    #[inline]
    fn is_transposed(&self) -> Option<bool> {
        match [self.u.across, self.u.down, self.v.across, self.v.down] {
            [_, 0, 0, _] => Some(false),
            [0, _, _, 0] => Some(true),
            _ => None,
        }
    }

    #[inline]
    fn past_anchor(&self, Point { x, y }: Point) -> [i64; 2] {
        [i64::from(x) - i64::from(self.anchor.x), i64::from(y) - i64::from(self.anchor.y)]
    }

    /// Where a pixel lies in the sprite.
    #[inline]
    fn position(&self, at: Point) -> [i64; 2] {
        [self.u.value(self.past_anchor(at)), self.v.value(self.past_anchor(at))]
    }

    fn paint_upright(
        &self,
        target: &mut Target<'_>,
        source: &Source<'_>,
        area: Rect,
        is_transposed: bool,
    ) {
        let [u_start, v_start] = self.position(area.origin());
        let (u, v) = ((&self.u, u_start), (&self.v, v_start));
        let ((x, x_start), (y, y_start)) = if is_transposed { (v, u) } else { (u, v) };
        let mut row = 0;
        while row < area.height() {
            let ((height, down), mut column) = (y.walk(y_start, y.down, row..area.height()), 0);
            while column < area.width() {
                let (width, across) = x.walk(x_start, x.across, column..area.width());
                let part =
                    Rect::new(area.left() + column as i32, area.top() + row as i32, width, height);
                let walks = if is_transposed { [down, across] } else { [across, down] };
                paint_upright(
                    source,
                    &Grid { walks, is_transposed },
                    target.format(),
                    &mut target.block(part),
                );
                column += width;
            }
            row += height;
        }
    }

    /// Each row of a band, the columns covered there, and the position of the first in the sprite.
    #[inline(always)]
    fn rows(&self, band: Rect) -> impl Iterator<Item = (i32, Range<i32>, [i64; 2])> {
        let (Self { u, v, .. }, mut next) = (self, self.position(band.origin()));
        let (mut in_u, mut in_v) =
            (u.inside(next[0], u.across, u.down), v.inside(next[1], v.across, v.down));
        band.rows().map(
            #[inline(always)]
            move |y| {
                let (in_u, in_v, start) = (in_u(), in_v(), next);
                next = [start[0] + u.down, start[1] + v.down];
                let end = in_u.end.min(in_v.end).min(band.width().into()).max(0);
                let first = in_u.start.max(in_v.start).max(0).min(end);
                let columns = band.left() + first as i32..band.left() + end as i32;
                let moved = |start: i64, step: i64| start.wrapping_add(first * step);
                (y, columns, [moved(start[0], u.across), moved(start[1], v.across)])
            },
        )
    }
}
