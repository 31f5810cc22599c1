//! Pixels in memory: borrowed views and owned surfaces, which are all one type.

mod access;

mod bands;
mod clip_mask;
mod layout;
#[cfg(feature = "alloc")]
mod owned;
mod placement;
mod threads;
mod view;
mod view_mut;

use core::fmt;
use core::marker::PhantomData;

pub(crate) use clip_mask::{ClipMask, MaskRows};
pub(crate) use layout::Layout;
#[cfg(feature = "alloc")]
pub use owned::{Owned, Surface};
pub use placement::Placement;
pub use threads::Threads;
pub use view_mut::Borrowed;

use crate::AnyColor;

/// Pixels of format `F` in the buffer `B`. It goes by three names: [`View`] reads borrowed
/// memory, [`ViewMut`] draws into it, and `Surface` owns its own.
///
/// A raster shows one rectangle of an endless plane, its [`visible`](Self::visible) part.
/// Drawing outside it does nothing. A camera, a crop, a clip and a thread's band are all just
/// views with another visible rectangle, and drawing on them gives exactly that part of the whole.
///
/// ```
/// use rasterbob_core::{Color, Rect, Rgb565, ViewMut};
///
/// let mut memory = [0_u16; 320 * 240];
/// let mut screen = ViewMut::<Rgb565>::from_pixels(&mut memory, (320, 240), 320)?;
/// let mut world = screen.translate_mut((-1000, 0));
/// world.fill(Rect::new(1000, 0, 8, 8), Color::RED);
/// assert_eq!(memory[0], 0xf800);
/// # Ok::<(), rasterbob_core::Error>(())
/// ```
///
/// | To | Use |
/// |---|---|
/// | make one | `Surface::new`, [`from_bytes`](ViewMut::from_bytes), [`with_format`](ViewMut::with_format), [`constant`](View::constant) |
/// | see a part | [`clip_mut`](Self::clip_mut), [`crop_mut`](Self::crop_mut), [`translate_mut`](Self::translate_mut), [`bands`](Self::bands), [`strips`](Self::strips) |
/// | clip to more than a rectangle | `clip_to_shape`, [`clip_to_mask`](Self::clip_to_mask) |
/// | draw sprites | [`blit`](Self::blit), [`stretch`](Self::stretch), [`tile`](Self::tile), [`draw`](Self::draw), [`draw_mesh`](Self::draw_mesh), [`warp`](Self::warp) |
/// | draw shapes | [`clear`](Self::clear), [`fill`](Self::fill), [`fill_shape`](Self::fill_shape), [`line`](Self::line), [`fill_polygon`](Self::fill_polygon), [`text`](Self::text) |
/// | access pixels | [`get`](Self::get), [`set`](Self::set), [`rows`](Self::rows), [`scan`](Self::scan) |
#[derive(Clone, Copy)]
pub struct Raster<F, B> {
    /// Starts with a visible pixel: the top left one or, if the pitch is negative, the bottom left.
    pub(crate) buffer: B,
    pub(crate) layout: Layout,
    format: PhantomData<F>,
}

/// Borrowed pixels to read: see [`Raster`].
pub type View<'a, F> = Raster<F, &'a [u8]>;

/// Borrowed pixels to draw into: see [`Raster`].
pub type ViewMut<'a, F> = Raster<F, Borrowed<'a>>;

/// The views that operations work on, without a format type. They may hold indices too.
pub(crate) type Pixels<'a> = View<'a, AnyColor>;
/// This one has no masks: a `Target` keeps those beside it.
pub(crate) type PixelsMut<'a> = Raster<AnyColor, &'a mut [u8]>;

pub(crate) mod sealed {
    use super::ClipMask;

    pub trait Read {
        #[doc(hidden)]
        fn bytes(&self) -> &[u8];
    }

    pub trait Write {
        #[doc(hidden)]
        fn bytes_mut(&mut self) -> &mut [u8];

        #[doc(hidden)]
        #[inline(always)]
        fn bytes_and_mask(&mut self) -> (&mut [u8], Option<&ClipMask<'_>>) {
            (self.bytes_mut(), None)
        }

        #[doc(hidden)]
        #[inline(always)]
        fn is_masked(&self) -> bool {
            false
        }
    }
}

/// Memory that a [`Raster`] can read.
pub trait Buffer: sealed::Read {}

/// Memory that a [`Raster`] can draw into: that of a [`ViewMut`] or a `Surface`.
pub trait BufferMut: Buffer + sealed::Write {}

impl<F, B> Raster<F, B> {
    #[inline]
    pub(crate) const fn from_parts(buffer: B, layout: Layout) -> Self {
        Self { buffer, layout, format: PhantomData }
    }

    /// The same raster, with a type that is erased or that its layout's format has.
    #[inline(always)]
    pub(crate) fn cast<G>(self) -> Raster<G, B> {
        Raster::from_parts(self.buffer, self.layout)
    }
}

impl<F, B> fmt::Debug for Raster<F, B> {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Layout { visible, pitch, format } = &self.layout;
        let mut fields = f.debug_struct("Raster");
        fields.field("format", format).field("visible", visible).field("pitch", pitch);
        fields.finish_non_exhaustive()
    }
}
