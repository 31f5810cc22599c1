//! pixman, the compositor under Cairo and the X server. It has no key, so it gets alpha instead.

mod buffer;
mod sweep;

use std::borrow::Cow;
use std::ffi::{c_char, c_int};
use std::ptr::{null, null_mut};

use anyhow::Result;
use rasterbob_benches::sweep::Scene;
use rasterbob_benches::{Blit, Draws, Image, Job, Masked, Source, Work, encode};
use rasterbob_core::{Blend, Color, Filter, PixelFormat, Point, Rect, Transform};

use super::Library;
use super::foreign::{self, Object, Pointer, area, drawing_on, readable, shape, writable};
use crate::Contestant;

pub(crate) use buffer::{Buffer, layout_code};

const OP_SRC: c_int = 1;
const OP_OVER: c_int = 3;
const REPEAT_NORMAL: c_int = 1;
const REPEAT_PAD: c_int = 2;
const FILTER_NEAREST: c_int = 3;
const FILTER_BILINEAR: c_int = 4;
/// Indices with a palette.
const C8: u32 = 0x0804_0000;

rasterbob_benches::c_functions! {
    pub(crate) struct Pixman {
        fn pixman_version_string() -> *const c_char;
        fn pixman_image_create_bits(u32, c_int, c_int, Pointer, c_int) -> Pointer;
        fn pixman_image_create_solid_fill(*const [u16; 4]) -> Pointer;
        fn pixman_image_unref(Pointer);
        fn pixman_image_set_indexed(Pointer, *const Indexed);
        fn pixman_image_set_transform(Pointer, *const [[i32; 3]; 3]) -> c_int;
        fn pixman_image_set_filter(Pointer, c_int, *const i32, c_int) -> c_int;
        fn pixman_image_set_repeat(Pointer, c_int);
        fn pixman_image_set_component_alpha(Pointer, c_int);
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

impl Indexed {
    fn new(argb: [u32; 256]) -> Box<Self> {
        Box::new(Self { is_color: 1, argb, inverse: [0; 32768] })
    }
}

pub(crate) fn load() -> Result<Pixman> {
    Ok(Pixman::load(foreign::load("libpixman-1.so.0")?)?)
}

pub(super) fn open() -> Result<Box<dyn Library>> {
    Ok(Box::new(load()?))
}

fn known_format_code(format: PixelFormat) -> Option<u32> {
    Some(match format {
        // Indices that are only moved can pass for alpha.
        PixelFormat::Indexed8 | PixelFormat::Coverage8 => 0x0801_8000,
        PixelFormat::Rgb555 => 0x1002_0555,
        PixelFormat::Rgb565 => 0x1002_0565,
        PixelFormat::Xrgb8888 => 0x2002_0888,
        PixelFormat::PremulBgra8888 => 0x2002_8888,
        PixelFormat::Bgr555 => 0x1003_0555,
        PixelFormat::Bgr565 => 0x1003_0565,
        PixelFormat::Bgr888 => 0x1802_0888,
        PixelFormat::Rgb888 => 0x1803_0888,
        PixelFormat::Rgbx8888 => 0x2003_0888,
        PixelFormat::PremulRgba8888 => 0x2003_8888,
        _ => return None,
    })
}

fn format_code(format: PixelFormat) -> u32 {
    known_format_code(format).unwrap_or_else(|| unreachable!("no row gives pixman {format:?}"))
}

pub(crate) fn known_operator(blend: Blend) -> Option<c_int> {
    Some(match blend {
        Blend::Clear => 0,
        Blend::Replace => OP_SRC,
        Blend::Destination => 2,
        Blend::Over => OP_OVER,
        Blend::DestinationOver => 4,
        Blend::SourceIn => 5,
        Blend::DestinationIn => 6,
        Blend::SourceOut => 7,
        Blend::DestinationOut => 8,
        Blend::SourceAtop => 9,
        Blend::DestinationAtop => 10,
        Blend::Xor => 11,
        Blend::Add => 12,
        Blend::Multiply => 0x30,
        Blend::Screen => 0x31,
        Blend::Overlay => 0x32,
        Blend::Darken => 0x33,
        Blend::Lighten => 0x34,
        Blend::ColorDodge => 0x35,
        Blend::ColorBurn => 0x36,
        Blend::HardLight => 0x37,
        Blend::SoftLight => 0x38,
        Blend::Difference => 0x39,
        Blend::Exclusion => 0x3a,
        Blend::Hue => 0x3b,
        Blend::Saturation => 0x3c,
        Blend::Color => 0x3d,
        Blend::Luminosity => 0x3e,
        _ => return None,
    })
}

fn operator(blend: Blend) -> c_int {
    known_operator(blend).unwrap_or_else(|| unreachable!("no row gives pixman {blend:?}"))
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
    /// `pixels` have this width, height and pitch, and outlive every drawing with the result.
    unsafe fn image<'a>(
        &self,
        code: u32,
        (width, height, pitch): (c_int, c_int, c_int),
        pixels: Pointer,
    ) -> Object<'a> {
        // SAFETY: the caller's promise.
        unsafe {
            let image = (self.pixman_image_create_bits)(code, width, height, pixels, pitch);
            Object::new(image, self.pixman_image_unref)
        }
    }

    fn screen<'a>(&self, target: &mut Image) -> Object<'a> {
        let pixels = writable(target);
        // SAFETY: everything is drawn on it within `drawing_on`.
        unsafe { self.image(format_code(target.format()), shape(target), pixels) }
    }

    fn readable<'a>(&self, code: u32, mut pixels: Cow<'a, Image>) -> Object<'a> {
        let (width, height, pitch) = shape(&pixels);
        // pixman wants rows of whole words.
        if pitch % 4 != 0 {
            pixels = Cow::Owned(pixels.widened(pixels.size().width.next_multiple_of(4)));
        }
        let padded = (width, height, shape(&pixels).2);
        // SAFETY: the object keeps the pixels.
        unsafe { self.image(code, padded, readable(&pixels)).reading(pixels) }
    }

    fn layer<'a>(&self, source: &'a Source) -> Layer<'a> {
        let pixels = if source.keyed {
            Cow::Owned(source.premultiplied())
        } else {
            Cow::Borrowed(&source.image)
        };
        let palette = source.palette.as_ref().filter(|_| !source.keyed).map(|colors| {
            Indexed::new(std::array::from_fn(|i| encode(PixelFormat::PremulBgra8888, colors[i])))
        });
        let code = if palette.is_some() { C8 } else { format_code(pixels.format()) };
        // SAFETY: the layer keeps the pixels and the palette.
        unsafe {
            let image = self.readable(code, pixels);
            if let Some(palette) = &palette {
                (self.pixman_image_set_indexed)(image.get(), &raw const **palette);
            }
            let opacity = (source.tint.a < 255).then(|| self.solid(source.tint));
            let operator = if source.is_opaque() { OP_SRC } else { operator(source.blend) };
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

    fn fills(&self, rects: &[(Rect, Color)], target: &Image) -> Contestant<'_> {
        let (format, whole) = (target.format(), Rect::from(target.size()));
        let ready =
            |&(rect, color): &(Rect, _)| (area(rect.intersect(whole)), encode(format, color));
        let rects: Vec<_> = rects.iter().map(ready).collect();
        Contestant::new("pixman", move |target, _| {
            assert_eq!(Rect::from(target.size()), whole);
            let (words, pixels) = (shape(target).2 / 4, writable(target));
            let bits = target.format().bits_per_pixel() as c_int;
            for &([x, y, width, height], pixel) in &rects {
                // SAFETY: the area is inside the target.
                unsafe { (self.pixman_fill)(pixels, words, bits, x, y, width, height, pixel) };
            }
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
        transforms: &[Transform],
        target: &mut Image,
    ) -> Contestant<'a> {
        let (screen, layer) = (self.screen(target), self.layer(source));
        let ready = |transform: &Transform| {
            let area = transform.bounds(source.image.size().into()).intersect(target.size().into());
            (area, matrix(*transform, area.origin()))
        };
        let draws: Vec<_> = transforms.iter().map(ready).collect();
        self.set_filter(&layer, source.filter, source.is_opaque());
        drawing_on(target, "pixman", move |_| {
            for (area, matrix) in &draws {
                // SAFETY: the images live, and this is within `drawing_on`.
                unsafe {
                    (self.pixman_image_set_transform)(layer.image.get(), matrix);
                    self.composite(&layer, (0, 0), &screen, *area);
                }
            }
        })
    }

    fn set_filter(&self, layer: &Layer, filter: Filter, repeats_edges: bool) {
        let bilinear = filter == Filter::Bilinear;
        let filter = if bilinear { FILTER_BILINEAR } else { FILTER_NEAREST };
        // SAFETY: the image lives.
        unsafe {
            (self.pixman_image_set_filter)(layer.image.get(), filter, null(), 0);
            if bilinear && repeats_edges {
                (self.pixman_image_set_repeat)(layer.image.get(), REPEAT_PAD);
            }
        }
    }

    fn solid<'a>(&self, color: Color) -> Object<'a> {
        let [b, g, r, a] = encode(PixelFormat::PremulBgra8888, color).to_le_bytes();
        let color = [r, g, b, a].map(|channel| u16::from(channel) * 257);
        // SAFETY: it copies the colour.
        unsafe {
            Object::new((self.pixman_image_create_solid_fill)(&color), self.pixman_image_unref)
        }
    }

    fn mask<'a>(&self, mask: &Image) -> Object<'a> {
        self.readable(format_code(mask.format()), Cow::Owned(mask.clone()))
    }

    fn colors<'a>(
        &'a self,
        blend: Blend,
        areas: impl Iterator<Item = (Rect, Color)>,
        mask: Option<&Image>,
        target: &mut Image,
    ) -> Contestant<'a> {
        let (screen, mask) = (self.screen(target), mask.map(|mask| self.mask(mask)));
        let draws: Vec<_> = areas.map(|(rect, color)| (area(rect), self.solid(color))).collect();
        let operator = operator(blend);
        drawing_on(target, "pixman", move |_| {
            let (mask, to) = (mask.as_ref().map_or(null_mut(), Object::get), screen.get());
            for &([x, y, width, height], ref color) in &draws {
                let composite = self.pixman_image_composite32;
                // SAFETY: the images live, and pixman clips.
                unsafe {
                    composite(operator, color.get(), mask, to, 0, 0, 0, 0, x, y, width, height)
                };
            }
        })
    }

    fn masked<'a>(&'a self, masked: &'a Masked, target: &mut Image) -> Contestant<'a> {
        let (screen, layer) = (self.screen(target), self.layer(&masked.source));
        let (mask, whole) = (self.mask(&masked.mask), Rect::from(masked.mask.size()));
        let is_blit = masked.is_blit();
        let ready = |&(at, transform): &(Point, _)| {
            (area(whole.translate(at)), (!is_blit).then(|| matrix(transform, at)))
        };
        let draws: Vec<_> = masked.places.iter().map(ready).collect();
        self.set_filter(&layer, masked.source.filter, true);
        drawing_on(target, "pixman", move |_| {
            let (from, mask, to) = (layer.image.get(), mask.get(), screen.get());
            for &([x, y, width, height], ref matrix) in &draws {
                let composite = self.pixman_image_composite32;
                // SAFETY: the images live, and pixman clips.
                unsafe {
                    if let Some(matrix) = matrix {
                        (self.pixman_image_set_transform)(from, matrix);
                    }
                    composite(layer.operator, from, mask, to, 0, 0, 0, 0, x, y, width, height);
                }
            }
        })
    }

    fn draws<'a>(&'a self, draws: &'a Draws, target: &mut Image) -> Option<Contestant<'a>> {
        Some(match draws {
            Draws::Rects(rects) if rects.iter().all(|(_, color)| color.a == 255) => {
                self.fills(rects, target)
            }
            Draws::Rects(rects) => self.colors(Blend::Over, rects.iter().copied(), None, target),
            Draws::Paints(blend, rects) => self.colors(*blend, rects.iter().copied(), None, target),
            Draws::Masks(mask, places) => {
                let whole = Rect::from(mask.size());
                let areas = places.iter().map(|&(at, color)| (whole.translate(at), color));
                self.colors(Blend::Over, areas, Some(mask), target)
            }
            Draws::Masked(masked) => self.masked(masked, target),
            _ => {
                let (source, transforms) = draws.placements()?;
                self.sampled(source, &transforms, target)
            }
        })
    }
}

/// What takes a pixel, counted from `origin`, to a texel. It errs upwards, because pixman gives a
/// position between two texels to the first, and rasterbob to the second.
fn matrix(transform: Transform, origin: Point) -> [[i32; 3]; 3] {
    let inverse = transform.inverse().expect("a placement can be undone") * Transform::at(origin);
    let row = |axis: usize| {
        let [across, down, start] = inverse.to_columns().map(|column| column[axis] * 65536.0);
        [across.ceil() as i32, down.ceil() as i32, start.ceil() as i32 + 1]
    };
    [row(0), row(1), [0, 0, 65536]]
}

impl Library for Pixman {
    fn describe(&self) -> String {
        // SAFETY: it returns a static C string.
        format!("pixman {}", unsafe { foreign::string((self.pixman_version_string)()) })
    }

    fn sweep_contestants<'a>(
        &'a self,
        scene: &'a Scene,
        target: &mut Image,
    ) -> Vec<Contestant<'a>> {
        self.sweep(scene, target)
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        let can_draw = |source: &Source| {
            source.is_plain_in_any_mode()
                && known_operator(source.blend).is_some()
                && (source.is_opaque() || work.format != PixelFormat::Indexed8)
        };
        match (&work.job, work.placement()) {
            (Job::Fill(color), _) if color.a == 255 => {
                vec![self.fills(&[(work.size.into(), *color)], target)]
            }
            (Job::Draws(draws), _) => Vec::from_iter(self.draws(draws, target)),
            (Job::Blit(blit), _) if can_draw(&blit.kinds[0]) => {
                let source = &blit.kinds[0];
                let is_copy = source.is_opaque() && source.image.format() == work.format;
                let copy = is_copy.then(|| self.copy(&source.image));
                [self.blits(blit, target)].into_iter().chain(copy).collect()
            }
            (Job::Stretch(_) | Job::Rotate(..), Some((source, transform))) if can_draw(source) => {
                vec![self.sampled(source, &[transform], target)]
            }
            _ => Vec::new(),
        }
    }
}
