//! Scaling a sprite to a rectangle.

use super::blit::blit_stored;
use crate::composite::Target;
use crate::few::Few;
use crate::geometry::{Grid, Walk};
use crate::paint::Source;
use crate::shader::{GridPainter, paint_any_grid, paint_plain_grid};
use crate::simd::IS_SMALL;
use crate::{BufferMut, Color, Filter, Flip, Format, Point, Raster, Rect, Size, Sprite};

impl<F: Format, B: BufferMut> Raster<F, B> {
    /// Draws a sprite scaled to fill `rect`, through the sprite's [`Filter`].
    ///
    /// With the nearest filter, stretching `s` pixels over `d` shows pixel `(2i + 1) s / 2d` at
    /// place `i`, exactly, under any clip. A flip mirrors the result.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Indexed8>::new((5, 1))?;
    /// screen.stretch(View::<Indexed8>::constant(&[1, 2], 2), Rect::new(0, 0, 5, 1));
    /// assert_eq!(screen.bytes(), [1, 1, 2, 2, 2]);
    /// # Ok::<(), Error>(())
    /// ```
    #[inline(always)]
    pub fn stretch<'a>(&mut self, sprite: impl Into<Sprite<'a, F::Ink>>, rect: Rect) {
        let source = &sprite.into().part_at_origin().source;
        let painter = if source.is_plain() { paint_plain_grid } else { paint_any_grid };
        stretch(&mut self.masked_target(source.mask), source, rect, painter);
    }
}

impl Sprite<'_, Color> {
    /// Whether a stretch of the sprite surely occludes what lies below. Not for users.
    #[doc(hidden)]
    pub fn is_opaque(&self) -> bool {
        self.source.is_opaque()
    }
}

/// The source's top left pixel is at its origin, and the painter suits the source.
pub(super) fn stretch(
    target: &mut Target<'_>,
    source: &Source<'_>,
    rect: Rect,
    painter: GridPainter,
) {
    let (area, texels) = (rect.intersect(target.visible()), source.bounds().size());
    if area.is_empty() || texels.area() == 0 {
        return;
    }
    let is_unscaled = texels == rect.size();
    if is_unscaled && source.is_stored() {
        return blit_stored(target, source, source.flip, rect.origin());
    }
    let (source, corner) =
        (&source.sampled(is_unscaled), [rect.left(), rect.top()].mapped(i64::from));
    // A walk stays exact over fewer pixels of a larger rectangle.
    let side = if rect.width().max(rect.height()) <= 1 << 25 { Size::MAX_SIDE } else { 256 };
    for top in area.rows().step_by(side as usize) {
        for left in area.columns().step_by(side as usize) {
            let part = area.intersect(Rect::new(left, top, side, side));
            painter(target, source, &grid(source, corner, rect.size(), part), part);
        }
    }
}

/// A blit is a stretch to the same size, and only that can read packed or outlined texels.
pub(super) fn blit_decoded(target: &mut Target<'_>, source: &Source<'_>, flip: Flip, at: Point) {
    let (source, bounds) = (&Source { flip, filter: Filter::Nearest, ..*source }, source.bounds());
    let area = bounds.translate(at).intersect(target.visible());
    let corner = [(bounds.left(), at.x), (bounds.top(), at.y)]
        .mapped(|(edge, at)| i64::from(edge) + i64::from(at));
    if !area.is_empty() {
        paint_any_grid(target, source, &grid(source, corner, bounds.size(), area), area);
    }
}

/// The samples for an area of the rectangle that has this corner and size.
fn grid(source: &Source<'_>, [left, top]: [i64; 2], size: Size, area: Rect) -> Grid {
    let texels = source.bounds().size();
    let across = [(i64::from(area.left()) - left) as u32, area.width(), size.width];
    let down = [(i64::from(area.top()) - top) as u32, area.height(), size.height];
    let columns = walk(texels.width, across, source.flip.is_horizontal());
    let rows = walk(texels.height, down, source.flip.is_vertical());
    Grid { walks: [columns, rows], is_transposed: false }
}

/// The sample positions of `shown` pixels, after `skipped` of the `pixels` that show `texels`.
///
/// Start and step are rounded up, which adds less than 2^-48 texels a pixel. No exact position is
/// within `2^-8 / pixels` below a 256th of a texel, so every floor to 256ths is exact while
/// `shown * pixels` is at most 2^40.
fn walk(texels: u32, [skipped, shown, pixels]: [u32; 3], flipped: bool) -> Walk {
    let first = if flipped { pixels - skipped - shown } else { skipped };
    let half_steps = |count: u64| {
        let (mut rest, pixels, mut quotient) = (count * u64::from(texels), u64::from(pixels), 0);
        if !IS_SMALL && rest >> (65 - Walk::FRACTION) == 0 {
            return (rest << (Walk::FRACTION - 1)).div_ceil(pixels) as i64;
        }
        // Long division, as one of 128 bits would take 2 KiB of flash.
        for bits in [0, 32, Walk::FRACTION - 33] {
            (quotient, rest) =
                (quotient << bits | ((rest << bits) / pixels), (rest << bits) % pixels);
        }
        (quotient + u64::from(rest > 0)) as i64
    };
    let forwards = Walk { start: half_steps(2 * u64::from(first) + 1), step: half_steps(2) };
    match flipped {
        true => Walk { start: forwards.position(shown as usize - 1), step: -forwards.step },
        false => forwards,
    }
}
