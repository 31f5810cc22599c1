//! JSON atlases.

use rasterbob_core::{Direction, Point, Rect};

use super::*;

pub(super) fn json(frames: &str, meta: &str) -> String {
    format!("{{\n\"frames\": {frames},\n\"meta\": {{{meta} \"image\": \"b\\\\a.png\"}}\n}}\n")
}

fn load(frames: &str, meta: &str) -> Result<Animation> {
    loader(json(frames, meta)).load_atlas("art/a.json")
}

/// Frames of one pixel each, from left to right, as a hash and as an array.
pub(super) fn dots(names: &[&str]) -> [String; 2] {
    let list = |each: &dyn Fn(&str, String) -> String| {
        let frame =
            |x| format!(r#""frame": {{"x": {x}, "y": 0, "w": 1, "h": 1}}, "duration": {x}"#);
        Vec::from_iter(names.iter().zip(0..).map(|(name, x)| each(name, frame(x)))).join(",\n")
    };
    let hash = list(&|name, frame| format!("{name:?}: {{{frame}}}"));
    let array = list(&|name, frame| format!(r#"{{"filename": {name:?}, {frame}}}"#));
    [format!("{{{hash}}}"), format!("[{array}]")]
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
        |rest| format!(r#"{{"a": {{"frame": {{"x": 12, "y": 0, {rest}}}}}}}"#),
        ErrorKind::Malformed,
    );
    assert_refused(
        load(&frame(r#""w": 2, "h": 1"#), ""),
        malformed,
        "a.json: frame \"a\", 2x1 at (12, 0), lies outside",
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

#[test]
fn phaser_has_a_list_of_pictures() {
    let ([hash, _], [_, array]) = (dots(&["run2", "run0"]), dots(&["run1"]));
    let atlas = read(&format!(
        r#"{{"textures": [{{"image": "b/a.png", "frames": {hash}}},
        {{"image": "two.png", "frames": {array}}}]}}"#
    ));
    let atlas = atlas.unwrap();
    assert_eq!((firsts(&atlas), tags(&atlas)), (vec![2, 101, 1], vec![("run", 0..3)]));
}

#[test]
fn pixis_animations_list_frames_in_any_order_and_from_related_files() {
    let file = |names: &[&str], lists: &str, image: &str, other: &str| {
        let meta = format!(r#"{{"image": "{image}", "related_multi_packs": ["{other}"]}}"#);
        format!(r#"{{"frames": {}, "animations": {{{lists}}}, "meta": {meta}}}"#, dots(names)[0])
    };
    let load = |lists| {
        let loader = embedded([
            ("a.json", file(&["c", "a"], lists, "a.png", "more/b.json").into()),
            ("more/b.json", file(&["b"], r#""rest": ["b"]"#, "b.png", "../a.json").into()),
            ("a.png", sheet(1)),
            ("more/b.png", sheet(101)),
        ]);
        loader.load_atlas("a.json")
    };
    let atlas = load(r#""walk": ["a", "b", "c"], "nod": ["c", "a", "a"], "fps": 8"#).unwrap();
    assert_eq!(firsts(&atlas), [2, 101, 1, 1, 2, 2]);
    assert_eq!(tags(&atlas), [("walk", 0..3), ("nod", 3..6), ("rest", 1..2)]);
    assert_refused(load(r#""walk": ["d"]"#), ErrorKind::Malformed, r#""walk" has a frame "d""#);
}

#[test]
fn a_frame_that_is_not_trimmed_has_no_offset_and_borders_make_a_slice() {
    for borders in [
        r#""borders": {"left": 1, "right": 2, "top": 0, "bottom": 1}"#,
        r#""scale9Borders": {"x": 1, "y": 0, "w": 1, "h": 2}"#,
    ] {
        let frames = format!(
            r#"{{"box": {{"frame": {{"x": 5, "y": 0, "w": 4, "h": 3}}, "trimmed": false, {borders},
            "spriteSourceSize": {{"x": 5, "y": 0, "w": 4, "h": 3}}, "sourceSize": {{"w": 12, "h": 3}}}}}}"#
        );
        let atlas = load(&frames, "").unwrap();
        assert_eq!(firsts(&atlas), [6]);
        assert_eq!(atlas.slice("box", 0).unwrap().middle, Some(Rect::new(1, 0, 1, 2)));
    }
}
