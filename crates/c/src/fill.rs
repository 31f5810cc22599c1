//! Filling with one colour or index.

use rasterbob_core::{Blend, Canvas, Coverage8, Rect};

use crate::blend::{blend_of, rasterbob_blend};
use crate::format::rasterbob_color;
use crate::frame::Frame;
use crate::geometry::rasterbob_rect;
use crate::ink::Inked;
use crate::region::Region;
use crate::status::{Checked, rasterbob_status};
use crate::target::{Operation, draw};
use crate::view::rasterbob_view;

/// Fills a rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_fill(
    target: *const rasterbob_view,
    rect: rasterbob_rect,
    color: rasterbob_color,
    blend: rasterbob_blend,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw(
            target,
            #[inline(always)]
            move || Ok(FillRect { rect: rect.into(), color, blend: blend_of(blend)? }),
        )
    }
}

/// Fills through a `COVERAGE8` view, such as a glyph, which lies on the target at its own `x` and
/// `y`. Coverage weighs a colour's alpha. An index is stored where coverage is 128 or more.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_fill_mask(
    target: *const rasterbob_view,
    mask: *const rasterbob_view,
    color: rasterbob_color,
    blend: rasterbob_blend,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw(
            target,
            #[inline(always)]
            move || Ok(FillMask { mask: Frame::mask(mask)?, color, blend: blend_of(blend)? }),
        )
    }
}

struct FillRect {
    rect: Rect,
    color: rasterbob_color,
    blend: Blend,
}

impl Operation for FillRect {
    #[inline(always)]
    fn reads(&self, _: impl Fn(Region) -> bool) -> bool {
        false
    }

    fn bounds(&self) -> Rect {
        self.rect
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        target.fill(self.rect, F::paint(self.color, self.blend)?);
        Ok(())
    }
}

struct FillMask {
    mask: Frame,
    color: rasterbob_color,
    blend: Blend,
}

impl Operation for FillMask {
    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        test(self.mask.region())
    }

    fn bounds(&self) -> Rect {
        self.mask.area()
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        let mask = unsafe { self.mask.known::<Coverage8>() }?;
        target.fill_mask(mask, (0, 0), F::paint(self.color, self.blend)?);
        Ok(())
    }
}
