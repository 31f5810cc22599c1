//! Paths and strokes against kurbo's curves and outlines, whose coverage a scanline model measures.

mod curves;
mod extremes;
mod overlaps;
mod strokes;

use fastrand::Rng;
use kurbo::{BezPath, PathEl};
use rasterbob_core::*;

/// Coverage from 0 to 255, row after row.
type Levels = Vec<f64>;

fn drawn(shape: Shape<'_>, size: (u32, u32)) -> Levels {
    let mut screen = Surface::<Coverage8>::new(size).unwrap();
    screen.fill_shape(shape, Color::WHITE);
    screen.rows().flatten().map(|&level| level.into()).collect()
}

/// True coverage under the non-zero rule: exact along each of 64 scanlines in a row.
fn true_coverage(path: &BezPath, (width, height): (u32, u32)) -> Levels {
    const LINES: usize = 64;
    let mut crossings = vec![Vec::new(); LINES * height as usize];
    let mut add = |from: kurbo::Point, to: kurbo::Point| {
        let [first, end] =
            [from.y.min(to.y), from.y.max(to.y)].map(|y| (y * LINES as f64 - 0.5).ceil() as usize);
        for (line, found) in crossings.iter_mut().enumerate().take(end).skip(first) {
            let share = ((line as f64 + 0.5) / LINES as f64 - from.y) / (to.y - from.y);
            found.push((from.lerp(to, share).x, (to.y - from.y).signum()));
        }
    };
    let (mut start, mut last) = Default::default();
    kurbo::flatten(path, 0.002, |step| match step {
        PathEl::LineTo(to) => add(std::mem::replace(&mut last, to), to),
        PathEl::MoveTo(to) => {
            add(last, start);
            (start, last) = (to, to);
        }
        _ => add(std::mem::replace(&mut last, start), start),
    });
    add(last, start);
    let mut levels = vec![0.0; (width * height) as usize];
    for (line, found) in crossings.iter_mut().enumerate() {
        found.sort_by(|a, b| a.0.total_cmp(&b.0));
        let (row, mut winding) =
            (&mut levels[line / LINES * width as usize..][..width as usize], 0.0);
        for pair in found.windows(2) {
            let [(left, sign), (right, _)] = [pair[0], pair[1]];
            winding += sign;
            for (x, level) in row
                .iter_mut()
                .enumerate()
                .take(right.ceil() as usize)
                .skip(left as usize)
                .filter(|_| winding != 0.0)
            {
                *level += (right.min(x as f64 + 1.0) - left.max(x as f64)).max(0.0) * 255.0
                    / LINES as f64;
            }
        }
    }
    levels
}

fn to_kurbo(path: &Path) -> BezPath {
    let point = |at: Vec2| kurbo::Point::new(at.x.into(), at.y.into());
    let step = |segment: &Segment| match *segment {
        Segment::MoveTo(to) => PathEl::MoveTo(point(to)),
        Segment::LineTo(to) => PathEl::LineTo(point(to)),
        Segment::QuadTo(control, to) => PathEl::QuadTo(point(control), point(to)),
        Segment::CubicTo(first, second, to) => {
            PathEl::CurveTo(point(first), point(second), point(to))
        }
        Segment::Close => PathEl::ClosePath,
    };
    path.segments().iter().map(step).collect()
}

fn between(rng: &mut Rng, min: f32, max: f32) -> f32 {
    min + (max - min) * rng.f32()
}

/// Contours of random lines and, if `has_curves`, curves, within a square.
fn scribble(rng: &mut Rng, [min, max]: [f32; 2], segments: u32, has_curves: bool) -> Path {
    let mut path = Path::new();
    for number in 0..=segments {
        let [a, b, c] = [(); 3].map(|()| Vec2::new(between(rng, min, max), between(rng, min, max)));
        match rng.u32(..if has_curves { 3 } else { 1 }) {
            _ if number == 0 => path.move_to(a),
            0 => path.line_to(a),
            1 => path.quad_to(a, b),
            _ => path.cubic_to(a, b, c),
        };
    }
    if rng.bool() {
        path.close();
    }
    path
}

/// How two pictures differ.
#[derive(Debug)]
struct Difference {
    /// In the ink of all, as a share of what is right.
    ink: f64,
    /// In levels: the mean over the pixels that are partly covered in either, and the most.
    mean: f64,
    max: f64,
}

fn difference(drawn: &[f64], right: &[f64]) -> Difference {
    let errors = || drawn.iter().zip(right).map(|(a, b)| (a - b).abs());
    let partial =
        drawn.iter().zip(right).filter(|&(a, b)| a.max(*b) > 0.5 && a.min(*b) < 254.5).count();
    let ink: f64 = right.iter().sum();
    assert!(ink > 0.0, "nothing is in view");
    Difference {
        ink: (drawn.iter().sum::<f64>() / ink - 1.0).abs(),
        mean: errors().sum::<f64>() / partial.max(1) as f64,
        max: errors().fold(0.0, f64::max),
    }
}
