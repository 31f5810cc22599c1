//! libGDX's atlases.

use rasterbob_core::{Rect, Rgba8888};

use super::*;

const OLD: &str = "
b\\a.png
size: 12,3
format: RGBA8888
filter: Nearest,Nearest
repeat: none
run
  rotate: true
  xy: 1, 0
  size: 3, 2
  orig: 4, 4
  offset: 1, 0
  index: 10
ui:box
  rotate: false
  xy: 4, 0
  size: 6, 3
  split: 1, 2, 0, 1
  pad: 0, 0, 0, 0
  orig: 6, 3
  offset: 0, 0
  index: -1

two.png
format: RGBA8888
filter: Nearest,Nearest
repeat: none
run
  rotate: false
  xy: 5, 1
  size: 1, 1
  orig: 1, 1
  offset: 0, 0
  index: 2
";

const NEW: &str = "b/a.png
size:12,3
run
index:10
bounds:1,0,3,2
offsets:1,0,4,4
rotate:90
origin:7,7
ui:box
bounds:4,0,6,3
split:1,2,0,1

two.png
run
index:2
bounds:5,1,1,1
";

#[test]
fn both_syntaxes_give_whole_upright_frames_from_each_page() {
    let atlas = read(OLD).unwrap();
    assert_eq!(read(NEW).as_ref(), Ok(&atlas));
    assert!(atlas.frames.iter().map(|it| &it.name).eq(["run_2", "run_10", "ui:box"]));
    assert_eq!((firsts(&atlas), tags(&atlas)), (vec![118, 0, 5], vec![("run", 0..2)]));
    // It was turned anticlockwise, and its offset counts from the bottom.
    let rows = [[0; 4], [0; 4], [0, 26, 14, 2], [0, 27, 15, 3]];
    assert_eq!(indexed(&atlas.frames[1].picture).0, rows.concat());
    assert_eq!(atlas.slice("ui:box", 2).unwrap().middle, Some(Rect::new(1, 0, 3, 2)));
}

#[test]
fn spines_other_angles_and_premultiplied_pages_are_undone() {
    for (angle, right) in [(0, [1, 2]), (90, [13, 1]), (180, [2, 1]), (270, [1, 13])] {
        let atlas = read(&format!("b/a.png\nx\nbounds:0,0,2,1\nrotate:{angle}")).unwrap();
        assert_eq!(indexed(&atlas.frames[0].picture).0, right);
    }
    let page = Surface::<Rgba8888>::from_fn((1, 1), |_| Color::rgba(51, 20, 0, 51)).unwrap();
    let loader = embedded([
        ("a.atlas", "a.png\npma:true\nx\nbounds:0,0,1,1".into()),
        ("a.png", encode(FileFormat::Png, &page).unwrap()),
    ]);
    let atlas = loader.load_atlas("a.atlas").unwrap();
    assert_eq!(colors(&atlas.frames[0].picture), [Color::rgba(255, 100, 0, 51)]);
}

#[test]
fn what_is_wrong_is_named_with_its_line() {
    for (text, words) in [
        (NEW.replace("4,0,6,3", "4,0,6"), "line 10: bounds needs 4 whole numbers"),
        (NEW.replace("4,0,6,3", "4,0,-6,3"), "line 9: \"ui:box\" has a negative size"),
        (NEW.replace("ui:box\n", ""), "line 9: \"run\" has a second bounds"),
        (NEW.replace("bounds:5,1,1,1", ""), "line 14: the region \"run\" lacks xy"),
        (NEW.replace("4,0,6,3", "4,3,6,3"), "lies outside"),
        (format!("{NEW}jum"), "cut off"),
    ] {
        assert_refused(read(&text), ErrorKind::Malformed, words);
    }
    assert_refused(read(&NEW.replace(":90", ":45")), ErrorKind::Unsupported, "rotated by 45");
    let latin = loader(*b"two.png\ncaf\xe9\nbounds:0,0,1,1").load_atlas("art/a.json");
    assert_refused(latin, ErrorKind::Malformed, "is not UTF-8");
}

#[test]
fn a_pages_name_may_start_as_a_picture_does() {
    let files = [("a.atlas", "BMX.png\nx\nbounds:0,0,1,1".into()), ("BMX.png", sheet(1))];
    assert_eq!(firsts(&embedded(files).load_atlas("a.atlas").unwrap()), [1]);
}
