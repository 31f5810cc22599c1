//! Drawing rectangles of one source: a cell of an atlas, or many sprites in one call.

use rasterbob_core::{Canvas, Stamp};

use crate::arguments::{Array, rasterbob_flags};
use crate::geometry::rasterbob_rect;
use crate::ink::Inked;
use crate::look::{FLIPS, Picture, flip_of, rasterbob_look};
use crate::region::Region;
use crate::status::{Checked, RASTERBOB_BAD_VALUE, rasterbob_status, require};
use crate::target::{Operation, draw};
use crate::view::rasterbob_view;

/// A rectangle of a source, and where it goes. It never grows, so it carries no size.
#[derive(Clone, Copy, Debug)]
#[repr(C)]
pub struct rasterbob_stamp {
    /// The source's pixels that are drawn. What lies outside the source draws nothing.
    pub part: rasterbob_rect,
    /// The column at which the part's top left corner lands.
    pub x: i32,
    /// Its row.
    pub y: i32,
    /// Any of `RASTERBOB_LOOK_FLIP_*`, which mirror what is drawn, on top of the look's.
    pub flags: rasterbob_flags,
}

/// Blits parts of one source, in order: a cell of an atlas, a map's tiles, or a swarm of sprites.
/// The arguments are checked and the look is prepared once for them all.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_blit_parts(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    look: *const rasterbob_look,
    stamps: *const rasterbob_stamp,
    stamp_count: usize,
) -> rasterbob_status {
    // SAFETY: the header's contract, and the target is not yet lent when the stamps are checked.
    unsafe {
        draw(
            target,
            #[inline(always)]
            move || {
                let stamps = Array::new(stamps, stamp_count as u64)?;
                let flags = stamps.slice().iter().fold(0, |all, stamp| all | stamp.flags);
                require(flags & !FLIPS == 0, RASTERBOB_BAD_VALUE)?;
                Ok(BlitParts { picture: Picture::new(source, look)?, stamps })
            },
        )
    }
}

struct BlitParts {
    picture: Picture,
    stamps: Array<rasterbob_stamp>,
}

impl Operation for BlitParts {
    #[cfg(feature = "std")]
    fn primitives(&self) -> usize {
        self.stamps.len()
    }

    #[inline(always)]
    fn reads(&self, test: impl Fn(Region) -> bool) -> bool {
        test(self.stamps.region()) || self.picture.reads(test)
    }

    #[inline(always)]
    unsafe fn draw<'a, F: Inked>(&self, target: &mut impl Canvas<'a, F::Ink>) -> Checked {
        // SAFETY: the caller's promise.
        unsafe {
            let stamps = self.stamps.slice().iter().map(|stamp| {
                Stamp::new(stamp.part.into(), (stamp.x, stamp.y)).flip(flip_of(stamp.flags))
            });
            F::sprite(
                &self.picture,
                #[inline(always)]
                |sprite| target.blit_parts(sprite, stamps.clone()),
            )
        }
    }
}
