//! The batch: a handle that records calls, and draws them as one frame.

use core::ptr::null_mut;
use std::alloc::{self, Layout};
use std::boxed::Box;

use rasterbob_core::{Layer, PixelFormat};

use crate::blend::{blend_of, rasterbob_blend};
use crate::format::{RASTERBOB_FORMAT_BATCH, rasterbob_color};
use crate::frame::Frame;
use crate::geometry::rasterbob_rect;
use crate::recorder::Recorder;
use crate::shape::{Outline, rasterbob_shape};
use crate::status::{
    Checked, RASTERBOB_NOT_SUPPORTED, RASTERBOB_NULL_POINTER, rasterbob_status, require, status_of,
};
use crate::view::rasterbob_view;

/// How deep a batch's layers may nest.
pub const RASTERBOB_MAX_LAYERS: u32 = 64;

const _: () = assert!(RASTERBOB_MAX_LAYERS as usize == Layer::MAX_PUSHED);

/// Records a frame, and draws it a band at a time in the cache, on a pool of threads, without what is
/// hidden. The bytes are those of drawing call by call. Keep it from frame to frame, and use it from
/// one thread at a time. It is missing from a library that was built without the standard library.
#[allow(missing_debug_implementations, reason = "only C holds one")]
pub struct rasterbob_batch(pub(crate) Recorder);

/// A batch with no frame, or null if memory has run out.
#[unsafe(no_mangle)]
pub extern "C" fn rasterbob_batch_new() -> *mut rasterbob_batch {
    // SAFETY: the type has a size, and the memory is written only if there is some.
    unsafe {
        let batch = alloc::alloc(Layout::new::<rasterbob_batch>()).cast::<rasterbob_batch>();
        if batch.is_null() {
            return null_mut();
        }
        batch.write(rasterbob_batch(Recorder::new()));
        batch
    }
}

/// Frees a batch, unless it is null. A frame that it has begun is not drawn.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_free(batch: *mut rasterbob_batch) {
    if !batch.is_null() {
        // SAFETY: `rasterbob_batch_new` allocated it as a box would.
        drop(unsafe { Box::from_raw(batch) });
    }
}

/// Begins a frame on a target that has no clipping, in place of any that is not yet drawn, and fills in
/// `recorder`: a view of `RASTERBOB_FORMAT_BATCH` to give the drawing functions instead of the target.
/// It has the target's coordinates, and may be copied, narrowed and given clippings as any view may.
///
/// Pixels, palettes, vertices and indices are read when the frame is drawn, and must stay as they are
/// until then. All else is copied. Anis, a mesh with depths, and whatever lies within the target's
/// span cannot be recorded.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_begin(
    batch: *mut rasterbob_batch,
    target: *const rasterbob_view,
    recorder: *mut rasterbob_view,
) -> rasterbob_status {
    // SAFETY: the header's contract. The view is written whole, so its size is checked first.
    status_of(|| unsafe {
        let (view, frame) = (rasterbob_view::at(target)?, Frame::new(target)?);
        require(view.clipping.is_null(), RASTERBOB_NOT_SUPPORTED)?;
        crate::arguments::sized(recorder)?;
        recorder_of(batch)?.begin(frame)?;
        let (struct_size, format) = (size_of::<rasterbob_view>() as u32, RASTERBOB_FORMAT_BATCH);
        recorder.write(rasterbob_view {
            struct_size,
            format,
            pixels: batch.cast(),
            pitch: 0,
            ..view
        });
        Ok(())
    })
}

/// Begins a layer: what follows is drawn apart, and composited as one picture when it is popped or the
/// frame is drawn. `opacity` is in 255ths, and `clip` may be null. Layers nest up to
/// `RASTERBOB_MAX_LAYERS` deep. An indexed target has none.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_push_layer(
    batch: *mut rasterbob_batch,
    opacity: u8,
    blend: rasterbob_blend,
    clip: *const rasterbob_shape,
) -> rasterbob_status {
    // SAFETY: the header's contract, and no target is lent.
    status_of(|| unsafe {
        let (recorder, layer) =
            (recorder_of(batch)?, Layer::new().opacity(opacity).blend(blend_of(blend)?));
        require(recorder.target()?.format() != PixelFormat::Indexed8, RASTERBOB_NOT_SUPPORTED)?;
        if clip.is_null() {
            return recorder.push_layer(layer, 0);
        }
        let outline = Outline::new(clip)?;
        recorder.push_layer(layer.clip(outline.shape()?), outline.primitives())
    })
}

/// Ends the latest layer. Without one, it returns `RASTERBOB_BAD_VALUE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_pop_layer(
    batch: *mut rasterbob_batch,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    status_of(|| unsafe { recorder_of(batch) }?.pop_layer())
}

/// Draws the frame over what its target holds, and ends it. Outside a frame, this and the functions that
/// record return `RASTERBOB_BAD_VALUE`.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_render(batch: *mut rasterbob_batch) -> rasterbob_status {
    // SAFETY: the header's contract.
    status_of(|| unsafe { recorder_of(batch)?.render() })
}

/// Draws the frame on a background and ends it, but touches only what has changed since the batch last
/// redrew the same pixels. `*damage` is set to `*count` rectangles that hold that and do not overlap,
/// and last until the batch is next used. Either pointer may be null.
///
/// `background` points to a colour or an index. If it is null, the background is what the target held
/// before the first of these frames. A batch remembers three buffers of one layout, so pages may be flipped.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_redraw(
    batch: *mut rasterbob_batch,
    background: *const rasterbob_color,
    damage: *mut *const rasterbob_rect,
    count: *mut usize,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    status_of(|| unsafe {
        let background = background.as_ref().copied();
        let rects = recorder_of(batch)?.redraw(background)?;
        if !damage.is_null() {
            damage.write(rects.as_ptr());
        }
        if !count.is_null() {
            count.write(rects.len());
        }
        Ok(())
    })
}

/// Promises that a source's pixels are as they were when it last had this `revision`, so
/// that this frame's redraw need not read them.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_vouch(
    batch: *mut rasterbob_batch,
    source: *const rasterbob_view,
    revision: u64,
) -> rasterbob_status {
    // SAFETY: the header's contract.
    status_of(|| unsafe { recorder_of(batch)?.vouch(Frame::source(source)?, revision) })
}

/// Makes the next redraw a first one. Call it when anything else has written to a target, or one
/// has been freed.
#[unsafe(no_mangle)]
pub unsafe extern "C" fn rasterbob_batch_forget(batch: *mut rasterbob_batch) -> rasterbob_status {
    // SAFETY: the header's contract.
    status_of(|| unsafe { recorder_of(batch) }.map(Recorder::forget))
}

/// # Safety
/// The pointer is null, or to a batch that nothing else is using.
pub(crate) unsafe fn recorder_of<'a>(batch: *mut rasterbob_batch) -> Checked<&'a mut Recorder> {
    // SAFETY: the caller's promise.
    unsafe { batch.as_mut() }.map(|batch| &mut batch.0).ok_or(RASTERBOB_NULL_POINTER)
}
