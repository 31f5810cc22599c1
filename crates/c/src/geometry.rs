//! Rectangles, points and transforms. These never grow, so they carry no size.

use core::mem::offset_of;
use core::slice;

use rasterbob_core::{Rect, Transform, Vec2};

use crate::status::{Checked, RASTERBOB_NULL_POINTER};

/// A rectangle of pixels, with y running down. It is empty unless both sides are positive.
#[derive(Clone, Copy, Debug, Default)]
#[repr(C)]
pub struct rasterbob_rect {
    /// Its first column.
    pub x: i32,
    /// Its first row.
    pub y: i32,
    /// Its columns.
    pub width: i32,
    /// Its rows.
    pub height: i32,
}

/// A position. Whole numbers lie on the corners of pixels.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_point {
    /// Pixels to the right.
    pub x: f32,
    /// Pixels down.
    pub y: f32,
}

/// An affine map: a source's point (x, y) lands at `origin + x * x_axis + y * y_axis`.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_transform {
    /// Where a step to the right goes.
    pub x_axis: rasterbob_point,
    /// Where a step down goes.
    pub y_axis: rasterbob_point,
    /// Where the top left corner lands.
    pub origin: rasterbob_point,
}

impl From<rasterbob_rect> for Rect {
    #[inline(always)]
    fn from(rect: rasterbob_rect) -> Self {
        Self::new(rect.x, rect.y, rect.width.max(0) as u32, rect.height.max(0) as u32)
    }
}

impl From<rasterbob_point> for Vec2 {
    fn from(point: rasterbob_point) -> Self {
        Self::new(point.x, point.y)
    }
}

impl From<&rasterbob_transform> for Transform {
    #[inline(always)]
    fn from(map: &rasterbob_transform) -> Self {
        Self::from_columns([map.x_axis, map.y_axis, map.origin].map(|point| [point.x, point.y]))
    }
}

/// # Safety
/// The pointer is null, or to a transform.
#[inline(always)]
pub(crate) unsafe fn transform_at(map: *const rasterbob_transform) -> Checked<Transform> {
    // SAFETY: the caller's promise.
    Ok(unsafe { map.as_ref() }.ok_or(RASTERBOB_NULL_POINTER)?.into())
}

#[inline(always)]
pub(crate) fn as_vectors(points: &[rasterbob_point]) -> &[Vec2] {
    const {
        assert!(size_of::<Vec2>() == 8 && align_of::<Vec2>() == align_of::<rasterbob_point>());
        assert!(offset_of!(Vec2, x) == 0 && offset_of!(Vec2, y) == 4);
    }
    // SAFETY: both types are two `f32`s, laid out alike.
    unsafe { slice::from_raw_parts(points.as_ptr().cast(), points.len()) }
}

impl From<Rect> for rasterbob_rect {
    fn from(rect: Rect) -> Self {
        Self {
            x: rect.left(),
            y: rect.top(),
            width: rect.width() as i32,
            height: rect.height() as i32,
        }
    }
}
