//! `viewer` on maps, atlases and fonts: those of the example game.

#[path = "../../../crates/fonts/tests/fonts/truetype.rs"]
#[expect(dead_code, reason = "these tests write their own glyphs")]
mod truetype;

use std::fs;

use image::GenericImageView;

use crate::support::{Folder, VIEWER};

/// The game's files, where they find their pictures.
fn art() -> Folder {
    let folder = Folder::new();
    for name in ["level.tmx", "tiles.tsx", "fox.json", "stout.bdf"] {
        let text =
            fs::read_to_string(format!("{}/../examples/art/{name}", env!("CARGO_MANIFEST_DIR")));
        folder.write(name, text.unwrap().replace("../../assets/art/", ""));
    }
    folder.write("tiles.png", rasterbob_assets::PLATFORMER_TILES);
    folder.write("player.png", rasterbob_assets::PLATFORMER_PLAYER);
    folder
}

#[test]
fn a_map_is_saved_whole_and_the_arrows_scroll_a_part_of_it() {
    let folder = art();
    folder.run(VIEWER, "level.tmx --out whole.png");
    folder.run(VIEWER, "level.tmx --size 64x16 --keys right:5,down:99 --out part.png");
    let (whole, part) = (folder.colors("whole.png"), folder.colors("part.png"));
    assert_eq!((whole.dimensions(), whole[(20, 0)][3]), ((112 * 16, 192), 0));
    assert_eq!(part, whole.view(40, 176, 64, 16).to_image());

    fs::remove_file(folder.path("tiles.png")).unwrap();
    folder.refuses(VIEWER, "level.tmx --out x.png", &["level.tmx: tiles.tsx: tiles.png: "]);
}

#[test]
fn a_map_may_be_json_and_its_text_is_in_the_font_given() {
    let folder = art();
    let map = r##"{"orientation":"orthogonal","width":1,"height":1,"tilewidth":8,"tileheight":10,"layers":[
        {"type":"objectgroup","objects":[{"text":{"text":"¡","color":"#ffffff"}}]}]}"##;
    for name in ["sign.tmj", "sign.json"] {
        folder.write(name, map);
        folder.run(VIEWER, &format!("{name} --font stout.bdf --out sign.png"));
        let sign = folder.colors("sign.png");
        let column = Vec::from_iter((0..10).map(|y| u8::from(sign[(0, y)].0 == [255; 4])));
        assert_eq!(column, [0, 1, 0, 1, 1, 1, 1, 1, 0, 0]);
    }
    folder.refuses(VIEWER, "fox.json --font stout.bdf --out x.png", &["--font"]);
    for name in ["world.ldtk", "world.json"] {
        folder.write(name, r#"{"jsonVersion":"1.5.3","levels":[]}"#);
        folder.refuses(VIEWER, &format!("{name} --out x.png"), &[name, "LDtk"]);
    }
}

#[test]
fn an_atlas_is_saved_in_the_order_of_its_names() {
    let folder = art();
    folder.run(VIEWER, "fox.json --out fox.apng");
    let (frames, sheet) = (folder.frames("fox.apng"), folder.colors("player.png"));
    assert_eq!(frames.len(), 7);
    for (frame, place) in frames.iter().zip([0, 1, 6, 2, 3, 4, 5]) {
        assert_eq!(*frame.buffer(), sheet.view(16 * place, 0, 16, 16).to_image());
    }
}

#[test]
fn an_atlas_of_each_format_is_shown_and_a_plist_is_named() {
    let folder = art();
    let phaser = r#"{"textures": [{"image": "player.png",
        "frames": [{"filename": "a", "frame": {"x": 16, "y": 0, "w": 16, "h": 16}}]}]}"#;
    let sparrow = r#"<TextureAtlas imagePath="player.png">
        <SubTexture name="a" x="16" y="0" width="16" height="16"/></TextureAtlas>"#;
    let gdx = "player.png\na\nbounds:16,0,16,16\n";
    for (name, text) in [("a.json", phaser), ("a.xml", sparrow), ("a.atlas", gdx)] {
        folder.write(name, text);
        folder.run(VIEWER, &format!("{name} --out a.png"));
        let right = folder.colors("player.png").view(16, 0, 16, 16).to_image();
        assert_eq!(folder.colors("a.png"), right, "{name}");
    }
    folder.write("a.plist", "<?xml version=\"1.0\"?><plist/>");
    folder.refuses(VIEWER, "a.plist --out a.png", &["a.plist: a plist"]);
}

#[test]
fn a_font_writes_white_text() {
    let folder = art();
    folder.run(VIEWER, "stout.bdf --text ¡ --out text.png");
    let text = folder.colors("text.png");
    let column = Vec::from_iter((0..text.height()).map(|y| u8::from(text[(0, y)].0 == [255; 4])));
    assert_eq!(column, [0, 1, 0, 1, 1, 1, 1, 1, 0, 0]);
    folder.refuses(VIEWER, "level.tmx --text a --out x.png", &["--text"]);
}

#[test]
fn a_picture_that_a_map_or_an_atlas_names_is_not_written_over() {
    let folder = art();
    for (file, picture) in [("level.tmx", "tiles.png"), ("fox.json", "player.png")] {
        let before = fs::read(folder.path(picture)).unwrap();
        folder.refuses(VIEWER, &format!("{file} --out {picture}"), &[picture, "an input"]);
        assert_eq!(fs::read(folder.path(picture)).unwrap(), before);
    }
}

#[test]
fn an_outline_font_has_a_size_and_fallbacks() {
    use truetype::{EM, rectangle, truetype};
    let folder = art();
    let font = |character, top| {
        truetype(&[(character, EM / 2, rectangle([64, 0, EM / 2 - 64, top]))], &[], 0)
    };
    folder.write("a.ttf", font('Ż', EM / 2));
    folder.write("b.otf", font('ó', EM / 4));
    folder.run(VIEWER, "a.ttf --text Żó --font-size 32 --fallback b.otf --out text.png");
    let text = folder.colors("text.png");
    let count = |pixel| text.pixels().filter(|it| it.0 == pixel).count();
    assert_eq!((text.dimensions(), count([255; 4])), ((32, 32), 12 * 16 + 12 * 8));
    assert_eq!(count([0; 4]), 32 * 32 - count([255; 4]));

    folder.write("cut.ttf", &font('a', EM)[..200]);
    for (arguments, words) in [
        ("cut.ttf", "cut.ttf: the file is cut off"),
        ("a.ttf --font-size 0", "--font-size"),
        ("a.ttf --font-size 1e9", "--text"),
        ("a.ttf --face 1", "a.ttf: there is no face 1"),
        ("a.ttf --variation wght=700", "a.ttf: the font has no axis"),
        ("a.ttf --fallback stout.bdf", "stout.bdf: it is a bitmap font"),
        ("stout.bdf --font-size 24", "--font-size: stout.bdf is a bitmap font"),
        ("level.tmx --font-size 24", "--font-size"),
    ] {
        folder.refuses(VIEWER, &format!("{arguments} --out x.png"), &[words]);
    }
}
