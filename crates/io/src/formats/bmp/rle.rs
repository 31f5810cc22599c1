//! BMP's run-length coding of 4- and 8-bit indices.

use crate::Result;
use crate::read::{Cursor, unpack};

const END_OF_ROW: u8 = 0;
const END_OF_PICTURE: u8 = 1;
const SKIP: u8 = 2;

/// Decodes into rows in the file's order. Skipped pixels stay, and those past a row's end are lost.
pub(super) fn decode(data: &[u8], bits: u8, rows: &mut [&mut [u8]]) -> Result<()> {
    let mut data = Cursor(data);
    let (mut x, mut y, height) = (0, 0, rows.len());
    while let Some(row) = rows.get_mut(y) {
        x = row.len().min(x);
        let rest = &mut row[x..];
        if rest.is_empty() && y + 1 == height {
            break;
        }
        match data.array()? {
            [0, END_OF_ROW] => (x, y) = (0, y + 1),
            [0, END_OF_PICTURE] => break,
            [0, SKIP] => {
                let [right, onward] = data.array()?.map(usize::from);
                (x, y) = (x + right, y + onward);
            }
            [0, count] => {
                let len = (usize::from(count) * usize::from(bits)).div_ceil(8);
                let count = rest.len().min(count.into());
                unpack(data.take(len)?, bits, &mut rest[..count]);
                data.0 = data.0.get(len % 2..).unwrap_or_default();
                x += count;
            }
            [count, value] => {
                let count = rest.len().min(count.into());
                let pair = if bits == 4 { [value >> 4, value & 15] } else { [value; 2] };
                (0..count).for_each(|place| rest[place] = pair[place % 2]);
                x += count;
            }
        }
    }
    Ok(())
}
