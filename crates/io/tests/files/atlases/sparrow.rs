//! Sparrow's atlases.

use rasterbob_core::{Point, Size};

use super::*;

const FILE: &str = r#"<?xml version="1.0" encoding="utf-8"?>
<TextureAtlas imagePath="b\a.png">
<!-- <SubTexture name="old"/> -->
<SubTexture name="hit10001" x="1" y="0" width="2" height="3" rotated="true"
    frameX="-1" frameY="0" frameWidth="4" frameHeight="3"/>
<SubTexture name="hit10000" x="6" y="0" width="1" height="1" pivotX="2.1" pivotY="3"/>
<SubTexture name='hit20000' x='0' y='0' width='0' height='0'></SubTexture>
</TextureAtlas>
<TextureAtlas imagePath="two.png">
<SubTexture name="R&amp;B" x="0" y="0" width="1" height="1" frameWidth="0" frameHeight="0"/>
<SubTexture name="R&D" x="1" y="0" width="1" height="1"/>
</TextureAtlas>
"#;

#[test]
fn frames_are_whole_and_upright_and_a_run_shares_its_pivot() {
    let atlas = read(FILE).unwrap();
    let names = ["R&B", "R&D", "hit10000", "hit10001", "hit20000"];
    assert!(atlas.frames.iter().map(|it| &it.name).eq(names));
    assert_eq!(firsts(&atlas), [101, 102, 7, 0, 0]);
    assert_eq!(tags(&atlas), [("hit1", 2..4), ("hit2", 4..5)]);
    assert_eq!(indexed(&atlas.frames[3].picture).0, [0, 3, 15, 27, 0, 2, 14, 26, 0, 0, 0, 0]);
    assert_eq!(atlas.frames[4].picture.size(), Size::new(1, 1));
    let pivot = Some(Point::new(2, 3));
    assert!(atlas.frames.iter().map(|it| it.pivot).eq([None, None, pivot, pivot, None]));
}

#[test]
fn what_is_wrong_is_named_with_its_frame() {
    for (text, words) in [
        (&*FILE.replace(r#"x="6""#, r#"x="six""#), r#"frame "hit10000": x="six" is not a number"#),
        (&FILE.replace(r#"width="2""#, ""), "no width"),
        (&FILE[..FILE.find("<SubTexture name='").unwrap()], "cut off"),
        (&FILE[..FILE.find("pivotY").unwrap()], "cut off"),
    ] {
        assert_refused(read(text), ErrorKind::Malformed, words);
    }
    assert_refused(read(&FILE.replace("rotated", "flipX")), ErrorKind::Unsupported, "mirrored");
}

#[test]
fn a_name_may_end_in_a_number_that_starts_with_zero() {
    let names = ["hit 010000", "hit 010001", "hit 020000", "run00009", "run00010"];
    let frames =
        names.map(|it| format!(r#"<SubTexture name="{it}" x="0" y="0" width="1" height="1"/>"#));
    let file = format!(r#"<TextureAtlas imagePath="two.png">{}</TextureAtlas>"#, frames.concat());
    assert_eq!(tags(&read(&file).unwrap()), [("hit 01", 0..2), ("hit 02", 2..3), ("run", 3..5)]);
}
