//! Mesa's llvmpipe through OSMesa: OpenGL on the CPU, with the frame ending in the caller's memory.

use std::ffi::{c_char, c_int};
use std::ptr::null_mut;

use anyhow::{Result, ensure};
use rasterbob_benches::{Corner, Image, Source, Work, art};
use rasterbob_core::{Filter, PixelFormat, Size};

use super::Library;
use super::foreign::{self, Object, Pointer, drawing_on, readable, shape, writable};
use crate::Contestant;

const ONE: u32 = 1;
const TRIANGLES: u32 = 0x0004;
const ONE_MINUS_SRC_ALPHA: u32 = 0x0303;
const DITHER: u32 = 0x0bd0;
const BLEND: u32 = 0x0be2;
const TEXTURE_2D: u32 = 0x0de1;
const UNSIGNED_BYTE: u32 = 0x1401;
const UNSIGNED_INT: u32 = 0x1405;
const FLOAT: u32 = 0x1406;
const REPLACE: c_int = 0x1e01;
const RENDERER: u32 = 0x1f01;
const VERSION: u32 = 0x1f02;
const TEXTURE_ENV_MODE: u32 = 0x2200;
const TEXTURE_ENV: u32 = 0x2300;
const NEAREST: c_int = 0x2600;
const LINEAR: c_int = 0x2601;
const TEXTURE_FILTERS: [u32; 2] = [0x2800, 0x2801];
const TEXTURE_WRAPS: [u32; 2] = [0x2802, 0x2803];
const RGBA8: c_int = 0x8058;
const VERTEX_ARRAY: u32 = 0x8074;
const TEXTURE_COORD_ARRAY: u32 = 0x8078;
const BGRA: u32 = 0x80e1;
const CLAMP_TO_EDGE: c_int = 0x812f;
const OSMESA_BGRA: u32 = 1;

rasterbob_benches::c_functions! {
    struct Mesa {
        fn OSMesaCreateContextExt(u32, c_int, c_int, c_int, Pointer) -> Pointer;
        fn OSMesaDestroyContext(Pointer);
        fn OSMesaMakeCurrent(Pointer, Pointer, u32, c_int, c_int) -> u8;
        fn glGetString(u32) -> *const c_char;
        fn glEnable(u32);
        fn glDisable(u32);
        fn glEnableClientState(u32);
        fn glViewport(c_int, c_int, c_int, c_int);
        fn glOrtho(f64, f64, f64, f64, f64, f64);
        fn glBlendFunc(u32, u32);
        fn glDrawPixels(c_int, c_int, u32, u32, Pointer);
        fn glTexImage2D(u32, c_int, c_int, c_int, c_int, c_int, u32, u32, Pointer);
        fn glTexParameteri(u32, u32, c_int);
        fn glTexEnvi(u32, u32, c_int);
        fn glVertexPointer(c_int, u32, c_int, *const f32);
        fn glTexCoordPointer(c_int, u32, c_int, *const f32);
        fn glDrawElements(u32, c_int, u32, *const u32);
        fn glFinish();
    }
}

/// Makes llvmpipe draw on the calling thread.
///
/// # Safety
/// The process has no other thread yet.
pub(crate) unsafe fn use_one_thread() {
    // SAFETY: the caller's promise.
    unsafe { std::env::set_var("LP_NUM_THREADS", "0") };
}

pub(super) fn open() -> Result<Box<dyn Library>> {
    let mesa = Mesa::load(foreign::load("libOSMesa.so.8")?)?;
    let description = mesa.describe();
    ensure!(description.contains("llvmpipe"), "OSMesa has only {description}");
    Ok(Box::new(mesa))
}

impl Mesa {
    /// A context that is current, and draws on a 32-bit target.
    fn context<'a>(&self, target: &mut Image) -> Object<'a> {
        assert_eq!(target.format(), PixelFormat::Xrgb8888);
        let ((width, height, _), pixels) = (shape(target), writable(target));
        // SAFETY: that is the target's shape, and callers drop the context before the target.
        unsafe {
            let context = (self.OSMesaCreateContextExt)(OSMESA_BGRA, 0, 0, 0, null_mut());
            let context = Object::new(context, self.OSMesaDestroyContext);
            let made =
                (self.OSMesaMakeCurrent)(context.get(), pixels, UNSIGNED_BYTE, width, height);
            assert!(made != 0, "OSMesa refused the target");
            context
        }
    }

    /// # Safety
    /// A context for `target` is current.
    unsafe fn set_up(&self, source: &Source, target: &Image) {
        let (width, height, _) = shape(target);
        let texture = source.premultiplied();
        let ((columns, rows, _), texels) = (shape(&texture), readable(&texture));
        let filter = if source.filter == Filter::Bilinear { LINEAR } else { NEAREST };
        // SAFETY: both images have four bytes a pixel and these sizes.
        unsafe {
            (self.glDisable)(DITHER);
            (self.glViewport)(0, 0, width, height);
            // OSMesa draws in a buffer of its own, which needs the background too.
            (self.glDrawPixels)(width, height, BGRA, UNSIGNED_BYTE, readable(target));
            // Its first row in memory is at the bottom, so y needs no flip.
            (self.glOrtho)(0.0, width.into(), 0.0, height.into(), -1.0, 1.0);
            (self.glEnable)(TEXTURE_2D);
            (self.glTexImage2D)(
                TEXTURE_2D,
                0,
                RGBA8,
                columns,
                rows,
                0,
                BGRA,
                UNSIGNED_BYTE,
                texels,
            );
            (self.glTexEnvi)(TEXTURE_ENV, TEXTURE_ENV_MODE, REPLACE);
            for (names, value) in [(TEXTURE_FILTERS, filter), (TEXTURE_WRAPS, CLAMP_TO_EDGE)] {
                names.into_iter().for_each(|name| (self.glTexParameteri)(TEXTURE_2D, name, value));
            }
            if !source.is_opaque() {
                (self.glEnable)(BLEND);
                (self.glBlendFunc)(ONE, ONE_MINUS_SRC_ALPHA);
            }
            (self.glEnableClientState)(VERTEX_ARRAY);
            (self.glEnableClientState)(TEXTURE_COORD_ARRAY);
        }
    }
}

impl Library for Mesa {
    fn describe(&self) -> String {
        let mut target = art::picture(PixelFormat::Xrgb8888, Size::new(1, 1), 0);
        let _context = self.context(&mut target);
        // SAFETY: with a current context, both are C strings.
        let text = |name| unsafe { foreign::string((self.glGetString)(name)) };
        let (renderer, version) = (text(RENDERER), text(VERSION));
        format!("Mesa {} {renderer}", version.rsplit("Mesa ").next().unwrap_or_default())
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        let (Some((source, indices)), PixelFormat::Xrgb8888) = (work.triangles(), work.format)
        else {
            return Vec::new();
        };
        let context = self.context(target);
        // SAFETY: the context has just been made current.
        unsafe { self.set_up(source, target) };
        vec![drawing_on(target, "llvmpipe", move |frame| {
            let _still_current = &context;
            let (corners, count) = (work.corners(frame), indices.len() as c_int);
            let (numbers, stride) = (corners.as_flattened(), size_of::<Corner>() as c_int);
            // SAFETY: every index is that of a corner, and both outlive the drawing.
            unsafe {
                (self.glVertexPointer)(2, FLOAT, stride, numbers.as_ptr());
                (self.glTexCoordPointer)(2, FLOAT, stride, numbers[2..].as_ptr());
                (self.glDrawElements)(TRIANGLES, count, UNSIGNED_INT, indices.as_ptr());
                (self.glFinish)();
            }
        })]
    }
}
