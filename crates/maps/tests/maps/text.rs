//! Text objects, beside the same words drawn by `text`.

use rasterbob_core::{Align, Color, DisplayList, Font, Rect, Size, View};
use rasterbob_maps::{Camera, Map, Outline};

use crate::support::*;

const SIZE: (u32, u32) = (128, 96);

fn labelled(object: &str, style: &str, text: &str) -> Map {
    load(tmx(&format!(
        "<objectgroup><object {object}><text {style}>{text}</text></object></objectgroup>"
    )))
    .unwrap()
}

fn written(font: &Font, at: (i32, i32), text: &str, color: Color) -> Screen {
    let mut screen = Screen::new(SIZE).unwrap();
    screen.text(font, at, text, color);
    screen
}

#[test]
fn the_built_in_font_has_the_size_the_place_and_the_colour() {
    let (small, large) = (Font::BUILT_IN, Font::BUILT_IN.scale(2));
    let roomy = r#"x="4" y="6" width="100" height="50""#;
    let (black, red) = (Color::BLACK, Color::RED.with_alpha(128));
    for (object, style, expected) in [
        (roomy, "", written(&large, (4, 6), "Go on", black)),
        (roomy, r##"pixelsize="9" color="#80ff0000""##, written(&small, (4, 6), "Go on", red)),
        (roomy, r#"halign="center" valign="center""#, written(&large, (24, 23), "Go on", black)),
        (roomy, r#"halign="right" valign="bottom""#, written(&large, (44, 40), "Go on", black)),
        // At twice its size it would not fit.
        (r#"width="40" height="19""#, "", written(&small, (0, 0), "Go on", black)),
        (
            r#"width="40" height="40""#,
            r#"wrap="1" halign="right""#,
            written(&large.align(Align::Right), (16, 0), "Go\non", black),
        ),
    ] {
        let map = labelled(object, style, "Go on");
        assert_eq!(map.objects().next().unwrap().outline, Outline::Text("Go on".into()));
        assert!(drawn(&map, SIZE, Camera::at((0, 0))) == expected, "{object} {style}");
    }
}

#[test]
fn a_bitmap_font_has_the_largest_scale_that_fits() {
    // Its glyphs are 6 pixels wide.
    for width in 6..96 {
        let map = labelled(&format!(r#"width="{width}" height="999""#), r#"pixelsize="100""#, "H");
        let font = Font::BUILT_IN.scale((width / 6).min(13));
        let expected = written(&font, (0, 0), "H", Color::BLACK);
        assert!(drawn(&map, SIZE, Camera::at((0, 0))) == expected, "{width}");
    }
}

#[test]
fn what_overflows_a_box_shows_wherever_the_box_is() {
    let text = "Supercalifragilistic\n".repeat(4) + "gap";
    for across in ["left", "center", "right"] {
        for (down, wrap) in
            ["top", "center", "bottom"].into_iter().flat_map(|it| [(it, 0), (it, 1)])
        {
            let style = format!(r#"halign="{across}" valign="{down}" wrap="{wrap}""#);
            let map = labelled(r#"x="120" y="130" width="40" height="4""#, &style, &text);
            let whole = drawn(&map, (280, 270), Camera::at((0, 0)));
            let mut pieced = Screen::new(whole.size()).unwrap();
            for at in 0..28 * 27 {
                let piece = Rect::new(at % 28 * 10, at / 28 * 10, 10, 10);
                map.draw(&mut pieced.clip_mut(piece), Camera::at((0, 0)));
            }
            assert!(pieced == whole && ink_of(&whole).height() > 32, "{style}");
        }
    }
}

#[test]
fn text_zooms_and_rotates_with_the_map() {
    let map = labelled(r#"x="2" y="3""#, "", "Go on");
    let expected = written(&Font::BUILT_IN.scale(3), (6, 9), "Go on", Color::BLACK);
    assert!(drawn(&map, SIZE, Camera::at((0, 0)).zoom(3.0)) == expected);

    let plain = written(&Font::BUILT_IN, (0, 0), "Go on", Color::BLACK);
    let rotated = drawn(&labelled(r#"x="8" rotation="90""#, "", "Go on"), SIZE, Camera::at((0, 0)));
    for (x, y) in (0..8 * 30).map(|at| (at % 30, at / 30)) {
        assert_eq!(rotated.get((7 - y, x)), plain.get((x, y)), "{x}, {y}");
    }
}

#[test]
fn a_callers_fonts_are_chosen_by_style() {
    const BLOCK: Font = Font::new(View::constant(&[255; 4], 2), Size::new(2, 2)).characters("x");
    let ink = |style| {
        let mut map = labelled(r#"width="99" height="99""#, style, "xx");
        map.set_font(BLOCK);
        map.set_font_for(|style| style.bold && style.family == "Big", Font::BUILT_IN);
        ink_of(&drawn(&map, SIZE, Camera::at((0, 0))))
    };
    assert_eq!(ink(r#"bold="1" pixelsize="6""#), Rect::new(0, 0, 12, 6));
    let built_in = written(&Font::BUILT_IN.scale(2), (0, 0), "xx", Color::BLACK);
    assert_eq!(ink(r#"bold="1" fontfamily="Big""#), ink_of(&built_in));
}

#[test]
fn bands_of_a_recording_only_crop_text() {
    let map = labelled(
        r#"x="20" y="5" width="90" height="40" rotation="20""#,
        r#"wrap="1""#,
        "Mind the gap",
    );
    for zoom in [0.3, 1.0, 1.7] {
        let camera = Camera::at((1.5, 0.0)).zoom(zoom);
        let (mut list, mut recorded) = (DisplayList::new(), Screen::new(SIZE).unwrap());
        let mut frame = list.record(recorded.visible());
        map.draw(&mut frame, camera);
        recorded.bands(5).for_each(|mut band| frame.render(&mut band));
        assert!(recorded == drawn(&map, SIZE, camera) && !ink_of(&recorded).is_empty(), "{zoom}");
    }
}

#[cfg(feature = "outline-fonts")]
#[test]
#[ignore = "needs DejaVu"]
fn an_outline_font_has_the_size_and_zooms_as_a_path() {
    let font = rasterbob_io::load_font("/usr/share/fonts/truetype/dejavu/DejaVuSans.ttf").unwrap();
    let mut map = labelled(
        r#"x="2" y="3" width="50" height="40""#,
        r#"pixelsize="13" wrap="1""#,
        "Żółć, gap",
    );
    map.set_font(font.clone());
    let mut expected = Screen::new(SIZE).unwrap();
    expected.text(&font.as_outline().unwrap().size(13.0), (2, 3), "Żółć,\ngap", Color::BLACK);
    assert!(drawn(&map, SIZE, Camera::at((0, 0))) == expected);

    let sum = |screen: &Screen| screen.bytes().iter().map(|&it| f64::from(it)).sum::<f64>();
    let ratio = sum(&drawn(&map, SIZE, Camera::at((0, 0)).zoom(2.0))) / sum(&expected);
    assert!((ratio - 4.0).abs() < 0.1, "{ratio}");
}
