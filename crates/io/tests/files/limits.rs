//! The limits sit above what artists bring, and a file past them is refused before it is decoded.

use rasterbob_core::{Rgba8888, Surface};
use rasterbob_io::{ErrorKind, FileFormat, Loader, Result, decode_animation, encode};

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
    let lenient = Loader::new().max_total_pixels(u64::MAX).max_memory_bytes(u64::MAX);
    assert_refused(lenient.decode_animation(&file), ErrorKind::Malformed, "damaged");

    let mut header = [0, 0, 0xa5e0, 10_000, 640, 480, 32].map(u16::to_le_bytes).concat();
    header.resize(128, 0);
    assert_refused(decode_animation(&header), ErrorKind::TooLarge, "frames are past the limit");
}

#[test]
fn frames_take_memory_by_their_depth() {
    // At four bytes a pixel these would be under the limit of pixels, and fill 2 GB.
    let mut header = [0, 0, 0xa5e0, 1700, 640, 480, 32].map(u16::to_le_bytes).concat();
    header.resize(128, 0);
    assert_refused(decode_animation(&header), ErrorKind::TooLarge, "1342177280 bytes of memory");

    // The second patch has a palette of its own, so the frames from there on are true colour.
    let (indexed, loader) = (long_gif(20, true), Loader::new().max_memory_bytes(16 << 20));
    let other = b",\x01\0\0\0\x01\0\x01\0\x80\x01\x02\x03\x04\x05\x06\x02\x02\x44\x01\0";
    let colored = [&indexed[..34], other, &indexed[34..]].concat();
    assert!(loader.decode_animation(&indexed).is_ok() && decode_animation(&colored).is_ok());
    assert_refused(loader.decode_animation(&colored), ErrorKind::TooLarge, "bytes of memory");
}

#[test]
fn text_pages_and_copies_all_count_as_memory() {
    const PAGES: [&str; 5] = ["0.png", "1.png", "2.png", "3.png", "4.png"];
    let page = encode(FileFormat::Png, &Surface::<Rgba8888>::new((256, 256)).unwrap()).unwrap();
    let loader = |text: String| {
        let pages = PAGES.map(|name| (name, page.clone()));
        embedded(pages.into_iter().chain([("file", text.into())])).max_memory_bytes(1 << 20)
    };
    let atlas = |text| loader(text).load_atlas("file").map(drop);
    let font = |count: usize| {
        let pages = String::from_iter((0..count).map(|id| format!("page id={id} file=0.png\n")));
        let glyph = "char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1";
        loader(format!("common lineHeight=1\n{pages}{glyph}")).load_font("file").map(drop)
    };
    let pages = |count: usize| {
        atlas(String::from_iter(
            PAGES[..count].iter().map(|it| format!("{it}\nx\nbounds:0,0,1,1\n")),
        ))
    };
    let frames = |count| atlas(format!("0.png\n{}", "x\nbounds:0,0,256,256\n".repeat(count)));
    let copies = |count| {
        let frames = r#""frames": {"x": {"frame": {"x": 0, "y": 0, "w": 256, "h": 256}}}"#;
        let list = vec![r#""x""#; count].join(",");
        atlas(format!(
            r#"{{{frames}, "animations": {{"a": [{list}]}}, "meta": {{"image": "0.png"}}}}"#
        ))
    };
    let text =
        |count: usize| atlas(format!("0.png\nx\nbounds:0,0,1,1{}", " ".repeat(count * 8000)));
    let palette = |count: usize| {
        loader(format!("ff0000{}", "\n".repeat(count * 8000))).load_palette("file").map(drop)
    };
    let kinds: [&dyn Fn(usize) -> Result<()>; 6] =
        [&font, &pages, &frames, &copies, &text, &palette];
    for read in kinds {
        assert_eq!(read(1), Ok(()));
        assert_refused(read(5), ErrorKind::TooLarge, "bytes of memory");
    }
}

#[test]
fn an_iff_file_has_no_more_cycles_than_a_palette_has_entries() {
    let chunks = b"CRNG\0\0\0\x08\0\0\x10\0\0\x01\x01\x05".repeat(257);
    let file = [b"FORM", &(4 + chunks.len() as u32).to_be_bytes(), b"ILBM", &chunks[..]].concat();
    assert_refused(decode_animation(&file), ErrorKind::Unsupported, "over 256 cycles");
}
