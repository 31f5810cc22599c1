//! Calls that can cost far more than they should, each beside a yardstick.

use anyhow::{Context, Result, ensure};
use embedded_graphics_core::draw_target::DrawTarget;
use embedded_graphics_core::geometry::Dimensions;
use embedded_graphics_core::pixelcolor::{self, IntoStorage, raw::RawU16};
use rasterbob_benches::games::{Game, TargetAlpha};
use rasterbob_benches::{Image, art};
use rasterbob_core::{
    Address, Clip, Color, Coverage8, Fill, Filter, Indexed8, KnownFormat, Palette, PixelFormat,
    Point, Rect, Rgb565, Rgba8888, Shape, Size, Sprite, Surface, Transform, ViewMut, Xrgb8888,
};

use crate::report::{Table, figure};
use crate::timing::{Budget, race};
use crate::{Options, games, machine, page, save};

const SCREEN: Size = Size::new(640, 480);
/// How many small draws are timed at once.
const DRAWS: usize = 500;

#[derive(Clone, Copy)]
enum Cliff {
    /// Blits of a square with straight alpha at random places, beside SDL.
    Blits { side: u32, target: &'static str, shift: i32 },
    /// Times one call and then its yardstick, in microseconds.
    Pair { beside: &'static str, time: fn(Budget) -> Result<[f64; 2]> },
}

const CLIFFS: &[(&str, Cliff)] = &[
    ("straight-on-xrgb", Cliff::Blits { side: 64, target: "XRGB8888", shift: 0 }),
    ("straight-on-bgra", Cliff::Blits { side: 64, target: "ARGB8888", shift: 0 }),
    ("blend-1x1", Cliff::Blits { side: 1, target: "XRGB8888", shift: 0 }),
    ("off-target", Cliff::Blits { side: 16, target: "XRGB8888", shift: 1000 }),
    ("indexed-16x16", Cliff::Pair { beside: "the same in colour", time: indexed::<false> }),
    ("indexed-prepared", Cliff::Pair { beside: "the same in colour", time: indexed::<true> }),
    ("area-shrink", Cliff::Pair { beside: "a copy of its source", time: area }),
    ("area-outlined", Cliff::Pair { beside: "no outline", time: area_outlined }),
    ("fill-sprite", Cliff::Pair { beside: "a new mask and `masked`", time: fill_sprite }),
    ("clipped-copy", Cliff::Pair { beside: "no clip", time: clipped_copy }),
    ("clipped-8x8", Cliff::Pair { beside: "no clip", time: clipped_fills }),
    ("clipped-clear-16", Cliff::Pair { beside: "no clip", time: clipped_clear }),
    ("embedded-graphics", Cliff::Pair { beside: "a plain array", time: embedded_graphics }),
];

pub(crate) fn run(options: &Options) -> Result<()> {
    let cliffs = options.select(CLIFFS, |(name, _)| name)?;
    let mut notes = vec![format!("{}, one thread", machine()), "Times are for one call".to_owned()];
    let sdl = games::open_sdl(options, &mut notes);
    let mut table =
        Table::new(&["Call", "Takes, ns", "Beside", "Which takes, ns", "Times as long"]);
    for (name, cliff) in cliffs {
        let (beside, [ours, theirs]) = match cliff {
            Cliff::Blits { side, target, shift } => {
                let game = Game::new(&blits(side, target, shift), TargetAlpha::Straight)?;
                let times = games::time(name, &game, sdl.as_ref(), options).context(name)?;
                let (peer, us) =
                    times.faster_sdl().map_or(("-", f64::NAN), |sdl| (sdl.name, sdl.us));
                (peer, [times.ours_us, us].map(|us| us / DRAWS as f64))
            }
            Cliff::Pair { beside, time } => (beside, time(options.budget()).context(name)?),
        };
        let [takes, other, ratio] = [ours * 1e3, theirs * 1e3, ours / theirs].map(figure);
        table.push(vec![name.to_owned(), takes, beside.to_owned(), other, ratio]);
    }
    let page = page(&table, &notes);
    print!("{page}");
    save(options.markdown.as_deref(), || page)
}

fn places(side: u32) -> impl Iterator<Item = Point> {
    art::places(DRAWS, 1, Size::new(side, side), SCREEN).into_iter().map(|place| place.at)
}

/// A recording like a game's. All but the first blit, which gives a picture to check, go `shift`
/// to the right.
fn blits(side: u32, target: &str, shift: i32) -> String {
    // A single pixel is translucent, and larger sprites have the shares that games' have.
    let shares = if side == 1 { "0 1" } else { "0.68 0.04" };
    let Size { width, height } = SCREEN;
    let line = |(number, at): (usize, Point)| {
        let (x, y) = (at.x + if number == 0 { 0 } else { shift }, at.y);
        format!(
            "0 blit 1 ARGB8888 {side} {side} 0 0 {side} {side} 0 {target} {width} {height} {x} {y} \
             - blend - 255 0xffffff {shares}\n"
        )
    };
    let headings = "frame verb src src_format src_w src_h sx sy sw sh dst dst_format dst_w dst_h \
        dx dy clip mode key alpha color opaque partial\n";
    (headings.to_owned() + &places(side).enumerate().map(line).collect::<String>())
        .replace(' ', "\t")
}

type Draw<'a> = &'a mut dyn FnMut(&mut Image);

fn time(mut target: Image, draws: [Draw<'_>; 2], budget: Budget) -> [f64; 2] {
    let times = race(2, budget, |number, watch| {
        watch.take_turn(&mut target, |target, _| draws[number](target));
    });
    [times[0], times[1]]
}

/// Like [`time`], for two ways to draw one picture.
fn check_and_time(background: Image, mut draws: [Draw<'_>; 2], budget: Budget) -> Result<[f64; 2]> {
    let [first, second] = draws.each_mut().map(|draw| {
        let mut picture = background.clone();
        draw(&mut picture);
        picture
    });
    ensure!(first != background, "nothing was drawn");
    ensure!(first == second, "the two pictures differ");
    Ok(time(background, draws, budget))
}

fn picture(size: impl Into<Size>, seed: u64) -> Image {
    art::picture(PixelFormat::Xrgb8888, size.into(), seed)
}

fn indexed<const IS_PREPARED: bool>(budget: Budget) -> Result<[f64; 2]> {
    let indices = art::disc(PixelFormat::Indexed8, Size::new(16, 16), 1);
    let indices = indices.view::<Indexed8>();
    let mut colors = art::palette();
    colors[usize::from(art::KEY.g)] = art::KEY;
    let palette = Palette::new(&colors);
    let in_color = Surface::<Xrgb8888>::from_sprite(indices.with_palette(&palette))?;
    let places: Vec<_> = places(16).collect();
    let scatter = |target: &mut Image, sprite: Sprite<'_>| {
        let mut screen = target.view_mut::<Xrgb8888>();
        if IS_PREPARED {
            let prepared = screen.prepare(sprite);
            return places.iter().for_each(|&at| screen.blit_prepared(&prepared, at));
        }
        places.iter().for_each(|&at| screen.blit(sprite, at));
    };
    let draws: [Draw<'_>; 2] = [
        &mut |target| scatter(target, indices.keyed(art::KEY.g).with_palette(&palette)),
        &mut |target| scatter(target, in_color.keyed(art::KEY)),
    ];
    Ok(check_and_time(picture(SCREEN, 0), draws, budget)?.map(|us| us / DRAWS as f64))
}

fn area(budget: Budget) -> Result<[f64; 2]> {
    let photo = picture((512, 512), 1);
    let (photo, small) = (photo.view::<Xrgb8888>().sprite(), Rect::new(0, 0, 150, 150));
    let draws: [Draw<'_>; 2] = [
        &mut |target| target.view_mut::<Xrgb8888>().stretch(photo.filter(Filter::Area), small),
        &mut |target| target.view_mut::<Xrgb8888>().blit(photo, (0, 0)),
    ];
    Ok(time(picture(photo.size(), 0), draws, budget))
}

fn area_outlined(budget: Budget) -> Result<[f64; 2]> {
    let disc = art::disc(PixelFormat::Rgba8888, Size::new(64, 64), 1);
    let plain = disc.view::<Rgba8888>().sprite().filter(Filter::Area).extended(Address::Wrap);
    let shrink = Transform::IDENTITY.scale((1.0 / 32.0, 1.0 / 32.0));
    let draws: [Draw<'_>; 2] = [
        &mut |target| target.view_mut::<Xrgb8888>().draw(plain.outlined(Color::BLACK), shrink),
        &mut |target| target.view_mut::<Xrgb8888>().draw(plain, shrink),
    ];
    Ok(time(picture((32, 32), 0), draws, budget))
}

fn fill_sprite(budget: Budget) -> Result<[f64; 2]> {
    let photo = picture((256, 256), 1);
    let (photo, circle) = (photo.view::<Xrgb8888>().sprite(), Shape::circle((128, 128), 128.0));
    let mut mask = Surface::<Coverage8>::new(photo.size())?;
    let fill = Fill::sprite(photo, Transform::IDENTITY);
    let draws: [Draw<'_>; 2] =
        [&mut |target| target.view_mut::<Xrgb8888>().fill_shape(circle, fill), &mut |target| {
            mask.clear(Color::TRANSPARENT);
            mask.fill_shape(circle, Color::WHITE);
            target.view_mut::<Xrgb8888>().blit(photo.masked(&mask, (0, 0)), (0, 0));
        }];
    check_and_time(picture(photo.size(), 0), draws, budget)
}

/// Draws under a kept clip that rounds the target's corners, and then without.
fn clipped<F: KnownFormat>(
    size: Size,
    budget: Budget,
    draw: impl Fn(ViewMut<'_, F>),
) -> Result<[f64; 2]> {
    let sides = (size.width as f32, size.height as f32);
    let clip = Clip::new(Shape::rounded_rect((0, 0), sides, 24.0), size.into())?;
    let draws: [Draw<'_>; 2] =
        [&mut |target| draw(target.view_mut().clip_to(&clip)), &mut |target| {
            draw(target.view_mut())
        }];
    Ok(time(art::picture(F::FORMAT, size, 0), draws, budget))
}

fn clipped_copy(budget: Budget) -> Result<[f64; 2]> {
    let photo = picture((1920, 1080), 1);
    clipped::<Xrgb8888>(photo.size(), budget, |mut view| {
        view.blit(photo.view::<Xrgb8888>(), (0, 0))
    })
}

fn clipped_fills(budget: Budget) -> Result<[f64; 2]> {
    let rects: Vec<_> = places(8).map(|at| Rect::new(at.x, at.y, 8, 8)).collect();
    let times = clipped::<Xrgb8888>(SCREEN, budget, |mut view| {
        rects.iter().for_each(|&rect| view.fill(rect, Color::RED));
    })?;
    Ok(times.map(|us| us / DRAWS as f64))
}

fn clipped_clear(budget: Budget) -> Result<[f64; 2]> {
    clipped::<Rgb565>(Size::new(320, 240), budget, |mut view| view.clear(Color::RED))
}

/// An `ImageRaw` is drawn as one call of `fill_contiguous`.
fn embedded_graphics(budget: Budget) -> Result<[f64; 2]> {
    let [background, image] =
        [0, 1].map(|seed| art::picture(PixelFormat::Rgb565, Size::new(320, 240), seed));
    let colors = || image.pixels().iter().map(|&raw| pixelcolor::Rgb565::from(RawU16::new(raw)));
    let mut ours = |target: &mut Image| {
        let mut screen = target.view_mut::<Rgb565>();
        let Ok(()) = screen.fill_contiguous(&screen.bounding_box(), colors());
    };
    let mut array = |target: &mut Image| {
        for (pixel, color) in target.pixels_mut::<u16>().iter_mut().zip(colors()) {
            *pixel = color.into_storage();
        }
    };
    check_and_time(background, [&mut ours, &mut array], budget)
}
