//! Smooth shapes against their true area, and hard ones against their pixels' centres.

use std::f64::consts::TAU;

use fastrand::Rng;
use rasterbob_core::*;

use crate::support::assert_draws;

type Real = [f64; 2];

/// The part of a polygon where a distance from some line is not negative.
fn cut(corners: &[Real], distance: impl Fn(Real) -> f64) -> Vec<Real> {
    let mut kept = Vec::new();
    for (&from, &to) in corners.iter().zip(corners.iter().cycle().skip(1)) {
        let [before, after] = [from, to].map(&distance);
        if before >= 0.0 {
            kept.push(from);
        }
        if (before >= 0.0) != (after >= 0.0) {
            kept.push(
                [0, 1].map(|axis| from[axis] + (to[axis] - from[axis]) * before / (before - after)),
            );
        }
    }
    kept
}

/// What a polygon that does not cross itself has of each pixel of a square.
fn areas(corners: &[Real], side: usize) -> Vec<f64> {
    let band = |corners: &[Real], axis: usize, first: usize| {
        cut(&cut(corners, |at| at[axis] - first as f64), |at| first as f64 + 1.0 - at[axis])
    };
    let area = |piece: Vec<Real>| {
        piece
            .iter()
            .zip(piece.iter().cycle().skip(1))
            .map(|(a, b)| a[0] * b[1] - a[1] * b[0])
            .sum::<f64>()
            .abs()
            / 2.0
    };
    (0..side)
        .map(|y| band(corners, 1, y))
        .flat_map(|row| (0..side).map(move |x| area(band(&row, 0, x))))
        .collect()
}

fn arc(center: Real, radii: Real, start: f64, sweep: f64) -> impl DoubleEndedIterator<Item = Real> {
    let steps = (sweep.abs() * (radii[0].max(radii[1]) * 400.0).sqrt()) as u32 + 1;
    (0..=steps).map(move |step| {
        let (sin, cos) = (start + sweep * f64::from(step) / f64::from(steps)).sin_cos();
        [center[0] + radii[0] * cos, center[1] + radii[1] * sin]
    })
}

fn rounded([left, top]: Real, [width, height]: Real, radius: f64) -> Vec<Real> {
    let (near, far) =
        ([left + radius, top + radius], [left + width - radius, top + height - radius]);
    let centers = [far, [near[0], far[1]], near, [far[0], near[1]]];
    (0..4)
        .flat_map(|corner| arc(centers[corner], [radius; 2], TAU / 4.0 * corner as f64, TAU / 4.0))
        .collect()
}

/// What lies at least `width` within every side of a convex polygon that runs clockwise.
fn inset(corners: &[Real], width: f64) -> Vec<Real> {
    corners.windows(2).fold(corners.to_vec(), |kept, side| {
        let ([x, y], across, down) = (side[0], side[1][0] - side[0][0], side[1][1] - side[0][1]);
        let length = across.hypot(down);
        cut(&kept, |at| ((at[1] - y) * across - (at[0] - x) * down) / length - width)
    })
}

fn single([x, y]: Real) -> Vec2 {
    Vec2::new(x as f32, y as f32)
}

/// Asserts that a shape covers a polygon less its holes.
#[track_caller]
fn assert_covers(shape: Shape<'_>, side: usize, outline: &[Real], holes: &[&[Real]]) {
    let mut right = areas(outline, side);
    for hole in holes {
        right.iter_mut().zip(areas(hole, side)).for_each(|(area, hole)| *area -= hole);
    }
    let mut screen = Surface::<Coverage8>::new((side as u32, side as u32)).unwrap();
    screen.fill_shape(shape, Color::WHITE);
    assert!(right.iter().sum::<f64>() > 0.0, "{shape:?} is not in view");
    for (at, (&drawn, right)) in screen.bytes().iter().zip(right).enumerate() {
        let place = (at % side, at / side);
        assert!(
            (f64::from(drawn) - 255.0 * right).abs() <= 2.0,
            "{place:?} is {drawn}, not {}: {shape:?}",
            255.0 * right
        );
    }
}

/// Calls `check` with a square's side, and a source of numbers that `f32` holds exactly.
fn in_squares(check: impl Fn(usize, &mut dyn FnMut(f64, f64) -> f64)) {
    let mut rng = Rng::with_seed(12);
    for side in [3, 6, 12, 25].repeat(150).into_iter().chain([100, 140]) {
        check(side, &mut |least, most| f64::from((least + (most - least) * rng.f64()) as f32));
    }
}

#[test]
fn curved_figures_and_their_borders_are_within_two_levels_of_their_area() {
    in_squares(|side, any| {
        let (full, half) = (side as f64, side as f64 / 2.0);
        let (center, radii) =
            ([(); 2].map(|()| any(half - 0.5, half + 0.5)), [(); 2].map(|()| any(0.2, half - 0.5)));
        let width = any(0.02, radii[0].min(radii[1]));
        let ellipse = |radii: Real| arc(center, radii, 0.0, TAU).collect::<Vec<_>>();
        let shape = Shape::ellipse(single(center), single(radii));
        assert_covers(shape, side, &ellipse(radii), &[]);
        assert_covers(
            shape.border(width as f32),
            side,
            &ellipse(radii),
            &[&inset(&ellipse(radii), width)],
        );
        let [inner, outer] = [-0.5, 0.5].map(|side| radii[0] + side * width);
        assert_covers(
            Shape::ring(single(center), radii[0] as f32, width as f32),
            side,
            &ellipse([outer; 2]),
            &[&ellipse([inner; 2])],
        );

        let degrees = [any(-400.0, 400.0), any(5.0, 300.0)];
        let ([start, sweep], [from, by]) =
            (degrees.map(f64::to_radians), degrees.map(|degrees| Angle::degrees(degrees as f32)));
        let edge = |radius: f64| arc(center, [radius; 2], start, sweep);
        let shape = Shape::arc(single(center), radii[0] as f32, width as f32, from + by, -by);
        assert_covers(shape, side, &edge(outer).chain(edge(inner).rev()).collect::<Vec<_>>(), &[]);
        let cap = |angle: f64, turned: f64| {
            arc(
                arc(center, [radii[0]; 2], angle, 0.0).next().unwrap(),
                [width / 2.0; 2],
                angle + turned,
                TAU / 2.0,
            )
        };
        let outline = edge(outer)
            .chain(cap(start + sweep, 0.0))
            .chain(edge(inner).rev())
            .chain(cap(start, TAU / 2.0));
        assert_covers(shape.round_ends(), side, &outline.collect::<Vec<_>>(), &[]);
        assert_covers(
            Shape::pie(single(center), radii[0] as f32, from, by),
            side,
            &edge(radii[0]).chain([center]).collect::<Vec<_>>(),
            &[],
        );

        let (corner, size) = ([any(-0.5, 1.0), any(-0.5, 1.0)], [any(1.0, full), any(1.0, full)]);
        let [radius, width] = [(); 2].map(|()| any(0.0, size[0].min(size[1]) / 2.0));
        let (shape, outline) = (
            Shape::rounded_rect(single(corner), single(size), radius as f32),
            rounded(corner, size, radius),
        );
        let inside = rounded(
            corner.map(|at| at + width),
            size.map(|side| side - 2.0 * width),
            (radius - width).max(0.0),
        );
        assert_covers(shape.border(width as f32), side, &outline, &[&inside]);
        let turn = Transform::at(single(center))
            .rotate(from)
            .scale((-1.2, 0.7))
            .pivot(single([corner[0] + size[0] / 2.0, corner[1] + size[1] / 2.0]));
        let turned =
            outline.iter().map(|&at| turn.apply(single(at))).map(|at| [at.x.into(), at.y.into()]);
        assert_covers(shape.transform(turn), side, &turned.collect::<Vec<_>>(), &[]);
    });
}

#[test]
fn lines_polygons_and_holes_are_within_two_levels_of_their_area() {
    in_squares(|side, any| {
        let (full, half) = (side as f64, side as f64 / 2.0);
        let ([from, to], width) =
            ([(); 2].map(|()| [any(0.0, full), any(0.0, full)]), any(0.05, half));
        let angle = (to[1] - from[1]).atan2(to[0] - from[0]);
        let ends = |sweep: f64| {
            [(to, -0.25), (from, 0.25)].map(|(end, turn)| {
                arc(end, [width / 2.0; 2], angle + turn * TAU, sweep).collect::<Vec<_>>()
            })
        };
        let (line, caps) = (Shape::line(single(from), single(to), width as f32), ends(TAU / 2.0));
        assert_covers(line.round_ends(), side, &caps.concat(), &[]);
        assert_covers(line, side, &caps.map(|cap| [cap[0], cap[cap.len() - 1]]).concat(), &[]);

        // A star, and the same star a little smaller as its hole.
        let count = any(4.0, 40.0) as u32;
        let spokes: Vec<_> = (0..count)
            .map(|corner| {
                (TAU * (f64::from(corner) + any(0.0, 0.9)) / f64::from(count), any(0.2, 0.7) * full)
            })
            .collect();
        let star = |scale: f64| {
            spokes
                .iter()
                .map(|(angle, reach)| {
                    single([half + angle.cos() * reach * scale, half + angle.sin() * reach * scale])
                })
                .collect::<Vec<_>>()
        };
        let (outer, inner) = (star(1.0), star(any(0.3, 0.98)));
        let [outline, hole] = [&outer, &inner]
            .map(|corners| corners.iter().map(|at| [at.x.into(), at.y.into()]).collect::<Vec<_>>());
        let backwards: Vec<_> = inner.iter().rev().copied().collect();
        assert_covers(Shape::polygon(&backwards), side, &hole, &[]);
        assert_covers(Shape::contours(&[&outer, &backwards]), side, &outline, &[&hole]);
        assert_covers(
            Shape::contours(&[&inner, &outer]).fill_rule(FillRule::EvenOdd),
            side,
            &outline,
            &[&hole],
        );
    });
}

#[test]
fn a_polygons_border_follows_its_holes_and_its_inner_corners() {
    let scaled = |corners: &[[i32; 2]]| {
        corners.iter().map(|at| at.map(|at| f64::from(at) * 0.25 + 0.375)).collect::<Vec<_>>()
    };
    let [outer, inset] = [0, 5].map(|w| {
        scaled(&[
            [w, w],
            [80 - w, w],
            [80 - w, 50 - w],
            [40 - w, 50 - w],
            [40 - w, 80 - w],
            [w, 80 - w],
        ])
    });
    let [hole, outset] = [0, 5]
        .map(|w| scaled(&[[15 - w, 15 - w], [25 + w, 15 - w], [25 + w, 30 + w], [15 - w, 30 + w]]));
    let contours =
        [&outer, &hole].map(|corners| corners.iter().copied().map(single).collect::<Vec<_>>());
    let contours = contours.each_ref().map(Vec::as_slice);
    assert_covers(
        Shape::contours(&contours).fill_rule(FillRule::EvenOdd).inset(1.25),
        22,
        &inset,
        &[&outset],
    );

    // A triangle's inset is the same triangle, shrunk about the centre of its inner circle.
    let triangle = [[1.0, 1.0], [1.0, 16.0], [21.0, 1.0]];
    let shrunk = triangle.map(|at| at.map(|at| 6.0 + (at - 6.0) * 0.3));
    assert_covers(Shape::polygon(&triangle.map(single)).border(3.5), 22, &triangle, &[&shrunk]);
    assert_covers(Shape::polygon(&triangle.map(single)).border(5.5), 22, &triangle, &[]);

    let (lost, center) = ((1.5_f64 / 18.5).asin(), [1.0, 1.0]);
    let inside: Vec<_> =
        arc(center, [18.5; 2], lost, TAU / 4.0 - 2.0 * lost).chain([[2.5, 2.5]]).collect();
    assert_covers(
        Shape::pie(single(center), 20.0, Angle::ZERO, Angle::degrees(90.0)).inset(1.5),
        22,
        &inside,
        &[],
    );
}

#[test]
fn huge_shapes_are_as_exact_where_they_show() {
    for radius in [1000.0, 65_536.0, 4e6] {
        let edge = (0..=200)
            .map(|step| f64::from(step - 100) / 5.0)
            .map(|x| [8.0 + x, 5.5 + radius - (radius * radius - x * x).sqrt()]);
        let outline: Vec<_> = edge.chain([[28.0, 20.0], [-12.0, 20.0]]).collect();
        assert_covers(Shape::circle((8.0, 5.5 + radius as f32), radius as f32), 16, &outline, &[]);
    }
    let far = [[2.25, 3.5], [4e9, 1e9], [-1e12, 3e12]];
    assert_covers(
        Shape::polygon(&far.map(single)),
        16,
        &[far[0], [402.25, 103.5], [-97.75, 303.5]],
        &[],
    );
}

#[test]
fn hard_polygons_are_those_of_fill_polygon() {
    let mut rng = Rng::with_seed(12);
    for _ in 0..500 {
        let corners: Vec<_> =
            (0..rng.u32(3..9)).map(|_| Point::new(rng.i32(-9..50), rng.i32(-9..50))).collect();
        let (mut old, mut new) = (
            Surface::<Indexed8>::new((41, 41)).unwrap(),
            Surface::<Indexed8>::new((41, 41)).unwrap(),
        );
        old.fill_polygon(&corners, 1);
        new.fill_shape(
            Shape::polygon(&corners.iter().map(|&at| at.into()).collect::<Vec<_>>())
                .fill_rule(FillRule::EvenOdd),
            1,
        );
        assert!(old == new, "{corners:?}");
    }
}

#[test]
fn a_hard_circle_has_a_border_of_whole_pixels() {
    assert_draws(
        &["..###..", ".#ooo#.", "#ooooo#", "#ooooo#", "#ooooo#", ".#ooo#.", "..###.."],
        |screen| {
            screen.fill_shape(Shape::circle((3.5, 3.5), 3.5), Fill::from(b'o').border(1.0, b'#'));
        },
    );
}

#[test]
fn a_fill_and_its_border_meet_exactly() {
    let corners = [(29, 74), (62, 57), (99, 54), (66, 71)].map(Vec2::from);
    for shape in [Shape::polygon(&corners), Shape::polygon(&corners).hard_edges()] {
        let drawn = |fills: &[(Shape<'_>, Fill<'_>)]| {
            let mut layer = Surface::<Coverage8>::new((100, 80)).unwrap();
            fills.iter().for_each(|&(shape, fill)| layer.fill_shape(shape, fill));
            layer
        };
        let (half, add) =
            (Color::WHITE.with_alpha(128), Paint::new(Color::WHITE, Blend::Add).into());
        assert!(
            drawn(&[(shape, Fill::from(half).border(1.0, half))]) == drawn(&[(shape, half.into())])
        );
        assert!(
            drawn(&[(shape.inset(1.0), add), (shape.border(1.0), add)]) == drawn(&[(shape, add)])
        );
        let border: u32 =
            drawn(&[(shape.border(1.0), add)]).bytes().iter().map(|&share| u32::from(share)).sum();
        // The outline is 148.5 long, and the mitres of its two sharp corners take 10.
        assert!((130..146).contains(&(border / 255)), "{}", border / 255);
    }
}

#[test]
fn a_mask_holds_for_a_border_of_indices() {
    assert_draws(&["##..", "#o..", "...."], |screen| {
        let (art, mask) = (View::<Indexed8>::constant(b"o", 1), View::constant(&[255; 4], 2));
        let fill = Fill::sprite(art.sprite().masked(mask, (0, 0)), Transform::IDENTITY);
        screen.fill_shape(screen.visible(), fill.border(1.0, b'#'));
    });
}

#[test]
fn hundreds_of_contours_draw_as_they_do_a_few_at_a_time() {
    let square = |corner: Vec2, side: f32| {
        [(0.0, 0.0), (side, 0.0), (side, side), (0.0, side)].map(|step| corner + step.into())
    };
    let corners = (0..400)
        .map(|number| Vec2::new((number % 25 * 24) as f32 + 0.25, (number / 25 * 9) as f32 + 0.25));
    let squares: Vec<_> = corners
        .flat_map(|corner| [square(corner, 7.0), square(corner + Vec2::new(0.5, 0.5), 3.0)])
        .collect();
    let contours: Vec<&[Vec2]> = squares.iter().map(|square| &square[..]).collect();
    for border in [0.125, 99.0] {
        let [mut together, mut apart] =
            [(); 2].map(|()| Surface::<Coverage8>::new((600, 144)).unwrap());
        let shape =
            |contours| Shape::contours(contours).fill_rule(FillRule::EvenOdd).border(border);
        together.fill_shape(shape(&contours), Color::WHITE);
        contours.chunks(2).for_each(|pair| apart.fill_shape(shape(pair), Color::WHITE));
        assert!(together == apart);
        assert_eq!(together.get((576, 137)).unwrap().a, if border > 1.0 { 128 } else { 64 });
    }
}
