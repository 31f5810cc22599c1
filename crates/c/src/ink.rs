//! What differs between drawing indices and drawing colours. Rust tells them apart by type, and C
//! by the target's format.

use rasterbob_core::{
    AnyColor, Blend, Canvas, Color, Format, Gradient, Index, Indexed8, Mesh, Paint, Shape, Sprite,
};

use crate::format::rasterbob_color;
use crate::look::Picture;
use crate::status::{Checked, RASTERBOB_BAD_VALUE, RASTERBOB_NOT_SUPPORTED, require};
use crate::target::IS_SMALL;

#[inline(always)]
pub(crate) fn color_of(color: rasterbob_color) -> Color {
    let [blue, green, red, alpha] = color.to_le_bytes();
    Color::rgba(red, green, blue, alpha)
}

#[inline(always)]
pub(crate) fn index_of(color: rasterbob_color) -> Checked<Index> {
    color.try_into().or(Err(RASTERBOB_BAD_VALUE))
}

/// One of the two kinds of target.
pub(crate) trait Inked: Format {
    fn paint(color: rasterbob_color, blend: Blend) -> Checked<Paint<Self::Ink>>;

    /// # Safety
    /// For `'a`, no `&mut` meets the span of anything that the picture reads.
    unsafe fn lend<'a>(picture: &Picture, draw: impl FnMut(Sprite<'a, Self::Ink>)) -> Checked;

    /// Gives `draw` the picture's sprite.
    ///
    /// # Safety
    /// As for [`lend`](Self::lend).
    #[inline(always)]
    unsafe fn sprite<'a>(
        picture: &Picture,
        mut draw: impl FnMut(Sprite<'a, Self::Ink>),
    ) -> Checked {
        #[inline(never)]
        unsafe fn apart<'a, F: Inked>(
            picture: &Picture,
            draw: &mut dyn FnMut(Sprite<'a, F::Ink>),
        ) -> Checked {
            // SAFETY: the caller's promise.
            unsafe { F::lend(picture, draw) }
        }
        // SAFETY: the caller's promise.
        unsafe {
            if IS_SMALL { apart::<Self>(picture, &mut draw) } else { Self::lend(picture, draw) }
        }
    }

    fn fill_gradient<'a>(
        target: &mut impl Canvas<'a, Self::Ink>,
        shape: Shape<'_>,
        gradient: Gradient<'_>,
    ) -> Checked;

    /// Whether a mesh can be drawn from its vertices alone.
    const HAS_COLORS: bool;

    fn premultiplied(mesh: Mesh<'_, Self::Ink>) -> Mesh<'_, Self::Ink>;
}

impl Inked for AnyColor {
    #[inline(always)]
    fn paint(color: rasterbob_color, blend: Blend) -> Checked<Paint> {
        Ok(Paint::new(color_of(color), blend))
    }

    #[inline(always)]
    unsafe fn lend<'a>(picture: &Picture, draw: impl FnMut(Sprite<'a>)) -> Checked {
        // SAFETY: the caller's promise.
        unsafe { picture.colors(draw) }
    }

    fn fill_gradient<'a>(
        target: &mut impl Canvas<'a>,
        shape: Shape<'_>,
        gradient: Gradient<'_>,
    ) -> Checked {
        target.fill_shape(shape, gradient);
        Ok(())
    }

    const HAS_COLORS: bool = true;

    #[inline(always)]
    fn premultiplied(mesh: Mesh<'_>) -> Mesh<'_> {
        mesh.premultiplied()
    }
}

impl Inked for Indexed8 {
    #[inline(always)]
    fn paint(color: rasterbob_color, blend: Blend) -> Checked<Paint<Index>> {
        require(matches!(blend, Blend::Over | Blend::Replace), RASTERBOB_NOT_SUPPORTED)?;
        Ok(index_of(color)?.into())
    }

    #[inline(always)]
    unsafe fn lend<'a>(picture: &Picture, draw: impl FnMut(Sprite<'a, Index>)) -> Checked {
        // SAFETY: the caller's promise.
        unsafe { picture.indices(draw) }
    }

    fn fill_gradient<'a>(_: &mut impl Canvas<'a, Index>, _: Shape<'_>, _: Gradient<'_>) -> Checked {
        Err(RASTERBOB_NOT_SUPPORTED)
    }

    const HAS_COLORS: bool = false;

    #[inline(always)]
    fn premultiplied(mesh: Mesh<'_, Index>) -> Mesh<'_, Index> {
        mesh
    }
}
