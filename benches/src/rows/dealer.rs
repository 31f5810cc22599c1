//! Seeded places and colours for many small draws, and the jobs that are made of them.

use fastrand::Rng;
use rasterbob_core::Filter::{Bilinear, Nearest};
use rasterbob_core::{
    Angle, Blend, Color, Filter, PixelFormat, Point, Rect, Size, Transform, Vec2,
};

use crate::image::points;
use crate::{Blit, Draws, Figure, Image, Job, Masked, Place, Route, Source, art};

pub(super) const TARGET: Size = Size::new(512, 600);
/// The room that a square has to move in its cell, so that alignments vary.
const PLAY: u32 = 8;

/// How the draws of a frame lie.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub(super) enum Spread {
    /// Anywhere, and so on top of each other.
    Scattered,
    /// One in each cell of a grid, in a random order, so that each meets the background.
    Apart,
}

impl Spread {
    /// How many draws a frame has.
    pub(super) fn count(self, side: u32) -> u32 {
        match self {
            Self::Scattered => (20 * 256 * 256 / side.pow(2)).clamp(20, 1000),
            Self::Apart => grid(side).area() as u32,
        }
    }
}

fn grid(side: u32) -> Size {
    Size::new(TARGET.width / (side + PLAY), TARGET.height / (side + PLAY))
}

/// Deals out places and colours.
pub(super) struct Dealer {
    random: Rng,
    side: u32,
    count: u32,
    /// Those that are still free, if the draws are apart.
    cells: Vec<Point>,
}

impl Dealer {
    pub(super) fn new(side: u32, spread: Spread) -> Self {
        let mut random = Rng::with_seed(5);
        let mut cells = Vec::new();
        if spread == Spread::Apart {
            cells.extend(points(grid(side)));
            random.shuffle(&mut cells);
        }
        Self { random, side, count: spread.count(side), cells }
    }

    fn deal<T>(mut self, mut one: impl FnMut(&mut Self) -> T) -> Vec<T> {
        (0..self.count).map(|_| one(&mut self)).collect()
    }

    /// A square that is wholly on the target.
    fn square(&mut self, side: u32) -> Rect {
        let [x, y] = match self.cells.pop() {
            Some(Point { x, y }) => {
                [x, y].map(|cell| cell as u32 * (side + PLAY) + self.random.u32(..PLAY))
            }
            None => [TARGET.width, TARGET.height].map(|room| self.random.u32(..room - side)),
        };
        Rect::new(x as i32, y as i32, side, side)
    }

    /// The corner of such a square, moved on by a fraction of a pixel.
    fn fractional_origin(&mut self) -> Vec2 {
        let Point { x, y } = self.square(self.side).origin();
        let [x, y] = [x, y].map(|whole| whole as f32 + f32::from(self.random.u8(1..)) / 256.0);
        Vec2::new(x, y)
    }

    fn angle(&mut self) -> Angle {
        Angle::degrees(self.random.f32() * 360.0)
    }

    fn translucent(&mut self) -> Color {
        let [r, g, b] = [(); 3].map(|()| self.random.u8(..));
        Color::rgba(r, g, b, self.random.u8(64..224))
    }

    fn sprite(&self, filter: Filter) -> Source {
        let size = Size::new(self.side, self.side);
        Source { filter, ..Source::new(art::soft_disc(PixelFormat::PremulBgra8888, size)) }
    }

    fn mask(&self) -> Image {
        art::soft_disc(PixelFormat::Coverage8, Size::new(self.side, self.side))
    }

    pub(super) fn rects(self, adapt: fn(Color) -> Color) -> Job {
        Job::Draws(Draws::Rects(self.deal(|it| (it.square(it.side), adapt(it.translucent())))))
    }

    pub(super) fn paints(self, blend: Blend) -> Job {
        Job::Draws(Draws::Paints(blend, self.deal(|it| (it.square(it.side), it.translucent()))))
    }

    pub(super) fn blits(self, opacity: u8, blend: Blend) -> Job {
        let source =
            Source { tint: Color::WHITE.with_alpha(opacity), blend, ..self.sprite(Nearest) };
        let places = self.deal(|it| Place { kind: 0, at: it.square(it.side).origin() });
        Job::Blit(Blit { kinds: vec![source], places, route: Route::Direct })
    }

    pub(super) fn fractions(self) -> Job {
        let sprite = self.sprite(Bilinear);
        let transforms = self.deal(|it| Transform::at(it.fractional_origin()));
        Job::Draws(Draws::Transforms(sprite, transforms))
    }

    pub(super) fn stretches(self, filter: Filter) -> Job {
        let sprite = self.sprite(filter);
        Job::Draws(Draws::Stretches(sprite, self.deal(|it| it.square(it.side * 3 / 2))))
    }

    pub(super) fn turns(self, filter: Filter) -> Job {
        let (sprite, half) = (self.sprite(filter), self.side as f32 / 2.0);
        let transforms = self.deal(|it| {
            let center = Transform::at(it.square(it.side).center());
            center.rotate(it.angle()).pivot((half, half))
        });
        Job::Draws(Draws::Transforms(sprite, transforms))
    }

    pub(super) fn masks(self) -> Job {
        let mask = self.mask();
        let places = self.deal(|it| (it.square(it.side).origin(), it.translucent()));
        Job::Draws(Draws::Masks(mask, places))
    }

    pub(super) fn circles(self) -> Job {
        Job::Draws(Draws::Circles(self.deal(|it| (it.square(it.side), it.translucent()))))
    }

    pub(super) fn polygons(self, corners: usize) -> Job {
        Job::Draws(Draws::Polygons(self.deal(|it| {
            let (origin, within) = (it.square(it.side).origin(), 0..=it.side as i32);
            let mut along = || it.random.i32(within.clone());
            let corners = (0..corners).map(|_| origin + Point::new(along(), along())).collect();
            (corners, it.translucent())
        })))
    }

    pub(super) fn masked_blits(self, blend: Blend) -> Job {
        let source = Source { blend, ..self.sprite(Nearest) };
        self.masked(source, |_| Transform::IDENTITY)
    }

    /// A sprite of two thirds the size is stretched over the mask.
    pub(super) fn masked_stretches(self) -> Job {
        let (side, texels) = (self.side, self.side * 2 / 3);
        let image = art::soft_disc(PixelFormat::PremulBgra8888, Size::new(texels, texels));
        let (source, scale) =
            (Source { image, ..self.sprite(Bilinear) }, side as f32 / texels as f32);
        self.masked(source, |_| Transform::IDENTITY.scale((scale, scale)))
    }

    pub(super) fn masked_turns(self) -> Job {
        let (source, half) = (self.sprite(Bilinear), self.side as f32 / 2.0);
        self.masked(source, |it| Transform::at((half, half)).rotate(it.angle()).pivot((half, half)))
    }

    /// `onto_mask` takes texels to the mask's pixels.
    fn masked(self, source: Source, onto_mask: impl Fn(&mut Self) -> Transform) -> Job {
        let mask = self.mask();
        let places = self.deal(|it| {
            let at = it.square(it.side).origin();
            (at, Transform::at(at) * onto_mask(it))
        });
        Job::Draws(Draws::Masked(Masked { source, mask, places }))
    }

    pub(super) fn smooth_circles(self) -> Job {
        self.smooth(|_, center, radius| Figure::Circle { center, radius })
    }

    pub(super) fn smooth_polygons(self, corners: usize) -> Job {
        self.smooth(|it, center, half| {
            let mut along = || (it.random.f32() * 2.0 - 1.0) * half;
            Figure::Polygon((0..corners).map(|_| center + Vec2::new(along(), along())).collect())
        })
    }

    /// The radius of the corners is a quarter of the side.
    pub(super) fn rounded_rects(self) -> Job {
        self.smooth(|_, center, half| {
            let corner = Vec2::new(half, half);
            Figure::RoundedRect {
                top_left: center - corner,
                size: corner * 2.0,
                radius: half / 2.0,
            }
        })
    }

    /// As long as the side, and an eighth as wide, at any angle.
    pub(super) fn wide_lines(self) -> Job {
        self.smooth(|it, center, half| {
            let end = Transform::IDENTITY.rotate(it.angle()).apply((half, 0.0));
            Figure::Line { from: center - end, to: center + end, width: half / 4.0 }
        })
    }

    /// The band is an eighth of the side wide.
    pub(super) fn rings(self) -> Job {
        self.smooth(|_, center, half| Figure::Ring {
            center,
            radius: half * 0.875,
            width: half / 4.0,
        })
    }

    /// `figure` is given the centre of a square, and half its side.
    fn smooth(self, figure: impl Fn(&mut Self, Vec2, f32) -> Figure) -> Job {
        let half = self.side as f32 / 2.0;
        Job::Draws(Draws::Smooth(self.deal(|it| {
            let center = it.fractional_origin() + Vec2::new(half, half);
            (figure(it, center, half), it.translucent())
        })))
    }
}
