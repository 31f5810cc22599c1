//! The area and sharp filters, repeating frames, and sprites that share an edge.

use fastrand::Rng;
use rasterbob_core::*;

use crate::support::{ascii, assert_draws};

fn greys(size: (u32, u32), mut grey: impl FnMut(Point) -> u8) -> Surface<Gray8> {
    Surface::from_fn(size, |at| Color::hex(u32::from(grey(at)) * 0x010101)).unwrap()
}

#[test]
fn shrinking_by_area_loses_no_thin_line() {
    let (lines, mut small) =
        (greys((64, 64), |at| if at.x % 8 == 0 { 255 } else { 0 }), greys((8, 8), |_| 9));
    small.stretch(lines.sprite().filter(Filter::Bilinear), small.visible());
    assert_eq!(small.bytes(), [0; 64]);
    small.stretch(lines.sprite().filter(Filter::Area), small.visible());
    assert_eq!(small.bytes(), [32; 64]);
    let turn = Transform::IDENTITY.rotate(Angle::degrees(20.0)).scale((0.125, 0.125));
    small.draw(lines.sprite().filter(Filter::Area).extended(Address::Wrap), turn);
    assert!(small.bytes().iter().all(|grey| (27..=37).contains(grey)), "{:?}", small.bytes());
}

#[test]
fn area_and_sharp_bilinear_are_the_mean_of_what_a_pixel_covers() {
    let mut rng = Rng::with_seed(12);
    for case in 0..300 {
        let most = if case % 30 == 0 { [700, 9] } else { [20, 20] };
        let [from, to] = [(); 2].map(|()| (rng.u32(1..most[0]), rng.u32(1..most[1])));
        let is_sharp = case % 3 == 1;
        let to = if is_sharp { (from.0 + to.0, from.1 + to.1) } else { to };
        let (art, mut screen) = (greys(from, |_| rng.u8(..)), greys(to, |_| 0));
        screen.stretch(
            art.sprite().filter(if is_sharp { Filter::SharpBilinear } else { Filter::Area }),
            screen.visible(),
        );
        let weights = |pixel: u32, from: u32, to: u32| {
            let [start, end] =
                [pixel, pixel + 1].map(|edge| f64::from(edge * from) / f64::from(to));
            (start as u32..(end.ceil() as u32).min(from)).map(move |texel| {
                (texel, (end.min(f64::from(texel + 1)) - start.max(texel.into())) / (end - start))
            })
        };
        // Edges lie in 256ths of a texel, which is coarse along an axis that is much enlarged.
        let enlargement =
            (f64::from(to.0) / f64::from(from.0)).max(f64::from(to.1) / f64::from(from.1));
        let most = if from.0 > to.0 || from.1 > to.1 { 1.5 + enlargement } else { 2.5 };
        for (at, &drawn) in (0..).zip(screen.bytes()) {
            let right: f64 = weights(at / to.0, from.1, to.1)
                .flat_map(|(y, down)| {
                    weights(at % to.0, from.0, to.0)
                        .map(move |(x, across)| (y * from.0 + x, across * down))
                })
                .map(|(texel, weight)| f64::from(art.bytes()[texel as usize]) * weight)
                .sum();
            assert!(
                (f64::from(drawn) - right).abs() <= most,
                "{from:?} to {to:?}: pixel {at} is {drawn}, not {right}"
            );
        }
    }
}

#[test]
fn sharp_bilinear_smooths_only_the_seams_of_a_turned_sprite() {
    let (halves, mut screen) = (greys((2, 2), |at| at.x as u8 * 255), greys((20, 20), |_| 0));
    let angle = Angle::degrees(25.0);
    screen.draw(
        halves.sprite().filter(Filter::SharpBilinear),
        Transform::at((10, 10)).rotate(angle).scale((30, 30)).pivot((1, 1)),
    );
    for (at, &drawn) in screen.bytes().iter().enumerate() {
        let past_seam = ((at % 20) as f32 - 9.5) * angle.direction().x
            + ((at / 20) as f32 - 9.5) * angle.direction().y;
        assert!(
            (f32::from(drawn) - 255.0 * (past_seam + 0.5).clamp(0.0, 1.0)).abs() <= 2.0,
            "pixel {at}"
        );
    }
}

#[test]
fn a_turned_sprite_with_smooth_edges_covers_what_its_rectangle_does() {
    let (art, turn) =
        (greys((9, 5), |_| 7), Transform::at((6.3, 0.4)).rotate(Angle::degrees(33.0)));
    let [mut sprite, mut shape] = [(); 2].map(|()| Surface::<Coverage8>::new((16, 12)).unwrap());
    sprite.draw(art.sprite().smooth_edges(), turn);
    shape.fill_shape(
        Shape::polygon(&[(0, 0), (9, 0), (9, 5), (0, 5)].map(|at| turn.apply(at))),
        Color::WHITE,
    );
    assert!(sprite.bytes().iter().zip(shape.bytes()).all(|(a, b)| a.abs_diff(*b) <= 1));
    assert_eq!((sprite.bytes().iter().map(|&share| u32::from(share)).sum::<u32>() + 127) / 255, 45);
}

#[test]
fn an_extended_frame_repeats_its_sides() {
    let (frame, middle) = (ascii(&["1ab2", "cxye", "dzwf", "3gh4"]), Rect::new(1, 1, 2, 2));
    assert_draws(&["1ababa2", "cxyxyxe", "dzwzwzf", "cxyxyxe", "3ghghg4"], |screen| {
        screen.nine_slice(frame.sprite().extended(Address::Wrap), middle, screen.visible());
    });
    assert_draws(&["1abbaa2", "cxyyxxe", "3ghhgg4"], |screen| {
        screen.nine_slice(frame.sprite().extended(Address::Mirror), middle, screen.visible());
    });
    assert_draws(
        &[".######.", "#1aabb2#", "#cxxyye#", "#dzzwwf#", "#3gghh4#", ".######."],
        |screen| {
            screen.nine_slice(frame.keyed(b'.').outlined(b'#'), middle, screen.visible());
        },
    );
}

#[test]
fn a_frame_keeps_its_outline_where_its_middle_touches_an_edge() {
    assert_draws(&[".#####.", "#1aaa2#", "#1aaa2#", ".#####."], |screen| {
        screen.nine_slice(
            ascii(&["1a2"]).keyed(b'.').outlined(b'#'),
            Rect::new(1, 0, 1, 1),
            screen.visible(),
        );
    });
}

#[test]
fn an_empty_sprite_that_is_all_but_upright_draws_nothing() {
    assert_draws(&["........."], |screen| {
        let turn = Transform::at((0.0, 0.5)).rotate(Angle::radians(1e-12));
        screen.draw(&Surface::<Indexed8>::new((8, 0)).unwrap(), turn);
    });
}

/// Asserts that a row of 16-pixel tiles covers each column between its ends once.
#[track_caller]
fn assert_abut(
    places: impl Iterator<Item = Transform>,
    filter: Filter,
    columns: std::ops::Range<usize>,
) {
    let (tile, mut counts) = (greys((16, 16), |_| 1), greys((900, 1), |_| 0));
    places.for_each(|place| counts.draw(tile.sprite().blend(Blend::Add).filter(filter), place));
    let right: Vec<u8> = (0..900).map(|x| columns.contains(&x).into()).collect();
    assert_eq!(counts.bytes(), right);
}

#[test]
fn sprites_that_share_an_edge_share_no_pixel() {
    let pair = [0.5, 40.5].map(|x| Transform::at((x, 0.0)).scale((2.5, 2.5)));
    assert_abut(pair[..1].iter().copied(), Filter::Nearest, 0..40);
    assert_abut(pair.into_iter(), Filter::Nearest, 0..80);
    let mut rng = Rng::with_seed(12);
    for case in 0..600 {
        let (zoom, scroll) = if case == 0 {
            (1.3, 0.3)
        } else {
            (rng.u32(3..60) as f32 / 10.0, rng.u32(..4000) as f32 / 10.0)
        };
        let (camera, turn) = (
            Transform::camera((scroll, 0.0), zoom),
            Angle::degrees(if case % 4 == 3 { 90.0 } else { 0.0 }),
        );
        let place =
            |tile: i32| camera * Transform::at((16 * tile + 8, 8)).rotate(turn).pivot((8, 8));
        let filter = [Filter::Nearest, Filter::Bilinear, Filter::Area][case % 3];
        assert_abut((-1..220).map(place), filter, 0..900);
    }
}

/// Shows a sprite through a transform in each of the ways that take one.
fn drawn_in_every_way(
    sprite: Sprite<'_>,
    transform: Transform,
    side: u32,
) -> [(&'static str, Surface<Gray8>); 3] {
    let (inverse, size) = (transform.inverse().unwrap(), sprite.size());
    let uv = |x: f32, y: f32| {
        let texel = inverse.apply(Vec2::new(x, y));
        [texel.x / size.width as f32, texel.y / size.height as f32]
    };
    let [mut drawn, mut meshed, mut warped] = [(); 3].map(|()| greys((side, side), |_| 9));
    drawn.draw(sprite, transform);
    let corners = [[0, 0], [2 * side, 0], [0, 2 * side]]
        .map(|at| at.map(|at| at as f32))
        .map(|[x, y]| Vertex::new([x, y, 0.0], uv(x, y)));
    meshed.draw_mesh(&Mesh::unindexed(&corners).texture(sprite));
    // In two parts, whose edge cuts through quads.
    for part in [Rect::new(0, 0, 3, side), Rect::new(3, 0, side, side)] {
        warped.clip_mut(part).warp(sprite, |first, us, vs| {
            for (x, (u, v)) in (first.x..).zip(us.iter_mut().zip(vs)) {
                [*u, *v] = uv(x as f32 + 0.5, first.y as f32 + 0.5);
            }
        });
    }
    [("draw", drawn), ("mesh", meshed), ("warp", warped)]
}

#[test]
fn the_area_filter_loses_no_thin_line_in_a_mesh_or_a_warp() {
    let lines = greys((64, 64), |at| if at.x % 8 == 0 { 255 } else { 0 });
    for flip in [Flip::None, Flip::Both] {
        let sprite = lines.sprite().filter(Filter::Area).extended(Address::Wrap).flip(flip);
        for (way, small) in
            drawn_in_every_way(sprite, Transform::IDENTITY.scale((0.125, 0.125)), 11)
        {
            assert_eq!(small.bytes(), [32; 121], "{way}");
        }
    }
}

#[test]
fn a_mesh_and_a_warp_filter_as_a_transform_does() {
    let mut rng = Rng::with_seed(25);
    for case in 0..200 {
        let art = greys((rng.u32(2..40), rng.u32(2..40)), |_| rng.u8(..));
        let (filter, zoom) =
            [(Filter::Area, 0.15), (Filter::Area, 2.0), (Filter::SharpBilinear, 2.0)][case % 3];
        let tile_mode = rng.choice([Address::Clamp, Address::Wrap, Address::Mirror]).unwrap();
        let flip = rng.choice([Flip::None, Flip::Horizontal, Flip::Vertical]).unwrap();
        let scale = [(); 2].map(|()| zoom * (1.0 + rng.f32()));
        let transform = Transform::at((9.3, 7.1))
            .rotate(Angle::degrees(rng.f32() * 360.0))
            .scale((scale[0], scale[1]));
        // A warp takes a step of over half a texture that wraps for one across its seam.
        let is_ambiguous = tile_mode == Address::Wrap && art.width().min(art.height()) < 14;
        let [(_, right), others @ ..] = drawn_in_every_way(
            art.sprite().filter(filter).extended(tile_mode).flip(flip),
            transform,
            20,
        );
        for (way, drawn) in &others[..if is_ambiguous { 1 } else { 2 }] {
            let worst = drawn.bytes().iter().zip(right.bytes()).map(|(a, b)| a.abs_diff(*b)).max();
            // Each of two weights may round to another 128th.
            assert!(worst <= Some(4), "case {case}: the {way} is off by {worst:?}");
        }
    }
}

#[test]
fn the_area_filter_is_exact_over_huge_footprints() {
    let mut rng = Rng::with_seed(3);
    let art = greys((1500, 300), |at| rng.u8(..56) + (at.x / 8) as u8);
    for (width, height) in [(1, 1), (2, 3), (500, 1), (3, 100)] {
        let mut small = greys((width, height), |_| 0);
        small.stretch(art.sprite().filter(Filter::Area), small.visible());
        let (across, down) = (1500 / width, 300 / height);
        for (at, &drawn) in (0..).zip(small.bytes()) {
            let under = art.clip(Rect::new(
                (at % width * across) as i32,
                (at / width * down) as i32,
                across,
                down,
            ));
            let sum: u32 = under.rows().flatten().map(|&grey| u32::from(grey)).sum();
            assert_eq!(
                u32::from(drawn),
                (sum + across * down / 2) / (across * down),
                "pixel {at} of {width}x{height}"
            );
        }
    }
}
