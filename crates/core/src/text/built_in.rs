//! The built-in font, which the compiler reads from its drawing in `built_in.txt`.

use core::ops::Range;

use crate::{Bitmap, Font, Packing, Size};

const CELL: Size = Size::new(6, 8);
const SHEET: Size = Size::new(16 * CELL.width, 14 * CELL.height);

/// The rows of pixels for U+0080 to U+009F, which show as what the font lacks.
const CONTROLS: Range<usize> = 6 * 8..8 * 8;
const QUESTION_MARK: (usize, usize) = (15 * 6, 8);

const PITCH: usize = SHEET.width as usize / 8;

static BITS: [u8; PITCH * SHEET.height as usize] = {
    let drawing = include_bytes!("built_in.txt");
    let (mut bits, mut read, mut x, mut y) = ([0; _], 0, 0, 0);
    while read < drawing.len() {
        match drawing[read] {
            // The drawing leaves out the two rows of control codes.
            b'\n' if x > 0 => {
                (x, y) = (0, if y + 1 == CONTROLS.start { CONTROLS.end } else { y + 1 })
            }
            b'\n' | b'\r' => {}
            mark => {
                bits[y * PITCH + x / 8] |= ((mark == b'#') as u8) << (7 - x % 8);
                x += 1;
            }
        }
        read += 1;
    }
    let (width, mut at) = (SHEET.width as usize, CONTROLS.start * SHEET.width as usize);
    while at < CONTROLS.end * width {
        let from = (QUESTION_MARK.1 + at / width % 8) * width + QUESTION_MARK.0 + at % 6;
        bits[at / 8] |= (bits[from / 8] << (from % 8) & 0x80) >> (at % 8);
        at += 1;
    }
    bits
};

impl Font<'static> {
    /// A small font of Latin-1, in cells of 6x8 pixels, with lines 10 apart.
    pub const BUILT_IN: Self = match Bitmap::new(Packing::ONE_BIT, &BITS, SHEET, PITCH) {
        Ok(sheet) => Self::from_bitmap(sheet, CELL).line_height(10),
        Err(_) => unreachable!(),
    };
}
