//! Lending the target to an operation, so that its `&mut [u8]` overlaps no other slice.
//!
//! A slice covers the gaps between a view's rows. Where something that is read lies there, the
//! target is drawn in tiles on the stack: each is copied out, drawn on, and copied back, and so the
//! target never becomes a slice. As a clip only crops, the pixels are the same.

use core::ptr;

use rasterbob_core::{Canvas, Indexed8, PixelFormat, Rect, ViewMut};

use crate::clipping::{Clipped, rasterbob_clipping};
use crate::frame::Frame;
use crate::ink::Inked;
use crate::region::Region;
use crate::status::{Checked, RASTERBOB_NOT_SUPPORTED, rasterbob_status, status_of};
use crate::view::rasterbob_view;

/// Whether memory counts for more than the cost of a call, so that no operation is compiled twice.
pub(crate) const IS_SMALL: bool = cfg!(target_os = "none");

/// The bytes in a tile.
const TILE: usize = if IS_SMALL { 512 } else { 8192 };

pub(crate) const EVERYWHERE: Rect = Rect::from_edges(i32::MIN, i32::MIN, i32::MAX, i32::MAX);

/// A call's checked arguments, all but its target.
pub(crate) trait Operation {
    /// Whether the test holds for any memory that the operation reads.
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool;

    /// How many points, segments, stamps or triangles a batch would keep of it.
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        0
    }

    /// A rectangle that holds all that the operation draws. It is asked before the target is lent.
    fn bounds(&self) -> Rect {
        EVERYWHERE
    }

    /// For a target within its bounds that shares bytes with what it reads: the order, if there is
    /// one, in which no pixel is read after it has been drawn on.
    fn order(&self, _target: &Frame) -> Option<Order> {
        None
    }

    /// If it fails, it does so before drawing, and for every part of the target alike.
    ///
    /// # Safety
    /// For as long as the canvas borrows it, no `&mut` meets the span of anything that it reads.
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked;

    /// The same, for an operation that does more or needs less where it draws at once.
    #[inline(always)]
    unsafe fn draw_now<F: Inked>(&self, target: &mut ViewMut<'_, F>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe { self.draw::<F>(target) }
    }
}

/// The way in which addresses go from one tile to the next.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Order {
    Rising,
    Falling,
}

/// Checks a target and an operation, and draws.
///
/// # Safety
/// The target and the operation's pointers are null or keep the header's contract.
#[inline(always)]
pub(crate) unsafe fn draw<V: Operation>(
    target: *const rasterbob_view,
    operation: impl Fn() -> Checked<V>,
) -> rasterbob_status {
    // SAFETY: the caller's promise, and the test.
    status_of(
        #[inline(always)]
        move || unsafe {
            if IS_SMALL {
                return draw_amid(target, &operation);
            }
            let Ok(frame) = Frame::new(target) else { return draw_amid(target, &{ operation }) };
            match (frame, operation()?) {
                (frame, operation)
                    if is_clear(&frame, &operation) && clipping(target)?.is_null() =>
                {
                    draw_directly(&frame, &operation)
                }
                // Checking again there keeps what was checked here in registers.
                _ => draw_amid(target, &{ operation }),
            }
        },
    )
}

/// # Safety
/// The view is null or keeps the header's contract.
#[inline(always)]
pub(crate) unsafe fn clipping(view: *const rasterbob_view) -> Checked<*const rasterbob_clipping> {
    // SAFETY: the caller's promise.
    Ok(unsafe { rasterbob_view::at(view) }?.clipping)
}

#[inline(always)]
fn is_clear(target: &Frame, operation: &impl Operation) -> bool {
    let written = target.region();
    !operation.reads(|read| read.spans_meet(written))
}

/// # Safety
/// The frame is the call's target, and [`is_clear`] of the operation.
#[inline(always)]
unsafe fn draw_directly(target: &Frame, operation: &impl Operation) -> Checked {
    // SAFETY: the caller's promise.
    unsafe {
        match target.format() {
            PixelFormat::Indexed8 => operation.draw_now(&mut target.known_mut::<Indexed8>()?),
            _ => operation.draw_now(&mut target.colors_mut()?),
        }
    }
}

/// # Safety
/// As for [`draw_directly`].
#[inline(never)]
unsafe fn draw_apart(target: &Frame, operation: &impl Operation) -> Checked {
    // SAFETY: the caller's promise.
    unsafe { draw_directly(target, operation) }
}

/// Draws on a target that may be a batch, have a clipping, or lie amid what the operation reads.
///
/// # Safety
/// As for [`draw`].
#[cold]
#[inline(never)]
unsafe fn draw_amid<V: Operation>(
    target: *const rasterbob_view,
    operation: &dyn Fn() -> Checked<V>,
) -> Checked {
    // SAFETY: the caller's promise.
    let (target, operation) = unsafe {
        #[cfg(feature = "std")]
        if let view @ rasterbob_view { format: crate::RASTERBOB_FORMAT_BATCH, .. } =
            rasterbob_view::at(target)?
        {
            let operation = Clipped::new(operation()?, view.clipping, view.area())?;
            return crate::batch::recorder_of(view.pixels.cast())?.record(
                &operation,
                view.area(),
                operation.depth(),
            );
        }
        let frame = Frame::new(target)?;
        (frame, Clipped::new(operation()?, clipping(target)?, frame.area())?)
    };
    let target =
        if is_clear(&target, &operation) { target } else { target.clip(operation.bounds()) };
    if is_clear(&target, &operation) {
        // SAFETY: the caller's promise, and the test.
        return unsafe { draw_apart(&target, &operation) };
    }
    let order = match operation.reads(|read| target.region().shares_bytes(read)) {
        true => operation.order(&target).ok_or(RASTERBOB_NOT_SUPPORTED)?,
        false => Order::Rising,
    };
    // SAFETY: the caller's promise, and a tile on the stack is clear of all that C lent.
    unsafe { in_tiles(&target, order, &|tile| draw_apart(tile, &operation)) }
}

/// Tiles are whole rows or parts of one, so each lies wholly past the last in memory.
///
/// # Safety
/// The frame is a target that is not empty, and no slice meets its span except within `draw`.
#[inline(never)]
unsafe fn in_tiles(target: &Frame, order: Order, draw: &dyn Fn(&Frame) -> Checked) -> Checked {
    let (area, pixel_len) = (target.area(), target.pixel_len());
    let width = area.width().min((TILE / pixel_len) as u32);
    let height = if width < area.width() { 1 } else { (TILE / pixel_len) as u32 / width };
    let places = |len: u32, step: u32, is_reversed: bool| {
        let count = len.div_ceil(step);
        (0..count).map(move |n| (if is_reversed { count - 1 - n } else { n } * step) as i32)
    };
    let is_falling = order == Order::Falling;
    let mut buffer = [0_u8; TILE];
    for y in places(area.height(), height, is_falling != (target.pitch() < 0)) {
        for x in places(area.width(), width, is_falling) {
            let part = target.clip(Rect::new(area.left() + x, area.top() + y, width, height));
            let (area, row_len) = (part.area(), part.row_len());
            let (format, pitch) = (part.format(), row_len as isize);
            let tile =
                Frame::of_parts(buffer.as_mut_ptr(), format, area.origin(), area.size(), pitch)?;
            let copy = |from: &Frame, to: &Frame| {
                for y in 0..area.height() {
                    // SAFETY: both have this row, one of them on the stack, and no slice is live.
                    unsafe { ptr::copy_nonoverlapping(from.row(y), to.row(y), row_len) };
                }
            };
            copy(&part, &tile);
            draw(&tile)?;
            copy(&tile, &part);
        }
    }
    Ok(())
}
