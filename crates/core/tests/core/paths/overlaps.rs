//! Where signed areas alone would be wrong: seams and folds.

use super::strokes::{JOINS, pieces, stroked};
use super::*;

fn corners([left, top, right, bottom]: [f32; 4]) -> [Vec2; 4] {
    [(left, top), (right, top), (right, bottom), (left, bottom)].map(Vec2::from)
}

fn path_of(contours: &[&[Vec2]]) -> Path {
    let mut path = Path::new();
    for contour in contours {
        contour.iter().fold(path.move_to(contour[0]), |path, &to| path.line_to(to)).close();
    }
    path
}

#[test]
fn contours_that_touch_leave_no_crack() {
    for seam in [11.5, 11.02, 11.3, 11.97] {
        let (left, mut right) = (corners([2.0, 2.0, seam, 9.0]), corners([seam, 1.0, 20.0, 8.0]));
        right.reverse();
        let (contours, path): ([&[Vec2]; 2], _) = ([&left, &right], path_of(&[&left, &right]));
        for shape in [Shape::contours(&contours), Shape::path(&path), Shape::path(path.segments())]
        {
            for rule in [FillRule::NonZero, FillRule::EvenOdd] {
                assert_eq!(
                    drawn(shape.fill_rule(rule), (22, 10))[5 * 22..][2..20],
                    [255.0; 18],
                    "{seam} {rule:?}"
                );
            }
        }
    }
}

#[test]
fn contours_that_overlap_along_a_side_cover_it_once() {
    for top in [4.5, 4.03, 4.35, 4.9] {
        let (bar, stem) = (corners([2.0, top, 20.0, 8.0]), corners([9.0, top, 13.0, 20.0]));
        let levels = drawn(Shape::contours(&[&bar, &stem]), (22, 22));
        assert_eq!(
            levels[4 * 22..][2..20],
            [(255.0 * (5.0 - f64::from(top))).round(); 18],
            "{top}"
        );
    }
}

#[test]
fn slanted_and_curved_seams_are_found_too() {
    let mut rng = Rng::with_seed(8);
    let (bar, stem, mut next) = (
        corners([-9.0, -6.0, 9.0, -2.0]),
        corners([-2.0, -6.0, 2.0, 9.0]),
        corners([2.0, 0.0, 8.0, 9.0]),
    );
    next.reverse();
    let mut twice = Path::new();
    for _ in 0..2 {
        twice.move_to((0, -9)).cubic_to((24, 12), (-24, 12), (0, 9)).close();
    }
    for path in [path_of(&[&bar, &stem]), path_of(&[&stem, &next]), twice].iter().cycle().take(60) {
        let [[a, b], [c, d], _] =
            Transform::IDENTITY.rotate(Angle::degrees(rng.f32() * 360.0)).to_columns();
        let moved = |at: Vec2| Vec2::new(a * at.x + c * at.y + 16.2, b * at.x + d * at.y + 15.9);
        let segments = path.segments().iter().map(|segment| match *segment {
            Segment::MoveTo(to) => Segment::MoveTo(moved(to)),
            Segment::LineTo(to) => Segment::LineTo(moved(to)),
            Segment::CubicTo(a, b, c) => Segment::CubicTo(moved(a), moved(b), moved(c)),
            other => other,
        });
        let path: Path = segments.collect();
        let found = difference(
            &drawn(Shape::path(&path), (32, 32)),
            &true_coverage(&to_kurbo(&path), (32, 32)),
        );
        assert!(found.ink < 0.005 && found.max < 48.0, "{found:?} {path:?}");
    }
}

#[test]
fn a_long_seam_is_found_among_thousands_of_sides() {
    let mut rng = Rng::with_seed(9);
    let border: Vec<_> = (0..=5000)
        .map(|step| Vec2::new(between(&mut rng, 10.0, 10.2), step as f32 / 10.0))
        .collect();
    let [west, east] =
        [0.0, 20.0].map(|x| [&border[..], &[Vec2::new(x, 500.0), Vec2::new(x, 0.0)]].concat());
    assert!(drawn(Shape::contours(&[&west, &east]), (20, 500)).iter().all(|&level| level == 255.0));
}

#[test]
fn a_path_looks_for_seams_again_once_it_has_changed() {
    let mut path = path_of(&[&corners([0.0, 0.5, 2.0, 1.0]), &corners([5.0, 0.0, 6.0, 1.0])]);
    assert_eq!(drawn(Shape::path(&path), (1, 1)), [128.0]);
    path.extend(path_of(&[&corners([0.0, 0.5, 1.0, 3.0])]).segments().iter().copied());
    assert_eq!(drawn(Shape::path(&path), (1, 1)), [128.0]);
}

#[test]
fn a_noisy_line_has_the_right_ink() {
    let mut rng = Rng::with_seed(10);
    for (step, noise) in [
        (0.1, 0.2),
        (0.15, 1.5),
        (0.3, 0.3),
        (0.3, 1.0),
        (0.3, 6.0),
        (0.5, 0.5),
        (1.0, 1.0),
        (1.0, 4.0),
        (2.0, 2.0),
    ] {
        for (width, join) in
            [(1.0, Join::Miter), (1.5, Join::Round), (2.0, Join::Miter), (4.0, Join::Bevel)]
        {
            let point = |at: u32| {
                Vec2::new(
                    4.0 + at as f32 * step,
                    20.0 + 6.0 * (at as f32 / 90.0).sin() + between(&mut rng, -noise, noise),
                )
            };
            let points = Vec::from_iter((0..if step == 0.3 { 2000 } else { 300 }).map(point));
            let (shape, size) =
                (Shape::polyline(&points).stroke(Stroke::new(width).join(join)), (620, 40));
            let mut line = Path::new();
            points[1..].iter().fold(line.move_to(points[0]), |line, &to| line.line_to(to));
            let style = kurbo::Stroke::new(width.into())
                .with_join(JOINS[join as usize].1)
                .with_caps(kurbo::Cap::Butt);
            let found = difference(
                &drawn(shape, size),
                &true_coverage(&pieces(&to_kurbo(&line), &style), size),
            );
            assert!(found.ink < 0.01, "{step} {noise} {width}: {found:?}");
        }
    }
}

#[test]
fn a_small_icon_has_no_blobs() {
    let mut rng = Rng::with_seed(11);
    for _ in 0..200 {
        // An arrow's head: short lines, at a sharp angle.
        let mut path = Path::new();
        let (tip, angle) = (
            Vec2::new(between(&mut rng, 7.0, 9.0), between(&mut rng, 7.0, 9.0)),
            between(&mut rng, 0.0, 360.0),
        );
        let arm =
            |degrees: f32, length: f32| tip + Angle::degrees(angle + degrees).direction() * length;
        path.move_to(arm(0.0, 6.0))
            .line_to(tip)
            .line_to(arm(between(&mut rng, 10.0, 60.0), between(&mut rng, 0.5, 3.0)));
        let stroke = Stroke::new(1.33).join(Join::Round).cap(Cap::Round);
        let found = difference(
            &drawn(Shape::path(&path).stroke(stroke), (16, 16)),
            &stroked(&to_kurbo(&path), &kurbo::Stroke::new(1.33), (16, 16)),
        );
        assert!(found.ink < 0.03 && found.max < 48.0, "{found:?} {path:?}");
    }
}

#[test]
fn caps_that_meet_cover_their_pixels_once() {
    let mut bell = Path::new();
    bell.move_to((12.0, 5.3))
        .quad_to((8, -2), (4.0, 5.3))
        .line_to((2.0, 11.3))
        .line_to((14.0, 11.3))
        .line_to((12.0, 5.3));
    let stroke = Stroke::new(1.33).join(Join::Round).cap(Cap::Round);
    let right = stroked(&to_kurbo(&bell), &kurbo::Stroke::new(1.33), (16, 16));
    let found = difference(&drawn(Shape::path(&bell).stroke(stroke), (16, 16)), &right);
    assert!(found.ink < 0.01 && found.max < 48.0, "{found:?}");
}

#[test]
fn a_translucent_stroke_that_crosses_itself_blends_once() {
    let corners = [(2, 2), (30, 30), (30, 2), (2, 30), (16, 2), (16, 30)].map(Vec2::from);
    let mut screen = Surface::<Coverage8>::new((32, 32)).unwrap();
    screen.fill_shape(
        Shape::polyline(&corners).stroke(Stroke::new(5.0)),
        Color::WHITE.with_alpha(100),
    );
    assert_eq!(screen.bytes().iter().max(), Some(&100));
    assert_eq!(screen.pixel((16, 16)), Some(100));
}
