//! Drawing a source: as it is, scaled, or through any transform.

use core::ptr::null;

use rasterbob_core::{Canvas, Point, Rect, Transform};

use crate::frame::Frame;
use crate::geometry::{rasterbob_rect, rasterbob_transform, transform_at};
use crate::ink::Inked;
use crate::look::{Picture, rasterbob_look};
use crate::region::Region;
use crate::status::{Checked, rasterbob_status};
use crate::target::{IS_SMALL, Operation, Order, draw};
use crate::view::rasterbob_view;

/// Draws a source with its top left pixel at (`x`, `y`), converting it to the target's format.
///
/// The two may share bytes if they have the same pitch and size of pixel, and the look has no flip.
/// The result is then as if the source had been copied first.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_blit(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    x: i32,
    y: i32,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw_picture(target, source, look, move |picture| Ok(Blit(picture, Point::new(x, y))))
    }
}

/// Draws a source scaled to fill a rectangle.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_stretch(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    rect: rasterbob_rect,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe { draw_picture(target, source, look, move |picture| Ok(Stretch(picture, rect.into()))) }
}

/// Draws a source rotated, scaled or at a fractional place. A pixel is drawn if its centre falls
/// inside. A transform that is singular or not finite draws nothing.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_draw(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    transform: *const rasterbob_transform,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw_picture(target, source, look, move |picture| {
            Ok(Transformed(picture.within_bounds(), transform_at(transform)?))
        })
    }
}

/// Compiles an operation a second time for a null look, which is then a constant.
///
/// # Safety
/// The pointers are null or keep the header's contract.
#[inline(always)]
unsafe fn draw_picture<V: Operation>(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    operation: impl Fn(Picture) -> Checked<V>,
) -> rasterbob_status {
    // SAFETY: the caller's promise.
    unsafe {
        match look.is_null() && !IS_SMALL {
            true => draw(
                target,
                #[inline(always)]
                move || operation(Picture::new(source, null())?),
            ),
            false => draw(
                target,
                #[inline(always)]
                move || operation(Picture::new(source, look)?),
            ),
        }
    }
}

struct Blit(Picture, Point);

impl Operation for Blit {
    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.0.reads(test)
    }

    fn bounds(&self) -> Rect {
        self.0.pixels.area().translate(self.1)
    }

    /// As for `memmove`, if every pixel goes the same number of bytes.
    fn order(&self, target: &Frame) -> Option<Order> {
        let Self(picture, at) = self;
        let (source, corner) = (&picture.pixels, target.area().origin());
        let moves_evenly = source.pitch() == target.pitch()
            && source.pixel_len() == target.pixel_len()
            && !picture.is_flipped()
            && !picture.look_reads(|read| target.region().shares_bytes(read));
        let read_first = source.clip(Rect::new(corner.x - at.x, corner.y - at.y, 1, 1)).row(0);
        let order = if target.row(0) > read_first { Order::Falling } else { Order::Rising };
        moves_evenly.then_some(order)
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            F::sprite(
                &self.0,
                #[inline(always)]
                |sprite| target.blit(sprite, self.1),
            )
        }
    }
}

struct Stretch(Picture, Rect);

impl Operation for Stretch {
    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.0.reads(test)
    }

    fn bounds(&self) -> Rect {
        self.1
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            F::sprite(
                &self.0,
                #[inline(always)]
                |sprite| target.stretch(sprite, self.1),
            )
        }
    }
}

struct Transformed(Picture, Transform);

impl Operation for Transformed {
    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.0.reads(test)
    }

    fn bounds(&self) -> Rect {
        self.1.bounds(self.0.pixels.area())
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            F::sprite(
                &self.0,
                #[inline(always)]
                |sprite| target.draw(sprite, self.1),
            )
        }
    }
}
