//! pixman, the compositor under Cairo and the X server. It has no key, so it gets alpha instead.

use std::borrow::Cow;
use std::ffi::{c_char, c_int};
use std::ptr::{null, null_mut};

use anyhow::Result;
use rasterbob_benches::{Blit, Image, Job, Source, Work, encode};
use rasterbob_core::{Filter, PixelFormat, Rect, Transform};

use super::Library;
use super::foreign::{self, Object, Pointer, drawing_on, readable, shape, writable};
use crate::Contestant;

const OP_SRC: c_int = 1;
const OP_OVER: c_int = 3;
const REPEAT_PAD: c_int = 2;
const FILTER_NEAREST: c_int = 3;
const FILTER_BILINEAR: c_int = 4;
/// Indices with a palette.
const C8: u32 = 0x0804_0000;

c_functions! {
    struct Pixman {
        fn pixman_version_string() -> *const c_char;
        fn pixman_image_create_bits(u32, c_int, c_int, Pointer, c_int) -> Pointer;
        fn pixman_image_create_solid_fill(*const [u16; 4]) -> Pointer;
        fn pixman_image_unref(Pointer);
        fn pixman_image_set_indexed(Pointer, *const Indexed);
        fn pixman_image_set_transform(Pointer, *const [[i32; 3]; 3]) -> c_int;
        fn pixman_image_set_filter(Pointer, c_int, *const i32, c_int) -> c_int;
        fn pixman_image_set_repeat(Pointer, c_int);
        fn pixman_fill(Pointer, c_int, c_int, c_int, c_int, c_int, c_int, u32) -> c_int;
        fn pixman_blt(
            Pointer, Pointer, c_int, c_int, c_int, c_int, c_int, c_int, c_int, c_int, c_int, c_int
        ) -> c_int;
        fn pixman_image_composite32(
            c_int, Pointer, Pointer, Pointer, i32, i32, i32, i32, i32, i32, i32, i32
        );
    }
}

#[repr(C)]
struct Indexed {
    is_color: c_int,
    argb: [u32; 256],
    inverse: [u8; 32768],
}

pub(super) fn open() -> Result<Box<dyn Library>> {
    Ok(Box::new(Pixman::load(foreign::load("libpixman-1.so.0")?)?))
}

fn format_code(format: PixelFormat) -> u32 {
    match format {
        // Indices that are only moved can pass for alpha.
        PixelFormat::Indexed8 => 0x0801_8000,
        PixelFormat::Rgb555 => 0x1002_0555,
        PixelFormat::Rgb565 => 0x1002_0565,
        PixelFormat::Xrgb8888 => 0x2002_0888,
        PixelFormat::PremulBgra8888 => 0x2002_8888,
        other => unreachable!("no row gives pixman {other:?}"),
    }
}

/// A source image, and what it is drawn through.
struct Layer<'a> {
    image: Object<'a>,
    opacity: Option<Object<'a>>,
    operator: c_int,
    _palette: Option<Box<Indexed>>,
}

impl Pixman {
    /// # Safety
    /// `pixels` are `image`'s, and outlive every drawing with the result.
    unsafe fn image<'a>(&self, code: u32, image: &Image, pixels: Pointer) -> Object<'a> {
        let (width, height, pitch) = shape(image);
        // SAFETY: the caller's promise.
        unsafe {
            let image = (self.pixman_image_create_bits)(code, width, height, pixels, pitch);
            Object::new(image, self.pixman_image_unref)
        }
    }

    fn screen<'a>(&self, target: &mut Image) -> Object<'a> {
        let pixels = writable(target);
        // SAFETY: everything is drawn on it within `drawing_on`.
        unsafe { self.image(format_code(target.format()), target, pixels) }
    }

    fn layer<'a>(&self, source: &'a Source) -> Layer<'a> {
        let pixels = if source.keyed {
            Cow::Owned(source.premultiplied())
        } else {
            Cow::Borrowed(&source.image)
        };
        let palette = source.palette.as_ref().filter(|_| !source.keyed).map(|colors| {
            let argb = std::array::from_fn(|i| encode(PixelFormat::PremulBgra8888, colors[i]));
            Box::new(Indexed { is_color: 1, argb, inverse: [0; 32768] })
        });
        let code = if palette.is_some() { C8 } else { format_code(pixels.format()) };
        // SAFETY: the layer keeps the pixels and the palette.
        unsafe {
            let image = self.image(code, &pixels, readable(&pixels)).reading(pixels);
            if let Some(palette) = &palette {
                (self.pixman_image_set_indexed)(image.get(), &raw const **palette);
            }
            let opacity = (source.tint.a < 255).then(|| {
                let color = [u16::from(source.tint.a) * 257; 4];
                Object::new((self.pixman_image_create_solid_fill)(&color), self.pixman_image_unref)
            });
            let operator = if source.is_opaque() { OP_SRC } else { OP_OVER };
            Layer { image, opacity, operator, _palette: palette }
        }
    }

    /// Draws on `area` what the layer has from `(x, y)` on.
    ///
    /// # Safety
    /// It is called within `drawing_on` the screen's pixels.
    unsafe fn composite(&self, layer: &Layer, (x, y): (i32, i32), screen: &Object, area: Rect) {
        let mask = layer.opacity.as_ref().map_or(null_mut(), Object::get);
        let (operator, from, to) = (layer.operator, layer.image.get(), screen.get());
        let (left, top) = (area.left(), area.top());
        let (width, height) = (area.width() as i32, area.height() as i32);
        let composite = self.pixman_image_composite32;
        // SAFETY: the images live, and pixman clips.
        unsafe { composite(operator, from, mask, to, x, y, 0, 0, left, top, width, height) }
    }

    fn blits<'a>(&'a self, blit: &'a Blit, target: &mut Image) -> Contestant<'a> {
        let layers: Vec<_> = blit.kinds.iter().map(|kind| self.layer(kind)).collect();
        let (screen, whole) = (self.screen(target), Rect::from(blit.kinds[0].image.size()));
        drawing_on(target, "pixman", move |_| {
            for place in &blit.places {
                let area = whole.translate(place.at);
                // SAFETY: this is within `drawing_on`.
                unsafe { self.composite(&layers[place.kind], (0, 0), &screen, area) };
            }
        })
    }

    fn fill(&self, pixel: u32) -> Contestant<'_> {
        Contestant::new("pixman", move |target, _| {
            let ((width, height, pitch), pixels) = (shape(target), writable(target));
            let bits = target.format().bits_per_pixel() as c_int;
            // SAFETY: that is the target's shape.
            unsafe { (self.pixman_fill)(pixels, pitch / 4, bits, 0, 0, width, height, pixel) };
        })
    }

    /// The copy that has no images to look at.
    fn copy<'a>(&'a self, source: &'a Image) -> Contestant<'a> {
        Contestant::new("pixman blt", move |target, _| {
            assert_eq!(shape(source), shape(target));
            // Whole rows of any depth are rows of 32-bit words.
            let (_, height, pitch) = shape(target);
            let (from, to, words) = (readable(source), writable(target), pitch / 4);
            // SAFETY: both have this shape.
            unsafe { (self.pixman_blt)(from, to, words, words, 32, 32, 0, 0, 0, 0, words, height) };
        })
    }

    fn sampled<'a>(
        &'a self,
        source: &'a Source,
        transform: Transform,
        target: &mut Image,
    ) -> Contestant<'a> {
        let (screen, layer) = (self.screen(target), self.layer(source));
        let area = transform.bounds(source.image.size().into()).intersect(target.size().into());
        let columns = transform.inverse().expect("a placement can be undone").to_columns();
        let row = |axis: usize| columns.map(|column| (column[axis] * 65536.0).round() as i32);
        let bilinear = source.filter == Filter::Bilinear;
        let filter = if bilinear { FILTER_BILINEAR } else { FILTER_NEAREST };
        // SAFETY: the images live, and the drawing is within `drawing_on`.
        unsafe {
            (self.pixman_image_set_transform)(layer.image.get(), &[row(0), row(1), [0, 0, 65536]]);
            (self.pixman_image_set_filter)(layer.image.get(), filter, null(), 0);
            if bilinear && source.is_opaque() {
                (self.pixman_image_set_repeat)(layer.image.get(), REPEAT_PAD);
            }
            drawing_on(target, "pixman", move |_| {
                self.composite(&layer, (area.left(), area.top()), &screen, area);
            })
        }
    }
}

impl Library for Pixman {
    fn describe(&self) -> String {
        // SAFETY: it returns a static C string.
        format!("pixman {}", unsafe { foreign::string((self.pixman_version_string)()) })
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        let can_draw = |source: &Source| {
            source.is_plain() && (source.is_opaque() || work.format != PixelFormat::Indexed8)
        };
        match (&work.job, work.placement()) {
            (Job::Fill(color), _) if color.a == 255 => vec![self.fill(encode(work.format, *color))],
            (Job::Blit(blit), _) if can_draw(&blit.kinds[0]) => {
                let source = &blit.kinds[0];
                let is_copy = source.is_opaque() && source.image.format() == work.format;
                let copy = is_copy.then(|| self.copy(&source.image));
                [self.blits(blit, target)].into_iter().chain(copy).collect()
            }
            (Job::Stretch(_) | Job::Rotate(..), Some((source, transform))) if can_draw(source) => {
                vec![self.sampled(source, transform, target)]
            }
            _ => Vec::new(),
        }
    }
}
