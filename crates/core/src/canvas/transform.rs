//! Drawing sprites through any affine transform.

use super::blit::blit_stored;
use super::shade::shade_image;
use crate::composite::{Blitter, Table, Target};
use crate::few::Few;
use crate::geometry::ceil;
use crate::paint::{Edges, Source};
use crate::raster::{Parallelogram, PlacedShape, Rasterizer};
#[cfg(target_arch = "x86_64")]
use crate::shader::copy_rotated;
use crate::shader::{GridPainter, NearestShader, ShaderPainter, paint_any_grid, paint_plain_grid};
use crate::{BufferMut, Filter, Flip, Format, Point, Raster, Rect, Shape, Sprite, Transform};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a sprite rotated, scaled or at a fractional position, through its [`Filter`].
    ///
    /// A pixel is drawn if its centre falls inside the sprite, or on its top or left side. A
    /// filtered sprite that is not axis-aligned has anti-aliased sides instead. Quarter turns and
    /// flips are exact. Axis-aligned sprites that share an edge share no pixel: see
    /// [`Transform::camera`]. A transform that is singular or not finite draws nothing.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// const BLOCK: View<Indexed8> = View::constant(&[1, 2, 3, 4], 2);
    /// let mut screen = Surface::<Indexed8>::new((2, 2))?;
    /// screen.draw(BLOCK, Transform::at((1.0, 1.0)).rotate(Angle::degrees(90.0)).pivot((1.0, 1.0)));
    /// assert_eq!(screen.bytes(), [3, 1, 4, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn draw<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, transform: Transform) {
        let source = &sprite.into().source;
        draw_transformed(&mut self.masked_target(source.mask), source, &transform);
    }
}

#[inline(always)]
pub(crate) fn draw_transformed(
    target: &mut Target<'_>,
    source: &Source<'_>,
    transform: &Transform,
) {
    if source.is_plain() {
        draw_plain(target, source, transform)
    } else {
        draw_any(target, source, transform)
    }
}

fn draw_plain(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    if let Some((flip, at)) = as_blit(source, transform) {
        return blit_stored(target, source, source.flip.then(flip), at);
    }
    if let Some(rotated) = &draw_if_axis_aligned(target, source, transform, paint_plain_grid) {
        draw_rotated(target, source, rotated);
    }
}

/// Chooses the rasterizer for a sprite's sides.
pub(super) fn draw_any(target: &mut Target<'_>, source: &Source<'_>, transform: &Transform) {
    let mut source = source.sampled(transform.keeps_grid());
    if source.filter == Filter::Nearest && source.has_clear_surround() {
        (source.tile_mode, source.edges) = (None, Edges::Aliased);
    }
    let is_anti_aliased = match source.edges {
        Edges::AsFiltered => source.filter != Filter::Nearest && !transform.is_axis_aligned(),
        edges => edges == Edges::AntiAliased,
    };
    let (source, visible) = (&source, target.visible());
    let fill = |target: &mut Target<'_>, rasterizer: &dyn Rasterizer| {
        shade_image(target, rasterizer, source, transform, None)
    };
    match (source.tile_mode, source.has_clear_surround().then(|| source.fringed()).flatten()) {
        _ if visible.is_empty() => {}
        _ if source.is_plain() => draw_plain(target, source, transform),
        (None, _) if is_anti_aliased => {
            let shape = Shape::from(source.bounds()).transform(*transform);
            PlacedShape::of_sprite(&shape, visible).iter().for_each(|shape| fill(target, shape));
        }
        (None, _) => draw_if_axis_aligned(target, source, transform, paint_any_grid)
            .iter()
            .for_each(|rotated| fill(target, rotated)),
        (Some(_), Some(fringed)) => {
            Parallelogram::new(fringed, Flip::None, transform, visible)
                .iter()
                .for_each(|fringed| fill(target, fringed));
        }
        (Some(_), None) => fill(target, &visible),
    }
}

/// Paints an axis-aligned sprite with aliased sides. For a rotated one, returns its parallelogram.
fn draw_if_axis_aligned(
    target: &mut Target<'_>,
    source: &Source<'_>,
    transform: &Transform,
    painter: GridPainter,
) -> Option<Parallelogram> {
    let sides = Parallelogram::new(source.bounds(), source.flip, transform, target.visible())?;
    let Some(is_transposed) = sides.mapping.is_transposed() else { return Some(sides) };
    let area = axis_aligned_area(transform, source.bounds()).intersect(sides.area);
    sides
        .mapping
        .for_each_grid(area, is_transposed, |grid, part| painter(target, source, grid, part));
    None
}

/// Draws a rotated sprite that [is plain](Source::is_plain).
#[inline(never)]
fn draw_rotated(target: &mut Target<'_>, source: &Source<'_>, sides: &Parallelogram) {
    let (Some(texels), mapping, mut table) = (source.pixels.texels(), &sides.mapping, Table::new())
    else {
        return;
    };
    let blitter = &Blitter::of_image(source, target.output(), sides.area.size().area(), &mut table);
    for band in sides.bands() {
        #[cfg(target_arch = "x86_64")]
        if blitter
            .as_copy()
            .is_some_and(|params| copy_rotated(texels, params, mapping, &mut target.block(band)))
        {
            continue;
        }
        let mut shader = NearestShader { mapping, texels };
        sides.rasterize_band(band, &mut ShaderPainter::new(&mut shader, blitter, target), target);
    }
}

/// The pixels whose centres an axis-aligned rectangle holds. They follow from its own edges, which a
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
    let is_in_range = offset.iter().all(|value| fits(value - 0.5));
    // A blit mirrors a sprite within its bounds, and a transform about its origin.
    let x = if flip == Flip::None {
        x
    } else {
        x.checked_sub(bounds.left())?.checked_sub(bounds.right())?
    };
    is_in_range.then_some((flip, Point::new(x, y)))
}
