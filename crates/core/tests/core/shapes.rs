//! Shapes, drawn out by hand.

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
