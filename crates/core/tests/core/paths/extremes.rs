//! Outlines too large for the rasterizer's memory or its range, and ones that make no sense.

use super::*;
use crate::support::at_every_level;

/// A random walk in several contours.
fn coast(rng: &mut Rng, segments: u32, stride: f32, [width, height]: [f32; 2]) -> Path {
    let (mut path, mut at) = (Path::new(), Vec2::ZERO);
    for number in 0..segments {
        let jumps = number == 0 || rng.u32(..segments / 4 + 1) == 0;
        if jumps {
            at = Vec2::new(between(rng, 0.0, width), between(rng, 0.0, height));
        }
        let [a, b, c] = [(); 3].map(|()| {
            at += Vec2::new(between(rng, -stride, stride), between(rng, -stride, stride));
            at
        });
        match rng.u32(..4) {
            _ if jumps && rng.bool() => path.close().move_to(c),
            _ if jumps => path.move_to(c),
            0 => path.cubic_to(a, b, c),
            _ => path.line_to(c),
        };
    }
    path
}

#[test]
fn large_outlines_are_the_same_under_any_clip_and_at_every_level() {
    let (mut rng, mut inked) = (Rng::with_seed(12), 0);
    for case in 0..96 {
        let size @ (width, height) = [(1100, 60), (200, 200), (40, 400)][case % 3];
        let (segments, stride) = [(40, 60.0), (700, 12.0), (5000, 3.0), (3000, 40.0)][case / 3 % 4];
        let path = coast(&mut rng, segments, stride, [width as f32, height as f32]);
        let dashes = [between(&mut rng, 0.0, 9.0), between(&mut rng, 0.1, 9.0)];
        let stroke =
            Stroke::new(between(&mut rng, 0.5, 6.0)).cap([Cap::Butt, Cap::Round][rng.usize(..2)]);
        let shape = Shape::path(&path);
        let shape = [
            shape,
            shape.fill_rule(FillRule::EvenOdd),
            shape.stroke(stroke),
            shape.stroke(stroke.dashes(&dashes, 1.0)),
        ][case / 12 % 4];
        let shape = [shape, shape, shape.border(1.2), shape.hard_edges()][rng.usize(..4)];
        // Half lie across the corner of four pages.
        let corner = if case < 48 {
            Point::ZERO
        } else {
            Point::new(8192 - width as i32 / 2, -4096 - height as i32 / 3)
        };
        let shape = shape.transform(Transform::at(corner));
        let draw = |clips: &[Rect]| {
            let mut screen = Surface::<Coverage8>::new(size).unwrap();
            clips.iter().for_each(|&clip| {
                screen.clip_mut(clip).into_translate(-corner).fill_shape(shape, Color::WHITE)
            });
            screen
        };
        let (x, y) = (rng.i32(1..width as i32), rng.i32(1..height as i32));
        let quarters = [(0, 0), (x, 0), (0, y), (x, y)].map(|(left, top)| {
            Rect::from_edges(
                left,
                top,
                if left == 0 { x } else { 9999 },
                if top == 0 { y } else { 9999 },
            )
        });
        let whole = draw(&[Rect::new(0, 0, width, height)]);
        inked += usize::from(whole.bytes().iter().any(|&level| level > 0));
        at_every_level(|level| assert!(draw(&quarters) == whole, "case {case} at {level}"));
    }
    assert!(inked > 90, "{inked}");
}

#[test]
fn an_outline_of_many_corners_is_within_two_levels_of_its_area() {
    for (corners, far) in [(3000, 0.0), (40_000, 0.0), (3000, 8000.0)] {
        let point = |at: u32| {
            let angle = at as f32 / corners as f32 * 360.0;
            let radius = 0.8 + 0.15 * (angle / 360.0 * 31.0 * std::f32::consts::TAU).sin();
            let Vec2 { x, y } = Angle::degrees(angle).direction() * radius;
            Vec2::new(600.0 + 600.0 * x, 150.0 + 150.0 * y)
        };
        let mut path = Path::new();
        (1..corners).fold(path.move_to(point(0)), |path, at| path.line_to(point(at)));
        let mut screen = Surface::<Coverage8>::new((1200, 300)).unwrap();
        let shape = Shape::path(&path).transform(Transform::at((far, 0.0)));
        screen.translate_mut((-far as i32, 0)).fill_shape(shape, Color::WHITE);
        let levels: Levels = screen.rows().flatten().map(|&level| level.into()).collect();
        let found = difference(&levels, &true_coverage(&to_kurbo(&path), (1200, 300)));
        // The model's scanlines may be a level off too.
        assert!(found.max <= 3.0, "{corners}: {found:?}");
    }
}

#[test]
fn a_path_with_a_point_that_is_not_finite_draws_nothing() {
    for bad in [f32::NAN, f32::INFINITY] {
        let mut path = Path::new();
        path.move_to((0, 0)).line_to((9, 0)).quad_to((bad, 3.0), (9, 9)).line_to((0, 9));
        for shape in [
            Shape::path(&path),
            Shape::path(&path).stroke(Stroke::new(2.0)),
            Shape::circle((5, 5), 3.0).stroke(Stroke::new(bad)),
        ] {
            assert_eq!(drawn(shape, (10, 10)), [0.0; 100]);
        }
    }
}

#[test]
fn dashes_far_shorter_than_a_pixel_give_their_share_of_ink() {
    let line = [Vec2::new(-1e9, 2.0), Vec2::new(1e9, 2.0)];
    for unit in [1e-2, 1e-6, 1e-30] {
        let dashes = [unit, 3.0 * unit];
        let stroke = Stroke::new(2.0).dashes(&dashes, 0.0);
        assert_eq!(
            drawn(Shape::polyline(&line).stroke(stroke), (50, 2))[50..],
            [64.0; 50],
            "{unit}"
        );
        assert_eq!(
            drawn(Shape::polyline(&line).stroke(stroke.cap(Cap::Round)), (50, 2))[50..],
            [255.0; 50],
            "{unit}"
        );
    }
}

/// Work that grew faster than these inputs would not end.
#[test]
fn a_million_curves_and_a_vast_one_are_drawn() {
    let mut wave = Path::new();
    wave.move_to((0.0, 8.0));
    for at in 1..=1_000_000 {
        wave.quad_to((at as f32 - 0.5, if at % 2 == 0 { 7.9 } else { 8.1 }), (at as f32, 8.0));
    }
    assert_eq!(
        drawn(Shape::path(&wave).stroke(Stroke::new(3.0)), (64, 16))[7 * 64..][2..64],
        [255.0; 62]
    );
    let mut vast = Path::new();
    vast.move_to((0.0, 8.0)).cubic_to((1e30, 8.0), (1e30, 1e30), (0.0, 1e30));
    for stroke in [Stroke::new(2.0), Stroke::new(2.0).dashes(&[100.0, 1.0], 0.0)] {
        assert_eq!(drawn(Shape::path(&vast).stroke(stroke), (64, 16))[7 * 64], 255.0);
    }
    assert_eq!(drawn(Shape::path(&vast), (64, 16))[15 * 64 + 2], 255.0);
}

#[test]
fn a_stroke_between_far_ends_keeps_its_width() {
    let line = |far: f32| {
        drawn(
            Shape::polyline(&[Vec2::from(-far), Vec2::from(far)]).stroke(Stroke::new(2.0)),
            (16, 16),
        )
    };
    for far in [1e5, 1e7, 1e8, 1e12] {
        assert!(difference(&line(far), &line(100.0)).max <= 2.0, "{far}");
    }
}

#[test]
fn dashes_keep_their_places_after_curves_that_do_not_show() {
    // The circle's top lies three quarters of the way round, at 94,247.78.
    let circle = Shape::circle((32.0, 20_001.0), 20_000.0)
        .stroke(Stroke::new(4.0).dashes(&[20.0, 20.0], 0.0));
    let row = &drawn(circle, (64, 1))[20..50];
    let ends =
        [row.iter().position(|&level| level > 128.0), row.iter().rposition(|&level| level > 128.0)];
    assert_eq!(ends, [Some(4), Some(23)]);
}

#[test]
fn a_vast_round_cap_is_round_where_it_shows() {
    let line = [Vec2::new(-9000.0, 4.0), Vec2::new(-5990.5, 4.0)];
    let row = drawn(Shape::polyline(&line).stroke(Stroke::new(12_000.0).cap(Cap::Round)), (16, 8));
    let ink: f64 = row[4 * 16..5 * 16].iter().sum();
    assert!((ink / 255.0 - 9.5).abs() < 0.25, "{ink}");
}

/// Along the sliver that shows, this curve has 10^15 dashes.
#[test]
fn dashes_under_a_transform_that_squashes_the_target_to_a_sliver_are_drawn() {
    let mut curve = Path::new();
    curve.cubic_to((38.0, 7e-4), (5.4e16, -1.3e-9), (-1.3e-9, -1.3e-9));
    let squash = Transform::from_columns([[0.0, -4e-28], [1e34, 0.0], [0.0, 0.0]]);
    let dashed = Shape::path(&curve).stroke(Stroke::new(1e-38).dashes(&[63.0], 71.0));
    assert!(drawn(dashed.transform(squash), (45, 37)).iter().all(|&level| level == 0.0));
}

/// Each dash is far thinner than a pixel and far taller than the target, and 10^10 of them cross it.
#[test]
fn dashes_that_a_transform_squashes_along_their_line_are_drawn() {
    let mut curve = Path::new();
    curve.cubic_to((4e12, -1.0), (-1.0, 71.0), (0.0, 0.0));
    let squash = Transform::from_columns([[2e-18, 0.0], [0.0, 1.8e28], [43.0, -1.0]]);
    let dashed = Shape::path(&curve).stroke(Stroke::new(73.0).dashes(&[71.0], 0.0));
    let levels = drawn(dashed.transform(squash), (45, 37));
    assert!(levels.chunks(45).all(|row| row[..42] == [0.0; 42]));
}
