//! Filling a shape with a gradient.

use rasterbob_core::{Color, Gradient, Vec2, ViewMut};

use crate::arguments::{Array, rasterbob_flags, sized};
use crate::blend::{blend_of, rasterbob_blend};
use crate::format::rasterbob_color;
use crate::geometry::rasterbob_point;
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
/// It is dithered on a 16-bit target, as every gradient is.
pub const RASTERBOB_GRADIENT_DITHERED: rasterbob_flags = 2;

const KNOWN: u32 = 2 * RASTERBOB_GRADIENT_DITHERED - 1;

/// Core lays stops out in its own way, so they are copied to the stack.
const MAX_STOPS: usize = 32;

/// A colour of a gradient.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_stop {
    /// From 0 to 1. One that lies before an earlier one moves up to it.
    pub place: f32,
    /// The colour there. Between stops, colours are interpolated premultiplied.
    pub color: rasterbob_color,
}

/// Colours that change along a line, or outwards from a point.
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
            let given = sized(gradient)?;
            require(given.flags & !KNOWN == 0, RASTERBOB_BAD_VALUE)?;
            let stops = Array::new(given.stops, given.stop_count as u64)?;
            Ok(Self { outline: Outline::new(shape)?, given, stops })
        }
    }
}

impl Operation for Shaded {
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        test(self.outline.points.region()) || test(self.stops.region())
    }

    unsafe fn draw<F: Inked>(&self, target: &mut ViewMut<'_, F>) -> Checked {
        // SAFETY: the caller's promise.
        let (shape, given_stops) = unsafe { (self.outline.shape()?, self.stops.slice()) };
        let mut buffer = [(0.0, Color::TRANSPARENT); MAX_STOPS];
        let stops = buffer.get_mut(..given_stops.len()).ok_or(RASTERBOB_NOT_SUPPORTED)?;
        for (stop, given) in stops.iter_mut().zip(given_stops) {
            *stop = (given.place, color_of(given.color));
        }
        let rasterbob_gradient { flags, blend, address, from, to, .. } = self.given;
        let [from, to] = [from, to].map(Vec2::from);
        let gradient = match flags & RASTERBOB_GRADIENT_RADIAL {
            0 => Gradient::linear(from, to, stops),
            _ => Gradient::radial(from, (to - from).length(), stops),
        };

        let gradient = gradient.blend(blend_of(blend)?).address(address_of(address)?);
        target.fill_shape(shape, F::gradient(gradient)?);
        Ok(())
    }
}
