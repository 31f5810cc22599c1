//! `viewer`: converting, cycling and playing.

use std::fs::File;
use std::time::Duration;

use image::codecs::gif::GifEncoder;
use image::{Delay, Frame, Rgba, RgbaImage};
use rasterbob::{Color, Indexed8, Palette, Surface, io};

use crate::support::{Folder, VIEWER};

const COLORS: [Color; 6] = [
    Color::MAGENTA.with_alpha(0),
    Color::RED,
    Color::rgb(7, 130, 77),
    Color::BLUE,
    Color::RED,
    Color::WHITE.with_alpha(100),
];

/// `art.png` is indexed, with a repeated and an unused entry. `sky.png` has 4,096 colours.
fn pictures() -> Folder {
    let folder = Folder::new();
    let art = Surface::<Indexed8>::from_fn((5, 1), |at| at.x as u8).unwrap();
    io::save(folder.path("art.png"), (&art, &Palette::new(&COLORS))).unwrap();
    let sky = RgbaImage::from_fn(64, 64, |x, y| Rgba([x as u8 * 4, y as u8 * 4, 99, 255]));
    sky.save(folder.path("sky.png")).unwrap();
    folder
}

fn total_error(a: &RgbaImage, b: &RgbaImage) -> i64 {
    a.iter().zip(b.iter()).map(|(&a, &b)| i64::from(a) - i64::from(b)).sum::<i64>().abs()
}

#[test]
fn it_saves_what_it_read() {
    let folder = pictures();
    for flags in ["", "--depth 8", "--dither", "--cycle 1-3"] {
        folder.run(VIEWER, &format!("art.png --out copy.png {flags}"));
        let (indices, palette) = folder.indices("copy.png");
        assert_eq!((indices.bytes(), palette.colors()), (&[0, 1, 2, 3, 4][..], &COLORS[..]));
    }
    folder.run(VIEWER, "sky.png --out copy.bmp");
    assert_eq!(folder.colors("copy.bmp"), folder.colors("sky.png"));
    folder.run(VIEWER, "art.png --out still.gif");
    assert_eq!(folder.frames("still.gif").len(), 1);
}

#[test]
fn a_cycle_moves_one_place_a_frame_at_any_depth() {
    let folder = pictures();
    let [_, a, b, c, ..] = COLORS;
    for (range, expected) in [("1-3", [c, a, b]), ("3-1", [b, c, a])] {
        let flags = format!("art.png --cycle {range} --frames 2");
        folder.run(VIEWER, &format!("{flags} --out 8.png"));
        assert_eq!(folder.indices("8.png").1.colors()[1..4], expected);
        folder.run(VIEWER, &format!("{flags} --depth 32 --out 32.apng"));
        let second = folder.frames("32.apng").remove(1).into_buffer();
        assert_eq!([1, 2, 3].map(|x| Color::from(second[(x, 0)].0)), expected);
    }
}

#[test]
fn a_palette_replaces_an_indexed_picture_s_and_takes_in_a_true_colour_one() {
    let folder = pictures();
    folder.write("inks.hex", "000063\nff0063\n00ff63\nffff63\n");
    folder.run(VIEWER, "art.png --palette inks.hex --out swapped.png");
    let (indices, palette) = folder.indices("swapped.png");
    assert_eq!(indices.bytes(), [0, 1, 2, 3, 4]);
    assert_eq!(palette.colors()[..2], [Color::hex(0x63).with_alpha(0), Color::hex(0xff0063)]);
    assert_eq!(palette.colors()[4..], COLORS[4..]);

    folder.run(VIEWER, "sky.png --palette inks.hex --out mapped.png");
    let quadrants = Surface::from_fn((64, 64), |at| (at.x / 32 + at.y / 32 * 2) as u8).unwrap();
    assert_eq!(folder.indices("mapped.png").0, quadrants);
}

#[test]
fn depth_8_finds_a_palette_and_depth_16_truncates_unless_dithered() {
    let folder = pictures();
    let sky = folder.colors("sky.png");
    folder.run(VIEWER, "sky.png --depth 8 --out 8.png");
    assert_eq!(folder.indices("8.png").1.len(), 256);
    assert!(folder.colors("8.png").iter().zip(sky.iter()).all(|(a, &b)| a.abs_diff(b) <= 24));

    folder.run(VIEWER, "sky.png --depth 16 --out 16.png");
    let keep = |value: u8, bits: u32| value >> (8 - bits) << (8 - bits) | value >> bits;
    let truncated = RgbaImage::from_fn(64, 64, |x, y| {
        Rgba([keep(x as u8 * 4, 5), keep(y as u8 * 4, 6), keep(99, 5), 255])
    });
    assert_eq!(folder.colors("16.png"), truncated);
    folder.run(VIEWER, "sky.png --depth 16 --dither --out fine.png");
    assert!(total_error(&folder.colors("fine.png"), &sky) * 4 < total_error(&truncated, &sky));
}

#[test]
fn an_animation_keeps_its_pictures_and_their_timing() {
    let folder = Folder::new();
    for delays in [[70, 70, 70], [40, 120, 80]] {
        let frames = (1..).zip(delays).map(|(shade, millis)| {
            let picture = RgbaImage::from_pixel(4, 4, Rgba([shade, 0, 0, 255]));
            Frame::from_parts(picture, 0, 0, Delay::from_numer_denom_ms(millis, 1))
        });
        GifEncoder::new(File::create(folder.path("in.gif")).unwrap())
            .encode_frames(frames)
            .unwrap();
        for out in ["out.apng", "out.gif"] {
            folder.run(VIEWER, &format!("in.gif --out {out}"));
            let shade = |frame: &Frame| frame.buffer()[(0, 0)][0];
            let frames = folder.frames(out);
            let runs = frames.chunk_by(|a, b| shade(a) == shade(b)).map(|run| {
                let time: Duration = run.iter().map(|frame| Duration::from(frame.delay())).sum();
                (shade(&run[0]), time.as_millis() as u32)
            });
            assert_eq!(Vec::from_iter(runs), Vec::from_iter((1..).zip(delays)), "{out}");
        }
    }
}

#[test]
fn what_it_cannot_do_is_named() {
    let folder = pictures();
    folder.write("notes.png", "not a picture");
    folder.write("cut.png", &rasterbob_assets::BACKDROP[..2000]);
    for (arguments, words) in [
        ("notes.png", ["notes.png", "viewer: "]),
        ("cut.png", ["cut.png", "cut off"]),
        ("sky.png --cycle 1-3", ["--cycle", "--depth 8"]),
        ("art.png --cycle 1-256", ["--cycle", "255"]),
        ("art.png --depth 24", ["--depth", "8, 16, 32"]),
        ("art.png --size 9x9", ["--size", "5x1"]),
        ("art.png --out art.bmp", ["art.bmp", "transparency"]),
        ("art.png --palette sky.png", ["sky.png", "palette"]),
    ] {
        folder.refuses(VIEWER, arguments, &words);
    }
}

#[test]
fn holes_stay_holes() {
    let folder = pictures();
    folder.write("sprite.png", include_bytes!("faults/sprite.png"));
    folder.write("three.hex", "000000\nff0000\nffffff\n");
    folder.write("full.hex", String::from_iter((0..256).map(|red| format!("{red:02x}0000\n"))));
    let alphas = |name| Vec::from_iter(folder.colors(name).pixels().map(|pixel| pixel[3]));
    for source in ["sprite.png", "art.png"] {
        assert!(alphas(source).contains(&0) && alphas(source).contains(&255));
        for flags in [
            "--palette three.hex",
            "--palette full.hex",
            "--palette three.hex --depth 16",
            "--depth 8",
            "--depth 16",
            "--depth 32",
            "--depth 8 --cycle 0-1 --frames 2",
        ] {
            for dither in ["", "--dither"] {
                folder.run(VIEWER, &format!("{source} {flags} {dither} --out out.png"));
                assert_eq!(alphas("out.png"), alphas(source), "{source} {flags} {dither}");
            }
        }
    }
}

#[test]
fn a_hole_takes_the_entry_that_is_missed_least_and_sixteen_bits_keep_all_alpha() {
    let folder = Folder::new();
    // Every red but 77, and then a faint pixel, a strong one and a hole.
    let reds = (0..=255).filter(|&red| red != 77).map(|red| [red, 0, 0, 255]);
    let pixels = reds.chain([[9, 0, 0, 127], [9, 0, 0, 128], [77, 0, 0, 0]]).flatten();
    let source = RgbaImage::from_vec(258, 1, pixels.collect()).unwrap();
    source.save(folder.path("a.png")).unwrap();
    folder.write("full.hex", String::from_iter((0..256).map(|red| format!("{red:02x}0000\n"))));

    folder.run(VIEWER, "a.png --palette full.hex --out 8.png");
    let (indices, palette) = folder.indices("8.png");
    let expected = (0..=255).filter(|&red| red != 77).chain([77, 9, 77]);
    assert_eq!((indices.bytes(), palette.get(77).a), (&Vec::from_iter(expected)[..], 0));

    folder.run(VIEWER, "a.png --depth 16 --out 16.png");
    for (after, before) in folder.colors("16.png").pixels().zip(source.pixels()).take(257) {
        assert_eq!(after.0, [before[0] & 0xf8 | before[0] >> 5, 0, 0, before[3]]);
    }
}
