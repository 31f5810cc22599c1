//! The built-in font, which the compiler reads from its drawing in `built_in.txt`.

use super::Font;
use crate::{Size, View};

const CELL: Size = Size::new(6, 8);
const SHEET: Size = Size::new(16 * CELL.width, 6 * CELL.height);

static COVERAGE: [u8; SHEET.area() as usize] = {
    let drawing = include_bytes!("built_in.txt");
    let (mut coverage, mut read, mut x, mut y) = ([0; _], 0, 0, 0);
    while read < drawing.len() {
        match drawing[read] {
            b'\n' if x > 0 => (x, y) = (0, y + 1),
            b'\n' | b'\r' => {}
            mark => {
                coverage[y * SHEET.width as usize + x] = if mark == b'#' { 255 } else { 0 };
                x += 1;
            }
        }
        read += 1;
    }
    coverage
};

impl Font<'static> {
    /// A small font of printable ASCII, in cells of 6x8 pixels, with lines 10 apart.
    pub const BUILT_IN: Self =
        Self::new(View::constant(&COVERAGE, SHEET.width), CELL).line_height(10);
}
