//! Anis. Its speed comes from a table that is slow to make, and C holds no handle, so each thread
//! remembers the last.

use core::any::Any;
use core::cell::Cell;
use core::hint::black_box;
use std::boxed::Box;
use std::vec::Vec;

use rasterbob_core::{
    Error, Indexed8, KnownFormat, Point, PremulRgba8888, Rgb565, Rgb888, Size, View,
};
use rasterbob_effects::{OffsetTable, Scroller, Shift};

use crate::blend::RASTERBOB_BLEND_REPLACE;
use crate::frame::Frame;
use crate::look::rasterbob_look;
use crate::picture::rasterbob_blit;
use crate::status::{
    Checked, RASTERBOB_BAD_SIZE, RASTERBOB_NOT_SUPPORTED, RASTERBOB_OK, RASTERBOB_OUT_OF_MEMORY,
    rasterbob_status, require, status_of,
};
use crate::target::clipping;
use crate::view::rasterbob_view;

/// Replaces the whole target with a source wrapped round the pixel (`x`, `y`). The source counts as
/// 256x256, and slides by (`u`, `v`): its column is the angle, clockwise from the left, and its row
/// the distance. It must have the target's format and some pixels, and may share its bytes.
///
/// Each thread keeps a table of about 4 bytes a pixel until it ends, and makes it again, slowly,
/// when anything but `u`, `v` and the target's memory changes. A large target is shared among a
/// pool of threads. This function is missing from a library that was built without the effects.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_draw_anis(
    target: *const rasterbob_view,
    source: *const rasterbob_view,
    x: i32,
    y: i32,
    u: i32,
    v: i32,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    status_of(|| unsafe {
        let (view, target, source) = (target, Frame::new(target)?, Frame::source(source)?);
        require(target.format() == source.format(), RASTERBOB_NOT_SUPPORTED)?;
        let center = Point::new(
            x.saturating_sub(target.area().left()),
            y.saturating_sub(target.area().top()),
        );
        // Pixels move as they are, so any format of their size that has no padding will do.
        let draw = match target.pixel_len() {
            1 => draw::<Indexed8>,
            2 => draw::<Rgb565>,
            3 => draw::<Rgb888>,
            _ => draw::<PremulRgba8888>,
        };
        if clipping(view)?.is_null() {
            return draw(&target, &source, center, Shift::new(u, v));
        }
        // Blending needs the true format, so the picture is made apart and then blitted.
        let (area, pitch) = (target.area(), target.row_len());
        let mut pixels = reserved(pitch * area.height() as usize)?;
        pixels.resize(pitch * area.height() as usize, 0);
        let (pixels, pitch) = (pixels.as_mut_ptr().cast(), pitch as isize);
        let apart = rasterbob_view { pixels, pitch, ..rasterbob_view::at(view)? };
        draw(&Frame::new(&apart)?, &source, center, Shift::new(u, v))?;
        let struct_size = size_of::<rasterbob_look>() as u32;
        let look =
            rasterbob_look { struct_size, blend: RASTERBOB_BLEND_REPLACE, ..core::mem::zeroed() };
        let status = rasterbob_blit(view, &apart, &look, area.left(), area.top());
        require(status == RASTERBOB_OK, status)
    })
}

/// A scroller, and all that it was made from.
struct Prepared<F> {
    frame: (Size, Point),
    texture_size: Size,
    /// The texture's rows, end to end.
    texels: Vec<u8>,
    scroller: Scroller<F>,
}

std::thread_local! {
    static LAST: Cell<Option<Box<dyn Any>>> = const { Cell::new(None) };
}

/// # Safety
/// The frames keep the header's contract.
unsafe fn draw<F: KnownFormat>(
    target: &Frame,
    source: &Frame,
    center: Point,
    shift: Shift,
) -> Checked {
    // SAFETY: the caller's promise, and the target is not yet lent.
    let prepared = prepare(unsafe { source.known::<F>() }?, (target.area().size(), center))?;
    // SAFETY: the caller's promise, and the source's view has gone.
    let mut view = unsafe { target.known_mut::<F>() }?.into_crop(target.area());
    prepared.scroller.draw(&mut view, shift);
    // A thread that is ending has nowhere to keep it.
    _ = LAST.try_with(|last| last.set(Some(prepared)));
    Ok(())
}

fn prepare<F: KnownFormat>(
    texture: View<'_, F>,
    frame @ (size, center): (Size, Point),
) -> Checked<Box<Prepared<F>>> {
    require_a_little_memory()?;
    let last = LAST.try_with(Cell::take).ok().flatten();
    let last = last.and_then(|last| last.downcast::<Prepared<F>>().ok());
    let (texture_size, row_len) =
        (texture.size(), texture.width() as usize * size_of::<F::Pixel>());
    if let Some(last) = last.filter(|last| {
        (last.frame, last.texture_size) == (frame, texture_size)
            && last.texels.chunks(row_len).eq(texture.rows())
    }) {
        return Ok(last);
    }
    // Views are within the limits of size, so only an empty one or a lack of memory can fail.
    let scroller = OffsetTable::anis(size, center)
        .and_then(|table| Scroller::new(table, texture))
        .map_err(|error| match error {
            Error::Empty => RASTERBOB_BAD_SIZE,
            _ => RASTERBOB_OUT_OF_MEMORY,
        })?;
    let mut texels = reserved(row_len * texture.height() as usize)?;
    texture.rows().for_each(|row| texels.extend_from_slice(row));
    require_a_little_memory()?;
    Ok(Box::new(Prepared { frame, texture_size, texels, scroller }))
}

fn reserved(len: usize) -> Checked<Vec<u8>> {
    let mut bytes = Vec::new();
    bytes.try_reserve_exact(len).or(Err(RASTERBOB_OUT_OF_MEMORY))?;
    Ok(bytes)
}

/// A box, and a thread's first use of `LAST`, take a few bytes and abort without them.
fn require_a_little_memory() -> Checked {
    reserved(4096).map(|probe| drop(black_box(probe)))
}
