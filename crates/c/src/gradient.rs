//! Filling a shape with a gradient.

use core::mem::offset_of;

use rasterbob_core::{Angle, Canvas, Color, Gradient, Interpolation, Rect, Transform, Vec2};

use crate::arguments::{Array, grown, rasterbob_flags};
use crate::blend::{blend_of, rasterbob_blend};
use crate::format::rasterbob_color;
use crate::geometry::{rasterbob_point, rasterbob_transform};
use crate::ink::{Inked, color_of};
use crate::look::{address_of, rasterbob_address};
use crate::region::Region;
use crate::shape::{Outline, rasterbob_shape};
use crate::status::{
    Checked, RASTERBOB_BAD_VALUE, RASTERBOB_NOT_SUPPORTED, rasterbob_status, require,
};
use crate::target::{Operation, draw};
use crate::view::rasterbob_view;

/// It runs outwards from `from`, to the circle that `to` lies on.
pub const RASTERBOB_GRADIENT_RADIAL: rasterbob_flags = 1;
/// It changes nothing: every gradient is dithered on a 16-bit target.
pub const RASTERBOB_GRADIENT_DITHERED: rasterbob_flags = 2;
/// It runs once clockwise round `from`, and starts towards `to`. It cannot be radial too.
pub const RASTERBOB_GRADIENT_CONIC: rasterbob_flags = 4;
/// A radial one runs from the circle of its `focus` and `focal_radius`. Unless one circle lies inside
/// the other, it fills only the cone that touches both. It needs `RASTERBOB_GRADIENT_RADIAL` too.
pub const RASTERBOB_GRADIENT_FOCAL: rasterbob_flags = 8;
/// Colour and alpha are interpolated apart, as in SVG, instead of premultiplied, as in CSS.
pub const RASTERBOB_GRADIENT_STRAIGHT: rasterbob_flags = 16;
/// Its `opacity` counts.
pub const RASTERBOB_GRADIENT_HAS_OPACITY: rasterbob_flags = 32;

const KNOWN: u32 = 2 * RASTERBOB_GRADIENT_HAS_OPACITY - 1;

/// Core lays stops out in its own way, so they are copied to the stack.
const MAX_STOPS: usize = 32;

/// A colour of a gradient.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_stop {
    /// From 0 to 1. One that lies before an earlier one moves up to it.
    pub place: f32,
    /// The colour there.
    pub color: rasterbob_color,
}

/// Colours that change along a line, outwards from a point, or round one.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_gradient {
    /// `sizeof(rasterbob_gradient)`.
    pub struct_size: u32,
    /// Any of `RASTERBOB_GRADIENT_*`.
    pub flags: rasterbob_flags,
    /// The blend mode.
    pub blend: rasterbob_blend,
    /// What lies before 0 and past 1.
    pub address: rasterbob_address,
    /// Where place 0 is.
    pub from: rasterbob_point,
    /// Where place 1 is.
    pub to: rasterbob_point,
    /// Its colours, in order.
    pub stops: *const rasterbob_stop,
    /// How many there are. Up to 32 are supported.
    pub stop_count: usize,
    /// Null, or a map for all its points and circles.
    pub transform: *const rasterbob_transform,
    /// The centre of the circle at place 0.
    pub focus: rasterbob_point,
    /// That circle's radius.
    pub focal_radius: f32,
    /// Multiplies every stop's alpha, in 255ths.
    pub opacity: u8,
}

/// Fills a shape with a gradient. An indexed target is not supported.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_fill_gradient(
    target: *const rasterbob_view,
    shape: *const rasterbob_shape,
    gradient: *const rasterbob_gradient,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe { draw(target, || Shaded::new(shape, gradient)) }
}

struct Shaded {
    outline: Outline,
    given: rasterbob_gradient,
    stops: Array<rasterbob_stop>,
    transform: Option<Transform>,
}

impl Shaded {
    /// # Safety
    /// The pointers are null or keep the header's contract for as long as the result is used.
    unsafe fn new(
        shape: *const rasterbob_shape,
        gradient: *const rasterbob_gradient,
    ) -> Checked<Self> {
        // SAFETY: the caller's promise.
        unsafe {
            let given = grown(gradient, offset_of!(rasterbob_gradient, transform))?;
            require(given.flags & !KNOWN == 0, RASTERBOB_BAD_VALUE)?;
            let stops = Array::new(given.stops, given.stop_count as u64)?;
            let transform = given.transform.as_ref().map(Transform::from);
            Ok(Self { outline: Outline::new(shape)?, given, stops, transform })
        }
    }

    fn gradient<'a>(&self, stops: &'a [(f32, Color)]) -> Checked<Gradient<'a>> {
        let rasterbob_gradient { flags, blend, address, focus, focal_radius, opacity, .. } =
            self.given;
        let (has, from) = (|flag| flags & flag != 0, Vec2::from(self.given.from));
        let to = Vec2::from(self.given.to);
        let mut gradient = match (has(RASTERBOB_GRADIENT_RADIAL), has(RASTERBOB_GRADIENT_CONIC)) {
            (false, false) => Gradient::linear(from, to, stops),
            (true, false) => Gradient::radial(from, (to - from).length(), stops),
            (false, true) => {
                let Vec2 { x, y } = if to == from { Vec2::new(1.0, 0.0) } else { to - from };
                let turn = Transform::from_columns([[x, y], [-y, x], [from.x, from.y]]);
                Gradient::conic((0, 0), Angle::ZERO, stops).transform(turn)
            }
            (true, true) => return Err(RASTERBOB_BAD_VALUE),
        };
        if has(RASTERBOB_GRADIENT_FOCAL) {
            require(has(RASTERBOB_GRADIENT_RADIAL), RASTERBOB_BAD_VALUE)?;
            gradient = gradient.focus(focus, focal_radius);
        }
        if has(RASTERBOB_GRADIENT_STRAIGHT) {
            gradient = gradient.interpolation(Interpolation::Straight);
        }
        if has(RASTERBOB_GRADIENT_HAS_OPACITY) {
            gradient = gradient.opacity(opacity);
        }
        let gradient = self.transform.map_or(gradient, |transform| gradient.transform(transform));
        Ok(gradient.blend(blend_of(blend)?).address(address_of(address)?))
    }
}

impl Operation for Shaded {
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        self.outline.primitives() + self.stops.len()
    }

    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.outline.reads(&test) || test(self.stops.region())
    }

    fn bounds(&self) -> Rect {
        self.outline.bounds()
    }

    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        let (shape, given_stops) = unsafe { (self.outline.shape()?, self.stops.slice()) };
        let mut buffer = [(0.0, Color::TRANSPARENT); MAX_STOPS];
        let stops = buffer.get_mut(..given_stops.len()).ok_or(RASTERBOB_NOT_SUPPORTED)?;
        for (stop, given) in stops.iter_mut().zip(given_stops) {
            *stop = (given.place, color_of(given.color));
        }
        let gradient = self.gradient(stops)?;
        F::fill_gradient(
            target,
            shape,
            self.outline.fill_transform().map_or(gradient, |it| gradient.transform(it)),
        )
    }
}
