//! The platform game's pixel art. Each pixel is a letter, which names an entry of one small palette.

mod actors;
mod tiles;

use crate::file::Picture;
use crate::paint::{Grid, rgb};

/// A dot is transparent. Most capitals are the shadow of their small letter.
const PALETTE: [(char, u32); 22] = [
    ('.', 0x000000),
    ('_', 0x80c8f8),
    ('k', 0x281c34),
    ('w', 0xffffff),
    ('W', 0xcce4f8),
    ('l', 0xa8e858),
    ('g', 0x58c040),
    ('G', 0x28844c),
    ('h', 0x78ccac),
    ('H', 0x58b0a0),
    ('t', 0xe0ac6c),
    ('d', 0xa86c40),
    ('D', 0x74442c),
    ('r', 0xd05840),
    ('R', 0x8c3038),
    ('o', 0xf88c30),
    ('O', 0xc85420),
    ('y', 0xffe048),
    ('Y', 0xe0a020),
    ('s', 0x9ca4c0),
    ('S', 0x606484),
    ('b', 0x3060d8),
];

pub(crate) fn tiles() -> Picture {
    sheet(8, 3, tiles::pixel)
}

pub(crate) fn player() -> Picture {
    sheet(7, 1, actors::fox)
}

pub(crate) fn coin() -> Picture {
    sheet(4, 1, actors::coin)
}

/// Lays out 16x16 cells in reading order. `pixel` takes a cell's number, and a column and row in it.
fn sheet(columns: usize, rows: usize, pixel: fn(usize, usize, usize) -> char) -> Picture {
    let indices = Grid::from_fn(16 * columns, 16 * rows, |x, y| {
        let letter = pixel(y / 16 * columns + x / 16, x % 16, y % 16);
        PALETTE.iter().position(|entry| entry.0 == letter).expect("a letter of the palette") as u8
    });
    Picture::Keyed(indices, PALETTE.map(|entry| rgb(entry.1)).into())
}

/// A pixel of a drawing whose first row is row `top` of the cell.
fn letter(drawing: &str, top: usize, x: usize, y: usize) -> char {
    let row = y.checked_sub(top).and_then(|y| drawing.split_whitespace().nth(y));
    row.and_then(|row| row.chars().nth(x)).unwrap_or('.')
}

fn over(front: char, back: char) -> char {
    if front == '.' { back } else { front }
}
