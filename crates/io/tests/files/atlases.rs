//! JSON atlases.

use rasterbob_core::{Animation, Direction, Indexed8, Palette, Point, Rect, Surface};
use rasterbob_io::{ErrorKind, FileFormat, Loader, Result, encode};

use crate::support::*;

/// The picture is 12x3, and its pixels are numbered from 1. Index 0 is transparent.
fn loader(json: impl Into<Vec<u8>>) -> Loader {
    let sheet = Surface::<Indexed8>::from_fn((12, 3), |at| (1 + at.x + 12 * at.y) as u8).unwrap();
    let palette = Palette::from_iter([CLEAR].into_iter().chain([RED; 36]));
    embedded([
        ("art/a.json", json.into()),
        ("art/b/a.png", encode(FileFormat::Png, (&sheet, &palette)).unwrap()),
    ])
}

fn json(frames: &str, meta: &str) -> String {
    format!("{{\n\"frames\": {frames},\n\"meta\": {{{meta} \"image\": \"b\\\\a.png\"}}\n}}\n")
}

fn load(frames: &str, meta: &str) -> Result<Animation> {
    loader(json(frames, meta)).load_atlas("art/a.json")
}

/// Frames of one pixel each, from left to right, as a hash and as an array.
fn dots(names: &[&str]) -> [String; 2] {
    let list = |each: &dyn Fn(&str, String) -> String| {
        let frame =
            |x| format!(r#""frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {x}"#);
        Vec::from_iter(names.iter().zip(0..).map(|(name, x)| each(name, frame(x)))).join(",\n")
    };
    let hash = list(&|name, frame| format!("{name:?}: {{{frame}}}"));
    let array = list(&|name, frame| format!(r#"{{"filename": {name:?}, {frame}}}"#));
    [format!("{{{hash}}}"), format!("[{array}]")]
}

fn firsts(atlas: &Animation) -> Vec<u8> {
    atlas.frames.iter().map(|frame| indexed(&frame.picture).0[0]).collect()
}

#[test]
fn numbered_frames_play_in_natural_order_however_the_file_is_saved() {
    for frames in dots(&["run_10.png", "run_2.png", "run_fast.png", "é/1", "run_01.png", "é/0"]) {
        for file in as_saved(&json(&frames, "")) {
            let atlas = loader(file).load_atlas("art/a.json").unwrap();
            assert_eq!(firsts(&atlas), [5, 2, 1, 3, 6, 4]);
            assert!(
                atlas
                    .tags
                    .iter()
                    .map(|it| (&*it.name, it.frames.clone()))
                    .eq([("run", 0..3), ("é", 4..6)])
            );
            assert_eq!(
                (&*atlas.frames[1].name, atlas.frames[1].duration.as_millis()),
                ("run_2.png", 1)
            );
        }
    }
}

#[test]
fn aseprites_tags_and_slices_count_frames_in_its_own_order() {
    let meta = r#""frameTags": [{"name": "go", "from": 1, "to": 2, "direction": "pingpong", "repeat": "4"}],
        "slices": [{"name": "box", "keys": [{"frame": 1, "bounds": {"x": 1, "y": 2, "w": 9, "h": 9},
        "center": {"x": 3, "y": 3, "w": 2, "h": 2}, "pivot": {"x": 4, "y": 4}}]}],"#;
    for frames in dots(&["walk 0", "jump 0", "jump 1"]) {
        let atlas = load(&frames, meta).unwrap();
        let tag = &atlas.tags[0];
        assert_eq!(
            (firsts(&atlas), tag.frames.clone(), tag.direction),
            (vec![1, 2, 3], 1..3, Direction::PingPong)
        );
        assert_eq!(tag.plays.unwrap().get(), 4);
        assert_eq!(atlas.slice("box", 0), None);
        assert_eq!(atlas.slice("box", 2).unwrap().middle, Some(Rect::new(3, 3, 2, 2)));
        assert_eq!(atlas.frames[2].pivot, Some(Point::new(5, 6)));
    }
    assert_eq!(
        firsts(&load(&dots(&["a 1.ase", "a 10.ase", "a 2.ase"])[0], meta).unwrap()),
        [1, 3, 2]
    );
}

#[test]
fn a_trimmed_and_turned_frame_is_whole_and_upright() {
    let frames = r#"{"a": {"frame": {"x": 1, "y": 0, "w": 3, "h": 2}, "rotated": true, "pivot": {"x": 0.5, "y": 1},
        "spriteSourceSize": {"x": 1, "y": 0, "w": 3, "h": 2}, "sourceSize": {"w": 4, "h": 3}}}"#;
    let frame = &load(frames, "").unwrap().frames[0];
    assert_eq!(indexed(&frame.picture).0, [0, 3, 15, 27, 0, 2, 14, 26, 0, 0, 0, 0]);
    assert_eq!(frame.pivot, Some(Point::new(2, 3)));
}

#[test]
fn what_is_wrong_is_named_with_its_file() {
    let (frame, malformed) = (
        |rest| format!(r#"{{"a": {{"frame": {{"x": 11, "y": 0, {rest}}}}}}}"#),
        ErrorKind::Malformed,
    );
    assert_refused(
        load(&frame(r#""w": 2, "h": 1"#), ""),
        malformed,
        "a.json: frame \"a\", 2x1 at (11, 0), lies outside",
    );
    assert_refused(load(&frame(r#""w": -2, "h": 1"#), ""), malformed, "frame \"a\": \"frame\" is");
    assert_refused(load(&frame(r#""w": 99999, "h": 1"#), ""), ErrorKind::TooLarge, "a side");
    assert_refused(load("[]", ""), malformed, "no frames");
    let [dot, _] = dots(&["a"]);
    assert_refused(
        load(&dot, r#""frameTags": [{"name": "t", "from": 0, "to": 1}],"#),
        malformed,
        "tag \"t\"",
    );

    let text = json(&dot, "");
    let missing = loader(text.replace("a.png", "gone.png")).load_atlas("art/a.json");
    assert_refused(missing, ErrorKind::Io(std::io::ErrorKind::NotFound), "gone.png: ");
    assert_refused(
        loader(&text[..40]).load_atlas("art/a.json"),
        malformed,
        "a.json: the file is cut off",
    );
    assert_refused(
        loader(text).max_side(11).load_atlas("art/a.json"),
        ErrorKind::TooLarge,
        "a.png: 12x3",
    );
}
