//! Whole scenes: an illustration, a chart, and outlines of very many corners.

use std::f32::consts::PI;

use anyhow::Result;
use fastrand::Rng;
use rasterbob_core::{Color, FillRule, Size, Transform, Vec2};

use super::drawing::{Drawing, Geometry, Item, Operation, polygon};
use super::outlines::{island, polar};
use crate::Tolerance;

const FULL_HD: Size = Size::new(1920, 1080);
const INK: Color = Color::rgba(40, 110, 200, 220);

/// A scene's name, and what makes it. That fails if it needs a file that is missing.
pub type Scene = (&'static str, fn() -> Result<Drawing>);

/// Every scene.
pub const SCENES: &[Scene] = &[
    #[cfg(feature = "peers")]
    ("tiger/200", || tiger(200)),
    #[cfg(feature = "peers")]
    ("tiger/900", || tiger(900)),
    #[cfg(feature = "peers")]
    ("tiger/2000", || tiger(2000)),
    ("chart/1x", || Ok(chart(1))),
    ("chart/2x", || Ok(chart(2))),
    ("chart/4x", || Ok(chart(4))),
    ("outline/1k", || Ok(outline(1000))),
    ("outline/10k", || Ok(outline(10_000))),
    ("outline/100k", || Ok(outline(100_000))),
    ("octagons/nonzero", || Ok(filled_octagons(FillRule::NonZero))),
    ("octagons/evenodd", || Ok(filled_octagons(FillRule::EvenOdd))),
    ("octagons/bordered", || Ok(bordered_octagons())),
];

fn scene(size: Size, items: Vec<Item>) -> Drawing {
    Drawing {
        size,
        items,
        images: Vec::new(),
        groups: Vec::new(),
        tolerance: Tolerance::blurred(5.0),
    }
}

/// It is not ours, so it lies in `../shared/corpus` beside the repository.
#[cfg(feature = "peers")]
pub(crate) fn tiger(side: u32) -> Result<Drawing> {
    let file = concat!(env!("CARGO_MANIFEST_DIR"), "/../../shared/corpus/svg/tiger.svg");
    Ok(scene(Size::new(side, side), super::svg::items(file, side)?))
}

/// A noisy line of 2,000 points, more than two to a pixel before it is zoomed.
fn chart(zoom: u32) -> Drawing {
    const POINTS: u16 = 2000;
    const SIZE: Size = Size::new(800, 300);
    let mut random = Rng::with_seed(3);
    let point = |number| {
        let along = f32::from(number) / f32::from(POINTS);
        let trend = 70.0 * (along * 9.0).sin() + 30.0 * (along * 31.0).sin();
        Vec2::new(10.0 + 780.0 * along, 150.0 + trend + 40.0 * (random.f32() - 0.5))
    };
    let line = Geometry::Polyline((0..POINTS).map(point).collect());
    let transform = Some(Transform::IDENTITY.scale(zoom as f32));
    let item = Item { transform, ..Item::plain(line, Operation::Stroke(1.5), INK) };
    // The line folds over itself within a pixel, which each library weighs in its own way.
    let tolerance = Tolerance::blurred(10.0);
    Drawing { tolerance, ..scene(Size::new(SIZE.width * zoom, SIZE.height * zoom), vec![item]) }
}

fn outline(corners: usize) -> Drawing {
    let coast = island(Vec2::ZERO, 1.0, corners, &mut Rng::with_seed(4));
    let place = |at: Vec2| Vec2::new(960.0 + 700.0 * at.x, 540.0 + 390.0 * at.y);
    let coast = Geometry::Polygon(coast.into_iter().map(place).collect());
    scene(FULL_HD, vec![Item::plain(coast, Operation::Fill(FillRule::NonZero), INK)])
}

/// One path of 1,000 octagons that do not touch, in no order, with each side moved inwards.
fn octagons(inset: f32) -> Geometry {
    let mut random = Rng::with_seed(5);
    let mut cells =
        Vec::from_iter((0..25).flat_map(|row| (0..40).map(move |column| (column, row))));
    random.shuffle(&mut cells);
    Geometry::path(cells.into_iter().flat_map(|(column, row)| {
        let [x, y] = [column, row].map(|cell| cell as f32 + 0.3 + 0.4 * random.f32());
        let radius = 6.0 + 6.0 * random.f32() - inset / (PI / 8.0).cos();
        polygon(polar(Vec2::new(48.0 * x, 43.0 * y), 8, |_| radius))
    }))
}

fn filled_octagons(rule: FillRule) -> Drawing {
    scene(FULL_HD, vec![Item::plain(octagons(0.0), Operation::Fill(rule), INK)])
}

fn bordered_octagons() -> Drawing {
    scene(FULL_HD, vec![Item::plain(octagons(0.0), Operation::Border(2.0, octagons(1.0)), INK)])
}
