//! A list of fills and strokes, in no library's terms.

use std::sync::Arc;

use rasterbob_core::{
    Color, FillRule, Filter, Path, PixelFormat, Rect, Segment, Size, Transform, Vec2,
};

use crate::{Image, Tolerance};

/// What is drawn in one frame, over what the target holds.
#[derive(Clone, Debug)]
pub struct Drawing {
    /// The target's size.
    pub size: Size,
    /// From back to front.
    pub items: Vec<Item>,
    /// What a [`Style::Image`] chooses from. They are premultiplied.
    pub images: Vec<Image>,
    /// What a [`Style::Group`] chooses from.
    pub groups: Vec<Group>,
    /// How far a peer's picture may be from rasterbob's.
    pub tolerance: Tolerance,
}

/// Draws that are composited as one.
#[derive(Clone, Debug)]
pub struct Group {
    /// From back to front.
    pub items: Vec<Item>,
    /// All of them that can show, in the target's pixels.
    pub bounds: Rect,
    /// Of the whole.
    pub opacity: u8,
}

/// One draw.
#[derive(Clone, Debug)]
pub struct Item {
    /// The outline.
    pub geometry: Geometry,
    /// What is done with it.
    pub operation: Operation,
    /// What that is painted in.
    pub style: Style,
    /// It maps the outline, a stroke's width and the style alike.
    pub transform: Option<Transform>,
}

/// An outline, in the simplest form that a library might have a call for.
#[derive(Clone, Debug)]
#[allow(missing_docs, reason = "the fields are those of `Shape`'s constructors")]
pub enum Geometry {
    WholeRect(Rect),
    Rect { top_left: Vec2, size: Vec2 },
    RoundedRect { top_left: Vec2, size: Vec2, radius: f32 },
    Polygon(Vec<Vec2>),
    Polyline(Vec<Vec2>),
    Path { path: Arc<Path>, origin: Vec2 },
}

/// Which part of the plane an outline stands for.
#[derive(Clone, Debug)]
pub enum Operation {
    /// What it encloses.
    Fill(FillRule),
    /// A stroke of this width, with SVG's defaults: butt caps, and mitres up to a limit of 4.
    Stroke(f32),
    /// A stroke of this width, with round caps and joins.
    RoundStroke(f32),
    /// A band of this width just inside it. No peer has that, so they stroke the band's midline.
    Border(f32, Geometry),
}

/// A gradient's offsets and colours.
pub type Stops = [(f32, Color); 3];

/// A paint. Gradients are clamped, and an image repeats. A group is clipped to the outline, which
/// has no transform.
#[derive(Clone, Copy, Debug)]
#[allow(missing_docs, reason = "the fields are those of `Gradient`'s constructors")]
pub enum Style {
    Color(Color),
    Linear { from: Vec2, to: Vec2, stops: Stops },
    Radial { center: Vec2, radius: f32, focus: Vec2, stops: Stops },
    Image { number: usize, origin: Vec2, filter: Filter },
    Group { number: usize },
}

impl Drawing {
    /// Of the target and the images.
    pub const FORMAT: PixelFormat = PixelFormat::PremulBgra8888;

    /// A transparent target.
    pub fn background(&self) -> Image {
        Image::blank(Self::FORMAT, self.size)
    }
}

impl Item {
    pub(crate) fn plain(geometry: Geometry, operation: Operation, color: Color) -> Self {
        Self { geometry, operation, style: Style::Color(color), transform: None }
    }

    /// The outline that a peer is given.
    pub fn peers_geometry(&self) -> &Geometry {
        match &self.operation {
            Operation::Border(_, midline) => midline,
            _ => &self.geometry,
        }
    }
}

impl Geometry {
    pub(crate) fn path(segments: impl IntoIterator<Item = Segment>) -> Self {
        Self::Path { path: Arc::new(segments.into_iter().collect()), origin: Vec2::ZERO }
    }

    /// For a library that has no call for this form.
    pub fn to_segments(&self) -> Vec<Segment> {
        match *self {
            Self::WholeRect(rect) => {
                let size = Vec2::new(rect.width() as f32, rect.height() as f32);
                Self::Rect { top_left: rect.origin().into(), size }.to_segments()
            }
            Self::Rect { top_left, size: Vec2 { x, y } } => {
                polygon([(0.0, 0.0), (x, 0.0), (x, y), (0.0, y)].map(|at| top_left + at.into()))
            }
            Self::RoundedRect { top_left, size, radius } => rounded_rect(top_left, size, radius),
            Self::Polygon(ref corners) => polygon(corners.iter().copied()),
            Self::Polyline(ref points) => polyline(points.iter().copied()).collect(),
            Self::Path { ref path, origin } => mapped(path.segments(), |at| at + origin).collect(),
        }
    }
}

pub(super) fn mapped(
    segments: &[Segment],
    map: impl Fn(Vec2) -> Vec2,
) -> impl Iterator<Item = Segment> {
    segments.iter().map(move |&segment| match segment {
        Segment::MoveTo(to) => Segment::MoveTo(map(to)),
        Segment::LineTo(to) => Segment::LineTo(map(to)),
        Segment::QuadTo(a, to) => Segment::QuadTo(map(a), map(to)),
        Segment::CubicTo(a, b, to) => Segment::CubicTo(map(a), map(b), map(to)),
        Segment::Close => Segment::Close,
    })
}

fn polyline(points: impl IntoIterator<Item = Vec2>) -> impl Iterator<Item = Segment> {
    let step = |(number, to)| if number == 0 { Segment::MoveTo(to) } else { Segment::LineTo(to) };
    points.into_iter().enumerate().map(step)
}

pub(super) fn polygon(corners: impl IntoIterator<Item = Vec2>) -> Vec<Segment> {
    polyline(corners).chain([Segment::Close]).collect()
}

fn rounded_rect(top_left: Vec2, size: Vec2, radius: f32) -> Vec<Segment> {
    // How far from its corner the handles of a cubic quarter circle lie.
    let handle = radius * 0.447_715;
    let (mut corner, mut along) = (top_left, Vec2::new(1.0, 0.0));
    let mut segments = vec![Segment::MoveTo(corner + along * radius)];
    for side in [size.x, size.y, size.x, size.y] {
        corner += along * side;
        let next = Vec2::new(-along.y, along.x);
        let [start, a, b, end] =
            [along * -radius, along * -handle, next * handle, next * radius].map(|at| corner + at);
        segments.extend((side > 2.0 * radius).then_some(Segment::LineTo(start)));
        segments.push(Segment::CubicTo(a, b, end));
        along = next;
    }
    segments.push(Segment::Close);
    segments
}
