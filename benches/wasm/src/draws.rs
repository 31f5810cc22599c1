//! What is timed. It needs nothing but core, so that it builds against any commit's.

use std::cell::RefCell;
use std::ffi::CStr;
use std::hint::black_box;

use fastrand::Rng;
use rasterbob_core::{
    Angle, Canvas, Color, Coverage8, DisplayList, Filter, Indexed8, KnownFormat, Point,
    PremulBgra8888, Rect, Rgb565, Shape, Size, Stroke, Surface, Transform, Vec2, Xrgb8888,
};

/// Makes a given number of draws.
pub(crate) type Draw = Box<dyn FnMut(u32)>;

type Prepare = fn() -> Draw;

pub(crate) const DRAWS: &[(&CStr, Prepare)] = &[
    (c"alpha-32 16x16", || alpha::<Xrgb8888>(16)),
    (c"alpha-32 256x256", || alpha::<Xrgb8888>(256)),
    (c"alpha-16 16x16", || alpha::<Rgb565>(16)),
    (c"alpha-16 256x256", || alpha::<Rgb565>(256)),
    (c"fill-alpha 64x64", fill_alpha),
    (c"mask 64x64", mask),
    (c"key-8 32x32", keyed),
    (c"palette-256 256x256", || palette(256)),
    (c"palette-16 256x256", || palette(16)),
    (c"widen 256x256", widen),
    (c"stretch-nearest 256x256", || stretch(Filter::Nearest)),
    (c"stretch-bilinear 256x256", || stretch(Filter::Bilinear)),
    (c"turn-bilinear 128x128", turn_bilinear),
    (c"star 21x21", || star(21, |screen, star| screen.fill_shape(star, TRANSLUCENT))),
    (c"star 250x250", || star(250, |screen, star| screen.fill_shape(star, TRANSLUCENT))),
    (c"stroke 21x21", || star(21, stroke)),
    (c"stroke 250x250", || star(250, stroke)),
    (c"clipped 21x21", || star(21, clear_within)),
    (c"clipped 250x250", || star(250, clear_within)),
    (c"batch of 100, 21x21", || batch(21)),
    (c"batch of 100, 160x160", || batch(160)),
];

const SCREEN: Size = Size::new(320, 320);
const TRANSLUCENT: Color = Color::rgba(250, 180, 90, 153);
pub(crate) const FITS: &str = "the pictures are small";

/// Moves from draw to draw, so that no alignment is favoured.
fn on<F: KnownFormat>(draw: impl Fn(&mut Surface<F>, Point) + 'static) -> Draw {
    let mut screen = Surface::new(SCREEN).expect(FITS);
    Box::new(move |count| {
        for number in 0..count as i32 {
            draw(black_box(&mut screen), Point::new(number % 61, number % 59));
        }
    })
}

fn colors() -> impl FnMut() -> Color {
    let mut random = Rng::with_seed(1);
    move || Color::hex(random.u32(..1 << 24))
}

fn picture<F: KnownFormat<Ink = Color>>(side: u32) -> Surface<F> {
    let mut color = colors();
    Surface::from_fn((side, side), |_| color()).expect(FITS)
}

/// The alpha of an opaque disc whose outer quarter fades to nothing.
pub(crate) fn disc_alpha(at: Point, side: u32) -> u8 {
    let [u, v] = [at.x, at.y].map(|place| (2 * place + 1) as f32 / side as f32 - 1.0);
    ((1.0 - u.hypot(v)) * 4.0 * 255.0) as u8
}

fn soft_disc<F: KnownFormat<Ink = Color>>(side: u32) -> Surface<F> {
    let mut color = colors();
    Surface::from_fn((side, side), |at| color().with_alpha(disc_alpha(at, side))).expect(FITS)
}

fn alpha<F: KnownFormat<Ink = Color>>(side: u32) -> Draw {
    let sprite = soft_disc::<PremulBgra8888>(side);
    on::<F>(move |screen, at| screen.blit(&sprite, at))
}

fn fill_alpha() -> Draw {
    on::<Xrgb8888>(|screen, at| screen.fill(Rect::new(at.x, at.y, 64, 64), TRANSLUCENT))
}

fn mask() -> Draw {
    let mask = soft_disc::<Coverage8>(64);
    on::<Xrgb8888>(move |screen, at| screen.fill_mask(&mask, at, TRANSLUCENT))
}

fn keyed() -> Draw {
    let sprite = Surface::<Indexed8>::from_fn((32, 32), |at| disc_alpha(at, 32)).expect(FITS);
    on::<Indexed8>(move |screen, at| screen.blit(sprite.keyed(0), at))
}

fn palette(len: usize) -> Draw {
    let palette: Vec<_> = std::iter::repeat_with(colors()).take(len).collect();
    let mut random = Rng::with_seed(2);
    let frame = Surface::<Indexed8>::from_fn((256, 256), |_| random.u32(..len as u32) as u8);
    let frame = frame.expect(FITS);
    on::<Xrgb8888>(move |screen, at| screen.blit(frame.with_palette(&palette), at))
}

fn widen() -> Draw {
    let frame = picture::<Rgb565>(256);
    on::<Xrgb8888>(move |screen, at| screen.blit(&frame, at))
}

fn stretch(filter: Filter) -> Draw {
    let frame = picture::<Xrgb8888>(100);
    on::<Xrgb8888>(move |screen, at| {
        screen.stretch(frame.sprite().filter(filter), Rect::new(at.x, at.y, 256, 256));
    })
}

fn turn_bilinear() -> Draw {
    let sprite = soft_disc::<PremulBgra8888>(128);
    on::<Xrgb8888>(move |screen, at| {
        let turned = Transform::at(at + Point::new(128, 128)).rotate(Angle::degrees(33.0));
        screen.draw(sprite.sprite().filter(Filter::Bilinear), turned.pivot((64.0, 64.0)));
    })
}

/// A star of 11 points.
fn star(side: u32, draw: fn(&mut Surface<Xrgb8888>, Shape<'_>)) -> Draw {
    let half = side as f32 / 2.0;
    let corners: [Vec2; 22] = std::array::from_fn(|corner| {
        let direction = Angle::degrees(corner as f32 * 360.0 / 22.0).direction();
        Vec2::new(half + 2.3, half + 2.6) + direction * half * [1.0, 0.6][corner % 2]
    });
    on(move |screen, at| draw(screen, Shape::polygon(&corners).transform(Transform::at(at))))
}

fn stroke(screen: &mut Surface<Xrgb8888>, shape: Shape<'_>) {
    screen.fill_shape(shape.stroke(Stroke::new(2.0)), TRANSLUCENT);
}

fn clear_within(screen: &mut Surface<Xrgb8888>, shape: Shape<'_>) {
    screen.clip_to_shape(shape, |mut inside| inside.fill(SCREEN.into(), TRANSLUCENT)).expect(FITS);
}

fn batch(side: u32) -> Draw {
    let list = RefCell::new(DisplayList::new());
    on::<Xrgb8888>(move |screen, at| {
        let (mut list, rect) = (list.borrow_mut(), Rect::new(at.x, at.y, side, side));
        let mut frame = list.record(screen.visible());
        (0..100).for_each(|step| frame.fill(rect.translate((step, step)), TRANSLUCENT));
        frame.render(screen);
    })
}
