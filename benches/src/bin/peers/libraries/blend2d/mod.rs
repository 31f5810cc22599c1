//! `Blend2D`, which compiles its pipelines as it goes and smooths every edge. Its context is
//! synchronous and lasts for all frames, and checking its picture has run the compiler.

mod paths;
mod shapes;
mod text;

use std::ffi::{c_char, c_int, c_void};
use std::path::Path;
use std::ptr::{null, null_mut};

use anyhow::Result;
use rasterbob_benches::paths::Drawing;
use rasterbob_benches::{Blit, Draws, Figure, Image, Job, Masked, Source, Work, encode};
use rasterbob_core::{Blend, Color, Filter, PixelFormat, Point, Rect, SimdLevel, Transform, Vec2};

use super::foreign::{self, Pointer, area, drawing_on, readable, shape, writable};
use super::{Library, is_direct_color};
use crate::Contestant;
use crate::text::Frames;

/// Where `install-peers.sh --blend2d` puts it.
const INSTALLED: &str = concat!(env!("CARGO_MANIFEST_DIR"), "/blend2d/libblend2d.so");

const ACCESS_READ: u32 = 1;
const ACCESS_READ_WRITE: u32 = 3;
const OP_SRC_COPY: u32 = 1;
const EVEN_ODD: u32 = 1;
const EXTEND_PAD: u32 = 0;
const EXTEND_REPEAT: u32 = 1;
const HINT_PATTERN_QUALITY: u32 = 2;
const TRANSFORM_ASSIGN: u32 = 1;
const BUILD_INFO: u32 = 0;

type Core = *mut [u64; 2];
type Area = *const [c_int; 4];

rasterbob_benches::c_functions! {
    struct Blend2d {
        fn blRuntimeQueryInfo(u32, *mut [u32; 18]) -> u32;
        fn blImageInitAsFromData(Core, c_int, c_int, u32, Pointer, isize, u32, Pointer, Pointer) -> u32;
        fn blImageInitAs(Core, c_int, c_int, u32) -> u32;
        fn blImageDestroy(Core) -> u32;
        fn blPatternInitAs(Core, Core, Area, u32, *const [[f64; 2]; 3]) -> u32;
        fn blPatternDestroy(Core) -> u32;
        fn blGradientInitAs(Core, u32, *const f64, u32, *const paths::Stop, usize, *const c_void) -> u32;
        fn blGradientSetValues(Core, usize, *const f64, usize) -> u32;
        fn blGradientAssignStops(Core, *const paths::Stop, usize) -> u32;
        fn blGradientDestroy(Core) -> u32;
        fn blPathInit(Core) -> u32;
        fn blPathMoveTo(Core, f64, f64) -> u32;
        fn blPathLineTo(Core, f64, f64) -> u32;
        fn blPathQuadTo(Core, f64, f64, f64, f64) -> u32;
        fn blPathCubicTo(Core, f64, f64, f64, f64, f64, f64) -> u32;
        fn blPathClose(Core) -> u32;
        fn blPathAddGeometry(Core, u32, *const c_void, Pointer, u32) -> u32;
        fn blPathDestroy(Core) -> u32;
        fn blFontFaceInit(Core) -> u32;
        fn blFontFaceCreateFromFile(Core, *const c_char, u32) -> u32;
        fn blFontFaceDestroy(Core) -> u32;
        fn blFontInit(Core) -> u32;
        fn blFontCreateFromFace(Core, Core, f32) -> u32;
        fn blFontDestroy(Core) -> u32;
        fn blContextFillUtf8TextDRgba32(Core, *const [f64; 2], Core, *const u8, usize, u32) -> u32;
        fn blContextInitAs(Core, Core, Pointer) -> u32;
        fn blContextDestroy(Core) -> u32;
        fn blContextFlush(Core, u32) -> u32;
        fn blContextClearAll(Core) -> u32;
        fn blContextSetStrokeCaps(Core, u32) -> u32;
        fn blContextSetCompOp(Core, u32) -> u32;
        fn blContextSetFillRule(Core, u32) -> u32;
        fn blContextSetGlobalAlpha(Core, f64) -> u32;
        fn blContextSetStrokeJoin(Core, u32) -> u32;
        fn blContextSetStrokeWidth(Core, f64) -> u32;
        fn blContextSetHint(Core, u32, u32) -> u32;
        fn blContextApplyTransformOp(Core, u32, *const [[f64; 2]; 3]) -> u32;
        fn blContextFillAllRgba32(Core, u32) -> u32;
        fn blContextFillRectIRgba32(Core, Area, u32) -> u32;
        fn blContextFillGeometryRgba32(Core, u32, *const c_void, u32) -> u32;
        fn blContextFillGeometryExt(Core, u32, *const c_void, Core) -> u32;
        fn blContextFillPathDRgba32(Core, *const [f64; 2], Core, u32) -> u32;
        fn blContextFillPathDExt(Core, *const [f64; 2], Core, Core) -> u32;
        fn blContextStrokeGeometryRgba32(Core, u32, *const c_void, u32) -> u32;
        fn blContextStrokeGeometryExt(Core, u32, *const c_void, Core) -> u32;
        fn blContextStrokePathDRgba32(Core, *const [f64; 2], Core, u32) -> u32;
        fn blContextStrokePathDExt(Core, *const [f64; 2], Core, Core) -> u32;
        fn blContextFillMaskIRgba32(Core, *const [c_int; 2], Core, Area, u32) -> u32;
        fn blContextFillMaskIExt(Core, *const [c_int; 2], Core, Area, Core) -> u32;
        fn blContextBlitImageI(Core, *const [c_int; 2], Core, Area) -> u32;
        fn blContextBlitImageD(Core, *const [f64; 2], Core, Area) -> u32;
        fn blContextBlitScaledImageI(Core, Area, Core, Area) -> u32;
    }
}

pub(super) fn open() -> Result<Box<dyn Library>> {
    let library = foreign::load(INSTALLED).or_else(|_| foreign::load("libblend2d.so"))?;
    Ok(Box::new(Blend2d::load(library)?))
}

/// An image, a pattern, a gradient, a path or a context, which the caller holds by value, and any pixels that it reads.
struct Handle {
    core: Core,
    destroy: unsafe extern "C" fn(Core) -> u32,
    pixels: Option<Image>,
}

impl Handle {
    /// # Safety
    /// `init` makes an object that `destroy` frees.
    unsafe fn new(
        init: impl FnOnce(Core) -> u32,
        destroy: unsafe extern "C" fn(Core) -> u32,
    ) -> Self {
        let core = Box::into_raw(Box::default());
        assert_eq!(init(core), 0, "Blend2D could not make an object");
        Self { core, destroy, pixels: None }
    }

    fn get(&self) -> Core {
        self.core
    }
}

impl Drop for Handle {
    fn drop(&mut self) {
        // SAFETY: the promise made to `new`, which boxed it.
        unsafe {
            (self.destroy)(self.core);
            drop(Box::from_raw(self.core));
        }
    }
}

fn format_code(format: PixelFormat) -> Option<u32> {
    match format {
        PixelFormat::PremulBgra8888 => Some(1),
        PixelFormat::Xrgb8888 => Some(2),
        // Indices that are only moved can pass for alpha.
        PixelFormat::Coverage8 | PixelFormat::Indexed8 => Some(3),
        _ => None,
    }
}

fn operator(blend: Blend) -> u32 {
    match blend {
        Blend::Over => 0,
        Blend::Replace => OP_SRC_COPY,
        Blend::SourceIn => 2,
        Blend::SourceOut => 3,
        Blend::SourceAtop => 4,
        Blend::DestinationOver => 5,
        Blend::DestinationIn => 7,
        Blend::DestinationOut => 8,
        Blend::DestinationAtop => 9,
        Blend::Xor => 10,
        Blend::Clear => 11,
        Blend::Add => 12,
        Blend::Multiply => 15,
        Blend::Screen => 16,
        Blend::Overlay => 17,
        Blend::Darken => 18,
        Blend::Lighten => 19,
        Blend::Difference => 27,
        _ => unreachable!("no row gives Blend2D {blend:?}"),
    }
}

fn matrix(transform: Transform) -> [[f64; 2]; 3] {
    transform.to_columns().map(|column| column.map(f64::from))
}

fn argb(Color { r, g, b, a }: Color) -> u32 {
    u32::from_be_bytes([a, r, g, b])
}

/// A context, ready for a job.
struct Canvas<'a> {
    api: &'a Blend2d,
    context: Handle,
    target: &'a Image,
}

impl Blend2d {
    /// # Safety
    /// `pixels` are `image`'s, allow `access`, and outlive every drawing with the result.
    unsafe fn image(&self, image: &Image, pixels: Pointer, access: u32) -> Handle {
        let (width, height, pitch) = shape(image);
        let code = format_code(image.format()).expect("it is a format that Blend2D has");
        let (init, pitch, none) = (self.blImageInitAsFromData, pitch as isize, null_mut());
        // SAFETY: the caller's promise.
        unsafe {
            let init = |core| init(core, width, height, code, pixels, pitch, access, none, none);
            Handle::new(init, self.blImageDestroy)
        }
    }

    fn owning(&self, pixels: Image) -> Handle {
        // SAFETY: the handle keeps the pixels.
        let mut image = unsafe { self.image(&pixels, readable(&pixels), ACCESS_READ) };
        image.pixels = Some(pixels);
        image
    }

    fn canvas<'a>(&'a self, target: &'a mut Image) -> Canvas<'a> {
        self.canvas_on_threads(target, 0)
    }

    /// With any threads at all, the context queues its calls, and draws in bands when it is flushed.
    fn canvas_on_threads<'a>(&'a self, target: &'a mut Image, threads: u16) -> Canvas<'a> {
        let pixels = writable(target);
        // SAFETY: the context keeps the image, and draws only within `drawing_on`.
        let context =
            unsafe { self.context(&self.image(target, pixels, ACCESS_READ_WRITE), threads) };
        Canvas { api: self, context, target }
    }

    fn context(&self, image: &Handle, threads: u16) -> Handle {
        let mut settings = context_settings();
        settings[1] = threads.into();
        // SAFETY: the image lives, and the context keeps it.
        unsafe {
            let init =
                |core| (self.blContextInitAs)(core, image.get(), settings.as_mut_ptr().cast());
            let context = Handle::new(init, self.blContextDestroy);
            (self.blContextSetFillRule)(context.get(), EVEN_ODD);
            context
        }
    }

    fn fill<'a>(&'a self, canvas: Canvas, color: Color) -> Contestant<'a> {
        let is_indexed = canvas.target.format() == PixelFormat::Indexed8;
        let color =
            if is_indexed { encode(PixelFormat::Indexed8, color) << 24 } else { argb(color) };
        // SAFETY: the context lives.
        unsafe {
            (self.blContextSetCompOp)(canvas.context.get(), OP_SRC_COPY);
            canvas.each([color], |context, &color| (self.blContextFillAllRgba32)(context, color))
        }
    }

    fn rects<'a>(
        &'a self,
        canvas: Canvas,
        blend: Blend,
        rects: &[(Rect, Color)],
    ) -> Contestant<'a> {
        let rects = rects.iter().map(|&(rect, color)| (area(rect), argb(color)));
        // SAFETY: the context lives.
        unsafe {
            (self.blContextSetCompOp)(canvas.context.get(), operator(blend));
            canvas.each(rects, |context, (area, color)| {
                (self.blContextFillRectIRgba32)(context, area, *color)
            })
        }
    }

    fn blits<'a>(&'a self, canvas: Canvas, blit: &Blit) -> Contestant<'a> {
        let sprites: Vec<_> = blit.kinds.iter().map(|kind| canvas.sprite(kind)).collect();
        let places = blit.places.iter().map(|place| (place.kind, [place.at.x, place.at.y]));
        // SAFETY: the context and the sprites live, and Blend2D clips.
        canvas.each(places, move |context, (kind, at)| unsafe {
            (self.blContextBlitImageI)(context, at, sprites[*kind].get(), null())
        })
    }

    fn stretches<'a>(&'a self, canvas: Canvas, source: &Source, rects: &[Rect]) -> Contestant<'a> {
        let sprite = canvas.sprite(source);
        // SAFETY: the context and the sprite live, and Blend2D clips.
        canvas.each(rects.iter().copied().map(area), move |context, area| unsafe {
            (self.blContextBlitScaledImageI)(context, area, sprite.get(), null())
        })
    }

    fn transformed<'a>(
        &'a self,
        canvas: Canvas,
        source: &Source,
        all: &[Transform],
    ) -> Contestant<'a> {
        let sprite = canvas.sprite(source);
        let matrices = all.iter().copied().map(matrix);
        let only_move = matrices.clone().all(|[x, y, _]| [x, y] == [[1.0, 0.0], [0.0, 1.0]]);
        // SAFETY: the context and the sprite live, and Blend2D clips.
        canvas.each(matrices, move |context, matrix| unsafe {
            if only_move {
                return (self.blContextBlitImageD)(context, &matrix[2], sprite.get(), null());
            }
            (self.blContextApplyTransformOp)(context, TRANSFORM_ASSIGN, matrix);
            (self.blContextBlitImageI)(context, &[0, 0], sprite.get(), null())
        })
    }

    /// Each draw has its pattern made beforehand.
    fn masked<'a>(&'a self, canvas: Canvas, masked: &Masked) -> Contestant<'a> {
        let (sprite, mask) = (canvas.sprite(&masked.source), self.owning(masked.mask.clone()));
        let (init, image) = (self.blPatternInitAs, sprite.get());
        // Repeating is its fastest way to fetch, and a blit reads nothing beyond the edges.
        let extend = if masked.is_blit() { EXTEND_REPEAT } else { EXTEND_PAD };
        let ready = |&(at, transform): &(Point, _)| {
            // SAFETY: the sprite lives, and the pattern copies the matrix.
            let pattern = unsafe {
                let init = |core| init(core, image, null(), extend, &matrix(transform));
                Handle::new(init, self.blPatternDestroy)
            };
            ([at.x, at.y], pattern)
        };
        canvas.each(masked.places.iter().map(ready), move |context, (at, pattern)| {
            // The patterns read its pixels.
            let _ = &sprite;
            // SAFETY: the context, the mask and the pattern live, and Blend2D clips.
            unsafe { (self.blContextFillMaskIExt)(context, at, mask.get(), null(), pattern.get()) }
        })
    }

    fn draws<'a>(&'a self, canvas: Canvas, draws: &Draws) -> Contestant<'a> {
        match draws {
            Draws::Rects(rects) => self.rects(canvas, Blend::Over, rects),
            Draws::Paints(blend, rects) => self.rects(canvas, *blend, rects),
            Draws::Stretches(source, rects) => self.stretches(canvas, source, rects),
            Draws::Transforms(source, transforms) => self.transformed(canvas, source, transforms),
            Draws::Masks(mask, places) => {
                let mask = self.owning(mask.clone());
                let places = places.iter().map(|&(at, color)| ([at.x, at.y], argb(color)));
                // SAFETY: the context and the mask live.
                canvas.each(places, move |context, (at, color)| unsafe {
                    (self.blContextFillMaskIRgba32)(context, at, mask.get(), null(), *color)
                })
            }
            Draws::Masked(masked) => self.masked(canvas, masked),
            Draws::Circles(squares) => {
                let circle = |&(square, color): &(Rect, _)| {
                    let radius = square.width() as f32 / 2.0;
                    let center = Vec2::from(square.origin()) + Vec2::new(radius, radius);
                    (Figure::Circle { center, radius }, color)
                };
                self.figures(canvas, &Vec::from_iter(squares.iter().map(circle)))
            }
            Draws::Polygons(polygons) => {
                let polygon = |(corners, color): &(Vec<Point>, _)| {
                    (Figure::Polygon(corners.iter().copied().map(Vec2::from).collect()), *color)
                };
                self.figures(canvas, &Vec::from_iter(polygons.iter().map(polygon)))
            }
            Draws::Smooth(figures) => self.figures(canvas, figures),
        }
    }
}

impl Canvas<'_> {
    /// Makes an image of `source`, and gives the context its look.
    fn sprite(&self, source: &Source) -> Handle {
        let (api, context) = (self.api, self.context.get());
        let operator = if source.is_opaque() { OP_SRC_COPY } else { operator(source.blend) };
        let quality = u32::from(source.filter == Filter::Bilinear);
        // SAFETY: the context lives.
        unsafe {
            (api.blContextSetCompOp)(context, operator);
            (api.blContextSetGlobalAlpha)(context, f64::from(source.tint.a) / 255.0);
            (api.blContextSetHint)(context, HINT_PATTERN_QUALITY, quality);
        }
        let is_indexed = self.target.format() == PixelFormat::Indexed8;
        api.owning(if is_indexed { source.image.clone() } else { source.premultiplied() })
    }

    /// A contestant that calls `draw` with the context and each of `items`, which are made ready now.
    fn each<'a, T: 'a>(
        self,
        items: impl IntoIterator<Item = T>,
        draw: impl Fn(Core, &T) -> u32 + 'a,
    ) -> Contestant<'a> {
        let (items, context) = (Vec::from_iter(items), self.context);
        drawing_on(self.target, "Blend2D", move |_| {
            items.iter().for_each(|item| _ = draw(context.get(), item));
        })
    }
}

impl Library for Blend2d {
    fn describe(&self) -> String {
        let mut info = [0; 18];
        // SAFETY: that is the size of its build information, which starts with the version.
        unsafe { (self.blRuntimeQueryInfo)(BUILD_INFO, &mut info) };
        format!("Blend2D {}.{}.{}", info[0], info[1], info[2])
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        if format_code(work.format).is_none() {
            return Vec::new();
        }
        let can_draw = |source: &Source| match work.format {
            PixelFormat::Indexed8 => source.is_plain() && source.is_opaque(),
            _ => is_direct_color(source),
        };
        let canvas = self.canvas(target);
        vec![match (&work.job, work.placement()) {
            (Job::Fill(color), _) if color.a == 255 => self.fill(canvas, *color),
            (Job::Blit(blit), _) if can_draw(&blit.kinds[0]) => self.blits(canvas, blit),
            (Job::Draws(draws @ Draws::Smooth(figures)), _) => {
                let direct = self.draws(canvas, draws);
                let mut forms = vec![direct, self.paths(self.canvas(target), figures)];
                forms.dedup_by_key(|form| form.name);
                return forms;
            }
            (Job::Draws(draws), _) => self.draws(canvas, draws),
            (Job::Stretch(source), _) if can_draw(source) => {
                self.stretches(canvas, source, &[work.size.into()])
            }
            (_, Some((source, transform))) if can_draw(source) => {
                self.transformed(canvas, source, &[transform])
            }
            _ => return Vec::new(),
        }]
    }

    fn text_contestants<'a>(
        &'a self,
        file: &Path,
        frames: &'a Frames,
        target: &mut Image,
    ) -> Vec<Contestant<'a>> {
        vec![self.text(self.canvas(target), file, frames)]
    }

    fn path_contestants<'a>(
        &'a self,
        drawing: &'a Drawing,
        target: &mut Image,
    ) -> Vec<Contestant<'a>> {
        vec![self.drawing(self.canvas(target), drawing)]
    }

    fn frame_contestants<'a>(
        &'a self,
        drawing: &'a Drawing,
        target: &mut Image,
        threads: u16,
    ) -> Vec<Contestant<'a>> {
        let forms = if threads == 1 { 0..=1 } else { threads..=threads };
        forms
            .map(|threads| self.drawing(self.canvas_on_threads(target, threads), drawing))
            .collect()
    }
}

/// A `BLContextCreateInfo`. Where rasterbob is held to AVX2, so is its JIT, as both would be
/// on a CPU that has no more.
fn context_settings() -> [u32; 8] {
    const OWN_COMPILER_AND_FEATURES: u32 = 0x0200_0000 | 0x0800_0000;
    const SSE2_TO_AVX2: u32 = 0x3f;
    let is_capped = SimdLevel::current().name() == "avx2";
    if is_capped { [OWN_COMPILER_AND_FEATURES, 0, SSE2_TO_AVX2, 0, 0, 0, 0, 0] } else { [0; 8] }
}
