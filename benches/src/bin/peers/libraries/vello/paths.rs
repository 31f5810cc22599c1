//! Fills and strokes. Paths and paints are made beforehand, and recording is timed.

use rasterbob_benches::paths::{Drawing, Geometry, Group, Item, Operation, Stops, Style};
use rasterbob_core::{Color, FillRule, Segment, Transform, Vec2};
use vello_cpu::kurbo::{Affine, BezPath, Cap, Join, PathEl, Point, Rect, Stroke};
use vello_cpu::peniko::{Extend, Fill, Gradient};
use vello_cpu::{PaintType, RenderContext};

use super::{affine, color, image, quality, with_workers};
use crate::Contestant;

struct Call {
    path: BezPath,
    /// The same outline, if it can be filled as a rectangle.
    rect: Option<Rect>,
    rule: Fill,
    stroke: Option<Stroke>,
    paint: PaintType,
    paint_transform: Affine,
    transform: Affine,
    /// What is drawn inside the outline, in place of the paint, and its opacity.
    group: Option<(Vec<Self>, u8)>,
}

pub(super) fn contestant<'a>(drawing: &Drawing, workers: u16) -> Contestant<'a> {
    let images: Vec<_> = drawing.images.iter().map(image).collect();
    let calls = calls(&drawing.items, drawing, &images);
    with_workers(workers, drawing.size, move |scene| calls.iter().for_each(|it| it.record(scene)))
}

fn calls(items: &[Item], drawing: &Drawing, images: &[vello_cpu::Image]) -> Vec<Call> {
    items.iter().map(|item| Call::new(item, drawing, images)).collect()
}

fn point(Vec2 { x, y }: Vec2) -> Point {
    Point::new(x.into(), y.into())
}

fn element(segment: Segment) -> PathEl {
    match segment {
        Segment::MoveTo(to) => PathEl::MoveTo(point(to)),
        Segment::LineTo(to) => PathEl::LineTo(point(to)),
        Segment::QuadTo(a, to) => PathEl::QuadTo(point(a), point(to)),
        Segment::CubicTo(a, b, to) => PathEl::CurveTo(point(a), point(b), point(to)),
        Segment::Close => PathEl::ClosePath,
    }
}

impl Call {
    fn new(item: &Item, drawing: &Drawing, images: &[vello_cpu::Image]) -> Self {
        let with_stops = |gradient: Gradient, stops: Stops| {
            gradient.with_stops(stops.map(|(offset, stop)| (offset, color(stop)))).into()
        };
        let (mut paint_transform, mut group) = (Affine::IDENTITY, None);
        let paint = match item.style {
            Style::Color(ink) => color(ink).into(),
            Style::Linear { from, to, stops } => {
                with_stops(Gradient::new_linear(point(from), point(to)), stops)
            }
            Style::Radial { center, radius, focus, stops } => with_stops(
                Gradient::new_two_point_radial(point(focus), 0.0, point(center), radius),
                stops,
            ),
            Style::Image { number, origin, filter } => {
                paint_transform = affine(Transform::at(origin));
                images[number]
                    .clone()
                    .with_extend(Extend::Repeat)
                    .with_quality(quality(filter))
                    .into()
            }
            Style::Group { number } => {
                let Group { items, opacity, .. } = &drawing.groups[number];
                group = Some((calls(items, drawing, images), *opacity));
                color(Color::TRANSPARENT).into()
            }
        };
        let (rule, stroke) = match item.operation {
            Operation::Fill(FillRule::EvenOdd) => (Fill::EvenOdd, None),
            Operation::Fill(_) => (Fill::NonZero, None),
            Operation::Stroke(width) | Operation::Border(width, _) => {
                let stroke = Stroke::new(width.into()).with_join(Join::Miter).with_caps(Cap::Butt);
                (Fill::NonZero, Some(stroke))
            }
            Operation::RoundStroke(width) => {
                let stroke = Stroke::new(width.into()).with_join(Join::Round).with_caps(Cap::Round);
                (Fill::NonZero, Some(stroke))
            }
        };
        let geometry = item.peers_geometry();
        let path: BezPath = geometry.to_segments().into_iter().map(element).collect();
        let is_rect = matches!(geometry, Geometry::WholeRect(_) | Geometry::Rect { .. });
        let rect = is_rect.then(|| path.control_box());
        let transform = item.transform.map_or(Affine::IDENTITY, affine);
        Self { path, rect, rule, stroke, paint, paint_transform, transform, group }
    }

    fn record(&self, scene: &mut RenderContext) {
        scene.set_transform(self.transform);
        if let Some((calls, opacity)) = &self.group {
            return self.record_group(scene, calls, *opacity);
        }
        scene.set_paint_transform(self.paint_transform);
        scene.set_paint(self.paint.clone());
        scene.set_fill_rule(self.rule);
        match (&self.stroke, &self.rect) {
            (Some(stroke), _) => {
                scene.set_stroke(stroke.clone());
                scene.stroke_path(&self.path);
            }
            (None, Some(rect)) => scene.fill_rect(rect),
            (None, None) => scene.fill_path(&self.path),
        }
    }

    /// A clip needs no layer, and a rectangle round the whole group no clip.
    fn record_group(&self, scene: &mut RenderContext, calls: &[Self], opacity: u8) {
        if self.rect.is_none() {
            scene.push_clip_path(&self.path);
        }
        if opacity < 255 {
            scene.push_opacity_layer(f32::from(opacity) / 255.0);
        }
        calls.iter().for_each(|call| call.record(scene));
        if opacity < 255 {
            scene.pop_layer();
        }
        if self.rect.is_none() {
            scene.pop_clip();
        }
    }
}
