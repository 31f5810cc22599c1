//! The fox and the coin.

use glam::vec2;

use super::{letter, over};

const BODY: &str = "
    .....kk....kk...
    .....kok..kok...
    .....kOokkoOk...
    ....kooooooook..
    ....koookookok..
    ....koookookokk.
    ....kwwoooowwwkk
    .....kwwwwwwwwk.
    .....kbbbbbbkk..
    ....kbkooowwk...
    .....kOooowwk...
    .....kOOoowwk...";
const TAIL: &str = "
    .kk.....
    kwwk....
    kwwok...
    kwoook..
    .koooOk.
    ..kOOOk.
    ...kkk..";
const STANDING: &str = "
    .....kOOOOOOk...
    .....kOOkkOOk...
    .....kDDkkDDDk..
    .....kkkkkkkkk..";
const LEAPING: &str = "
    ...kkkOOOOOOkkk.
    ..kDOOOkkkOOODDk
    ..kDDkk...kkkkk.
    ...kk...........";
const LANDING: &str = "
    ....kkOOOOOOk...
    ...kDDOkkOOk....
    ....kkk.kDDDk...
    ........kkkkk...";
const STRIDING: &str = "
    ....kkOOOOOOk...
    ...kOOOkkkOOOk..
    ...kDDk...kDDDk.
    ...kkkk...kkkkk.";
const PUSHING: &str = "
    .....kOOOOOOkk..
    ......kOOkODDk..
    .....kDDDkkkk...
    .....kkkkk......";
const JUMPING: &str = "
    .....kOOOOOOODk.
    .....kOOkkkkDDk.
    ....kDDk....kk..
    ....kkk.........";

/// For each frame, the legs and the first rows of the body and of the tail.
const FRAMES: [(&str, usize, usize); 7] = [
    (STANDING, 0, 6),
    (STANDING, 1, 5),
    (LEAPING, 0, 7),
    (LANDING, 1, 6),
    (STRIDING, 0, 6),
    (PUSHING, 1, 7),
    (JUMPING, 0, 9),
];

pub(super) fn fox(frame: usize, x: usize, y: usize) -> char {
    let (legs, body_top, tail_top) = FRAMES[frame];
    over(letter(BODY, body_top, x, y), over(letter(legs, 12, x, y), letter(TAIL, tail_top, x, y)))
}

pub(super) fn coin(frame: usize, x: usize, y: usize) -> char {
    // Half the width of the face, and how far to its right the far side of the coin shows.
    let (half_width, thickness) = [(6.0, 0.0), (3.6, 2.0), (1.2, 1.0), (3.6, -2.0)][frame];
    let point = vec2(x as f32, y as f32) - 7.5 + vec2(thickness / 2.0, 0.0);
    let within = |shift: f32, margin: f32| {
        ((point - vec2(shift, 0.0)) / (vec2(half_width, 6.0) + margin)).length() < 1.0
    };
    let on_face = within(0.0, 0.0);
    let upper_left = point.x / half_width + point.y / 6.0 < -0.6;
    if on_face && !within(0.0, -1.1) {
        if upper_left { 'w' } else { 'Y' }
    } else if on_face {
        if point.x.abs() < half_width / 5.0 && point.y.abs() < 3.0 { 'O' } else { 'y' }
    } else if within(thickness, 0.0) {
        'O'
    } else if within(0.0, 1.1) || within(thickness, 1.1) {
        'k'
    } else {
        '.'
    }
}
