//! Files that bend their format's rules, and that browsers and Pillow open.

use rasterbob_core::{Color, Palette, View};
use rasterbob_io::{ErrorKind, FileFormat, decode, decode_animation, encode};

use crate::support::*;

/// Two pixels, of indices 0 and 1.
const IMAGE: &[u8] = b",\0\0\0\0\x02\0\x01\0\0\x02\x02\x44\x0a\0";

#[test]
fn a_gif_may_lack_its_trailer_or_its_colours_and_have_strays_and_odd_extensions() {
    for file in
        [&include_bytes!("faults/no_trailer.gif")[..], include_bytes!("faults/nul_between.gif")]
    {
        assert_eq!(decode_animation(file).unwrap().frames.len(), 2);
    }
    let screen = b"GIF89a\x02\0\x01\0\x80\0\0\xff\0\0\0\0\xff";
    let between: [&[u8]; 5] =
        [b"\0\0\x07", b"!\xfe\0", b"!\x99\x02,;\0", b"!\xf9\x05\0\x05\0\0\0\0", b"!\xff\x02ab\0"];
    for (between, end) in
        between.iter().flat_map(|it| [(it, &b""[..]), (it, b"\0"), (it, b";junk,")])
    {
        let frames =
            decode_animation(&[screen, IMAGE, between, IMAGE, end].concat()).unwrap().frames;
        assert_eq!(
            Vec::from_iter(frames.iter().map(|frame| colors(&frame.picture))),
            [[RED, BLUE]; 2]
        );
    }
    let bare = decode(&[b"GIF87a\x02\0\x01\0\0\0\0", IMAGE].concat()).unwrap();
    assert_eq!(colors(&bare), [BLACK, Color::rgb(1, 1, 1)]);
    let promised = [screen, IMAGE, b"!\xf9\x04\0\0\0\0\0"].concat();
    assert_refused(decode_animation(&promised), ErrorKind::Malformed, "cut off");
    let hollow = [screen, &IMAGE[..11], b"\0", IMAGE, b";"].concat();
    assert_refused(decode_animation(&hollow), ErrorKind::Malformed, "no pixels");
}

#[test]
fn a_bmps_offset_may_forget_its_palette_or_its_masks() {
    let picture = decode(include_bytes!("faults/offset_omits_palette.bmp")).unwrap();
    assert_eq!(colors(&picture), [RED, LIME, BLUE, WHITE]);

    let words = [0, 0, 54, 40, 1, 1, 16 << 16 | 1, 3, 0, 0, 0, 0, 0, 0xf800, 0x7e0, 0x1f, 0x7e0];
    let file = [&b"BM"[..], &words.map(u32::to_le_bytes).concat()].concat();
    assert_eq!(colors(&decode(&file).unwrap()), [LIME]);
}

#[test]
fn a_png_drops_too_many_alphas_and_names_a_bad_checksum_plainly() {
    let picture = decode(include_bytes!("faults/trns_longer_than_palette.png")).unwrap();
    assert_eq!(colors(&picture), [RED, LIME]);

    let mut file =
        encode(FileFormat::Png, (View::constant(&[0], 1), &Palette::new(&[RED]))).unwrap();
    let checksum = file.len() - 13;
    file[checksum] ^= 1;
    let message = decode(&file).unwrap_err().to_string();
    assert!(message.contains("IDAT chunk") && !message.contains(['{', '}']), "{message}");
}
