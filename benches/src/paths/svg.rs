//! The fills and strokes of an SVG file that has only plain colours.

use std::fs;

use anyhow::{Context, Result, bail};
use rasterbob_core::{Color, FillRule, Segment, Transform, Vec2};
use usvg::tiny_skia_path::{PathSegment, Point};

use super::drawing::{Geometry, Item, Operation};

/// The file's draws, scaled to a width.
pub(super) fn items(file: &str, width: u32) -> Result<Vec<Item>> {
    let bytes = fs::read(file).with_context(|| format!("cannot read {file}"))?;
    let tree = usvg::Tree::from_data(&bytes, &usvg::Options::default())?;
    let mut items = Vec::new();
    add(tree.root(), Transform::IDENTITY.scale(width as f32 / tree.size().width()), &mut items)?;
    Ok(items)
}

fn add(group: &usvg::Group, zoom: Transform, items: &mut Vec<Item>) -> Result<()> {
    for node in group.children() {
        match node {
            usvg::Node::Group(group) => add(group, zoom, items)?,
            usvg::Node::Path(path) => {
                let usvg::Transform { sx, ky, kx, sy, tx, ty } = path.abs_transform();
                let transform = zoom * Transform::from_columns([[sx, ky], [kx, sy], [tx, ty]]);
                let geometry = Geometry::path(path.data().segments().map(segment));
                let fill = path.fill().map(|fill| {
                    let rule = match fill.rule() {
                        usvg::FillRule::NonZero => FillRule::NonZero,
                        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
                    };
                    (Operation::Fill(rule), fill.paint(), fill.opacity())
                });
                let stroke = path.stroke().map(|stroke| {
                    (Operation::Stroke(stroke.width().get()), stroke.paint(), stroke.opacity())
                });
                for (operation, paint, opacity) in fill.into_iter().chain(stroke) {
                    let usvg::Paint::Color(rgb) = paint else { bail!("a paint is not a colour") };
                    let color = Color::rgba(rgb.red, rgb.green, rgb.blue, opacity.to_u8());
                    let item = Item::plain(geometry.clone(), operation, color);
                    items.push(Item { transform: Some(transform), ..item });
                }
            }
            _ => bail!("it has an image or text"),
        }
    }
    Ok(())
}

fn segment(segment: PathSegment) -> Segment {
    let point = |Point { x, y }| Vec2 { x, y };
    match segment {
        PathSegment::MoveTo(to) => Segment::MoveTo(point(to)),
        PathSegment::LineTo(to) => Segment::LineTo(point(to)),
        PathSegment::QuadTo(a, to) => Segment::QuadTo(point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => Segment::CubicTo(point(a), point(b), point(to)),
        PathSegment::Close => Segment::Close,
    }
}
