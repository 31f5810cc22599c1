//! Fills and strokes. Paths and shaders are made beforehand, which spares it an allocation for
//! each gradient.

use rasterbob_benches::Image;
use rasterbob_benches::paths::{Drawing, Geometry, Item, Operation, Stops, Style};
use rasterbob_core::{Segment, Vec2};
use tiny_skia::{
    FillRule, GradientStop, LinearGradient, Paint, Path, PathBuilder, Pattern, PixmapMut, Point,
    RadialGradient, Rect, Shader, SpreadMode, Stroke, Transform,
};

use super::{NAME, color, pixmap, quality, rect, screen, transform};
use crate::Contestant;

enum Outline {
    Rect(Rect),
    Fill(Path, FillRule),
    Stroke(Path, Stroke),
}

struct Call<'a> {
    outline: Outline,
    paint: Paint<'a>,
    transform: Transform,
}

pub(super) fn contestant(drawing: &Drawing) -> Contestant<'_> {
    let call = |item| Call::new(item, &drawing.images).expect("no case is degenerate");
    let calls: Vec<_> = drawing.items.iter().map(call).collect();
    Contestant::new(NAME, move |target, _| {
        let mut screen = screen(target);
        calls.iter().for_each(|call| call.draw(&mut screen));
    })
}

pub(super) fn path(geometry: &Geometry) -> Option<Path> {
    let mut path = PathBuilder::new();
    for segment in geometry.to_segments() {
        match segment {
            Segment::MoveTo(to) => path.move_to(to.x, to.y),
            Segment::LineTo(to) => path.line_to(to.x, to.y),
            Segment::QuadTo(a, to) => path.quad_to(a.x, a.y, to.x, to.y),
            Segment::CubicTo(a, b, to) => path.cubic_to(a.x, a.y, b.x, b.y, to.x, to.y),
            Segment::Close => path.close(),
        }
    }
    path.finish()
}

fn shader(style: Style, images: &[Image]) -> Option<Shader<'_>> {
    let point = |Vec2 { x, y }| Point { x, y };
    let list = |stops: Stops| stops.map(|(at, stop)| GradientStop::new(at, color(stop))).to_vec();
    let (pad, unmoved) = (SpreadMode::Pad, Transform::identity());
    match style {
        Style::Color(ink) => Some(Shader::SolidColor(color(ink))),
        Style::Linear { from, to, stops } => {
            LinearGradient::new(point(from), point(to), list(stops), pad, unmoved)
        }
        Style::Radial { center, radius, focus, stops } => {
            RadialGradient::new(point(focus), 0.0, point(center), radius, list(stops), pad, unmoved)
        }
        Style::Image { number, origin, filter } => {
            let (image, at) =
                (pixmap(&images[number]), Transform::from_translate(origin.x, origin.y));
            Some(Pattern::new(image, SpreadMode::Repeat, quality(filter), 1.0, at))
        }
        Style::Group { .. } => None,
    }
}

impl<'a> Call<'a> {
    fn new(item: &Item, images: &'a [Image]) -> Option<Self> {
        let geometry = item.peers_geometry();
        let outline = match (&item.operation, geometry) {
            (&(Operation::Stroke(width) | Operation::Border(width, _)), _) => {
                Outline::Stroke(path(geometry)?, Stroke { width, ..Stroke::default() })
            }
            (Operation::RoundStroke(_), _) => return None,
            (_, &Geometry::WholeRect(whole)) => Outline::Rect(rect(whole)),
            (_, Geometry::Rect { .. }) => Outline::Rect(path(geometry)?.bounds()),
            (Operation::Fill(rasterbob_core::FillRule::EvenOdd), _) => {
                Outline::Fill(path(geometry)?, FillRule::EvenOdd)
            }
            (Operation::Fill(_), _) => Outline::Fill(path(geometry)?, FillRule::Winding),
        };
        let anti_alias = !matches!(geometry, Geometry::WholeRect(_));
        let paint = Paint { shader: shader(item.style, images)?, anti_alias, ..Paint::default() };
        Some(Self { outline, paint, transform: item.transform.map(transform).unwrap_or_default() })
    }

    fn draw(&self, screen: &mut PixmapMut) {
        let (paint, at) = (&self.paint, self.transform);
        match &self.outline {
            Outline::Rect(rect) => screen.fill_rect(*rect, paint, at, None),
            Outline::Fill(path, rule) => screen.fill_path(path, paint, *rule, at, None),
            Outline::Stroke(path, stroke) => screen.stroke_path(path, paint, stroke, at, None),
        }
    }
}
