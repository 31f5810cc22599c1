//! usvg's values, by rasterbob's names for them.

use rasterbob::{
    Address, Blend, Cap, Color, FillRule, Join, Path, Segment, Stroke, Transform, Vec2,
};
use usvg::tiny_skia_path::{self, PathSegment, Point};
use usvg::{BlendMode, LineCap, LineJoin, SpreadMethod};

pub(crate) fn transform(usvg::Transform { sx, ky, kx, sy, tx, ty }: usvg::Transform) -> Transform {
    Transform::from_columns([[sx, ky], [kx, sy], [tx, ty]])
}

pub(crate) fn path(path: &tiny_skia_path::Path) -> Path {
    let point = |Point { x, y }| Vec2 { x, y };
    let segment = |segment| match segment {
        PathSegment::MoveTo(to) => Segment::MoveTo(point(to)),
        PathSegment::LineTo(to) => Segment::LineTo(point(to)),
        PathSegment::QuadTo(a, to) => Segment::QuadTo(point(a), point(to)),
        PathSegment::CubicTo(a, b, to) => Segment::CubicTo(point(a), point(b), point(to)),
        PathSegment::Close => Segment::Close,
    };
    path.segments().map(segment).collect()
}

pub(crate) fn fill_rule(rule: usvg::FillRule) -> FillRule {
    match rule {
        usvg::FillRule::NonZero => FillRule::NonZero,
        usvg::FillRule::EvenOdd => FillRule::EvenOdd,
    }
}

pub(crate) fn stroke(stroke: &usvg::Stroke) -> Stroke<'_> {
    let join = match stroke.linejoin() {
        // Past its limit, a `miter-clip` is bevelled too.
        LineJoin::Miter | LineJoin::MiterClip => Join::Miter,
        LineJoin::Round => Join::Round,
        LineJoin::Bevel => Join::Bevel,
    };
    let cap = match stroke.linecap() {
        LineCap::Butt => Cap::Butt,
        LineCap::Round => Cap::Round,
        LineCap::Square => Cap::Square,
    };
    Stroke::new(stroke.width().get())
        .join(join)
        .cap(cap)
        .miter_limit(stroke.miterlimit().get())
        .dashes(stroke.dasharray().unwrap_or_default(), stroke.dashoffset())
}

pub(crate) fn color(
    usvg::Color { red, green, blue }: usvg::Color,
    opacity: usvg::Opacity,
) -> Color {
    Color::rgba(red, green, blue, opacity.to_u8())
}

pub(crate) fn stops(stops: &[usvg::Stop]) -> Vec<(f32, Color)> {
    stops.iter().map(|stop| (stop.offset().get(), color(stop.color(), stop.opacity()))).collect()
}

pub(crate) fn address(spread: SpreadMethod) -> Address {
    match spread {
        SpreadMethod::Pad => Address::Clamp,
        SpreadMethod::Reflect => Address::Mirror,
        SpreadMethod::Repeat => Address::Wrap,
    }
}

pub(crate) fn blend(mode: BlendMode) -> Blend {
    match mode {
        BlendMode::Normal => Blend::Over,
        BlendMode::Multiply => Blend::Multiply,
        BlendMode::Screen => Blend::Screen,
        BlendMode::Overlay => Blend::Overlay,
        BlendMode::Darken => Blend::Darken,
        BlendMode::Lighten => Blend::Lighten,
        BlendMode::ColorDodge => Blend::ColorDodge,
        BlendMode::ColorBurn => Blend::ColorBurn,
        BlendMode::HardLight => Blend::HardLight,
        BlendMode::SoftLight => Blend::SoftLight,
        BlendMode::Difference => Blend::Difference,
        BlendMode::Exclusion => Blend::Exclusion,
        BlendMode::Hue => Blend::Hue,
        BlendMode::Saturation => Blend::Saturation,
        BlendMode::Color => Blend::Color,
        BlendMode::Luminosity => Blend::Luminosity,
    }
}
