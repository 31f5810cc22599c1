//! A scene painted by Mesa's llvmpipe, in the state that egui's OpenGL back end sets.
#![expect(unsafe_code, reason = "OSMesa is a C library")]

use std::collections::HashMap;
use std::ffi::{CStr, c_char, c_int, c_void};
use std::mem::offset_of;
use std::ptr::null_mut;
use std::sync::LazyLock;

use egui_034::epaint::{ImageDelta, Primitive, Vertex};
use egui_034::{ImageData, Mesh, Rect, TextureFilter, TextureWrapMode};
use libloading::Library;
use rasterbob_egui_bench::Scene;

const ONE: u32 = 1;
const TRIANGLES: u32 = 0x0004;
const ONE_MINUS_SRC_ALPHA: u32 = 0x0303;
const ONE_MINUS_DST_ALPHA: u32 = 0x0305;
const DITHER: u32 = 0x0bd0;
const BLEND: u32 = 0x0be2;
const SCISSOR_TEST: u32 = 0x0c11;
const TEXTURE_2D: u32 = 0x0de1;
const UNSIGNED_BYTE: u32 = 0x1401;
const UNSIGNED_INT: u32 = 0x1405;
const FLOAT: u32 = 0x1406;
const RGBA: u32 = 0x1908;
const RENDERER: u32 = 0x1f01;
const NEAREST: c_int = 0x2600;
const LINEAR: c_int = 0x2601;
const TEXTURE_MAG_FILTER: u32 = 0x2800;
const TEXTURE_MIN_FILTER: u32 = 0x2801;
const TEXTURE_WRAP_S: u32 = 0x2802;
const TEXTURE_WRAP_T: u32 = 0x2803;
const REPEAT: c_int = 0x2901;
const RGBA8: c_int = 0x8058;
const VERTEX_ARRAY: u32 = 0x8074;
const COLOR_ARRAY: u32 = 0x8076;
const TEXTURE_COORD_ARRAY: u32 = 0x8078;
const CLAMP_TO_EDGE: c_int = 0x812f;
const MIRRORED_REPEAT: c_int = 0x8370;

c_functions! {
    struct Mesa {
        fn OSMesaCreateContextExt(u32, c_int, c_int, c_int, *mut c_void) -> *mut c_void;
        fn OSMesaDestroyContext(*mut c_void);
        fn OSMesaMakeCurrent(*mut c_void, *mut u8, u32, c_int, c_int) -> u8;
        fn glGetString(u32) -> *const c_char;
        fn glGetError() -> u32;
        fn glEnable(u32);
        fn glDisable(u32);
        fn glEnableClientState(u32);
        fn glViewport(c_int, c_int, c_int, c_int);
        fn glScissor(c_int, c_int, c_int, c_int);
        fn glOrtho(f64, f64, f64, f64, f64, f64);
        fn glBlendFuncSeparate(u32, u32, u32, u32);
        fn glDrawPixels(c_int, c_int, u32, u32, *const u8);
        fn glBindTexture(u32, u32);
        fn glTexImage2D(u32, c_int, c_int, c_int, c_int, c_int, u32, u32, *const u8);
        fn glTexSubImage2D(u32, c_int, c_int, c_int, c_int, c_int, u32, u32, *const u8);
        fn glTexParameteri(u32, u32, c_int);
        fn glVertexPointer(c_int, u32, c_int, *const u8);
        fn glTexCoordPointer(c_int, u32, c_int, *const u8);
        fn glColorPointer(c_int, u32, c_int, *const u8);
        fn glDrawElements(u32, c_int, u32, *const u32);
        fn glFinish();
    }
}

// SAFETY: its initialisers have no preconditions.
static LIBRARY: LazyLock<Library> =
    LazyLock::new(|| unsafe { Library::new("libOSMesa.so.8") }.unwrap());

/// Paints the scene's first frame over premultiplied RGBA pixels.
pub(crate) fn paint(scene: &Scene, pixels: &mut [u8]) {
    let gl = Mesa::load(&LIBRARY).unwrap();
    let [width, height] = <[u32; 2]>::from(scene.size()).map(|side| side as c_int);
    assert_eq!(pixels.len(), (width * height * 4) as usize);
    let background = pixels.to_vec();
    let mut names = HashMap::new();
    // SAFETY: both buffers have that size, and the context is current until it is destroyed.
    unsafe {
        let context = (gl.OSMesaCreateContextExt)(RGBA, 0, 0, 0, null_mut());
        assert!(!context.is_null());
        assert!(
            (gl.OSMesaMakeCurrent)(context, pixels.as_mut_ptr(), UNSIGNED_BYTE, width, height) != 0
        );
        assert!(CStr::from_ptr((gl.glGetString)(RENDERER)).to_bytes().starts_with(b"llvmpipe"));
        (gl.glDisable)(DITHER);
        (gl.glViewport)(0, 0, width, height);
        (gl.glDrawPixels)(width, height, RGBA, UNSIGNED_BYTE, background.as_ptr());
        // The first row in memory is at the bottom, so y needs no flip.
        let [right, bottom] =
            [width, height].map(|side| f64::from(side) / f64::from(scene.pixels_per_point));
        (gl.glOrtho)(0.0, right, 0.0, bottom, -1.0, 1.0);
        gl.set_egui_state();
        for (id, change) in &scene.textures.set {
            let unused = names.len() as u32 + 1;
            gl.upload(*names.entry(id).or_insert(unused), change);
        }
        let screen = Rect::from_x_y_ranges(0.0..=width as f32, 0.0..=height as f32);
        for clipped in &scene.blink[0] {
            let Primitive::Mesh(mesh) = &clipped.primitive else { continue };
            let clip = (clipped.clip_rect * scene.pixels_per_point).intersect(screen);
            gl.draw(mesh, names[&mesh.texture_id], clip);
        }
        (gl.glFinish)();
        assert_eq!((gl.glGetError)(), 0);
        (gl.OSMesaDestroyContext)(context);
    }
}

/// Each of these needs a current context.
impl Mesa {
    /// By default a texel is multiplied by the vertex colour, as in egui's shader.
    unsafe fn set_egui_state(&self) {
        // SAFETY: the caller's promise.
        unsafe {
            for ability in [BLEND, SCISSOR_TEST, TEXTURE_2D] {
                (self.glEnable)(ability);
            }
            for array in [VERTEX_ARRAY, TEXTURE_COORD_ARRAY, COLOR_ARRAY] {
                (self.glEnableClientState)(array);
            }
            (self.glBlendFuncSeparate)(ONE, ONE_MINUS_SRC_ALPHA, ONE_MINUS_DST_ALPHA, ONE);
        }
    }

    unsafe fn upload(&self, name: u32, change: &ImageDelta) {
        let ImageData::Color(image) = &change.image;
        assert_eq!(image.pixels.len(), image.width() * image.height());
        let ([width, height], texels) =
            (image.size.map(|side| side as c_int), image.as_raw().as_ptr());
        let filter = |filter| if filter == TextureFilter::Linear { LINEAR } else { NEAREST };
        let wrap = match change.options.wrap_mode {
            TextureWrapMode::ClampToEdge => CLAMP_TO_EDGE,
            TextureWrapMode::Repeat => REPEAT,
            TextureWrapMode::MirroredRepeat => MIRRORED_REPEAT,
        };
        // SAFETY: the caller's promise, and the image has that many texels.
        unsafe {
            (self.glBindTexture)(TEXTURE_2D, name);
            match change.pos.map(|corner| corner.map(|place| place as c_int)) {
                Some([x, y]) => (self.glTexSubImage2D)(
                    TEXTURE_2D,
                    0,
                    x,
                    y,
                    width,
                    height,
                    RGBA,
                    UNSIGNED_BYTE,
                    texels,
                ),
                None => (self.glTexImage2D)(
                    TEXTURE_2D,
                    0,
                    RGBA8,
                    width,
                    height,
                    0,
                    RGBA,
                    UNSIGNED_BYTE,
                    texels,
                ),
            }
            (self.glTexParameteri)(
                TEXTURE_2D,
                TEXTURE_MAG_FILTER,
                filter(change.options.magnification),
            );
            (self.glTexParameteri)(
                TEXTURE_2D,
                TEXTURE_MIN_FILTER,
                filter(change.options.minification),
            );
            (self.glTexParameteri)(TEXTURE_2D, TEXTURE_WRAP_S, wrap);
            (self.glTexParameteri)(TEXTURE_2D, TEXTURE_WRAP_T, wrap);
        }
    }

    /// `clip` is in pixels.
    unsafe fn draw(&self, mesh: &Mesh, texture: u32, clip: Rect) {
        assert!(mesh.is_valid() && !mesh.is_empty());
        let [left, top, right, bottom] = [clip.left(), clip.top(), clip.right(), clip.bottom()]
            .map(|edge| edge.round() as c_int);
        let (bytes, stride) = (mesh.vertices.as_ptr().cast::<u8>(), size_of::<Vertex>() as c_int);
        // SAFETY: the caller's promise, and a valid mesh names only vertices that it has.
        unsafe {
            (self.glScissor)(left, top, (right - left).max(0), (bottom - top).max(0));
            (self.glBindTexture)(TEXTURE_2D, texture);
            (self.glVertexPointer)(2, FLOAT, stride, bytes.add(offset_of!(Vertex, pos)));
            (self.glTexCoordPointer)(2, FLOAT, stride, bytes.add(offset_of!(Vertex, uv)));
            (self.glColorPointer)(4, UNSIGNED_BYTE, stride, bytes.add(offset_of!(Vertex, color)));
            (self.glDrawElements)(
                TRIANGLES,
                mesh.indices.len() as c_int,
                UNSIGNED_INT,
                mesh.indices.as_ptr(),
            );
        }
    }
}
