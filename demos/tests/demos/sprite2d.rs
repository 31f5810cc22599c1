//! `sprite2d`.

use image::{Rgba, RgbaImage};

use crate::support::Folder;

const SPRITE2D: &str = env!("CARGO_BIN_EXE_sprite2d");
const BLACK: Rgba<u8> = Rgba([0, 0, 0, 255]);

fn texel(x: u32, y: u32) -> Rgba<u8> {
    Rgba([(x * 37) as u8, (y * 59) as u8, (x * y) as u8, 255])
}

fn drawn(picture: &RgbaImage, flags: &str) -> RgbaImage {
    let folder = Folder::new();
    picture.save(folder.path("in.png")).unwrap();
    folder.run(SPRITE2D, &format!("--picture in.png --out out.png {flags}"));
    folder.colors("out.png")
}

#[test]
fn at_its_own_size_a_picture_is_exact_either_way() {
    let expected = RgbaImage::from_fn(640, 480, |x, y| {
        if x < 30 && (7..27).contains(&y) { texel(x + 3, y - 7) } else { BLACK }
    });
    for flags in ["", "--via quad", "--filter nearest", "--via quad --filter nearest"] {
        assert!(
            drawn(&RgbaImage::from_fn(33, 20, texel), &format!("--at=-3,7 {flags}")) == expected,
            "{flags}"
        );
    }
}

#[test]
fn an_extent_stretches_it() {
    let expected =
        RgbaImage::from_fn(
            120,
            50,
            |x, y| if x < 99 && y < 40 { texel(x / 3, y / 2) } else { BLACK },
        );
    for via in ["batch", "quad"] {
        let flags = format!("--extent 99x40 --size 120x50 --filter nearest --via {via}");
        assert!(drawn(&RgbaImage::from_fn(33, 20, texel), &flags) == expected, "{via}");
    }
}

#[test]
fn a_shrunken_quad_shows_the_mean_of_its_texels() {
    let stripes =
        RgbaImage::from_fn(64, 64, |x, _| Rgba([if x % 8 == 0 { 240 } else { 0 }, 0, 0, 255]));
    assert_eq!(drawn(&stripes, "--via quad --extent 8x8")[(3, 3)], Rgba([30, 0, 0, 255]));
}

#[test]
fn the_showcase_moves_and_is_the_same_on_any_number_of_threads() {
    let folder = Folder::new();
    for (name, flags) in
        [("a", "--threads 1"), ("b", "--threads 3"), ("c", "--frames 2"), ("tiny", "--size 1x1")]
    {
        folder.run(SPRITE2D, &format!("{flags} --out {name}.png"));
    }
    assert!(folder.colors("a.png") == folder.colors("b.png"));
    assert!(folder.colors("a.png") != folder.colors("c.png"));
}

#[test]
fn bad_flags_are_named() {
    let folder = Folder::new();
    folder.refuses(SPRITE2D, "--picture a.png --at=3", &["--at", "two numbers"]);
    folder.refuses(SPRITE2D, "--extent 4x4", &["--picture"]);
}

#[test]
fn the_showcase_writes_every_pixel_of_a_frame_of_any_shape() -> anyhow::Result<()> {
    use rasterbob::{Color, Surface};
    use rasterbob_demos::runner::Player;

    for size in ["640x480", "2000x60", "90x700", "1x1"] {
        let mut player = Player::from_flags::<rasterbob_demos::sprite2d::Flags>(["--size", size])?;
        for _ in 0..6 {
            player.advance(150);
            let direct = player.direct().unwrap();
            let [first, second] = [Color::RED, Color::BLUE].map(|before| {
                let mut frame = Surface::from_fn(direct.size(), |_| before).unwrap();
                direct.draw_into(&mut frame.view_mut());
                frame
            });
            assert!(first == second, "{size}");
        }
    }
    Ok(())
}
