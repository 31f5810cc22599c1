//! The tables of what is measured.

mod compositing;
mod dealer;
mod everyday;
mod workloads;

use rasterbob_core::Filter::{Bilinear, Nearest};
use rasterbob_core::PixelFormat::{Indexed8, PremulBgra8888, Rgb555, Rgb565, Rgba8888, Xrgb8888};
use rasterbob_core::{Color, Rect, Size};

use crate::Route::{Batched, Projected};
use crate::{Tolerance, Work};
pub use compositing::COMPOSITING;
use dealer::Spread;
pub use everyday::{EVERYDAY, Everyday, Group};
use workloads::*;

/// A named workload.
#[derive(Clone, Copy, Debug)]
pub struct Row {
    /// What the command line and the reports call it.
    pub name: &'static str,
    /// The fastest peer's time over rasterbob's that it aims for, with AVX-512.
    pub goal: f64,
    /// How far other contestants' pictures may be from rasterbob's.
    pub tolerance: Tolerance,
    maker: Maker,
}

#[derive(Clone, Copy, Debug)]
enum Maker {
    Fixed(fn() -> Work),
    Everyday(Everyday),
}

impl Row {
    /// Makes the workload.
    pub fn work(&self) -> Work {
        match self.maker {
            Maker::Fixed(work) => work(),
            Maker::Everyday(case) => case.work(),
        }
    }

    /// Its kind and size, if it is an everyday row.
    pub fn everyday(&self) -> Option<Everyday> {
        if let Maker::Everyday(case) = self.maker { Some(case) } else { None }
    }

    /// Whether the background is put back, untimed, before each frame. Drawn again and again, most
    /// modes would leave the target all clear or all opaque.
    pub fn starts_afresh(&self) -> bool {
        self.everyday().is_some_and(|case| case.group.spread == Spread::Apart)
    }
}

const fn row(name: &'static str, goal: f64, tolerance: Tolerance, work: fn() -> Work) -> Row {
    Row { name, goal, tolerance, maker: Maker::Fixed(work) }
}

const EXACT: Tolerance = Tolerance::EXACT;
/// Some widen a channel by multiplying, where rasterbob repeats its high bits.
const WIDENED: Tolerance = Tolerance::levels(1);
/// Some divide by 256 rather than 255, or truncate.
const BLENDED: Tolerance = Tolerance::levels(3);
/// Two steps of a 5-bit channel: some blend with 5 bits of alpha.
const BLENDED_16: Tolerance = Tolerance::levels(17);
const STRETCHED: Tolerance = EXACT.or_next_pixel();
const TURNED: Tolerance = STRETCHED.but_for_percent(1.0);
/// Weights have 7 or 8 bits.
const FILTERED: Tolerance = Tolerance::levels(4);
const FILTERED_SHAPE: Tolerance = FILTERED.but_for_percent(2.0);

const SMALL: Size = Size::new(32, 32);
const LARGE: Size = Size::new(72, 74);
const TINY: Size = Size::new(8, 8);
const ODD: Size = Size::new(33, 31);
const THUMBNAIL: Size = Size::new(256, 192);
const FULL_HD: Size = Size::new(1920, 1080);
const ORANGE: Color = Color::hex(0xd2691e);

/// The comparison with other libraries.
pub const ROWS: &[Row] = &[
    row("fill-8", 1.0, EXACT, || fill(Indexed8, ORANGE)),
    row("fill-16", 1.5, EXACT, || fill(Rgb565, ORANGE)),
    row("fill-32", 1.0, EXACT, || fill(Xrgb8888, ORANGE)),
    row("copy-8", 0.9, EXACT, || cover(Indexed8, picture(Indexed8))),
    row("copy-16", 0.9, EXACT, || cover(Rgb565, picture(Rgb565))),
    row("copy-32", 0.9, EXACT, || cover(Xrgb8888, picture(Xrgb8888))),
    row("key-small-8", 6.5, EXACT, || scatter(Indexed8, 2000, disc(Indexed8, SMALL))),
    row("key-small-16", 5.5, EXACT, || scatter(Rgb565, 2000, disc(Rgb565, SMALL))),
    row("key-small-32", 3.3, EXACT, || scatter(Xrgb8888, 2000, disc(Xrgb8888, SMALL))),
    row("key-large-8", 4.2, EXACT, || scatter(Indexed8, 500, disc(Indexed8, LARGE))),
    row("key-large-16", 3.1, EXACT, || scatter(Rgb565, 500, disc(Rgb565, LARGE))),
    row("key-large-32", 2.1, EXACT, || scatter(Xrgb8888, 500, disc(Xrgb8888, LARGE))),
    row("alpha-32", 1.9, BLENDED, || cover(Xrgb8888, veil(PremulBgra8888))),
    row("alpha-16", 7.5, BLENDED_16, || cover(Rgb565, veil(PremulBgra8888))),
    row("half-16", 3.0, BLENDED_16, || cover(Rgb565, half(picture(Rgb565)))),
    row("palette", 5.2, WIDENED, || cover(Xrgb8888, colored(picture(Indexed8)))),
    row("widen", 2.3, WIDENED, || cover(Xrgb8888, picture(Rgb565))),
    row("stretch-8", 28.0, STRETCHED, || stretch(Indexed8, THUMBNAIL, SCREEN, Nearest)),
    row("stretch-16", 16.0, STRETCHED, || stretch(Rgb565, THUMBNAIL, SCREEN, Nearest)),
    row("stretch-32", 6.5, STRETCHED, || stretch(Xrgb8888, THUMBNAIL, SCREEN, Nearest)),
    row("stretch-bilinear", 7.5, FILTERED, || stretch(Xrgb8888, THUMBNAIL, SCREEN, Bilinear)),
    row("rotate-8", 5.0, TURNED, || rotate(Indexed8, 33.0)),
    row("rotate-16", 3.0, TURNED, || rotate(Rgb565, 33.0)),
    row("rotate-32", 2.2, TURNED, || rotate(Xrgb8888, 33.0)),
    row("rotate-bilinear", 5.0, FILTERED_SHAPE, || rotate_bilinear(33.0)),
    row("scan-small", 12.0, EXACT, || scan(Indexed8, Rect::new(301, 203, 40, 38))),
    row("scan-large", 30.0, EXACT, || scan(Rgb565, SCREEN.into())),
    row("anis-small", 2.8, EXACT, || anis(Size::new(320, 200))),
    row("anis-large", 9.0, EXACT, || anis(FULL_HD)),
    row("anis-table", 27.0, EXACT, || anis_table(FULL_HD)),
    row("vortex", 18.0, FILTERED, || vortex(SCREEN)),
    row("vortex-mesh", 17.0, FILTERED_SHAPE, vortex_mesh),
    row("quad", 5.0, FILTERED_SHAPE, || quad(33.0)),
    row("swarm", 10.0, EXACT, || swarm(100_000, Batched)),
];

/// Small changes to those workloads, where a fast path might give way to a slow one.
pub const NEIGHBOURS: &[Row] = &[
    row("key-8x8-8", 1.0, EXACT, || scatter(Indexed8, 2000, disc(Indexed8, TINY))),
    row("key-8x8-16", 1.0, EXACT, || scatter(Rgb565, 2000, disc(Rgb565, TINY))),
    row("key-8x8-32", 1.0, EXACT, || scatter(Xrgb8888, 2000, disc(Xrgb8888, TINY))),
    row("key-33x31-8", 1.0, EXACT, || scatter(Indexed8, 2000, disc(Indexed8, ODD))),
    row("key-33x31-16", 1.0, EXACT, || scatter(Rgb565, 2000, disc(Rgb565, ODD))),
    row("key-33x31-32", 1.0, EXACT, || scatter(Xrgb8888, 2000, disc(Xrgb8888, ODD))),
    row("flip-8", 1.0, EXACT, || scatter(Indexed8, 2000, mirrored(disc(Indexed8, SMALL)))),
    row("flip-16", 1.0, EXACT, || scatter(Rgb565, 2000, mirrored(disc(Rgb565, SMALL)))),
    row("flip-32", 1.0, EXACT, || scatter(Xrgb8888, 2000, mirrored(disc(Xrgb8888, SMALL)))),
    row("tint-16", 1.0, BLENDED_16, || scatter(Rgb565, 2000, tinted(disc(Rgb565, SMALL)))),
    row("tint-32", 1.0, BLENDED, || scatter(Xrgb8888, 2000, tinted(disc(Xrgb8888, SMALL)))),
    row("indexed-16", 1.0, EXACT, || scatter(Rgb565, 2000, colored(disc(Indexed8, SMALL)))),
    row("indexed-32", 1.0, WIDENED, || scatter(Xrgb8888, 2000, colored(disc(Indexed8, SMALL)))),
    row("palette-16", 1.0, EXACT, || cover(Rgb565, colored(picture(Indexed8)))),
    row("premul-small-32", 1.0, BLENDED, || scatter(Xrgb8888, 2000, disc(PremulBgra8888, SMALL))),
    row("straight-small-16", 1.0, BLENDED_16, || scatter(Rgb565, 2000, disc(Rgba8888, SMALL))),
    row("straight-small-32", 1.0, BLENDED, || scatter(Xrgb8888, 2000, disc(Rgba8888, SMALL))),
    row("straight-16", 1.0, BLENDED_16, || cover(Rgb565, veil(Rgba8888))),
    row("straight-32", 1.0, BLENDED, || cover(Xrgb8888, veil(Rgba8888))),
    row("fade-16", 1.0, BLENDED_16, || cover(Rgb565, faded(picture(Rgb565)))),
    row("half-32", 1.0, BLENDED, || cover(Xrgb8888, half(picture(Xrgb8888)))),
    row("add-32", 1.0, EXACT, || cover(Xrgb8888, added(picture(Xrgb8888)))),
    row("shade-16", 1.0, BLENDED_16, || fill(Rgb565, ORANGE.with_alpha(160))),
    row("shade-32", 1.0, BLENDED, || fill(Xrgb8888, ORANGE.with_alpha(160))),
    row("narrow", 1.0, EXACT, || cover(Rgb565, picture(Xrgb8888))),
    row("shrink-8", 1.0, STRETCHED, || stretch(Indexed8, SCREEN, THUMBNAIL, Nearest)),
    row("shrink-16", 1.0, STRETCHED, || stretch(Rgb565, SCREEN, THUMBNAIL, Nearest)),
    row("shrink-32", 1.0, STRETCHED, || stretch(Xrgb8888, SCREEN, THUMBNAIL, Nearest)),
    row("shrink-bilinear", 1.0, FILTERED, || stretch(Xrgb8888, SCREEN, THUMBNAIL, Bilinear)),
    row("turn-1-32", 1.0, TURNED, || rotate(Xrgb8888, 1.0)),
    row("turn-80-32", 1.0, TURNED, || rotate(Xrgb8888, 80.0)),
    row("turn-90-8", 1.0, TURNED, || rotate(Indexed8, 90.0)),
    row("turn-90-32", 1.0, TURNED, || rotate(Xrgb8888, 90.0)),
    row("turn-180-32", 1.0, TURNED, || rotate(Xrgb8888, 180.0)),
    row("turn-225-16", 1.0, TURNED, || rotate(Rgb565, 225.0)),
    row("turn-80-bilinear", 1.0, FILTERED_SHAPE, || rotate_bilinear(80.0)),
    row("555-key", 1.0, EXACT, || scatter(Rgb555, 2000, disc(Rgb555, SMALL))),
    row("555-alpha", 1.0, BLENDED_16, || cover(Rgb555, veil(PremulBgra8888))),
    row("555-half", 1.0, BLENDED_16, || cover(Rgb555, half(picture(Rgb555)))),
    row("555-widen", 1.0, WIDENED, || cover(Xrgb8888, picture(Rgb555))),
    row("555-stretch", 1.0, STRETCHED, || stretch(Rgb555, THUMBNAIL, SCREEN, Nearest)),
    row("555-rotate", 1.0, TURNED, || rotate(Rgb555, 33.0)),
    row("mesh-grid", 6.0, FILTERED_SHAPE, mesh_grid),
    row("mesh-scattered", 6.0, FILTERED_SHAPE, || mesh_scattered(10_000, 7.0)),
    row("mesh-larger", 1.0, FILTERED_SHAPE, || mesh_scattered(1000, 23.0)),
    row("swarm-sparse", 1.0, EXACT, || swarm(2000, Batched)),
    row("scan-32", 1.0, EXACT, || scan(Xrgb8888, SCREEN.into())),
];

/// A workload that can use threads, at two sizes.
#[derive(Clone, Copy, Debug)]
pub struct Scalable {
    /// What the command line and the reports call it.
    pub name: &'static str,
    /// What there is more of in the larger.
    pub grows: &'static str,
    /// Makes it at so many times its usual size.
    pub work: fn(u32) -> Work,
}

const fn scalable(name: &'static str, grows: &'static str, work: fn(u32) -> Work) -> Scalable {
    Scalable { name, grows, work }
}

/// What is measured with more threads and more work.
pub const SCALING: &[Scalable] = &[
    scalable("anis-large", "pixels", |times| anis(enlarged(FULL_HD, times))),
    scalable("anis-table", "pixels", |times| anis_table(enlarged(FULL_HD, times))),
    scalable("vortex", "pixels", |times| vortex(enlarged(SCREEN, times))),
    scalable("swarm", "sprites", |times| swarm(100_000 * times as usize, Batched)),
    scalable("swarm-camera", "sprites", |times| swarm(20_000 * times as usize, Projected)),
    scalable("mesh-scattered", "triangles", |times| mesh_scattered(100_000 * times, 7.0)),
];

fn enlarged(size: Size, times: u32) -> Size {
    let longer = |side: u32| (f64::from(side) * f64::from(times).sqrt()).round() as u32;
    Size::new(longer(size.width), longer(size.height))
}
