//! The vortex.

use rasterbob_core::{Angle, Canvas, Rect};
use rasterbob_effects::Vortex;

use crate::arguments::{rasterbob_flags, sized};
use crate::geometry::{rasterbob_point, rasterbob_rect};
use crate::ink::Inked;
use crate::look::{Picture, rasterbob_look};
use crate::region::Region;
use crate::status::{Checked, RASTERBOB_BAD_VALUE, rasterbob_status, require};
use crate::target::{Operation, draw};
use crate::view::rasterbob_view;

/// It is a true circle, and its radius is a fraction of the rectangle's shorter side.
pub const RASTERBOB_VORTEX_CIRCULAR: rasterbob_flags = 1;

/// A swirl. At a distance d from its centre, the source rotates by 8 angle (1 - d / radius)^2.
/// Places and distances are fractions of the source, so a radius of 0.5 reaches from its middle to
/// its edges.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_vortex {
    /// `sizeof(rasterbob_vortex)`.
    pub struct_size: u32,
    /// Any of `RASTERBOB_VORTEX_*`.
    pub flags: rasterbob_flags,
    /// The rectangle of the target that it fills.
    pub rect: rasterbob_rect,
    /// Where it is strongest.
    pub center: rasterbob_point,
    /// Beyond this, nothing moves.
    pub radius: f32,
    /// In degrees.
    pub angle: f32,
}

/// Draws a source swirled. A large rectangle is shared among a pool of threads. This function is
/// missing from a library that was built without the effects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_draw_vortex(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    vortex: *const rasterbob_vortex,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    unsafe {
        draw(target, || {
            let rasterbob_vortex { flags, rect, center, radius, angle, .. } = sized(vortex)?;
            require(flags & !RASTERBOB_VORTEX_CIRCULAR == 0, RASTERBOB_BAD_VALUE)?;
            let vortex = Vortex::new(radius, Angle::degrees(angle)).center(center);
            let vortex = if flags == 0 { vortex } else { vortex.circular() };
            Ok(Swirled(Picture::new(source, look)?, vortex, rect.into()))
        })
    }
}

struct Swirled(Picture, Vortex, Rect);

impl Operation for Swirled {
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        self.0.reads(test)
    }

    fn bounds(&self) -> Rect {
        self.2
    }

    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe { F::sprite(&self.0, |sprite| self.1.draw(target, sprite, self.2)) }
    }
}
