//! Strength reduction: drawing each triangle as a fill, a blit or fragments, whichever is cheapest
//! for the same bytes.

use fearless_simd::prelude::*;
use fearless_simd::{f32x8, i32x8, u32x8};

use super::corners::PIXEL;
use super::group::{TriangleGroup, next, three};
use super::pipeline::{MeshStyle, PipelineKey, Shading};
use crate::composite::Output;
use crate::paint::Compositing;
use crate::simd::{Each, LaneMask};
use crate::{Blend, Color, Filter, Flip, PixelFormat, SimdLevel, SimdTask};

#[derive(Clone, Copy)]
pub(super) enum Method {
    /// A pixel at a time, which suits every triangle.
    Shaded(Shading),
    /// As spans of one colour.
    Solid(Color),
    /// With the next triangle, as a fill.
    Rectangle(Color),
    /// With the next triangle, as a blit from this column and row of the texture.
    Stamp(Color, [usize; 2]),
}

/// Where the texture is opaque white, and so changes nothing. Interfaces keep such a texel for
/// their untextured shapes.
#[derive(Clone, Copy, PartialEq)]
enum Blank {
    Everywhere,
    At([f32; 2]),
    /// The number of texture coordinates that are still worth probing.
    Unknown(u8),
}

pub(super) struct Reducer<'a> {
    style: &'a MeshStyle<'a>,
    blank: Blank,
    may_fill: bool,
    may_stamp: bool,
    has_depth: bool,
    sorted: Sorted,
}

/// What is known of the current group.
#[derive(Default)]
struct Sorted {
    blank: LaneMask,
    /// Triangles whose colours are interpolated or filtered, on a target that then dithers them.
    dithered: LaneMask,
    /// Triangles whose first corner has the colour of the group's first.
    like_first: LaneMask,
    /// Triangles that start a rectangle which is blank, or whose pixels' centres fall on those of
    /// their own texels.
    fills: LaneMask,
    stamps: LaneMask,
    /// The column and row of each stamp's first texel.
    texels: [Each<i32>; 2],
}

impl<'a> Reducer<'a> {
    #[inline(always)]
    pub(super) fn new(style: &'a MeshStyle<'a>, has_depth: bool) -> Self {
        let (MeshStyle { plan, paint, .. }, to) = (style, style.output.format);
        let Compositing { flash, blend, dithered, .. } = paint.compositing;
        let is_built_in = plan.pixel_fn.is_none();
        let has_own_texels = !plan.has_mipmaps()
            && paint.is_stored()
            && !paint.has_clear_surround()
            && !paint.filter.needs_footprints();
        // Whether a corner's colour may be painted as a solid one.
        let is_direct = is_built_in && blend != Blend::Fade && flash.a == 0;
        let blank = match () {
            () if plan.texture.is_none() => Blank::Everywhere,
            () if !(is_direct && has_own_texels) => Blank::Unknown(0),
            () if paint.is_solid && paint.key.is_none() => Blank::Everywhere,
            // These targets would tell a straight colour from the same one that a texel has
            // premultiplied.
            () if to.is_straight() || to == PixelFormat::Indexed8 => Blank::Unknown(0),
            () => Blank::Unknown(4),
        };
        // A fill stores the depth of all its pixels, also of those that a mask hides.
        let has_holes = has_depth && plan.depth.writes() && style.output.is_covered;
        let may_fill = is_direct && !has_holes && !(dithered && to.bytes() == 2);
        let may_stamp = is_built_in
            && has_own_texels
            && paint.flip == Flip::None
            && paint.filter_keeps_pixels(to);
        Self { style, blank, may_fill, may_stamp, has_depth, sorted: Sorted::default() }
    }

    /// Texture coordinates that are worth probing for white.
    #[inline]
    pub(super) fn suspect(&self, group: &TriangleGroup) -> Option<[f32; 2]> {
        let Blank::Unknown(1..) = self.blank else { return None };
        group.traits.one_texel.take(1).next().map(|at| group.uv(at))
    }

    pub(super) fn learn(&mut self, uv: [f32; 2], is_white: bool) {
        if let Blank::Unknown(tries) = self.blank {
            self.blank = if is_white { Blank::At(uv) } else { Blank::Unknown(tries - 1) };
        }
    }

    /// Classifies a group's triangles, before any is asked about.
    #[inline(never)]
    pub(super) fn sort(&mut self, group: &TriangleGroup) {
        struct Sorting<'r, 'a>(&'r mut Reducer<'a>, &'r TriangleGroup);
        impl SimdTask for Sorting<'_, '_> {
            #[inline(always)]
            fn run<S: Simd>(self, simd: S) {
                self.0.sort_in_lanes(simd, self.1);
            }
        }
        SimdLevel::current().dispatch(Sorting(self, group));
    }

    #[inline(always)]
    fn sort_in_lanes<S: Simd>(&mut self, simd: S, group: &TriangleGroup) {
        let (first, sorted) = (&group.corners[0], &mut self.sorted);
        sorted.like_first =
            LaneMask::of(u32x8::simd_from(simd, first.color).simd_eq(first.color[0]));
        sorted.blank = match self.blank {
            Blank::Everywhere => LaneMask::ALL,
            Blank::At([u, v]) => {
                let (us, vs) =
                    (f32x8::simd_from(simd, first.uv[0]), f32x8::simd_from(simd, first.uv[1]));
                group.traits.one_texel & LaneMask::of(us.simd_eq(u) & vs.simd_eq(v))
            }
            Blank::Unknown(_) => LaneMask::NONE,
        };
        let MeshStyle { plan, paint, output } = self.style;
        let is_filtered = paint.filter != Filter::Nearest && self.blank != Blank::Everywhere;
        let interpolated = !group.traits.one_color
            | (!group.traits.one_texel).when(is_filtered)
            | LaneMask::ALL.when(plan.pixel_fn.is_some());
        sorted.dithered = interpolated.when(output.format.bytes() == 2);
        let rectangles = group.traits.rectangles.when(!self.has_depth);
        sorted.fills = rectangles.when(self.may_fill) & sorted.blank.with_next();
        sorted.stamps = rectangles.when(self.may_stamp) & !sorted.blank;
        let pixels = &self.style.paint.pixels;
        for (axis, side) in [pixels.width(), pixels.height()].into_iter().enumerate() {
            if sorted.stamps.is_empty() {
                return;
            }
            let start = i32x8::simd_from(simd, group.boxes[axis]);
            // The texel at the box's corner, as each corner has it.
            let mut seen = three!(group, f32x8, simd, uv[axis]);
            for (seen, snapped) in seen.iter_mut().zip(three!(group, i32x8, simd, snapped[axis])) {
                *seen = *seen * side as f32
                    - (snapped - (start << 8)).to_float::<f32x8<S>>() * (1.0 / PIXEL as f32);
            }
            let nearest = seen[0].round_ties_even();
            let last = nearest
                + (i32x8::simd_from(simd, group.boxes[axis + 2]) - start).to_float::<f32x8<S>>();
            // The filter rounds to 128ths of a texel, after floats have erred eight times at most.
            let tolerance = (last + 128.0) * (-1.0 / (1 << 21) as f32) + 1.0 / 256.0;
            let mut fits = nearest.simd_ge(0.0) & last.simd_le(side as f32);
            for seen in seen {
                fits &= (seen - nearest).abs().simd_lt(tolerance);
            }
            let texels: i32x8<S> = nearest.to_int();
            sorted.stamps = sorted.stamps
                & LaneMask::of(fits).with_next()
                & LaneMask::of(texels.simd_eq(next(texels)));
            sorted.texels[axis] = texels.to_array();
        }
    }

    /// The key of a triangle's pipeline under a shading.
    #[inline(always)]
    pub(super) fn key(&self, triangle: usize, shading: Shading) -> PipelineKey {
        PipelineKey { shading, dithers: self.sorted.dithered.has(triangle) }
    }

    /// Triangles that the `current` pipeline surely suits best, so that [`method`](Self::method) need not be asked.
    #[inline(always)]
    pub(super) fn suited_by(
        &self,
        group: &TriangleGroup,
        current: Option<PipelineKey>,
    ) -> LaneMask {
        let (&Sorted { blank, dithered, like_first, fills, stamps, .. }, traits) =
            (&self.sorted, group.traits);
        let is_indexed = self.style.output.format == PixelFormat::Indexed8;
        let alike = if current.is_some_and(|key| key.dithers) { dithered } else { !dithered };
        alike
            & match current.map(|key| key.shading) {
                Some(Shading::Colors) => blank & !fills & !(traits.one_color & traits.broad),
                Some(Shading::Tinted(_)) if is_indexed => !blank & !stamps,
                Some(Shading::Tinted(color)) => {
                    (traits.one_color & like_first & !blank & !stamps).when(color == group.color(0))
                }
                Some(Shading::Lit) => !blank & !traits.one_color,
                Some(Shading::Stamping(_)) | None => LaneMask::NONE,
            }
    }

    /// The colour of a triangle that can be filled.
    #[inline(always)]
    pub(super) fn solid(&self, group: &TriangleGroup, triangle: usize) -> Option<Color> {
        let is_solid = self.may_fill && (self.sorted.blank & group.traits.one_color).has(triangle);
        Some(group.color(triangle)).filter(|&color| is_solid && self.style.takes_as_tint(color))
    }

    /// Changing pipelines has a price, so a small triangle keeps the `current` one if it can.
    #[inline(always)]
    pub(super) fn method(
        &self,
        group: &TriangleGroup,
        triangle: usize,
        current: Option<Shading>,
    ) -> Method {
        let (MeshStyle { plan, paint, output: Output { format: to, .. } }, sorted) =
            (self.style, &self.sorted);
        let (is_broad, is_indexed) =
            (group.traits.broad.has(triangle), *to == PixelFormat::Indexed8);
        if sorted.blank.has(triangle) {
            return match self.solid(group, triangle) {
                Some(color) if sorted.fills.has(triangle) => Method::Rectangle(color),
                Some(color) if is_broad => Method::Solid(color),
                _ => Method::Shaded(Shading::Colors),
            };
        }
        let color = if is_indexed { Color::WHITE } else { group.color(triangle) };
        if !(is_indexed || group.traits.one_color.has(triangle) && self.style.takes_as_tint(color))
        {
            return Method::Shaded(Shading::Lit);
        }
        if sorted.stamps.has(triangle) {
            return Method::Stamp(
                color,
                [sorted.texels[0][triangle] as usize, sorted.texels[1][triangle] as usize],
            );
        }
        // Lighting rounds to premultiplied bytes, which a straight target would show, and comes before a flash.
        let is_straight = to.is_straight() || plan.pixel_fn.is_some();
        let flashes = paint.compositing.flash.a > 0;
        Method::Shaded(match current {
            _ if is_indexed || is_straight || flashes || is_broad => Shading::Tinted(color),
            Some(shading @ (Shading::Lit | Shading::Tinted(_)))
                if shading != Shading::Tinted(color) =>
            {
                Shading::Lit
            }
            _ => Shading::Tinted(color),
        })
    }
}
