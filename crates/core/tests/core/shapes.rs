//! Shapes and text, drawn out by hand.

use rasterbob_core::*;

use crate::support::assert_draws;

#[test]
fn a_line_is_the_same_in_either_direction() {
    let rows = ["#....", ".##..", "...##"];
    assert_draws(&rows, |screen| screen.line((0, 0), (4, 2), b'#'));
    assert_draws(&rows, |screen| screen.line((4, 2), (0, 0), b'#'));
}

#[test]
fn circles_and_ellipses_are_round() {
    assert_draws(&[".###.", "#...#", "#...#", "#...#", ".###."], |screen| {
        screen.outline_circle((2, 2), 2, b'#')
    });
    assert_draws(&[".######.", "########", "########", ".######."], |screen| {
        screen.fill_ellipse(screen.visible(), b'#')
    });
}

#[test]
fn a_circle_may_be_wider_than_the_plane() {
    assert_draws(&["###."], |screen| screen.fill_circle((i32::MIN, 0), (1 << 31) + 2, b'#'));
    assert_draws(&["####"], |screen| screen.fill_circle((i32::MAX, i32::MIN), u32::MAX, b'#'));
}

#[test]
fn a_polygon_that_crosses_itself_is_filled_even_odd() {
    let corners = [(0, 0), (3, 0), (3, 3), (1, 3), (1, 1), (4, 1), (4, 2), (0, 2)].map(Point::from);
    assert_draws(&["###.", "#..#", ".##."], |screen| screen.fill_polygon(&corners, b'#'));
}

#[test]
fn text_follows_advances_and_lines_and_marks_what_the_font_lacks() {
    let sheet = View::constant(&[255, 255, 255, 0, 0, 255], 6);
    let font = Font::new(sheet, Size::new(2, 1)).characters("wi?").advances(&[2, 1]).line_height(2);
    assert_draws(&[".###.#", "......", ".#...."], |screen| {
        screen.text(&font, (1, 0), "wié\r\ni", b'#')
    });
    assert_eq!(font.measure("wié\r\ni"), Size::new(5, 3));
    assert_eq!(font.measure(""), Size::new(0, 0));
}

#[test]
fn the_built_in_font_has_a_glyph_of_its_own_for_each_ascii_character() {
    let glyphs = (' '..='~').map(|character| {
        let mut cell = Surface::<Indexed8>::new((6, 8)).unwrap();
        cell.text(&Font::BUILT_IN, (0, 0), character, 1);
        cell.bytes().to_vec()
    });
    assert_eq!(glyphs.collect::<std::collections::HashSet<_>>().len(), 95);
    assert_draws(&[".###..", "#...#.", "#...#.", "#.#.#."], |screen| {
        screen.text(&Font::BUILT_IN, (0, 0), 0, b'#')
    });
}
