//! Atlases: what all formats share.

mod aseprite;
mod gdx;
mod json;
mod sparrow;

use std::io;
use std::ops::Range;

use rasterbob_core::{Animation, Color, Indexed8, Palette, Rgb888, Surface};
use rasterbob_io::{ErrorKind, FileFormat, Loader, Result, encode, load, load_atlas};

use crate::support::*;

/// It is 12x3, and its pixels are numbered from `first`. Index 0 is transparent.
fn sheet(first: i32) -> Vec<u8> {
    let sheet = Surface::<Indexed8>::from_fn((12, 3), |at| (first + at.x + 12 * at.y) as u8);
    let palette = Palette::from_iter([CLEAR].into_iter().chain([RED; 255]));
    encode(FileFormat::Png, (&sheet.unwrap(), &palette)).unwrap()
}

/// The pixels of `b/a.png` are numbered from 1, and those of `two.png` from 101.
fn loader(file: impl Into<Vec<u8>>) -> Loader {
    embedded([("art/a.json", file.into()), ("art/b/a.png", sheet(1)), ("art/two.png", sheet(101))])
}

/// The atlas, which must be the same however the file is saved.
#[track_caller]
fn read(text: &str) -> Result<Animation> {
    let clean = loader(text).load_atlas("art/a.json")?;
    for file in as_saved(text) {
        assert_eq!(loader(file).load_atlas("art/a.json").as_ref(), Ok(&clean));
    }
    Ok(clean)
}

fn firsts(atlas: &Animation) -> Vec<u8> {
    atlas.frames.iter().map(|frame| indexed(&frame.picture).0[0]).collect()
}

fn tags(atlas: &Animation) -> Vec<(&str, Range<usize>)> {
    atlas.tags.iter().map(|tag| (&*tag.name, tag.frames.clone())).collect()
}

/// Each tag, with the cells of `tiles.png` that it plays.
fn played(name: &str) -> String {
    let (atlas, tiles) = (load_atlas(fault(name)).unwrap(), load(fault("tiles.png")).unwrap());
    let tiles = colors(&tiles);
    let cell = |number: usize| -> Vec<Color> {
        tiles.chunks(48).flat_map(|row| &row[8 * number..][..8]).copied().collect()
    };
    let cells = Vec::from_iter(atlas.frames.iter().map(|frame| {
        (0..6).find(|&number| cell(number) == colors(&frame.picture)).expect("a whole cell")
    }));
    let tags =
        tags(&atlas).into_iter().map(|(name, frames)| format!("{name} {:?}", &cells[frames]));
    Vec::from_iter(tags).join(", ")
}

#[test]
fn each_programs_file_plays_its_own_frames() {
    for (file, right) in [
        ("atlas-tag-order.json", "walk [0, 1, 2], idle [3, 4, 5]"),
        ("atlas-two-sprites.json", "king_run [0, 1, 2], knight_run [3, 4, 5]"),
        ("atlas-pixi-animations.json", "walk [0, 1, 2], jump [4, 5]"),
        ("atlas-phaser3.json", "run [0, 1, 2]"),
        ("atlas-gdx.atlas", "run [0]"),
        ("atlas-sparrow.xml", "run [0, 1]"),
        ("atlas-absolute-image.json", "a [0]"),
    ] {
        assert_eq!(played(file), right, "{file}");
    }
}

#[test]
fn what_overhangs_the_picture_is_transparent() {
    for (text, right) in [
        ("b/a.png\nx\nbounds:11,2,2,2", [36, 0, 0, 0]),
        ("b/a.png\nx\nbounds:-1,-1,2,2", [0, 0, 0, 1]),
        ("b/a.png\nx\nbounds:11,0,2,2\nrotate:90", [24, 12, 0, 0]),
        (
            r#"{"frames": {"x": {"frame": {"x": 11, "y": 1, "w": 2, "h": 2}}},
            "meta": {"image": "b/a.png"}}"#,
            [24, 0, 36, 0],
        ),
        (
            r#"<TextureAtlas imagePath="b/a.png">
            <SubTexture name="x" x="0" y="2" width="2" height="2"/></TextureAtlas>"#,
            [25, 26, 0, 0],
        ),
    ] {
        assert_eq!(indexed(&read(text).unwrap().frames[0].picture).0, right, "{text}");
    }

    // Neither of these has a transparent pixel to lend.
    let (dot, palette) = (Surface::<Indexed8>::new((1, 1)).unwrap(), Palette::new(&[RED]));
    let true_color = Surface::<Rgb888>::from_fn((1, 1), |_| RED).unwrap();
    for page in [encode(FileFormat::Png, (&dot, &palette)), encode(FileFormat::Png, &true_color)] {
        let files = [("a.atlas", "a.png\nx\nbounds:0,0,2,1".into()), ("a.png", page.unwrap())];
        let atlas = embedded(files).load_atlas("a.atlas").unwrap();
        assert_eq!(colors(&atlas.frames[0].picture), [RED, Color::TRANSPARENT]);
    }
}

#[test]
fn a_picture_is_sought_by_its_path_then_its_name_and_then_the_files_own() {
    assert_eq!(load_atlas(fault("atlas-renamed.json")).unwrap().frames.len(), 1);
    assert!(rasterbob_io::load_font(fault("font-renamed.fnt")).unwrap().colors().is_some());

    let pictures = [("art/old/x.bmp", 10), ("art/x.bmp", 20), ("art/a.bmp", 30), ("art/a.png", 40)];
    let with = |text: &str, pictures: &[(&'static str, i32)]| {
        let pictures = pictures.iter().map(|&(name, first)| (name, sheet(first)));
        embedded(pictures.chain([("art/a.atlas", text.into())])).load_atlas("art/a.atlas")
    };
    let one = "old\\x.bmp\ndot\nbounds: 0, 0, 1, 1\n";
    for (gone, (_, first)) in pictures.iter().enumerate() {
        assert_eq!(firsts(&with(one, &pictures[gone..]).unwrap()), [*first as u8]);
    }
    // The file's own name cannot stand for two pictures.
    let (two, missing) = (format!("{one}\n{one}"), ErrorKind::Io(io::ErrorKind::NotFound));
    assert_refused(with(&two, &pictures[2..]), missing, "old/x.bmp: ");
    let font = b"common lineHeight=1\npage id=0 file=\"x.png\"\npage id=1 file=\"y.png\"";
    let loader = embedded([("a.fnt", font.into()), ("a.png", sheet(1))]);
    assert_refused(loader.load_font("a.fnt"), missing, "x.png: ");
}

#[test]
fn what_is_not_read_is_refused_by_its_name() {
    for (text, name) in [
        ("{\n\"__header__\": {\"fileType\": \"LDtk Project JSON\"}}", "LDtk is not"),
        ("<?xml version=\"1.0\"?>\n<plist><dict><key>frames</key></dict></plist>", "plist"),
        ("{\n\"skeleton\": {}, \"bones\": []}", "Spine"),
        ("{\n\"ATLAS\": {\"SPRITES\": []}, \"meta\": {}}", "Adobe Animate"),
        ("{\n\"imagePath\": \"a.png\", \"SubTexture\": []}", "DragonBones"),
        ("[gd_resource type=\"SpriteFrames\"]\n", "Godot"),
        ("{\n\"tilewidth\": 8, \"tilesets\": []}", "it is a Tiled map"),
        ("<?xml version=\"1.0\"?>\n<map/>", "it is a Tiled map"),
    ] {
        for loader in as_saved(text).into_iter().map(loader) {
            assert_refused(loader.load_atlas("art/a.json"), ErrorKind::Unsupported, name);
            assert_refused(loader.load("art/a.json"), ErrorKind::Unsupported, name);
            assert_refused(loader.load_font("art/a.json"), ErrorKind::Unsupported, name);
        }
    }
    for (file, words) in [
        (&b"bplist00"[..], "plist"),
        (b"RIFF\0\0\0\0WEBPVP8 ", "WebP"),
        (br#"{"images": ["a.png"], "frames": [[0, 0, 1, 1]]}"#, "EaselJS"),
        (br#"<TextureAtlas><sprite n="a"/></TextureAtlas>"#, "generic XML"),
        (&sheet(1), "it is a picture"),
        (b"hello", "not an atlas of"),
    ] {
        assert_refused(loader(file).load_atlas("art/a.json"), ErrorKind::Unsupported, words);
    }
    assert_refused(load(fault("atlas-sparrow.xml")), ErrorKind::Unsupported, "it is an atlas");
}
