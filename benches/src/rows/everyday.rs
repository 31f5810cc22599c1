//! Everyday draws: many small calls of one kind and size, at seeded random places.

use fastrand::Rng;
use rasterbob_core::Filter::{Bilinear, Nearest};
use rasterbob_core::{Angle, Blend, Color, Filter, PixelFormat, Point, Rect, Size, Transform};

use super::{EXACT, Maker, Row};
use crate::{Blit, Draws, Job, Place, Source, Tolerance, Work, art};

const TARGET: Size = Size::new(512, 600);

/// One kind of draw at one size.
#[derive(Clone, Copy, Debug)]
pub struct Everyday {
    kind: &'static Kind,
    /// The side of the square that a draw fits, before any stretching or turning.
    pub side: u32,
    format: PixelFormat,
}

#[derive(Debug)]
struct Kind {
    name: &'static str,
    tolerance: fn(side: u32) -> Tolerance,
    job: fn(Dealer) -> Job,
}

/// Rounding adds up where draws overlap.
const LAYERED: Tolerance = Tolerance::levels(8);

/// Edges are a larger part of a smaller shape.
fn smoothed(percent_at_one_pixel: f64, side: u32) -> Tolerance {
    Tolerance::blurred(1.0 + percent_at_one_pixel / f64::from(side))
}

/// Some fade a sprite's outermost pixels, where rasterbob repeats them.
fn filtered(side: u32) -> Tolerance {
    LAYERED.but_for_percent(f64::from(1 + 400 / side))
}

/// Stretching by 1.5 puts every third position between two texels, where it may fall either way.
fn tied(side: u32) -> Tolerance {
    Tolerance::blurred(9.0 + 80.0 / f64::from(side))
}

const fn kind(name: &'static str, tolerance: fn(u32) -> Tolerance, job: fn(Dealer) -> Job) -> Kind {
    Kind { name, tolerance, job }
}

static KINDS: [Kind; 14] = [
    kind("fill", |_| EXACT, |dealer| dealer.rects(|color| color.with_alpha(255))),
    kind("fill-alpha", |_| LAYERED, |dealer| dealer.rects(|color| color)),
    kind("blit-alpha", |_| LAYERED, |dealer| dealer.blits(255, Blend::Over)),
    kind("blit-opacity", |_| LAYERED, |dealer| dealer.blits(153, Blend::Over)),
    kind("blit-add", |_| LAYERED, |dealer| dealer.blits(255, Blend::Add)),
    kind("blit-fraction", filtered, Dealer::fractions),
    kind("scale-nearest", tied, |dealer| dealer.stretches(Nearest)),
    kind("scale-bilinear", filtered, |dealer| dealer.stretches(Bilinear)),
    kind("turn-nearest", |side| smoothed(40.0, side), |dealer| dealer.turns(Nearest)),
    kind("turn-bilinear", filtered, |dealer| dealer.turns(Bilinear)),
    kind("mask", |_| LAYERED, Dealer::masks),
    kind("circle", |side| smoothed(60.0, side), Dealer::circles),
    kind("triangle", |side| smoothed(200.0, side), |dealer| dealer.polygons(3)),
    kind("polygon-10", |side| smoothed(200.0, side), |dealer| dealer.polygons(10)),
];

impl Everyday {
    /// The usual sizes.
    pub const SIDES: [u32; 6] = [8, 16, 32, 64, 128, 256];
    /// Sizes that fill no vector.
    pub const ODD_SIDES: [u32; 6] = [7, 13, 29, 61, 125, 251];
    /// The least ratio to the fastest peer that a case should have.
    pub const GOAL: f64 = 0.9;

    /// Every kind at each of `sides`, on a 32-bit target.
    pub fn rows(sides: [u32; 6], format: PixelFormat) -> Vec<Row> {
        let cases = KINDS.iter().flat_map(|kind| sides.map(|side| Self { kind, side, format }));
        let row = |case @ Self { kind, side, .. }| Row {
            name: format!("{}-{side}x{side}", kind.name).leak(),
            goal: Self::GOAL,
            tolerance: (kind.tolerance)(side),
            maker: Maker::Everyday(case),
        };
        cases.map(row).collect()
    }

    /// What is drawn.
    pub fn kind(self) -> &'static str {
        self.kind.name
    }

    /// How many draws a frame has.
    pub fn draws(self) -> u32 {
        (20 * 256 * 256 / self.side.pow(2)).clamp(20, 1000)
    }

    pub(super) fn work(self) -> Work {
        let dealer = Dealer { random: Rng::with_seed(5), side: self.side, count: self.draws() };
        Work { format: self.format, size: TARGET, job: (self.kind.job)(dealer) }
    }
}

/// Deals out places and colours.
struct Dealer {
    random: Rng,
    side: u32,
    count: u32,
}

impl Dealer {
    fn deal<T>(mut self, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.count).map(|_| one(&mut self)).collect()
    }

    /// A square that is wholly on the target.
    fn square(&mut self, side: u32) -> Rect {
        let [x, y] = [TARGET.width, TARGET.height].map(|room| self.random.u32(..room - side));
        Rect::new(x as i32, y as i32, side, side)
    }

    fn translucent(&mut self) -> Color {
        let [r, g, b] = [(); 3].map(|()| self.random.u8(..));
        Color::rgba(r, g, b, self.random.u8(64..224))
    }

    fn sprite(&self, filter: Filter) -> Source {
        let size = Size::new(self.side, self.side);
        Source { filter, ..Source::new(art::soft_disc(PixelFormat::PremulBgra8888, size)) }
    }

    fn rects(self, adapt: fn(Color) -> Color) -> Job {
        Job::Draws(Draws::Rects(self.deal(|it| (it.square(it.side), adapt(it.translucent())))))
    }

    fn blits(self, opacity: u8, blend: Blend) -> Job {
        let source =
            Source { tint: Color::WHITE.with_alpha(opacity), blend, ..self.sprite(Nearest) };
        let places = self.deal(|it| Place { kind: 0, at: it.square(it.side).origin() });
        Job::Blit(Blit { kinds: vec![source], places, batched: false })
    }

    fn fractions(self) -> Job {
        let sprite = self.sprite(Bilinear);
        let transforms = self.deal(|it| {
            let Point { x, y } = it.square(it.side).origin();
            let [x, y] = [x, y].map(|whole| whole as f32 + f32::from(it.random.u8(1..)) / 256.0);
            Transform::at((x, y))
        });
        Job::Draws(Draws::Transforms(sprite, transforms))
    }

    fn stretches(self, filter: Filter) -> Job {
        let sprite = self.sprite(filter);
        Job::Draws(Draws::Stretches(sprite, self.deal(|it| it.square(it.side * 3 / 2))))
    }

    fn turns(self, filter: Filter) -> Job {
        let (sprite, half) = (self.sprite(filter), self.side as f32 / 2.0);
        let transforms = self.deal(|it| {
            let center = Transform::at(it.square(it.side).center());
            center.rotate(Angle::degrees(it.random.f32() * 360.0)).pivot((half, half))
        });
        Job::Draws(Draws::Transforms(sprite, transforms))
    }

    fn masks(self) -> Job {
        let mask = art::soft_disc(PixelFormat::Coverage8, Size::new(self.side, self.side));
        let places = self.deal(|it| (it.square(it.side).origin(), it.translucent()));
        Job::Draws(Draws::Masks(mask, places))
    }

    fn circles(self) -> Job {
        Job::Draws(Draws::Circles(self.deal(|it| (it.square(it.side), it.translucent()))))
    }

    fn polygons(self, corners: usize) -> Job {
        Job::Draws(Draws::Polygons(self.deal(|it| {
            let (origin, within) = (it.square(it.side).origin(), 0..=it.side as i32);
            let mut along = || it.random.i32(within.clone());
            let corners = (0..corners).map(|_| origin + Point::new(along(), along())).collect();
            (corners, it.translucent())
        })))
    }
}
