//! The vortex, and warps in general.

use std::time::Duration;

use rasterbob_core::*;
use rasterbob_effects::{Vortex, Warp};

use crate::at_every_level_and_thread_count;

type Frame = Surface<Xrgb8888>;

fn reference(name: &str) -> Frame {
    let bytes = std::fs::read(format!("{}/tests/reference/{name}.png", env!("CARGO_MANIFEST_DIR")))
        .unwrap();
    let mut reader = png::Decoder::new(std::io::Cursor::new(bytes)).read_info().unwrap();
    let mut samples = vec![0; reader.output_buffer_size().unwrap()];
    let info = reader.next_frame(&mut samples).unwrap();
    Surface::from_fn((info.width, info.height), |at| {
        let pixel =
            &samples[at.y as usize * info.line_size + at.x as usize * info.color_type.samples()..];
        Color::rgb(pixel[0], pixel[1], pixel[2])
    })
    .unwrap()
}

fn swirled(picture: &Frame, vortex: Vortex) -> Frame {
    let mut frame = Frame::new(picture.size()).unwrap();
    vortex.draw(&mut frame, picture.sprite().filter(Filter::Bilinear), picture.visible());
    frame
}

fn share_within(levels: u8, a: &Frame, b: &Frame) -> f64 {
    let pixels = a.bytes().chunks(4).zip(b.bytes().chunks(4));
    let close = pixels.filter(|(a, b)| a.iter().zip(*b).all(|(a, b)| a.abs_diff(*b) <= levels));
    close.count() as f64 / a.size().area() as f64
}

/// The formula in double precision. `stretch` is each side over the unit of distance.
fn formula(picture: &Frame, radius: f64, angle: f64, center: [f64; 2], stretch: [f64; 2]) -> Frame {
    let size = [picture.width(), picture.height()].map(f64::from);
    Surface::from_fn(picture.size(), |at| {
        let [x, y] = [(at.x, 0), (at.y, 1)]
            .map(|(p, i)| ((f64::from(p) + 0.5) / size[i] - center[i]) * stretch[i]);
        let (sin, cos) = (8.0 * angle * (1.0 - x.hypot(y) / radius).max(0.0).powi(2)).sin_cos();
        let [u, v] = [(x * cos + y * sin, 0), (y * cos - x * sin, 1)]
            .map(|(d, i)| ((center[i] + d / stretch[i]) * size[i] - 0.5).clamp(0.0, size[i] - 1.0));
        let mut sum = [0.0; 4];
        for (column, across) in [(u.floor(), 1.0 - u.fract()), (u.ceil(), u.fract())] {
            for (row, down) in [(v.floor(), 1.0 - v.fract()), (v.ceil(), v.fract())] {
                let texel: [u8; 4] = picture.get((column as i32, row as i32)).unwrap().into();
                sum.iter_mut()
                    .zip(texel)
                    .for_each(|(sum, value)| *sum += f64::from(value) * across * down);
            }
        }
        sum.map(|value| value.round() as u8).into()
    })
    .unwrap()
}

fn noise(size: (u32, u32)) -> Frame {
    let mut rng = fastrand::Rng::with_seed(3);
    Surface::from_fn(size, |_| Color::hex(rng.u32(..))).unwrap()
}

#[test]
fn it_matches_the_reference_pictures() {
    let card = reference("card");
    for (radius, angle) in [(0.5, 0.8), (0.9, -0.4)] {
        let vortex = Vortex::new(radius, Angle::radians(angle));
        for (kind, vortex) in [("exact", vortex), ("mesh", vortex.mesh(100))] {
            let name = format!("vortex-{kind}-r{radius}-a{angle}");
            let share = share_within(4, &swirled(&card, vortex), &reference(&name));
            assert!(share >= 0.995, "{name}: {share}");
        }
    }
}

#[test]
fn it_is_as_close_to_the_formula_in_a_large_frame_as_in_a_small_one() {
    // Noise shows an error of a hundredth of a texel as more than two levels.
    for size in [(320, 240), (1920, 1080)] {
        let picture = noise(size);
        let ours = swirled(&picture, Vortex::new(0.5, Angle::radians(0.8)));
        assert_eq!(
            share_within(2, &ours, &formula(&picture, 0.5, 0.8_f32.into(), [0.5; 2], [1.0; 2])),
            1.0
        );
    }
}

#[test]
fn it_takes_another_centre_and_a_true_circle() {
    let picture = noise((200, 100));
    let ours =
        swirled(&picture, Vortex::new(0.75, Angle::radians(-2.0)).center((0.25, 0.625)).circular());
    assert_eq!(
        share_within(2, &ours, &formula(&picture, 0.75, -2.0, [0.25, 0.625], [2.0, 1.0])),
        1.0
    );
}

#[test]
fn every_level_thread_count_and_clip_gives_the_same_bytes() {
    let (picture, clip) = (noise((417, 203)), Rect::new(37, 11, 301, 150));
    for vortex in
        [Vortex::new(0.7, Angle::radians(1.1)), Vortex::new(0.7, Angle::radians(1.1)).mesh(131)]
    {
        let whole = swirled(&picture, vortex);
        at_every_level_and_thread_count(|| {
            assert!(swirled(&picture, vortex) == whole);
            let (mut part, mut expected) = (picture.clone(), picture.clone());
            vortex.draw(
                &mut part.clip_mut(clip),
                picture.sprite().filter(Filter::Bilinear),
                picture.visible(),
            );
            expected.blit(whole.clip(clip), (0, 0));
            assert!(part == expected);
        });
    }
}

#[test]
fn no_radius_moves_nothing_and_nonsense_draws_nothing() {
    let (picture, turn) = (noise((64, 48)), Angle::radians(1.0));
    for radius in [0.0, -1.0, 1e-44] {
        assert!(swirled(&picture, Vortex::new(radius, turn)) == picture);
        assert!(swirled(&picture, Vortex::new(radius, turn).mesh(0)) == picture);
    }
    let black = Frame::new(picture.size()).unwrap();
    for bad in [f32::NAN, f32::INFINITY] {
        for vortex in [
            Vortex::new(bad, turn),
            Vortex::new(0.5, Angle::radians(bad)),
            Vortex::new(0.5, turn).center((bad, 0.0)),
        ] {
            assert!(swirled(&picture, vortex) == black);
        }
    }
}

#[test]
fn the_ramp_starts_again_every_four_seconds() {
    let ramp = |milliseconds| Vortex::ramp(Duration::from_millis(milliseconds));
    assert_eq!(ramp(2000), Vortex::new(0.5, Angle::radians(0.8)));
    assert_eq!([ramp(4000), ramp(6000)], [Vortex::new(0.0, Angle::ZERO), ramp(2000)]);
}

#[test]
fn a_warp_fills_its_rectangle_of_an_indexed_target() {
    let mirror = Warp::new(|at| Vec2::new(1.0 - at.x, at.y));
    for warp in [mirror, mirror.mesh(2)] {
        let mut frame = Surface::<Indexed8>::new((6, 1)).unwrap();
        warp.draw(&mut frame, View::<Indexed8>::constant(&[1, 2, 3, 4], 4), Rect::new(1, 0, 4, 1));
        assert_eq!(frame.bytes(), [0, 4, 3, 2, 1, 0]);
    }
}

#[test]
fn a_vortex_picks_the_same_texels_at_every_depth() {
    let rng = &mut fastrand::Rng::with_seed(3);
    let indices = Surface::<Indexed8>::from_fn((90, 70), |_| rng.u8(..)).unwrap();
    let palette = [(); 256].map(|()| Rgb565::decode(rng.u16(..)));
    let words = Surface::<Rgb565>::from_sprite(indices.with_palette(&palette)).unwrap();
    let colors = Frame::from_sprite(&words).unwrap();
    let per_pixel = Vortex::new(0.6, Angle::radians(1.3));
    for vortex in [per_pixel, per_pixel.mesh(20)] {
        let (mut at_8, mut at_16, mut at_32) = (indices.clone(), words.clone(), colors.clone());
        vortex.draw(&mut at_8, &indices, indices.visible());
        vortex.draw(&mut at_16, &words, indices.visible());
        vortex.draw(&mut at_32, &colors, indices.visible());
        assert!(at_32 != colors);
        assert!(Frame::from_sprite(at_8.with_palette(&palette)).unwrap() == at_32);
        assert!(Frame::from_sprite(&at_16).unwrap() == at_32);
    }
}

#[test]
fn a_mask_and_the_dither_pattern_stay_where_they_lie_on_the_target() {
    use rasterbob_core::{Angle, Color, Coverage8, Rect, Rgb565, Rgb888, Surface};
    use rasterbob_effects::{Vortex, Warp};

    let flat = Surface::<Rgb888>::from_fn((24, 24), |_| Color::hex(0x9c9e9b)).unwrap();
    let mask = Surface::<Coverage8>::from_fn((9, 7), |_| Color::WHITE).unwrap();
    let (sprite, rect) =
        (flat.sprite().dithered().masked(&mask, (14, 8)), Rect::new(10, 3, 24, 24));
    let mut right = Surface::<Rgb565>::new((40, 30)).unwrap();
    let blank = right.clone();
    right.stretch(sprite, rect);
    assert!(right != blank);
    type Draw<'a> = &'a dyn Fn(&mut Surface<Rgb565>);
    let draws: [Draw<'_>; 3] = [
        &|screen| Warp::new(|at| at).draw(screen, sprite, rect),
        &|screen| Warp::new(|at| at).mesh(3).draw(screen, sprite, rect),
        &|screen| Vortex::new(0.2, Angle::degrees(90.0)).draw(screen, sprite, rect),
    ];
    for (number, draw) in draws.iter().enumerate() {
        let mut screen = blank.clone();
        draw(&mut screen);
        assert!(screen == right, "draw {number}");
    }
}
