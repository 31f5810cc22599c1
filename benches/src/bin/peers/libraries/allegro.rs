//! Allegro 4's memory bitmaps, with and without run-length encoded sprites.

use std::borrow::Cow;
use std::ffi::{c_char, c_int, c_ulong};
use std::ptr::null;

use anyhow::{Result, ensure};
use rasterbob_benches::{Blit, Image, Job, Source, Work, art, encode};
use rasterbob_core::{Color, Filter, PixelFormat, Point};

use super::Library;
use super::foreign::{self, Object, Pointer, drawing_on, readable, shape, straight_bgra, writable};
use crate::Contestant;

const SYSTEM_NONE: c_int = i32::from_be_bytes(*b"NONE");

/// Where red, green and blue lie at each depth. Allegro lets the graphics driver choose.
const SHIFTS: [(u32, [c_int; 3]); 3] = [(15, [10, 5, 0]), (16, [11, 5, 0]), (32, [16, 8, 0])];

rasterbob_benches::c_functions! {
    struct Functions {
        fn install_allegro(c_int, *mut c_int, *const ()) -> c_int;
        fn create_bitmap_ex(c_int, c_int, c_int) -> Pointer;
        fn destroy_bitmap(Pointer);
        fn get_rle_sprite(Pointer) -> Pointer;
        fn destroy_rle_sprite(Pointer);
        fn select_palette(*const [u8; 4]);
        fn set_alpha_blender();
        fn set_trans_blender(c_int, c_int, c_int, c_int);
        fn clear_to_color(Pointer, c_int);
        fn blit(Pointer, Pointer, c_int, c_int, c_int, c_int, c_int, c_int);
        fn masked_blit(Pointer, Pointer, c_int, c_int, c_int, c_int, c_int, c_int);
        fn draw_sprite(Pointer, Pointer, c_int, c_int);
        fn draw_rle_sprite(Pointer, Pointer, c_int, c_int);
        fn draw_trans_sprite(Pointer, Pointer, c_int, c_int);
        fn draw_trans_rle_sprite(Pointer, Pointer, c_int, c_int);
        fn stretch_blit(Pointer, Pointer, c_int, c_int, c_int, c_int, c_int, c_int, c_int, c_int);
        fn rotate_sprite(Pointer, Pointer, c_int, c_int, i32);
    }
}

/// `BITMAP`, which ends with a pointer to each row.
#[repr(C)]
struct Bitmap {
    size_and_clip: [c_int; 7],
    functions_and_memory: [Pointer; 4],
    id: c_ulong,
    extra: Pointer,
    offsets_and_segment: [c_int; 3],
    rows: [Pointer; 0],
}

struct Allegro {
    api: Functions,
    description: String,
}

pub(super) fn open() -> Result<Box<dyn Library>> {
    let library = foreign::load("liballeg.so.4.4")?;
    let api = Functions::load(library)?;
    let entries = art::palette().into_iter().map(Color::to_vga);
    let palette: Vec<_> = entries.map(|[r, g, b]| [r, g, b, 0]).collect();
    // SAFETY: the variables have these types in the headers, the error number is never freed,
    // and the palette has 256 entries.
    unsafe {
        let status = (api.install_allegro)(SYSTEM_NONE, Box::leak(Box::new(0)), null());
        ensure!(status == 0, "it would not start");
        for (depth, shifts) in SHIFTS {
            for (channel, shift) in "rgb".chars().zip(shifts) {
                **library.get::<*mut c_int>(format!("_rgb_{channel}_shift_{depth}"))? = shift;
            }
        }
        (api.select_palette)(palette.as_ptr());
        let id = foreign::string(*library.get::<*const c_char>("allegro_id")?);
        let description = id.split(',').next().unwrap_or_default().to_owned();
        Ok(Box::new(Allegro { api, description }))
    }
}

impl Allegro {
    /// # Safety
    /// `pixels` are `image`'s, and outlive every drawing with the bitmap.
    unsafe fn bitmap<'a>(&self, image: &Image, pixels: Pointer) -> Object<'a> {
        let (width, height, _) = shape(image);
        let depth = match image.format() {
            PixelFormat::Rgb555 => 15,
            format => format.bits_per_pixel() as c_int,
        };
        // SAFETY: the bitmap has a pointer for each row, and frees only its own memory.
        unsafe {
            let bitmap = (self.api.create_bitmap_ex)(depth, width, height);
            let bitmap = Object::new(bitmap, self.api.destroy_bitmap);
            let rows = (&raw mut (*bitmap.get().cast::<Bitmap>()).rows).cast::<Pointer>();
            for y in 0..height as usize {
                rows.add(y).write(pixels.byte_add(y * image.pitch()));
            }
            bitmap
        }
    }

    fn screen<'a>(&self, target: &mut Image) -> Object<'a> {
        let pixels = writable(target);
        // SAFETY: everything is drawn on it within `drawing_on`.
        unsafe { self.bitmap(target, pixels) }
    }

    fn sprite<'a>(&self, Source { image, .. }: &'a Source) -> Object<'a> {
        let has_alpha = image.format().has_alpha();
        let image = if has_alpha { Cow::Owned(straight_bgra(image)) } else { Cow::Borrowed(image) };
        // SAFETY: the bitmap keeps its pixels.
        unsafe { self.bitmap(&image, readable(&image)) }.reading(image)
    }

    fn run_length_sprite<'a>(&self, source: &'a Source) -> Object<'a> {
        let bitmap = self.sprite(source);
        // SAFETY: the bitmap lives while it is copied.
        unsafe { Object::new((self.api.get_rle_sprite)(bitmap.get()), self.api.destroy_rle_sprite) }
    }

    fn blits<'a>(&'a self, blit: &'a Blit, target: &mut Image) -> Vec<Contestant<'a>> {
        let (api, look) = (&self.api, &blit.kinds[0]);
        let (width, height, _) = shape(&look.image);
        let as_blit = |copy: unsafe extern "C" fn(_, _, _, _, _, _, _, _)| {
            // SAFETY: `each_place` passes live bitmaps, and Allegro clips.
            move |screen, sprite, at: Point| unsafe {
                copy(sprite, screen, 0, 0, at.x, at.y, width, height)
            }
        };
        let as_sprite = |draw: unsafe extern "C" fn(_, _, _, _)| {
            // SAFETY: as above, and each function gets its own kind of sprite.
            move |screen, sprite, at: Point| unsafe { draw(screen, sprite, at.x, at.y) }
        };
        if look.is_opaque() {
            return vec![self.each_place("Allegro", blit, Self::sprite, as_blit(api.blit), target)];
        }
        let (draw, draw_rle) = if look.keyed {
            (api.draw_sprite, api.draw_rle_sprite)
        } else {
            (api.draw_trans_sprite, api.draw_trans_rle_sprite)
        };
        // SAFETY: these only choose how translucent sprites blend, until the next row.
        unsafe {
            match look.tint.a {
                255 => (api.set_alpha_blender)(),
                opacity => (api.set_trans_blender)(0, 0, 0, opacity.into()),
            }
        }
        let (plain, run_length) = (Self::sprite, Self::run_length_sprite);
        let mut forms = vec![self.each_place("Allegro", blit, plain, as_sprite(draw), target)];
        // It crashes drawing a run-length sprite with alpha on 16 bits.
        if look.image.format().bits_per_pixel() == target.format().bits_per_pixel() {
            let draw = as_sprite(draw_rle);
            forms.push(self.each_place("Allegro RLE", blit, run_length, draw, target));
        }
        if look.keyed {
            let masked = as_blit(api.masked_blit);
            forms.push(self.each_place("Allegro masked", blit, plain, masked, target));
        }
        forms
    }

    fn each_place<'a>(
        &'a self,
        name: &'static str,
        blit: &'a Blit,
        prepare: impl Fn(&Self, &'a Source) -> Object<'a>,
        draw: impl Fn(Pointer, Pointer, Point) + 'a,
        target: &mut Image,
    ) -> Contestant<'a> {
        let screen = self.screen(target);
        let sprites: Vec<_> = blit.kinds.iter().map(|kind| prepare(self, kind)).collect();
        drawing_on(target, name, move |_| {
            for place in &blit.places {
                draw(screen.get(), sprites[place.kind].get(), place.at);
            }
        })
    }
}

impl Library for Allegro {
    fn describe(&self) -> String {
        self.description.clone()
    }

    fn contestants<'a>(&'a self, work: &'a Work, target: &mut Image) -> Vec<Contestant<'a>> {
        let (api, screen, (width, height, _)) = (&self.api, self.screen(target), shape(target));
        match &work.job {
            Job::Fill(color) if color.a == 255 => {
                let pixel = encode(work.format, *color) as c_int;
                // SAFETY: the bitmap lives.
                vec![drawing_on(target, "Allegro", move |_| unsafe {
                    (api.clear_to_color)(screen.get(), pixel);
                })]
            }
            Job::Blit(blit) if blit.kinds[0].is_plain() => self.blits(blit, target),
            Job::Stretch(source) if source.filter == Filter::Nearest => {
                let (sprite, (columns, rows, _)) = (self.sprite(source), shape(&source.image));
                // SAFETY: both bitmaps live, and have these sizes.
                vec![drawing_on(target, "Allegro", move |_| unsafe {
                    let (from, to) = (sprite.get(), screen.get());
                    (api.stretch_blit)(from, to, 0, 0, columns, rows, 0, 0, width, height);
                })]
            }
            Job::Rotate(source, angle) if source.filter == Filter::Nearest => {
                let (sprite, (columns, rows, _)) = (self.sprite(source), shape(&source.image));
                let (x, y) = ((width - columns) / 2, (height - rows) / 2);
                // A whole turn is 256, in 16.16 fixed point.
                let angle = (angle.to_degrees() / 360.0 * 256.0 * 65536.0) as i32;
                // SAFETY: both bitmaps live, and Allegro clips.
                vec![drawing_on(target, "Allegro", move |_| unsafe {
                    (api.rotate_sprite)(screen.get(), sprite.get(), x, y, angle);
                })]
            }
            _ => Vec::new(),
        }
    }
}
