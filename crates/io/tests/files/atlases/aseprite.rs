//! Aseprite's exports, as its `doc_exporter.cpp` writes them.

use rasterbob_core::{Rect, Rgba8888};

use super::json::{dots, json};
use super::*;

/// Frames and tags are parted by commas, and a tag is `name from to`. Gives each tag's frames.
fn placed(frames: &str, listed: &str) -> Result<String> {
    let tag = |tag: &str| {
        let [name, from, to] = Vec::from_iter(tag.split(' '))[..] else { panic!("{tag}") };
        format!(r#"{{"name": "{name}", "from": {from}, "to": {to}}}"#)
    };
    let meta =
        format!(r#""frameTags": [{}],"#, Vec::from_iter(listed.split(',').map(tag)).join(","));
    let names = Vec::from_iter(frames.split(','));
    let [hash, array] = dots(&names).map(|frames| read(&json(&frames, &meta)));
    assert_eq!(hash, array);
    let atlas = hash?;
    assert_eq!(firsts(&atlas), Vec::from_iter(1..=names.len() as u8));
    Ok(Vec::from_iter(tags(&atlas).iter().map(|(name, at)| format!("{name} {at:?}"))).join(","))
}

#[test]
fn tags_count_within_their_own_sprite() {
    let two = "a 0.ase,a 1.ase,b 0.ase,b 1.ase,b 2.ase";
    for (frames, tags, right) in [
        // One sprite, under other formats of names.
        ("0,1,0,1,2", "walk 0 1,idle 2 4", "walk 0..2,idle 2..5"),
        ("x0,x1,y2,y3", "all 0 3,p 0 1,q 2 3", "all 0..4,p 0..2,q 2..4"),
        ("x0,x1,y0,y1", "all 0 3,p 0 1,q 2 3", "all 0..4,p 0..2,q 2..4"),
        ("x0,x1,y0,y1", "q 2 3,p 0 1", "q 2..4,p 0..2"),
        // Several.
        (two, "run 0 1,run 0 2", "run 0..2,run 2..5"),
        (two, "p 0 0,q 1 1,r 0 1,s 2 2", "p 0..1,q 1..2,r 2..4,s 4..5"),
        (two, "run 0 2", "run 2..5"),
        (two, "b_run 0 1", "b_run 2..4"),
        (two, "all 0 2,p 0 0,q 1 2", "all 2..5,p 2..3,q 3..5"),
        ("0,1,0,1", "p 0 1,q 0 1", "p 0..2,q 2..4"),
        ("icon.ase,a 0.ase,a 1.ase", "run 0 1", "run 1..3"),
        ("a_p:0,a_q:0,c_:0,b_p:0,b_p:1", "a_p 0 0,a_q 1 1,b_p 0 1", "a_p 0..1,a_q 1..2,b_p 3..5"),
        // Split by layers, and by tags, of which one is left out.
        ("a (x) 0.ase,a (y) 0.ase,b (x) 0.ase,b (y) 0.ase", "p 0 0,q 0 0", "p 0..1,q 2..3"),
        ("a #q 0.ase,a #q 1.ase,a #hit2.ase", "p 0 3,q 4 5,hit2 7 7", "q 0..2,hit2 2..3"),
        // Without the empty frames, which only some versions count.
        ("a 0.ase,a 3.ase,a 4.ase", "p 0 1,q 2 2,r 3 4", "p 0..1,r 1..3"),
        ("a 0.ase,a 3.ase,a 4.ase", "p 0 0,r 1 2", "p 0..1,r 1..3"),
        ("a 0.,a 3.,a 4.", "p 0 1,r 3 4", "p 0..1,r 1..3"),
        // The last frames were empty, or all of a tag's.
        ("a 0.ase,a 1.ase,a 2.ase", "p 0 0,q 1 3,r 4 4", "p 0..1,q 1..3"),
        (two, "p 0 2,q 0 3", "p 0..2,q 2..5"),
        ("a 1.ase,a 3.ase", "o 0 -1,p 0 0,q 1 0,r 1 1", "p 0..1,r 1..2"),
        // One tag's name ends another's.
        ("up_left 0,up_left 1,left 0,left 1", "up_left 0 1,left 2 3", "up_left 0..2,left 2..4"),
        ("a_jump_0,a_air_jump_0", "air_jump 1 1,jump 0 0", "air_jump 1..2,jump 0..1"),
        ("hit2,hit", "hit2 0 0,hit 1 1", "hit2 0..1,hit 1..2"),
        // Layers under names of the user's own, and sprites and tags that look like them.
        ("x 0,x 1,y 0,y 1", "all 0 1,p 0 0,q 1 1", "all 0..2,p 0..1,q 1..2"),
        ("x 0,x 1,y 0,y 1,z 0,z 1", "all 0 1,p 0 0,q 1 1", "all 0..2,p 0..1,q 1..2"),
        ("x 0,x 1,y 0,y 1", "p 0 1,q 0 1", "p 0..2,q 2..4"),
        ("x 0,x 1,y 0", "p 0 1,q 0 0", "p 0..2,q 2..3"),
        ("a (p) 0,a (q) 0,a (q) 1", "p 0 0,q 1 2", "p 0..1,q 1..3"),
        ("a 0,a 0,a 2,a 3", "p 0 0,q 1 1", "p 0..1,q 1..2"),
        // Layers without their empty frames.
        ("a (x) 0.ase,a (y) 0.ase,a (y) 1.ase", "p 0 1", "p 1..3"),
        ("a (x) 0.ase,a (y) 0.ase,a (y) 1.ase", "p 0 2", "p 1..3"),
        ("a (x) 0.ase,a (y) 0.ase,a (y) 1.ase,b (x) 0.ase", "p 0 1,q 0 0", "p 1..3,q 3..4"),
        ("x 0,y 0,y 1", "p 0 1", "p 1..3"),
        // One tag of a sprite that was opened from a picture, or never saved.
        ("a #q 0.gif,a #q 1.gif", "p 0 1,q 2 3", "q 0..2"),
        ("a #hit2.png", "p 0 1,hit2 2 2", "hit2 0..1"),
        ("a #q 0.,a #q 1.", "p 0 1,q 2 3", "q 0..2"),
    ] {
        assert_eq!(placed(frames, tags).as_deref(), Ok(right), "{frames}");
    }
    let doubt = placed("a 0.ase,a 1.ase,b 0.ase,b 1.ase", "run 0 1");
    assert_refused(doubt, ErrorKind::Malformed, r#""run" may belong to "a" or to "b""#);
    for (frames, tags, words) in [
        ("a (x) 0,a (y) 0", "p 0 1", "runs past the 1 frames"),
        ("a (x) 0.ase,a (y) 0.ase,b (x) 0.ase", "p 0 1", "split by layers"),
        ("a 0.ase,a 1.ase", "p 2 0", "ends before it starts"),
    ] {
        assert_refused(placed(frames, tags), ErrorKind::Malformed, words);
    }
}

#[test]
fn inner_padding_is_no_part_of_a_frame() {
    let atlas = load_atlas(fault("atlas-inner-padding.json")).unwrap();
    let sheet = Surface::<Rgba8888>::from_sprite(&load(fault("padded.png")).unwrap()).unwrap();
    assert_eq!(atlas.frames.len(), 2);
    for (frame, left) in atlas.frames.iter().zip([1, 11]) {
        assert_eq!(colors(&frame.picture), colors(sheet.crop(Rect::new(left, 1, 8, 8))));
        assert!(colors(&frame.picture).iter().all(|color| color.a == 255));
    }

    let trimmed = r#"[{"frame": {"x": 2, "y": 0, "w": 4, "h": 3}, "trimmed": true, "duration": 9,
        "spriteSourceSize": {"x": 1, "y": 1, "w": 2, "h": 1}, "sourceSize": {"w": 3, "h": 2}}]"#;
    assert_eq!(
        indexed(&read(&json(trimmed, "")).unwrap().frames[0].picture).0,
        [0, 0, 0, 0, 16, 17]
    );
}

#[test]
fn a_cell_of_a_grid_is_not_moved_to_its_place_in_the_sprite() {
    let cell = r#"[{"frame": {"x": 2, "y": 0, "w": 2, "h": 1}, "trimmed": true, "duration": 9,
        "spriteSourceSize": {"x": 6, "y": 4, "w": 2, "h": 1}, "sourceSize": {"w": 2, "h": 1}}]"#;
    assert_eq!(indexed(&read(&json(cell, "")).unwrap().frames[0].picture).0, [3, 4]);
}

#[test]
fn the_first_of_many_slices_with_a_pivot_gives_the_frames_theirs() {
    let slice = |pivot: &str| {
        let key = format!(r#"{{"frame":0,"bounds":{{"x":1,"y":1,"w":1,"h":1}}{pivot}}}"#);
        format!(r#"{{"name":"s","keys":[{key}]}}"#)
    };
    let pivot = |x| slice(&format!(r#","pivot":{{"x":{x},"y":0}}"#));
    let slices = [vec![slice(""); 50_000], Vec::from_iter((4..50_004).map(pivot))].concat();
    let file = json(&dots(&["a"])[0], &format!(r#""slices": [{}],"#, slices.join(",")));
    let atlas = loader(file).load_atlas("art/a.json").unwrap();
    assert_eq!((atlas.slices.len(), atlas.frames[0].pivot), (100_000, Some((5, 1).into())));
}
