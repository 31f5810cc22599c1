//! Seeded pictures. They are grainy, so that a pixel in the wrong place shows.

use fastrand::Rng;
use rasterbob_core::{Color, PixelFormat, Point, Size};

use crate::{Image, Place};

/// The transparent colour of sprites. As an index it is 0. No other art has it.
pub const KEY: Color = Color::MAGENTA;

/// The centres of a disc's holes, in parts of its width and height.
const HOLES: [(f32, f32); 3] = [(0.32, 0.36), (0.68, 0.4), (0.48, 0.72)];
const HOLE_RADIUS: f32 = 0.12;

/// Ramps under grain, different for each seed.
pub(crate) fn grain(seed: u64) -> impl FnMut(Point) -> Color {
    let mut random = Rng::with_seed(seed);
    let phase = random.i32(0..1000);
    move |Point { x, y }| {
        let mut ramp =
            |along: i32| ((along + phase) % 288 - 144).unsigned_abs() as u8 + random.u8(8..104);
        Color::rgb(ramp(x), ramp(x + y), ramp(2 * y))
    }
}

/// An opaque picture.
pub fn picture(format: PixelFormat, size: Size, seed: u64) -> Image {
    Image::from_fn(format, size, grain(seed))
}

/// A picture whose alpha runs through every value along each row.
pub fn veil(format: PixelFormat, size: Size) -> Image {
    let mut color_at = grain(2);
    Image::from_fn(format, size, |at| color_at(at).with_alpha((at.x + at.y) as u8))
}

/// A disc with holes, 35% transparent: by alpha if the format has it, and otherwise by [`KEY`].
pub fn disc(format: PixelFormat, size: Size, seed: u64) -> Image {
    let mut color_at = grain(seed);
    let nothing = if format.has_alpha() { Color::TRANSPARENT } else { KEY };
    Image::from_fn(format, size, |at| {
        let u = (at.x as f32 + 0.5) / size.width as f32;
        let v = (at.y as f32 + 0.5) / size.height as f32;
        let within = |(x, y): (f32, f32), radius| (u - x).hypot(v - y) < radius;
        let in_hole = HOLES.into_iter().any(|hole| within(hole, HOLE_RADIUS));
        if within((0.5, 0.5), 0.5) && !in_hole { color_at(at) } else { nothing }
    })
}

/// An opaque disc whose outer quarter fades to nothing.
pub fn soft_disc(format: PixelFormat, size: Size) -> Image {
    let mut color_at = grain(1);
    Image::from_fn(format, size, |at| {
        let u = (2 * at.x + 1) as f32 / size.width as f32 - 1.0;
        let v = (2 * at.y + 1) as f32 / size.height as f32 - 1.0;
        color_at(at).with_alpha(((1.0 - u.hypot(v)) * 4.0 * 255.0) as u8)
    })
}

/// 256 colours that a VGA card, and so Allegro, can show.
pub fn palette() -> Vec<Color> {
    let mut random = Rng::with_seed(3);
    (0..256).map(|_| Color::from_vga([(); 3].map(|()| random.u8(0..64)))).collect()
}

/// Random places for sprites of several kinds. Up to half of a sprite is off the screen.
pub fn places(count: usize, kinds: usize, sprite: Size, screen: Size) -> Vec<Place> {
    let mut random = Rng::with_seed(4);
    let mut place = || Place {
        kind: random.usize(0..kinds),
        at: Point {
            x: random.i32(0..screen.width as i32) - sprite.width as i32 / 2,
            y: random.i32(0..screen.height as i32) - sprite.height as i32 / 2,
        },
    };
    (0..count).map(|_| place()).collect()
}
