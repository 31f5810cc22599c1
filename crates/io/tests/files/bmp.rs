//! BMP variants, built field by field.

use rasterbob_core::{Color, PixelFormat};
use rasterbob_io::{ErrorKind, decode};

use crate::support::*;

/// Black, red, lime and blue.
const TABLE: [u8; 16] = [0, 0, 0, 0, 0, 0, 255, 0, 0, 255, 0, 0, 255, 0, 0, 0];

#[derive(Clone, Copy)]
struct Bmp<'a> {
    header_len: usize,
    size: (i32, i32),
    bits: u32,
    compression: u32,
    colors_used: u32,
    /// They follow the first 40 bytes, inside the header or after it.
    masks: &'a [u32],
    table: &'a [u8],
    data: &'a [u8],
}

const PLAIN: Bmp = Bmp {
    header_len: 40,
    size: (2, 2),
    bits: 8,
    compression: 0,
    colors_used: 4,
    masks: &[],
    table: &TABLE,
    data: &[2, 3, 9, 9, 0, 1, 9, 9],
};
const DIRECT: Bmp = Bmp { size: (1, 1), colors_used: 0, table: &[], compression: 3, ..PLAIN };
const RUNS_8: Bmp = Bmp {
    size: (5, 3),
    compression: 1,
    // A run of two, three literal pixels and padding, end of row, skip right 3 and up 1, a run.
    data: &[2, 1, 0, 3, 2, 3, 1, 0, 0, 0, 0, 2, 3, 1, 1, 2, 0, 1],
    ..PLAIN
};

impl Bmp<'_> {
    fn bytes(&self) -> Vec<u8> {
        let (width, height) = (self.size.0 as u32, self.size.1 as u32);
        let fields = [self.header_len as u32, width, height, 1 | self.bits << 16, self.compression];
        let fields = [&fields[..], &[0, 0, 0, self.colors_used, 0], self.masks].concat();
        let mut header: Vec<u8> = fields.iter().flat_map(|field| field.to_le_bytes()).collect();
        if self.header_len != 40 {
            header.resize(self.header_len, 0);
        }
        let offset = (14 + header.len() + self.table.len()) as u32;
        [b"BM", &[0; 8][..], &offset.to_le_bytes(), &header, self.table, self.data].concat()
    }

    fn colors(&self) -> Vec<Color> {
        colors(&decode(&self.bytes()).unwrap())
    }

    fn indices(&self) -> Vec<u8> {
        indexed(&decode(&self.bytes()).unwrap()).0.to_vec()
    }
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    let runs_4 = Bmp { bits: 4, compression: 2, data: &[5, 0x12, 0, 0, 5, 0x30, 0, 1], ..RUNS_8 };
    [PLAIN, RUNS_8, runs_4].map(|bmp| bmp.bytes()).into()
}

#[test]
fn every_header_gives_the_same_picture() {
    let core = b"BM\0\0\0\0\0\0\0\0\x26\0\0\0\x0c\0\0\0\x02\0\x02\0\x01\0\x08\0";
    let core = [core, &[0, 0, 0, 0, 0, 255, 0, 255, 0, 255, 0, 0][..], PLAIN.data].concat();
    let others = [16, 24, 40, 52, 56, 64, 108, 124].map(|header_len| Bmp { header_len, ..PLAIN });
    for file in others.iter().map(Bmp::bytes).chain([core]) {
        let picture = decode(&file).unwrap();
        assert_eq!(indexed(&picture), (&[0, 1, 2, 3][..], &[BLACK, RED, LIME, BLUE][..]));
    }
}

#[test]
fn a_negative_height_puts_the_top_row_first() {
    assert_eq!(Bmp { size: (2, -2), ..PLAIN }.indices(), [2, 3, 0, 1]);
}

#[test]
fn packed_indices_start_in_the_high_bits() {
    let row = Bmp { size: (3, 1), data: &[0b1001_1100, 0b0011_0000], ..PLAIN };
    assert_eq!(Bmp { bits: 1, ..row }.indices(), [1, 0, 0]);
    assert_eq!(Bmp { bits: 2, ..row }.indices(), [2, 1, 3]);
    assert_eq!(Bmp { bits: 4, ..row }.indices(), [9, 12, 3]);
}

#[test]
fn gaps_long_palettes_and_a_zero_offset_do_not_move_the_pixels() {
    let long = [&TABLE[..], &[7; 1184]].concat();
    let palette_len = |bmp: Bmp| indexed(&decode(&bmp.bytes()).unwrap()).1.len();
    for (colors_used, len) in [(4, 4), (0, 256), (300, 256), (u32::MAX, 256)] {
        let bmp = Bmp { colors_used, table: &long, ..PLAIN };
        assert_eq!((bmp.colors(), palette_len(bmp)), (vec![BLACK, RED, LIME, BLUE], len));
    }
    let mut no_offset = PLAIN.bytes();
    no_offset[10] = 0;
    assert_eq!(decode(&no_offset), decode(&PLAIN.bytes()));
}

#[test]
fn skipped_pixels_are_index_zero() {
    assert_eq!(RUNS_8.indices(), [0, 0, 0, 2, 0, 0, 0, 0, 0, 0, 1, 1, 2, 3, 1]);
}

#[test]
fn four_bit_runs_alternate_and_stop_at_the_edge() {
    let data = &[0, 5, 0x12, 0x30, 0x10, 0, 0, 0, 9, 0x23];
    let bmp = Bmp { size: (5, 2), bits: 4, compression: 2, data, ..PLAIN };
    assert_eq!(bmp.indices(), [2, 3, 2, 3, 2, 1, 2, 3, 0, 1]);
}

#[test]
fn sixteen_bit_pixels_stay_as_they_are() {
    let masks_565 = Bmp { masks: &[0xf800, 0x07e0, 0x1f], ..DIRECT };
    let plain_555 = Bmp { compression: 0, ..DIRECT };
    for (bmp, format) in [(masks_565, PixelFormat::Rgb565), (plain_555, PixelFormat::Rgb555)] {
        let data: Vec<u8> = (0..=u16::MAX).flat_map(u16::to_le_bytes).collect();
        let file = Bmp { size: (256, -256), bits: 16, data: &data, ..bmp }.bytes();
        let rasterbob_core::Picture::Color(pixels) = decode(&file).unwrap() else { panic!() };
        let len = if format == PixelFormat::Rgb565 { 1 << 17 } else { 1 << 16 };
        assert_eq!((pixels.format(), &pixels.bytes()[..len]), (format, &data[..len]));
    }
}

#[test]
fn odd_bit_fields_widen_or_narrow_to_eight_bits() {
    let tiny = Bmp { bits: 16, masks: &[0b11_0000, 0b1110, 1], data: &[0b01_1011, 0], ..DIRECT };
    assert_eq!(tiny.colors(), [Color::rgb(0x55, 0b1011_0110, 255)]);
    let data = &(0x3ff << 20 | 0x200 << 10 | 0x007_u32).to_le_bytes();
    let deep = Bmp { bits: 32, masks: &[0x3ff << 20, 0x3ff << 10, 0x3ff], data, ..DIRECT };
    assert_eq!(deep.colors(), [Color::rgb(255, 128, 1)]);
}

#[test]
fn the_fourth_byte_is_alpha_unless_it_is_masked_out_or_always_zero() {
    let masks = &[0xff_0000, 0xff00, 0xff, 0xff00_0000];
    let bmp = Bmp { bits: 32, masks, data: &[1, 2, 3, 4], ..DIRECT };
    for (header_len, compression) in [(40, 6), (56, 3), (108, 3), (124, 3), (124, 0)] {
        assert_eq!(Bmp { header_len, compression, ..bmp }.colors(), [Color::rgba(3, 2, 1, 4)]);
    }
    assert_eq!(Bmp { compression: 3, masks: &masks[..3], ..bmp }.colors(), [Color::rgb(3, 2, 1)]);
    for header_len in [40, 108, 124] {
        let maskless = Bmp { header_len, compression: 0, masks: &[], ..bmp };
        assert_eq!(maskless.colors(), [Color::rgba(3, 2, 1, 4)]);
        assert_eq!(Bmp { data: &[1, 2, 3, 0], ..maskless }.colors(), [Color::rgb(3, 2, 1)]);
    }
    let unused = Bmp { header_len: 124, compression: 0, data: &[1, 2, 3, 0], ..bmp };
    assert_eq!(unused.colors(), [Color::rgb(3, 2, 1)]);
}

#[test]
fn alpha_as_pillow_writes_it_is_kept() {
    let picture = decode(include_bytes!("faults/bmp-alpha.bmp")).unwrap();
    assert_eq!(colors(&picture), [CLEAR, LIME.with_alpha(128), RED, RED, RED, RED, RED, RED]);
}

#[test]
fn other_variants_are_named() {
    for (header_len, bits, compression, name) in [
        (40, 0, 4, "JPEG"),
        (124, 0, 5, "PNG"),
        (64, 1, 3, "Huffman"),
        (64, 24, 4, "24-bit RLE"),
        (40, 64, 0, "64 bits"),
        (40, 8, 11, "compression 11"),
        (66, 8, 0, "header of 66 bytes"),
    ] {
        let file = Bmp { header_len, bits, compression, ..PLAIN }.bytes();
        assert_refused(decode(&file), ErrorKind::Unsupported, name);
    }
    let split = Bmp { bits: 16, masks: &[0b101, 0b10, 0], ..DIRECT };
    assert_refused(decode(&split.bytes()), ErrorKind::Malformed, "bit fields");
}

#[test]
fn absurd_sizes_are_refused() {
    let sized = |size| decode(&Bmp { size, ..PLAIN }.bytes());
    assert_refused(sized((i32::MAX, i32::MIN)), ErrorKind::TooLarge, "16384 pixels a side");
    assert_refused(sized((16_384, 4097)), ErrorKind::TooLarge, "67108864 pixels");
    assert_refused(sized((16_384, 4096)), ErrorKind::Malformed, "cut off");
    assert_refused(sized((0, 1)), ErrorKind::Malformed, "no pixels");
    assert_refused(sized((-1, 1)), ErrorKind::Malformed, "negative");
}
