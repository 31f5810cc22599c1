//! `faces`: how they move, and how they look at each depth.

use image::{Rgba, RgbaImage, imageops};
use rasterbob_demos::faces::Flags;
use rasterbob_demos::runner::Player;

use crate::support::{FACES, Folder};

const CHOCOLATE: Rgba<u8> = Rgba([210, 105, 30, 255]);

/// One axis of a tick: the new place and speed.
fn bounce(place: f32, speed: f32, room: f32) -> (f32, f32) {
    let next = place + speed;
    if (0.0..=room).contains(&next) { (next, speed) } else { (next.clamp(0.0, room), -speed) }
}

#[test]
fn they_start_on_screen_and_bounce_on_each_axis() {
    let mut player = Player::from_flags::<Flags>(["--seed", "5"]).unwrap();
    let state = |player: &Player<rasterbob_demos::faces::Faces>| -> Vec<_> {
        let bobs = player.scene().bobs().iter();
        bobs.map(|bob| [(bob.position.x, bob.velocity.x), (bob.position.y, bob.velocity.y)])
            .collect()
    };
    let mut model = state(&player);
    assert_eq!(model.len(), 100);
    assert!(
        model.iter().all(|[(x, _), (y, _)]| (0.0..=768.0).contains(x) && (0.0..=448.0).contains(y))
    );
    let speeds = || model.as_flattened().iter().map(|&(_, speed)| speed);
    assert!(speeds().all(|speed| speed.abs() <= 8.0));
    assert!(speeds().any(|speed| speed > 7.0) && speeds().any(|speed| speed < -7.0));
    for _ in 0..500 {
        for [x, y] in &mut model {
            (*x, *y) = (bounce(x.0, x.1, 768.0), bounce(y.0, y.1, 448.0));
        }
        player.advance(1);
        assert_eq!(state(&player), model);
    }
}

#[test]
fn a_frame_is_every_face_over_chocolate_at_each_depth() {
    let (folder, flags) = (Folder::new(), "--count 300 --size 300x200");
    let mut player = Player::from_flags::<Flags>(flags.split(' ')).unwrap();
    player.advance(9);
    let face = image::load_from_memory(rasterbob_assets::FACE).unwrap().into_rgba8();
    let mut expected = RgbaImage::from_pixel(300, 200, CHOCOLATE);
    for at in player.scene().bobs().iter().map(|bob| bob.position.snap()) {
        imageops::overlay(&mut expected, &face, at.x.into(), at.y.into());
    }
    // The face has more colours than a palette holds.
    for (depth, slack) in [(8, 4), (16, 7), (32, 0)] {
        folder.run(FACES, &format!("{flags} --depth {depth} --frames 9 --out out.png"));
        let frame = folder.colors("out.png");
        let worst = frame.iter().zip(expected.iter()).map(|(a, b)| a.abs_diff(*b)).max();
        assert!(worst <= Some(slack), "{worst:?} at depth {depth}");
    }
}

#[test]
fn a_sprite_from_a_file_keeps_its_size_and_transparency() {
    let folder = Folder::new();
    let (magenta, clear) = (Rgba([255, 0, 255, 255]), Rgba([0; 4]));
    for (pixel, shown) in [(magenta, magenta), (Rgba([0, 0, 0, 85]), Rgba([140, 70, 20, 255]))] {
        RgbaImage::from_fn(2, 1, |x, _| [clear, pixel][x as usize])
            .save(folder.path("a.png"))
            .unwrap();
        folder.run(FACES, "--sprite a.png --count 1 --size 2x1 --depth 32 --out out.png");
        assert!(folder.colors("out.png").pixels().eq([&CHOCOLATE, &shown]));
    }
    folder.refuses(FACES, "--sprite missing.png", &["missing.png"]);
    folder.refuses(FACES, "--count 99999999", &["--count"]);
}

#[test]
fn a_photo_is_shrunk_until_it_has_room_to_move() {
    let folder = Folder::new();
    // Stripes of one pixel, whose mean is grey, round a red middle.
    let photo = |width, height| {
        RgbaImage::from_fn(width, height, |x, y| match (3 * x / width, 3 * y / height) {
            (1, 1) => Rgba([255, 0, 0, 255]),
            _ => Rgba([[0, 0, 0, 255], [254, 254, 254, 255]][x as usize % 2]),
        })
    };
    let drawn = |frames: u32| {
        folder.run(
            FACES,
            &format!("--sprite a.png --count 1 --depth 32 --frames {frames} --out out.png"),
        );
        let frame = folder.colors("out.png");
        let face = || frame.enumerate_pixels().filter(|(.., pixel)| **pixel != CHOCOLATE);
        let ((left, top, _), (right, bottom, _)) = (face().next().unwrap(), face().last().unwrap());
        (
            (left, top),
            imageops::crop_imm(&frame, left, top, right + 1 - left, bottom + 1 - top).to_image(),
        )
    };
    photo(960, 640).save(folder.path("a.png")).unwrap();
    let ((first, face), (later, _)) = (drawn(1), drawn(9));
    assert_eq!(face.dimensions(), (240, 160));
    assert_eq!((face[(120, 80)].0, face[(239, 159)].0), ([255, 0, 0, 255], [127, 127, 127, 255]));
    assert!(first.0 != later.0 && first.1 != later.1);
    for (size, fitted) in [((533, 320), (533, 320)), ((10, 640), (3, 160)), ((2000, 2), (266, 1))] {
        photo(size.0, size.1).save(folder.path("a.png")).unwrap();
        assert_eq!(drawn(1).1.dimensions(), fitted);
    }
}
