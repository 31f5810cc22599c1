//! The limits sit above what artists bring, and a file past them is refused before it is decoded.

use rasterbob_io::{ErrorKind, Loader, decode_animation};

use crate::support::*;

/// Each frame changes one pixel. Unless it `decodes`, the first cannot be read.
fn long_gif(frames: usize, decodes: bool) -> Vec<u8> {
    let frame = b",\0\0\0\0\x01\0\x01\0\0\x02\x02\x44\x01\0";
    let first = if decodes { frame } else { b",\0\0\0\0\x01\0\x01\0\0\x02\x02\xff\xff\0" };
    let screen = b"GIF89a\x80\x02\xe0\x01\x80\0\0\xff\0\0\0\0\xff";
    [&screen[..], first, &frame.repeat(frames - 1), b";"].concat()
}

#[test]
fn a_thousand_frames_of_640x480_load() {
    assert_eq!(decode_animation(&long_gif(1000, true)).unwrap().frames.len(), 1000);
}

#[test]
fn frames_are_counted_before_the_first_is_decoded() {
    let file = long_gif(10_000, false);
    assert_refused(decode_animation(&file), ErrorKind::TooLarge, "frames are past the limit");
    let lenient = Loader::new().max_total_pixels(u64::MAX);
    assert_refused(lenient.decode_animation(&file), ErrorKind::Malformed, "damaged");

    let mut header = [0, 0, 0xa5e0, 10_000, 640, 480, 32].map(u16::to_le_bytes).concat();
    header.resize(128, 0);
    assert_refused(decode_animation(&header), ErrorKind::TooLarge, "frames are past the limit");
}
