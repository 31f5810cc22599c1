//! The stroker: any path, stroke and transform is drawn without a panic, and a clip only crops.

#![no_main]

use libfuzzer_sys::arbitrary::{self, Arbitrary};
use libfuzzer_sys::fuzz_target;
use rasterbob_core::{
    Cap, Color, Coverage8, Join, Path, Rect, Segment, Shape, Size, Stroke, Surface, Transform, Vec2,
};

const TARGET: Size = Size::new(45, 37);

/// Most floats are far off the target, so two kinds in three lie near it.
#[derive(Arbitrary, Clone, Copy, Debug)]
enum Number {
    /// So that points often coincide, or lie in a line.
    Whole(i8),
    Fraction(i16),
    Any(f32),
}

impl Number {
    fn value(self) -> f32 {
        match self {
            Self::Whole(whole) => whole.into(),
            Self::Fraction(steps) => f32::from(steps) / 512.0,
            Self::Any(any) => any,
        }
    }
}

type Place = [Number; 2];

#[derive(Arbitrary, Clone, Copy, Debug)]
enum Step {
    Move(Place),
    Line(Place),
    Quad(Place, Place),
    Cubic(Place, Place, Place),
    Close,
}

impl Step {
    fn segment(self) -> Segment {
        let point = |[x, y]: Place| Vec2::new(x.value(), y.value());
        match self {
            Self::Move(to) => Segment::MoveTo(point(to)),
            Self::Line(to) => Segment::LineTo(point(to)),
            Self::Quad(a, to) => Segment::QuadTo(point(a), point(to)),
            Self::Cubic(a, b, to) => Segment::CubicTo(point(a), point(b), point(to)),
            Self::Close => Segment::Close,
        }
    }
}

#[derive(Arbitrary, Debug)]
struct Input {
    width: Number,
    join: u8,
    cap: u8,
    miter_limit: Number,
    dash_offset: Number,
    is_aliased: bool,
    transform: Option<[Place; 3]>,
    clip: [u8; 4],
    dashes: Vec<Number>,
    steps: Vec<Step>,
}

fuzz_target!(|input: Input| {
    let path: Path = input.steps.iter().map(|step| step.segment()).collect();
    let dashes: Vec<_> = input.dashes.iter().map(|length| length.value()).collect();
    let stroke = Stroke::new(input.width.value())
        .join([Join::Miter, Join::Round, Join::Bevel][usize::from(input.join % 3)])
        .cap([Cap::Butt, Cap::Round, Cap::Square][usize::from(input.cap % 3)])
        .miter_limit(input.miter_limit.value())
        .dashes(&dashes, input.dash_offset.value());
    let mut shape = Shape::path(&path).stroke(stroke);
    if let Some(columns) = input.transform {
        shape = shape.transform(Transform::from_columns(columns.map(|it| it.map(Number::value))));
    }
    if input.is_aliased {
        shape = shape.hard_edges();
    }

    let blank = || Surface::<Coverage8>::new(TARGET).expect("it is small");
    let (mut whole, mut clipped, mut cropped) = (blank(), blank(), blank());
    let [x, y, width, height] = input.clip.map(|length| u32::from(length) % TARGET.width);
    let clip = Rect::new(x as i32, y as i32, width, height);
    whole.fill_shape(shape, Color::WHITE);
    clipped.clip_mut(clip).fill_shape(shape, Color::WHITE);
    cropped.clip_mut(clip).blit(&whole, (0, 0));
    assert!(clipped == cropped, "the clip {clip:?} changed pixels");
});
