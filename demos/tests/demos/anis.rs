//! `anis` against its formula, and the runner's files.

use std::f64::consts::PI;

use image::{Rgba, RgbaImage};
use rasterbob::{Color, Indexed8, Palette, Surface, io};
use rasterbob_assets::ANIS_TEXTURE;

use crate::support::{ANIS, Folder};

/// The texel that each pixel shows at time `t`, counted along the texture's rows.
fn texels((width, height): (i32, i32), t: f64) -> impl Iterator<Item = usize> {
    let shift = (256.0 * t.cos()) as i32 + 256 * (512.0 * t.sin()) as i32;
    (0..width * height).map(move |pixel| {
        let (x, y) = (pixel % width - width / 2, pixel / width - height / 2);
        let angle = (f64::from(y).atan2(x.into()) + PI) * 128.0 / PI;
        let exact = x == 0 || y == 0 || x.abs() == y.abs();
        let u = if exact { angle.round() } else { angle.floor() } as i32 % 256;
        let v = (x * x + y * y).isqrt().max(1) % 256;
        (u + 256 * v + shift).rem_euclid(65_536) as usize
    })
}

fn built_in_frame(size: (i32, i32), t: f64) -> RgbaImage {
    let texture = image::load_from_memory(ANIS_TEXTURE).unwrap().into_rgba8();
    let bytes = texels(size, t).flat_map(|texel| &texture.as_raw()[texel * 4..][..4]).copied();
    RgbaImage::from_vec(size.0 as u32, size.1 as u32, bytes.collect()).unwrap()
}

#[test]
fn frames_follow_the_formula_and_keep_indices_and_palette() {
    let folder = Folder::new();
    let texture = Surface::<Indexed8>::from_fn((256, 256), |at| (at.x * 7 + at.y * 13) as u8);
    let texture = texture.unwrap();
    let palette: Palette = (0..=255).map(|index| Color::rgb(index / 2, 9, 0)).collect();
    io::save(folder.path("texture.bmp"), (&texture, &palette)).unwrap();
    for (flags, size, t) in [
        ("", (320, 200), 0.0),
        ("--frames 51", (320, 200), 0.5),
        ("--time -2.5 --size 333x77", (333, 77), -2.5),
        ("--time 4 --keys none:2,up:1 --size 1x1", (1, 1), 4.02),
        ("--time 1 --size 1920x1080 --threads 1", (1920, 1080), 1.0),
        ("--time 1 --size 1920x1080 --threads 3", (1920, 1080), 1.0),
    ] {
        folder.run(ANIS, &format!("--texture texture.bmp --out frame.png {flags}"));
        let (frame, saved_palette) = folder.indices("frame.png");
        let expected = texels(size, t).map(|texel| texture.bytes()[texel]);
        assert!(frame.bytes().iter().copied().eq(expected), "{flags}");
        assert_eq!(saved_palette, palette);
    }
}

#[test]
fn a_still_holds_the_last_frame_and_an_animation_every_frame() {
    let folder = Folder::new();
    let expected = [0.0, 0.01, 0.02, 0.03].map(|t| built_in_frame((64, 40), t));
    for name in ["last.png", "last.bmp", "LAST.PNG"] {
        assert_eq!(folder.run(ANIS, &format!("--size 64x40 --frames 4 --out {name}")), "");
        assert!(folder.colors(name) == expected[3], "{name}");
    }
    for name in ["all.gif", "all.apng"] {
        folder.run(ANIS, &format!("--size 64x40 --frames 4 --out {name}"));
        assert!(folder.frames(name).iter().map(image::Frame::buffer).eq(&expected), "{name}");
    }
}

#[test]
fn an_animation_lasts_120_frames_or_as_long_as_the_keys() {
    let folder = Folder::new();
    for (flags, frames) in [("", 120), ("--keys left:3,none:4", 7), ("--keys a:9 --frames 2", 2)] {
        folder.run(ANIS, &format!("--size 16x16 --out film.apng {flags}"));
        assert_eq!(folder.frames("film.apng").len(), frames, "{flags}");
    }
}

// Other systems always have a display.
#[cfg(target_os = "linux")]
#[test]
fn with_no_display_it_writes_an_animation_and_says_so() {
    let folder = Folder::new();
    let message = folder.run(ANIS, "");
    assert!(message.contains("no display") && message.contains("anis.apng"), "{message}");
    assert_eq!(folder.names(), ["anis.apng"]);
    let frames = folder.frames("anis.apng");
    assert_eq!(frames.len(), 120);
    assert!(*frames[100].buffer() == built_in_frame((320, 200), 1.0));
}

#[test]
fn a_small_true_colour_texture_is_resampled_and_given_a_palette() {
    let folder = Folder::new();
    let color = |x: u32, y: u32| Rgba([x as u8 * 16, y as u8 * 30, 5, 255]);
    RgbaImage::from_fn(16, 8, color).save(folder.path("small.png")).unwrap();
    folder.run(ANIS, "--texture small.png --out frame.png");
    let expected = texels((320, 200), 0.0).map(|t| color(t as u32 % 256 / 16, t as u32 / 256 / 32));
    assert!(folder.colors("frame.png").pixels().copied().eq(expected));
    assert_eq!(folder.indices("frame.png").1.len(), 128);
}

#[test]
fn the_tunnel_s_depth_falls_with_the_distance_from_the_centre() {
    let folder = Folder::new();
    let rows = Surface::<Indexed8>::from_fn((256, 256), |at| at.y as u8).unwrap();
    let greys: Palette = (0..=255).map(|level| Color::rgb(level, level, level)).collect();
    io::save(folder.path("rows.png"), (&rows, &greys)).unwrap();
    folder.run(ANIS, "--texture rows.png --shape tunnel --out frame.png");
    let frame = folder.indices("frame.png").0;
    // At time 0 the texture has slid by one row.
    for (x, y, distance) in [(70, 0, 70), (0, -70, 70), (-90, 0, 90), (120, 50, 130)] {
        assert_eq!(frame.get((160 + x, 100 + y)), Some((64 * 200 / distance + 1) as u8));
    }
}

#[test]
fn a_bad_flag_or_texture_is_named() {
    let folder = Folder::new();
    folder.write("cut.bmp", &ANIS_TEXTURE[..5000]);
    folder.refuses(ANIS, "--texture cut.bmp", &["anis: cut.bmp", "cut off"]);
    folder.refuses(ANIS, "--texture missing.bmp", &["anis: missing.bmp", "os error 2"]);
    folder.refuses(ANIS, "--time NaN", &["--time", "finite"]);
    folder.refuses(ANIS, "--shape cube", &["--shape", "tunnel"]);
}
