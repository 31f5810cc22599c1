//! Joins, caps, mitre limits and dashes.

use kurbo::Shape as _;

use super::*;

pub(super) const JOINS: [(Join, kurbo::Join); 3] = [
    (Join::Miter, kurbo::Join::Miter),
    (Join::Round, kurbo::Join::Round),
    (Join::Bevel, kurbo::Join::Bevel),
];
const CAPS: [(Cap, kurbo::Cap); 3] = [
    (Cap::Butt, kurbo::Cap::Butt),
    (Cap::Round, kurbo::Cap::Round),
    (Cap::Square, kurbo::Cap::Square),
];
const SIZE: (u32, u32) = (64, 64);

pub(super) fn stroked(path: &BezPath, style: &kurbo::Stroke, size: (u32, u32)) -> Levels {
    true_coverage(&kurbo::stroke(path, style, &Default::default(), 0.005), size)
}

/// A stroke of lines as SVG defines it: a rectangle for each line, and a piece for each join and cap,
/// all clockwise. kurbo's own outline leaves out some of that where a line is shorter than it is wide.
pub(super) fn pieces(path: &BezPath, style: &kurbo::Stroke) -> BezPath {
    let (radius, mut all) = (style.width / 2.0, BezPath::new());
    let mut add = |center: kurbo::Point, corners: &[kurbo::Vec2]| {
        let mut piece = BezPath::new();
        piece.move_to(center);
        corners.iter().for_each(|&to| piece.line_to(center + to));
        piece.close_path();
        all.extend(if piece.area() < 0.0 { piece.reverse_subpaths() } else { piece });
    };
    let arc = |from: kurbo::Vec2, sweep: f64| {
        Vec::from_iter((0..=32).map(|step| {
            kurbo::Vec2::from_angle(from.angle() + sweep * f64::from(step) / 32.0) * radius
        }))
    };
    let dashed: BezPath =
        kurbo::dash(path.iter(), style.dash_offset, &style.dash_pattern).collect();
    let path = if style.dash_pattern.is_empty() { path } else { &dashed };
    for contour in path.elements().chunk_by(|_, next| !matches!(next, PathEl::MoveTo(_))) {
        let is_closed = contour.last() == Some(&PathEl::ClosePath);
        let mut points = Vec::from_iter(contour.iter().filter_map(PathEl::end_point));
        points.extend(is_closed.then_some(points[0]));
        points.dedup_by(|a, b| a.distance(*b) < 1e-9);
        let normals = Vec::from_iter(
            points.windows(2).map(|line| (line[1] - line[0]).normalize().turn_90() * radius),
        );
        for (number, &a) in normals.iter().enumerate() {
            let (from, at) = (points[number], points[number + 1]);
            add(from, &[a, a + (at - from), at - from - a, -a]);
            let Some(&b) = normals.get(number + 1).or(is_closed.then_some(&normals[0])) else {
                continue;
            };
            let [a, b] = if a.cross(b) < 0.0 { [a, b] } else { [-a, -b] };
            let mitre = (a + b) * (2.0 * radius * radius / (a + b).length_squared());
            match style.join {
                kurbo::Join::Miter if mitre.length() <= style.miter_limit * radius => {
                    add(at, &[a, mitre, b])
                }
                kurbo::Join::Round => add(at, &arc(a, a.cross(b).atan2(a.dot(b)))),
                _ => add(at, &[a, b]),
            }
        }
        for (at, side) in normals
            .first()
            .map(|&first| (points[0], first))
            .into_iter()
            .chain(normals.last().map(|&last| (points[normals.len()], -last)))
        {
            match style.end_cap {
                kurbo::Cap::Square if !is_closed => {
                    add(at, &[side, side + side.turn_90(), side.turn_90() - side, -side])
                }
                kurbo::Cap::Round if !is_closed => add(at, &arc(side, std::f64::consts::PI)),
                _ => {}
            }
        }
    }
    all
}

/// The same random stroke, for us and for kurbo.
fn any_stroke<'a>(rng: &mut Rng, dashes: &'a [f32]) -> (Stroke<'a>, kurbo::Stroke) {
    let (width, limit, offset) =
        (between(rng, 0.7, 3.0).powi(2), between(rng, 1.0, 8.0), between(rng, 0.0, 30.0));
    let (join, cap) = (JOINS[rng.usize(..3)], CAPS[rng.usize(..3)]);
    let theirs = kurbo::Stroke::new(width.into())
        .with_join(join.1)
        .with_caps(cap.1)
        .with_miter_limit(limit.into());
    (
        Stroke::new(width).join(join.0).cap(cap.0).miter_limit(limit).dashes(dashes, offset),
        theirs.with_dashes(offset.into(), dashes.iter().map(|&length| f64::from(length))),
    )
}

#[test]
fn strokes_of_lines_are_kurbos() {
    let (mut rng, mut total) = (Rng::with_seed(2), 0.0);
    for case in 0..400 {
        let (path, dashes) = (
            scribble(&mut rng, [4.0, 60.0], 2 + case % 4, false),
            [(); 4].map(|()| between(&mut rng, 2.0, 20.0)),
        );
        let (ours, theirs) = any_stroke(&mut rng, &dashes[..[0, 0, 2, 4][case as usize / 4 % 4]]);
        let right = match theirs.dash_pattern.is_empty() {
            true => stroked(&to_kurbo(&path), &theirs, SIZE),
            false => true_coverage(&pieces(&to_kurbo(&path), &theirs), SIZE),
        };
        let found = difference(&drawn(Shape::path(&path).stroke(ours), SIZE), &right);
        // A pixel in which two sides cross may be half too dark.
        assert!(found.ink < 0.03 && found.max <= 130.0, "{case}: {found:?} {ours:?} {path:?}");
        total += found.mean;
    }
    assert!(total / 400.0 < 2.0, "{total}");
}

#[test]
fn a_mitred_corner_is_within_two_levels_of_its_area() {
    let mut rng = Rng::with_seed(3);
    for _ in 0..100 {
        let (width, turn, start) = (
            between(&mut rng, 1.5, 9.0),
            between(&mut rng, 50.0, 310.0),
            between(&mut rng, 0.0, 360.0),
        );
        let arm = |degrees: f32| Vec2::new(32.3, 31.9) + Angle::degrees(degrees).direction() * 24.0;
        let mut path = Path::new();
        path.move_to(arm(start)).line_to((32.3, 31.9)).line_to(arm(start + turn));
        let style = kurbo::Stroke::new(width.into())
            .with_join(kurbo::Join::Miter)
            .with_caps(kurbo::Cap::Butt);
        let found = difference(
            &drawn(Shape::path(&path).stroke(Stroke::new(width)), SIZE),
            &stroked(&to_kurbo(&path), &style, SIZE),
        );
        // The model's scanlines may be a level off too.
        assert!(found.max <= 3.0, "{found:?} {width} {path:?}");
    }
}

/// With round joins and caps, a stroke is all that lies within half its width: at a cusp too.
#[test]
fn a_round_stroke_of_any_curve_is_what_lies_near_it() {
    use kurbo::ParamCurveNearest;
    let mut rng = Rng::with_seed(4);
    let mut cusp = Path::new();
    cusp.move_to((10, 50)).cubic_to((54, 10), (10, 10), (54, 50));
    for case in 0..60 {
        let path = if case < 6 {
            cusp.clone()
        } else {
            scribble(&mut rng, [8.0, 56.0], 1 + case % 3, true)
        };
        let (width, right) = (between(&mut rng, 1.0, 5.0).powi(2), to_kurbo(&path));
        let stroke = Stroke::new(width).join(Join::Round).cap(Cap::Round);
        for (at, level) in (0..).zip(drawn(Shape::path(&path).stroke(stroke).hard_edges(), SIZE)) {
            let center = kurbo::Point::new(f64::from(at % 64) + 0.5, f64::from(at / 64) + 0.5);
            let distance = right
                .segments()
                .map(|curve| curve.nearest(center, 1e-4).distance_sq)
                .fold(f64::MAX, f64::min);
            let beyond = distance.sqrt() - f64::from(width) / 2.0;
            assert!(
                (level == 255.0) == (beyond < 0.0) || beyond.abs() < 0.25,
                "{center:?}: {beyond} {width} {path:?}"
            );
        }
    }
}

#[test]
fn strokes_of_figures_are_kurbos() {
    let mut rng = Rng::with_seed(5);
    let rect = kurbo::Rect::new(10.25, 12.5, 52.25, 48.5);
    // kurbo begins before the top left corner, and SVG after it.
    let (mut rounded, mut steps) = (rect.to_rounded_rect(9.0).to_path(1e-4), Vec::new());
    rounded.pop();
    let top = rounded.iter().position(|step| matches!(step, PathEl::LineTo(_))).unwrap();
    steps
        .extend([PathEl::MoveTo((19.25, 12.5).into())].into_iter().chain(rounded.iter().skip(top)));
    steps.extend(
        [PathEl::LineTo((10.25, 21.5).into())].into_iter().chain(rounded.iter().take(top).skip(1)),
    );
    let rounded = BezPath::from_vec(steps);
    let mut figures = [
        (Shape::rect((10.25, 12.5), (42, 36)), rect.to_path(0.001)),
        (Shape::rounded_rect((10.25, 12.5), (42, 36), 9.0), rounded),
        (
            Shape::circle((32, 32), 20.0),
            kurbo::Arc::new((32.0, 32.0), (20.0, 20.0), 0.0, std::f64::consts::TAU, 0.0)
                .to_path(1e-4),
        ),
        (
            Shape::ellipse((32, 32), (24, 14)),
            kurbo::Arc::new((32.0, 32.0), (24.0, 14.0), 0.0, std::f64::consts::TAU, 0.0)
                .to_path(1e-4),
        ),
    ];
    figures[1..].iter_mut().for_each(|(_, path)| path.close_path());
    for case in 0..80 {
        let ((shape, path), dashes) =
            (&figures[case % 4], [between(&mut rng, 6.0, 20.0), between(&mut rng, 10.0, 14.0)]);
        let (ours, theirs) = any_stroke(&mut rng, &dashes[..case / 4 % 2 * 2]);
        let found = difference(&drawn(shape.stroke(ours), SIZE), &stroked(path, &theirs, SIZE));
        assert!(
            found.ink < 0.02 && found.mean < 14.0 && found.max < 130.0,
            "{case}: {found:?} {ours:?}"
        );
    }
}

#[test]
fn a_transform_maps_the_stroke_too() {
    let path = scribble(&mut Rng::with_seed(6), [0.0, 10.0], 2, false);
    let columns = [[-4.0, 1.0], [1.5, 3.0], [44.0, 8.0]];
    let shape = Shape::path(&path).stroke(Stroke::new(1.5).cap(Cap::Round).join(Join::Round));
    let affine = kurbo::Affine::new(std::array::from_fn(|at| f64::from(columns[at / 2][at % 2])));
    let right = affine
        * kurbo::stroke(to_kurbo(&path), &kurbo::Stroke::new(1.5), &Default::default(), 0.001);
    let found = difference(
        &drawn(shape.transform(Transform::from_columns(columns)), SIZE),
        &true_coverage(&right, SIZE),
    );
    assert!(found.ink < 0.01 && found.mean < 3.0, "{found:?}");
}

#[test]
fn what_has_no_length_is_a_dot_unless_its_caps_are_butt() {
    let ink = |shape: Shape<'_>| drawn(shape, SIZE).iter().sum::<f64>() / 255.0;
    let [mut closed, mut line, mut moved] = [(); 3].map(|()| Path::new());
    closed.move_to((9, 9)).close();
    line.move_to((9, 9)).line_to((9, 9));
    moved.move_to((9, 9));
    let row = [Vec2::new(6.0, 9.0), Vec2::new(50.0, 29.0)];
    for (cap, area) in
        [(Cap::Butt, 0.0), (Cap::Round, 4.0 * std::f64::consts::PI), (Cap::Square, 16.0)]
    {
        let stroke = Stroke::new(4.0).cap(cap);
        for (shape, dots) in
            [(Shape::path(&closed), 1.0), (Shape::path(&line), 1.0), (Shape::path(&moved), 0.0)]
        {
            assert!((ink(shape.stroke(stroke)) - dots * area).abs() < 0.1, "{shape:?} {cap:?}");
        }
        assert!(
            (ink(Shape::polyline(&row).stroke(stroke.dashes(&[0.0, 10.0], 0.0))) - 5.0 * area)
                .abs()
                < 0.5,
            "{cap:?}"
        );
    }
}

#[test]
fn dash_patterns_are_read_as_svg_reads_them() {
    let row = |dashes: &[f32], offset: f32| {
        let shape = Shape::polyline(&const { [Vec2::new(0.0, 0.5), Vec2::new(12.0, 0.5)] });
        let levels = drawn(shape.stroke(Stroke::new(1.0).dashes(dashes, offset)), (12, 1));
        levels
            .iter()
            .map(|&level| {
                if level == 255.0 {
                    '#'
                } else if level == 0.0 {
                    '.'
                } else {
                    '?'
                }
            })
            .collect::<String>()
    };
    assert_eq!(row(&[2.0, 1.0, 3.0], 0.0), "##.###..#...");
    assert_eq!(row(&[3.0, 2.0], -1.0), ".###..###..#");
    assert_eq!(row(&[3.0, 2.0], 13.0), "..###..###..");
    for solid in [&[0.0, 0.0][..], &[2.0, -1.0], &[f32::NAN], &[2.0, 0.0]] {
        assert_eq!(row(solid, 0.0), "############");
    }
}

#[test]
fn a_stroke_wider_than_its_figure_has_no_hole() {
    let mut rng = Rng::with_seed(7);
    for case in 0..300 {
        let corners: Vec<_> = (0..3 + case % 5)
            .map(|corner| {
                Angle::degrees((corner as f32 + rng.f32() * 0.5) * 360.0 / (3 + case % 5) as f32)
            })
            .map(|angle| Vec2::new(32.5, 32.5) + angle.direction() * 10.0)
            .collect();
        let stroke = Stroke::new(between(&mut rng, 21.5, 40.0));
        assert_eq!(
            drawn(Shape::polygon(&corners).stroke(stroke), SIZE)[32 * 64 + 32],
            255.0,
            "{corners:?} {stroke:?}"
        );
    }
}

#[test]
fn a_stroke_may_have_a_border() {
    let line = [Vec2::new(1.0, 2.5), Vec2::new(7.0, 2.5)];
    crate::support::assert_draws(&["........", ".######.", ".#oooo#.", ".######."], |screen| {
        screen.fill_shape(
            Shape::polyline(&line).stroke(Stroke::new(3.0)),
            Fill::from(b'o').border(1.0, b'#'),
        );
    });
}

#[test]
fn wide_dashes_on_a_circle_end_along_its_radii() {
    for (radius, width) in [(50.0, 30.0), (20.0, 36.0), (60.0, 6.0)] {
        let stroke = Stroke::new(width as f32).dashes(&[17.0, 9.0], 0.0);
        let shape = Shape::circle((70, 70), radius as f32).stroke(stroke).hard_edges();
        for (at, level) in (0..).zip(drawn(shape, (140, 140))) {
            let offset = kurbo::Vec2::new(f64::from(at % 140) - 69.5, f64::from(at / 140) - 69.5);
            let (along, out) =
                (offset.angle().rem_euclid(std::f64::consts::TAU) * radius, offset.length());
            let within = ((along % 26.0).min(17.0 - along % 26.0) * out / radius)
                .min(width / 2.0 - (out - radius).abs());
            let before_next =
                (26.0 - along % 26.0).min(std::f64::consts::TAU * radius - along) * out / radius;
            assert!(
                (level == 255.0) == (within > 0.0) || within.abs().min(before_next) < 0.25,
                "{radius} {offset:?}: {within}"
            );
        }
    }
}

#[test]
fn dots_too_close_to_part_go_round_a_corner() {
    let corner = [(8, 24), (40, 24), (40, 60)].map(Vec2::from);
    let stroke = Stroke::new(40.0).cap(Cap::Round);
    let dots = drawn(Shape::polyline(&corner).stroke(stroke.dashes(&[0.0, 1.0], 0.0)), SIZE);
    assert_eq!([dots[6 * 64 + 58], dots[12 * 64 + 52]], [0.0, 255.0]);
}

#[test]
fn a_dash_that_begins_at_the_very_end_points_along_its_line() {
    let line = [Vec2::new(10.0, 10.0), Vec2::new(31.2133, 31.2133)];
    let stroke = Stroke::new(6.0).cap(Cap::Square).dashes(&[5.0, 10.0], 0.0);
    let levels = drawn(Shape::polyline(&line).stroke(stroke), SIZE);
    // A diamond has the pixel beside its centre, and not the corner of an upright square.
    assert!(levels[31 * 64 + 34] > 150.0 && levels[33 * 64 + 33] < 100.0);
}

#[test]
fn a_contour_that_all_but_returns_to_its_start_is_closed() {
    let corners = [(30.0, 30.0), (30.0, 32.0), (30.007, 30.0)].map(Vec2::from);
    let right = drawn(Shape::polygon(&corners[..2]).stroke(Stroke::new(20.0)), SIZE);
    assert_eq!(drawn(Shape::polygon(&corners).stroke(Stroke::new(20.0)), SIZE), right);
}
