//! Flattened curves, and what a path's segments mean.

use kurbo::{ParamCurveNearest, Shape as _};

use super::*;

#[test]
fn a_flattened_curve_stays_within_a_sixth_of_a_pixel() {
    let (mut rng, mut compared) = (Rng::with_seed(1), 0);
    for side in [6, 20, 70, 400].repeat(20) {
        let (mut path, zoom) = (scribble(&mut rng, [0.0, 1.0], 3, true), side as f32);
        path.close();
        let right = kurbo::Affine::scale(side.into()) * to_kurbo(&path);
        let shape = Shape::path(&path).transform(Transform::IDENTITY.scale(zoom)).hard_edges();
        for (at, level) in (0..).zip(drawn(shape, (side, side))) {
            let center = kurbo::Point::new(f64::from(at % side) + 0.5, f64::from(at / side) + 0.5);
            if (level == 255.0) != (right.winding(center) != 0) {
                let distances =
                    right.segments().map(|curve| curve.nearest(center, 1e-6).distance_sq.sqrt());
                let distance = distances.fold(f64::MAX, f64::min);
                assert!(distance < 1.0 / 6.0, "{center:?} is {distance} from {path:?}");
                compared += 1;
            }
        }
    }
    assert!(compared > 100, "{compared}");
}

#[test]
fn flattening_keeps_the_area_of_small_round_shapes() {
    for radius in [1.5, 2.0, 3.0, 5.0, 9.0, 30.0] {
        let circle = kurbo::Circle::new((32.3, 31.6), radius).to_path(0.01);
        let single = |at: kurbo::Point| Vec2::new(at.x as f32, at.y as f32);
        let segments = circle.iter().map(|step| match step {
            PathEl::MoveTo(to) => Segment::MoveTo(single(to)),
            PathEl::CurveTo(a, b, c) => Segment::CubicTo(single(a), single(b), single(c)),
            _ => Segment::Close,
        });
        let ink: f64 = drawn(Shape::path(&segments.collect::<Path>()), (64, 64)).iter().sum();
        assert!((ink / 255.0 / circle.area() - 1.0).abs() < 0.005, "{radius}: {ink}");
    }
}

#[test]
fn a_path_of_lines_is_its_polygons() {
    let corners = [(1.5, 1.0), (9.0, 2.25), (4.0, 8.5), (0.5, 9.0), (0.0, 4.0)].map(Vec2::from);
    let [a, b, c, d, e] = corners;
    let right = drawn(Shape::contours(&[&[a, b, c], &[a, d, e]]), (10, 10));
    // It begins with no move, goes on from its start after a close, and is left open.
    let mut path = Path::new();
    path.line_to(a).line_to(b).line_to(c).close().line_to(d).line_to(e).move_to(b);
    assert!(right.contains(&255.0));
    assert_eq!(drawn(Shape::path(&path), (10, 10)), right);
    assert_eq!(drawn(Shape::path(path.segments()), (10, 10)), right);
}

#[test]
fn each_corner_has_its_own_radius() {
    for (radii, fitted) in [([9.0, 0.0, 4.5, 1.0], 1.0), ([30.0, 10.0, 0.0, 10.0], 0.5_f32)] {
        let shape = Shape::rounded_rect((1.25, 2.5), (30.0, 20.0), radii);
        let [a, b, c, d] = radii.map(|radius| f64::from(radius * fitted));
        // kurbo stops a radius at half a side, so the corners are made here.
        let corners = [
            (1.25 + a, 2.5 + a, a),
            (31.25 - b, 2.5 + b, b),
            (31.25 - c, 22.5 - c, c),
            (1.25 + d, 22.5 - d, d),
        ];
        let mut right = BezPath::new();
        right.move_to((1.25, 2.5 + a));
        for (quarter, (x, y, radius)) in (2..).zip(corners) {
            for step in 0..=200 {
                let angle =
                    (f64::from(quarter) + f64::from(step) / 200.0) * std::f64::consts::FRAC_PI_2;
                right.line_to((x + radius * angle.cos(), y + radius * angle.sin()));
            }
        }
        let found = difference(&drawn(shape, (33, 24)), &true_coverage(&right, (33, 24)));
        assert!(found.max <= 2.0, "{radii:?}: {found:?}");
    }
}

#[test]
fn a_paths_border_follows_its_curves() {
    let mut drop = Path::new();
    drop.move_to((20, 2)).cubic_to((55, 45), (-15, 45), (20, 2)).close();
    let band = kurbo::stroke(to_kurbo(&drop), &kurbo::Stroke::new(6.0), &Default::default(), 0.01);
    let [inside, band] = [&to_kurbo(&drop), &band].map(|path| true_coverage(path, (40, 40)));
    let right: Levels = inside.iter().zip(band).map(|(inside, band)| inside.min(band)).collect();
    let found = difference(&drawn(Shape::path(&drop).border(3.0), (40, 40)), &right);
    assert!(found.ink < 0.01 && found.max < 40.0, "{found:?}");
}
