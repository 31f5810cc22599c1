//! PCX variants, built field by field.

use rasterbob_core::Color;
use rasterbob_io::{ErrorKind, decode};

use crate::support::*;

/// Black, red, lime and blue.
const TABLE: [u8; 12] = [0, 0, 0, 255, 0, 0, 0, 255, 0, 0, 0, 255];

/// A file whose top left corner is at (1, 1).
fn pcx(
    (bits, planes): (u8, u8),
    size: (u16, u16),
    line: u16,
    table: &[u8],
    data: &[u8],
) -> Vec<u8> {
    let mut file = vec![10, 5, 1, bits];
    file.extend([1, 1, size.0, size.1, 72, 72].map(u16::to_le_bytes).concat());
    file.extend(table);
    file.resize(65, 0);
    file.push(planes);
    file.extend(line.to_le_bytes());
    file.resize(128, 0);
    [&file, data].concat()
}

/// Three by two, with a padding byte in each line and a run that crosses from one to the next.
fn eight_bits() -> Vec<u8> {
    let data = [&[1, 0xc1, 0xc8, 0xc3, 2, 0xc0, 9, 3, 0, 0, 12], &TABLE[..], &[0; 756]].concat();
    pcx((8, 1), (3, 2), 4, &[], &data)
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    vec![eight_bits(), pcx((8, 3), (2, 1), 2, &[], &[1, 2, 3, 4, 0xc2, 5])]
}

#[test]
fn eight_bits_take_the_palette_after_the_pixels() {
    let padded = [eight_bits(), vec![0x1a; 100]].concat();
    for file in [eight_bits(), padded] {
        let picture = decode(&file).unwrap();
        let (indices, palette) = indexed(&picture);
        assert_eq!(indices, [1, 200, 2, 2, 3, 0]);
        assert_eq!((palette.len(), &palette[..4]), (256, &[BLACK, RED, LIME, BLUE][..]));
    }
}

#[test]
fn only_a_grey_file_may_lack_its_palette() {
    let mut file = pcx((8, 1), (2, 1), 2, &[], &[0, 100]);
    assert_refused(decode(&file), ErrorKind::Malformed, "palette");
    file[68] = 2;
    assert_eq!(colors(&decode(&file).unwrap()), [BLACK, Color::rgb(100, 100, 100)]);
}

#[test]
fn planes_and_packed_pixels_agree() {
    for (depth, line, data) in [
        ((1, 2), 1, &[0b0101_0000, 0b0011_0000][..]),
        ((1, 4), 1, &[0b0101_0000, 0b0011_0000, 0xc2, 0]),
        ((2, 1), 2, &[0b0001_1011, 0]),
        ((4, 1), 2, &[0x01, 0x23]),
    ] {
        let picture = decode(&pcx(depth, (4, 1), line, &TABLE, data)).unwrap();
        assert_eq!(colors(&picture), [BLACK, RED, LIME, BLUE], "{depth:?}");
    }
}

#[test]
fn true_colour_comes_a_channel_at_a_time() {
    let colors_of = |planes| {
        let mut file = pcx((8, planes), (2, 1), 2, &[], &[1, 2, 3, 4, 5, 6, 0xf7, 8]);
        file[2] = 0;
        colors(&decode(&file).unwrap())
    };
    assert_eq!(colors_of(3), [Color::rgb(1, 3, 5), Color::rgb(2, 4, 6)]);
    assert_eq!(colors_of(4), [Color::rgba(1, 3, 5, 0xf7), Color::rgba(2, 4, 6, 8)]);
}

#[test]
fn a_file_without_colours_gets_the_hardwares() {
    let colors_of = |depth, data| colors(&decode(&pcx(depth, (2, 1), 1, &[], data)).unwrap());
    assert_eq!(colors_of((1, 1), &[0x40]), [BLACK, WHITE]);
    assert_eq!(colors_of((4, 1), &[0x69]), [Color::hex(0xaa5500), Color::hex(0x5555ff)]);

    let cga = decode(&pcx((2, 1), (320, 200), 80, &[0x10, 0, 0, 0x60], &[0; 16_000])).unwrap();
    assert_eq!(indexed(&cga).1, [0x0000aa, 0x55ffff, 0xff55ff, 0xffffff].map(Color::hex));
}

#[test]
fn other_variants_are_named() {
    assert_refused(decode(&pcx((4, 4), (2, 1), 2, &[], &[])), ErrorKind::Unsupported, "4 planes");
    assert_refused(decode(&pcx((8, 1), (3, 1), 2, &[], &[])), ErrorKind::Malformed, "too short");
}

#[test]
fn paintbrush_tells_a_cga_palette_by_a_colour_and_later_programs_list_theirs() {
    let palette = |table: &[u8]| {
        let mut file = pcx((2, 1), (320, 200), 80, table, &[0; 16_000]);
        file[68] = 1;
        indexed(&decode(&file).unwrap()).1.to_vec()
    };
    assert_eq!(
        palette(&[0x13, 0, 0, 0xa4, 0xff, 0x67]),
        [0xaa, 0x55ff55, 0xff5555, 0xffff55].map(Color::hex)
    );
    assert_eq!(
        palette(&[0, 0, 0, 0, 0xaa, 0xaa]),
        [0, 0x00aaaa, 0xaa00aa, 0xaaaaaa].map(Color::hex)
    );
    assert_eq!(palette(&TABLE), [BLACK, RED, LIME, BLUE]);
}

#[test]
fn the_cgas_two_colour_mode_has_one_ink_on_black() {
    let palette = |width: u16, table: &[u8]| {
        indexed(&decode(&pcx((1, 1), (width, 200), 80, table, &[0; 16_000])).unwrap()).1.to_vec()
    };
    assert_eq!(palette(640, &[0xff]), [BLACK, WHITE]);
    assert_eq!(palette(640, &[0x20]), [BLACK, Color::hex(0x00aa00)]);
    // These are lists of two colours.
    assert_eq!(palette(640, &[0xff; 3]), [WHITE, BLACK]);
    assert_eq!(palette(639, &[0xff]), [RED, BLACK]);
}
