//! The kinds of case in `Blend2D`'s `bl_bench`: many shapes of one kind, size and style.

use std::fmt;
use std::sync::Arc;

use fastrand::Rng;
use rasterbob_core::{Angle, Color, FillRule, Filter, Path, Rect, Segment, Size, Transform, Vec2};

use super::drawing::{Drawing, Geometry, Item, Operation, Style, mapped};
use super::outlines;
use crate::{Image, Tolerance, art};

const TARGET: Size = Size::new(512, 600);
const SIDES: [u32; 6] = [8, 16, 32, 64, 128, 256];
const STROKE_WIDTH: f32 = 2.0;
const IMAGES: usize = 4;

#[derive(Clone, Copy, Debug)]
enum Kind {
    WholeRect,
    Rect(Placement),
    RoundedRect(Placement),
    Polygon(usize, FillRule),
    Path(fn() -> Vec<Segment>),
}

#[derive(Clone, Copy, Debug)]
enum Placement {
    AxisAligned,
    Rotated,
}

const KINDS: [(&str, Kind); 16] = [
    ("rect-whole", Kind::WholeRect),
    ("rect", Kind::Rect(Placement::AxisAligned)),
    ("rect-rotated", Kind::Rect(Placement::Rotated)),
    ("round", Kind::RoundedRect(Placement::AxisAligned)),
    ("round-rotated", Kind::RoundedRect(Placement::Rotated)),
    ("poly3", Kind::Polygon(3, FillRule::NonZero)),
    ("poly10", Kind::Polygon(10, FillRule::NonZero)),
    ("poly10-evenodd", Kind::Polygon(10, FillRule::EvenOdd)),
    ("poly20", Kind::Polygon(20, FillRule::NonZero)),
    ("poly20-evenodd", Kind::Polygon(20, FillRule::EvenOdd)),
    ("poly40", Kind::Polygon(40, FillRule::NonZero)),
    ("poly40-evenodd", Kind::Polygon(40, FillRule::EvenOdd)),
    ("path-flower", Kind::Path(outlines::flower)),
    ("path-leaf", Kind::Path(outlines::leaf)),
    ("path-serpent", Kind::Path(outlines::serpent)),
    ("path-map", Kind::Path(outlines::map)),
];

#[derive(Clone, Copy, Debug, PartialEq)]
enum Part {
    Fill,
    Stroke,
}

const PARTS: [(&str, Part); 2] = [("fill", Part::Fill), ("stroke", Part::Stroke)];

#[derive(Clone, Copy, Debug)]
enum StyleKind {
    Color,
    Linear,
    Radial,
    Image(Filter),
}

const STYLES: [(&str, StyleKind); 5] = [
    ("color", StyleKind::Color),
    ("linear", StyleKind::Linear),
    ("radial", StyleKind::Radial),
    ("nearest", StyleKind::Image(Filter::Nearest)),
    ("bilinear", StyleKind::Image(Filter::Bilinear)),
];

/// One case. Its name is like `fill/poly10/color/32`.
#[derive(Clone, Copy, Debug)]
pub struct Case {
    part: (&'static str, Part),
    kind: (&'static str, Kind),
    style: (&'static str, StyleKind),
    side: u32,
}

impl fmt::Display for Case {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "{}/{}/{}/{}", self.part.0, self.kind.0, self.style.0, self.side)
    }
}

impl Case {
    /// Every case.
    pub fn all() -> impl Iterator<Item = Self> {
        let pairs = PARTS.into_iter().flat_map(|part| KINDS.map(|kind| (part, kind)));
        // A stroke has no fill rule.
        let pairs = pairs.filter(|(part, kind)| {
            !matches!((part.1, kind.1), (Part::Stroke, Kind::Polygon(_, FillRule::EvenOdd)))
        });
        pairs.flat_map(|(part, kind)| {
            STYLES
                .into_iter()
                .flat_map(move |style| SIDES.map(|side| Self { part, kind, style, side }))
        })
    }

    /// A few that between them have every kind, style and side, filled and stroked.
    pub fn selection() -> impl Iterator<Item = Self> {
        // One less than the cases of a kind, and coprime with their number.
        Self::all().step_by(STYLES.len() * SIDES.len() - 1)
    }

    /// The same shapes every time, and in every style.
    pub fn drawing(self) -> Drawing {
        let side = self.side as f32;
        let path: Arc<Path> = match self.kind.1 {
            Kind::Path(outline) => Arc::new(mapped(&outline(), |at| at * side).collect()),
            _ => Arc::default(),
        };
        let (mut places, mut colors) = (Rng::with_seed(1), Rng::with_seed(2));
        let item = |number| {
            let room = Vec2::new(TARGET.width as f32 - side, TARGET.height as f32 - side);
            let mut origin = Vec2::new(places.f32() * room.x, places.f32() * room.y);
            if let Kind::WholeRect = self.kind.1 {
                origin = origin.snap().into();
            }
            Item {
                geometry: self.geometry(origin, &path, &mut places),
                operation: self.operation(),
                style: self.style(origin, number, &mut colors),
                transform: self.transform(origin, &mut places),
            }
        };
        let items = (0..self.draws(path.segments().len())).map(item).collect();
        let images = match self.style.1 {
            StyleKind::Image(_) => vec![self.image(); IMAGES],
            _ => Vec::new(),
        };
        Drawing {
            size: TARGET,
            items,
            images,
            groups: Vec::new(),
            tolerance: self.tolerance(path.segments().len()),
        }
    }

    /// Translucent all over, and as large as the shape.
    fn image(self) -> Image {
        let mut color_at = art::grain(1);
        Image::from_fn(Drawing::FORMAT, Size::new(self.side, self.side), |at| {
            color_at(at).with_alpha(128 + (5 * at.x + 3 * at.y) as u8 / 2)
        })
    }

    /// Enough that the branch predictor cannot learn them all, yet about half a millisecond's work.
    fn draws(self, segments: usize) -> usize {
        let side = self.side as usize;
        let outline_ns = match self.kind.1 {
            Kind::Polygon(corners, _) => corners * (30 + 3 * side),
            Kind::Path(_) => segments * 50,
            _ => 10 * side,
        };
        let sides = if self.part.1 == Part::Stroke { 2 } else { 1 };
        (500_000 / (300 + side * side / 2 + sides * outline_ns)).clamp(6, 500)
    }

    /// Where several edges share a pixel, libraries that add up signed areas, and those that count
    /// samples, see different things.
    fn tolerance(self, segments: usize) -> Tolerance {
        let crowding = match self.kind.1 {
            Kind::Polygon(corners, _) => corners as f64 / f64::from(self.side),
            Kind::Path(_) => (segments as f64).sqrt() / f64::from(self.side),
            _ => 0.0,
        };
        Tolerance::blurred((8.0 + 20.0 * crowding).min(50.0))
    }

    fn operation(self) -> Operation {
        match (self.part.1, self.kind.1) {
            (Part::Stroke, _) => Operation::Stroke(STROKE_WIDTH),
            (Part::Fill, Kind::Polygon(_, rule)) => Operation::Fill(rule),
            (Part::Fill, _) => Operation::Fill(FillRule::NonZero),
        }
    }

    fn geometry(self, origin: Vec2, path: &Arc<Path>, random: &mut Rng) -> Geometry {
        let side = self.side as f32;
        let (top_left, size) = (origin, Vec2::from(side));
        match self.kind.1 {
            Kind::WholeRect => Geometry::WholeRect(Rect::new(
                origin.x as i32,
                origin.y as i32,
                self.side,
                self.side,
            )),
            Kind::Rect(_) => Geometry::Rect { top_left, size },
            Kind::RoundedRect(_) => {
                let radius = (4.0 + 36.0 * random.f32()).min(side / 2.0);
                Geometry::RoundedRect { top_left, size, radius }
            }
            Kind::Polygon(corners, _) => {
                let corner = |_| origin + Vec2::new(random.f32(), random.f32()) * side;
                Geometry::Polygon((0..corners).map(corner).collect())
            }
            Kind::Path(_) => Geometry::Path { path: path.clone(), origin },
        }
    }

    fn transform(self, origin: Vec2, random: &mut Rng) -> Option<Transform> {
        let (Kind::Rect(Placement::Rotated) | Kind::RoundedRect(Placement::Rotated)) = self.kind.1
        else {
            return None;
        };
        let center = origin + Vec2::from(self.side as f32 / 2.0);
        Some(Transform::at(center).rotate(Angle::degrees(360.0 * random.f32())).pivot(center))
    }

    fn style(self, origin: Vec2, number: usize, random: &mut Rng) -> Style {
        // The stops share one alpha, so it does not matter who premultiplies before mixing them.
        let alpha = random.u8(48..240);
        let mut color = || Color::rgba(random.u8(..), random.u8(..), random.u8(..), alpha);
        let stops = [0.0, 0.5, 1.0].map(|offset| (offset, color()));
        let diagonal = |along: f32| origin + Vec2::from(along * self.side as f32);
        match self.style.1 {
            StyleKind::Color => Style::Color(stops[0].1),
            StyleKind::Linear => Style::Linear { from: diagonal(0.2), to: diagonal(0.8), stops },
            StyleKind::Radial => {
                let (center, radius) = (diagonal(0.5), self.side as f32 / 2.0);
                Style::Radial { center, radius, focus: diagonal(0.25), stops }
            }
            StyleKind::Image(filter) => Style::Image { number: number % IMAGES, origin, filter },
        }
    }
}
