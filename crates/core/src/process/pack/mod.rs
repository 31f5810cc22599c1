//! Packing pixels for panels of one, two or four bits, with an optional ordered dither.

mod levels;
mod quantize;

use core::array;

use self::levels::Quantizer;
use self::quantize::{PACK_RUN, squeeze};
use crate::color::BAYER;
use crate::surface::Pixels;
use crate::{Buffer, Error, Format, Packing, Point, Raster, Size};

/// How an e-paper or OLED panel takes its pixels, for [`pack`](Raster::pack).
///
/// A [`Packing`] is one as it stands.
///
/// ```
/// # use rasterbob_core::*;
/// # let screen = Surface::<Rgb565>::new((296, 128))?;
/// let mut memory = [0; 74 * 128];
/// screen.pack(Panel::rows(Packing::TWO_BITS).dithered(), &mut memory, 74)?;
/// # Ok::<(), Error>(())
/// ```
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
#[must_use]
pub struct Panel {
    order: Order,
    rounding: Rounding,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Order {
    Rows(Packing),
    Pages,
}

#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
enum Rounding {
    Nearest,
    Dithered,
}

/// The rows that share a page's bytes.
const PAGE: usize = 8;

impl Panel {
    /// One bit a pixel, as the SSD1306 and its kin take them. A byte is eight rows of one column,
    /// the top one in the lowest bit, and the pitch goes from one page of eight rows to the next.
    ///
    /// Pages start at the first visible row, so make strips a multiple of eight rows tall.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut page = [0; 2];
    /// View::<Indexed8>::constant(&[1, 0, 1, 0, 0, 1], 2).pack(Panel::PAGES, &mut page, 2)?;
    /// assert_eq!(page, [0b011, 0b100]);
    /// # Ok::<(), Error>(())
    /// ```
    pub const PAGES: Self = Self { order: Order::Pages, rounding: Rounding::Nearest };

    /// Row after row, with neighbours in a row sharing a byte.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// assert_eq!(Panel::rows(Packing::ONE_BIT), Packing::ONE_BIT.into());
    /// ```
    pub const fn rows(packing: Packing) -> Self {
        Self { order: Order::Rows(packing), rounding: Rounding::Nearest }
    }

    /// Dithers greys with an 8x8 pattern instead of taking the nearest level. The pattern is fixed
    /// to the raster's coordinates, so strips join up. Greys that the panel has stay flat.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let (grey, mut rows) = (View::<Coverage8>::constant(&[128; 16], 8), [0; 2]);
    /// grey.pack(Panel::rows(Packing::ONE_BIT).dithered(), &mut rows, 1)?;
    /// assert_eq!(rows, [0b0101_0101, 0b1010_1010]);
    /// # Ok::<(), Error>(())
    /// ```
    pub const fn dithered(self) -> Self {
        Self { rounding: Rounding::Dithered, ..self }
    }
}

impl From<Packing> for Panel {
    fn from(packing: Packing) -> Self {
        Self::rows(packing)
    }
}

impl<F: Format, B: Buffer> Raster<F, B> {
    /// Writes the visible pixels to `bytes` at one, two or four bits each, with `pitch` bytes from
    /// one row to the next. Bits and bytes that hold no pixel are left as they are.
    ///
    /// A colour becomes a level of grey, 0 being black, as if it lay on black. An index keeps its
    /// low bits.
    ///
    /// ```
    /// # use rasterbob_core::*;
    /// let mut screen = Surface::<Rgb565>::new((8, 2))?;
    /// screen.fill(Rect::new(0, 0, 3, 1), Color::WHITE);
    /// let mut memory = [0; 2];
    /// screen.pack(Packing::ONE_BIT, &mut memory, 1)?;
    /// assert_eq!(memory, [0b1110_0000, 0]);
    /// # Ok::<(), Error>(())
    /// ```
    ///
    /// # Errors
    /// If rows would overlap, or the buffer is too short. Nothing is written then. The last row
    /// needs no padding.
    pub fn pack(
        &self,
        panel: impl Into<Panel>,
        bytes: &mut [u8],
        pitch: usize,
    ) -> Result<(), Error> {
        pack(self.view().erase(), panel.into(), bytes, pitch)
    }
}

fn pack(pixels: Pixels<'_>, panel: Panel, bytes: &mut [u8], pitch: usize) -> Result<(), Error> {
    let (visible, format) = (pixels.visible(), pixels.format());
    panel.order.check(visible.size(), bytes.len(), pitch)?;
    let mut quantizer = Quantizer::new(format, panel.order.max());
    for (row, (y, pixels)) in visible.rows().zip(pixels.rows()).enumerate() {
        // Runs are a multiple of eight long, so each begins at the same place in the pattern.
        let thresholds = panel.rounding.thresholds(Point::new(visible.left(), y));
        for (number, run) in pixels.chunks(PACK_RUN * format.bytes()).enumerate() {
            let (column, count) = (number * PACK_RUN, run.len() / format.bytes());
            let levels = quantizer.levels(run, thresholds);
            match panel.order {
                Order::Rows(packing) => {
                    let start = row * pitch + packing.place(column).0;
                    store_in_row(levels, count, packing, &mut bytes[start..]);
                }
                Order::Pages => {
                    let start = row / PAGE * pitch + column;
                    store_in_page(&levels[..count], row % PAGE, &mut bytes[start..]);
                }
            }
        }
    }
    Ok(())
}

fn store_in_row(levels: &mut [u8], count: usize, packing: Packing, row: &mut [u8]) {
    squeeze(levels, packing);
    let (whole, _) = packing.place(count);
    row[..whole].copy_from_slice(&levels[..whole]);
    for column in whole * 8 / packing.bits_per_pixel() as usize..count {
        let mask = packing.max() << packing.place(column).1;
        row[whole] = row[whole] & !mask | levels[whole] & mask;
    }
}

fn store_in_page(levels: &[u8], row: usize, page: &mut [u8]) {
    for (byte, level) in page.iter_mut().zip(levels) {
        *byte = *byte & !(1 << row) | (level & 1) << row;
    }
}

impl Order {
    fn max(self) -> u8 {
        match self {
            Self::Rows(packing) => packing.max(),
            Self::Pages => 1,
        }
    }

    /// Whether `len` bytes hold a picture of this size.
    fn check(self, size: Size, len: usize, pitch: usize) -> Result<(), Error> {
        let (row_len, rows) = match self {
            Self::Rows(packing) => (packing.row_len(size.width), size.height as usize),
            Self::Pages => (size.width as usize, (size.height as usize).div_ceil(PAGE)),
        };
        if pitch < row_len {
            return Err(Error::PitchTooSmall { pitch, needed: row_len });
        }
        let needed = match size.area() {
            0 => 0,
            _ => pitch.saturating_mul(rows - 1).saturating_add(row_len),
        };
        if len < needed { Err(Error::BufferTooSmall { len, needed }) } else { Ok(()) }
    }
}

impl Rounding {
    /// The 255ths of a level that are added to eight pixels from `at` on, before rounding down.
    fn thresholds(self, at: Point) -> [u8; 8] {
        let row = &BAYER[at.y as usize % 8];
        match self {
            Self::Nearest => [127; 8],
            Self::Dithered => array::from_fn(|step| 4 * row[(at.x as usize % 8 + step) % 8] + 2),
        }
    }
}
