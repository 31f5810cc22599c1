//! Choosing, for each triangle, the cheapest way that gives its bytes.

use super::group::{Group, PIXEL, Traits};
use super::pen::{Nib, Style};
use crate::{Address, Blend, Color, Flip, PixelFormat};

#[derive(Clone, Copy)]
pub(super) enum Way {
    /// A pixel at a time, which suits every triangle.
    Shaded(Nib),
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
    /// So many more places are worth a look.
    Unknown(u8),
}

pub(super) struct Reducer<'a> {
    style: &'a Style<'a>,
    blank: Blank,
    may_fill: bool,
    may_stamp: bool,
    has_depth: bool,
}

impl<'a> Reducer<'a> {
    #[inline(always)]
    pub(super) fn new(style: &'a Style<'a>, has_depth: bool) -> Self {
        let (Style { plan, look, to }, blend) = (style, style.look.blend);
        let is_built_in = plan.pixel_fn.is_none();
        let has_own_texels = !plan.has_mipmaps() && look.address != Address::Transparent;
        // These would tell a straight colour from the same one that a texel has premultiplied.
        let is_premultiplying = is_built_in && !matches!(blend, Blend::Replace | Blend::Fade);
        let blank = match () {
            () if plan.texture.is_none() => Blank::Everywhere,
            () if look.is_paint() && (is_premultiplying || blend == Blend::Replace) => {
                Blank::Everywhere
            }
            () if is_premultiplying
                && has_own_texels
                && look.effects.is_none()
                && *to != PixelFormat::Indexed8 =>
            {
                Blank::Unknown(4)
            }
            () => Blank::Unknown(0),
        };
        let may_fill = is_built_in
            && blend != Blend::Fade
            && look.effects.is_none()
            && !(look.dithered && to.bytes() == 2);
        let may_stamp = is_built_in
            && has_own_texels
            && look.flip == Flip::None
            && look.derived().is_none()
            && look.filter_keeps_pixels();
        Self { style, blank, may_fill, may_stamp, has_depth }
    }

    /// A place in the texture that is worth testing for white.
    #[inline]
    pub(super) fn suspect(&self, group: &Group) -> Option<[f32; 2]> {
        let Blank::Unknown(1..) = self.blank else { return None };
        (0..group.len).find(|&at| group.traits[at].has(Traits::ONE_TEXEL)).map(|at| group.uv(at))
    }

    pub(super) fn learn(&mut self, uv: [f32; 2], is_white: bool) {
        if let Blank::Unknown(tries) = self.blank {
            self.blank = if is_white { Blank::At(uv) } else { Blank::Unknown(tries - 1) };
        }
    }

    #[inline(always)]
    fn is_blank(&self, group: &Group, triangle: usize) -> bool {
        match self.blank {
            Blank::Everywhere => true,
            Blank::At(uv) => {
                group.traits[triangle].has(Traits::ONE_TEXEL) && group.uv(triangle) == uv
            }
            Blank::Unknown(_) => false,
        }
    }

    /// Changing pens has a price, so a small triangle keeps the `current` one if it can.
    #[inline(always)]
    pub(super) fn way(&self, group: &Group, triangle: usize, current: Option<Nib>) -> Way {
        let Style { plan, look, to } = self.style;
        let (traits, is_indexed) = (group.traits[triangle], *to == PixelFormat::Indexed8);
        let color = if is_indexed { Color::WHITE } else { group.color(triangle) };
        let has_one_color =
            is_indexed || (traits.has(Traits::ONE_COLOR) && self.style.takes_as_tint(color));
        let is_rectangle = has_one_color && !self.has_depth && group.starts_rectangle(triangle);
        if self.is_blank(group, triangle) {
            return match self.may_fill && has_one_color {
                true if is_rectangle && self.is_blank(group, triangle + 1) => Way::Rectangle(color),
                true if traits.has(Traits::BROAD) => Way::Solid(color),
                _ => Way::Shaded(Nib::Colors),
            };
        }
        if !has_one_color {
            return Way::Shaded(Nib::Lit);
        }
        if is_rectangle
            && self.may_stamp
            && let Some(texel) = self.first_texel(group, triangle)
        {
            return Way::Stamp(color, texel);
        }
        // Lighting would premultiply texels that are to stay straight, and come before a flash.
        let is_copy = look.blend == Blend::Replace && color == Color::WHITE;
        let flashes = look.effects.as_ref().is_some_and(|effects| effects.flash.a > 0);
        Way::Shaded(match current {
            _ if plan.pixel_fn.is_some() && !is_copy => Nib::Lit,
            _ if is_indexed || is_copy || flashes || traits.has(Traits::BROAD) => {
                Nib::Tinted(color)
            }
            Some(nib @ (Nib::Lit | Nib::Tinted(_))) if nib != Nib::Tinted(color) => Nib::Lit,
            _ => Nib::Tinted(color),
        })
    }

    /// The texel of a rectangle's first pixel, if every pixel's centre falls on the centre of its own.
    #[inline(always)]
    fn first_texel(&self, group: &Group, first: usize) -> Option<[usize; 2]> {
        let (pixels, mut texel) = (&self.style.look.pixels, [0; 2]);
        for (axis, side) in [pixels.width(), pixels.height()].into_iter().enumerate() {
            let (start, end) = (group.boxes[axis][first], group.boxes[axis + 2][first]);
            let seen_from = |corner: usize, triangle: usize| {
                let corners = &group.corners[corner];
                let pixels =
                    (corners.snapped[axis][triangle] - start * PIXEL) as f32 / PIXEL as f32;
                corners.uv[axis][triangle] * side as f32 - pixels
            };
            let nearest = (seen_from(0, first) + 0.5) as u16;
            let last = u32::from(nearest) + (end - start) as u32;
            // The filter rounds to 128ths of a texel, after floats have erred eight times at most.
            let tolerance = 1.0 / 256.0 - (last + 128) as f32 / (1 << 21) as f32;
            let mut fits = last <= side;
            for corner in 0..3 {
                for triangle in [first, first + 1] {
                    fits &= (seen_from(corner, triangle) - f32::from(nearest)).abs() < tolerance;
                }
            }
            texel[axis] = fits.then_some(nearest.into())?;
        }
        Some(texel)
    }
}
