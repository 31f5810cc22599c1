//! Making views, and what they refuse.

use rasterbob_core::*;

use crate::support::{ascii, assert_draws};

#[test]
fn a_buffer_must_hold_every_pixel_but_no_padding_after_the_last() {
    let view =
        |len, size, pitch| View::<Rgb565>::from_bytes(&[0; 16][..len], size, pitch).map(|_| ());
    assert_eq!(view(14, (3, 2), 8), Ok(()));
    assert_eq!(view(0, (0, 9), 8), Ok(()));
    assert!(matches!(view(13, (3, 2), 8), Err(Error::BufferTooSmall { len: 13, needed: 14, .. })));
    assert!(matches!(view(16, (3, 2), 5), Err(Error::PitchTooSmall { pitch: 5, needed: 6, .. })));
    assert!(matches!(view(16, (3, 2), usize::MAX), Err(Error::PitchTooLarge { .. })));
}

#[test]
fn huge_sizes_and_indexed_colours_are_refused() {
    for size in [Size::new(32_768, 1), Size::new(32_767, 32_767), Size::new(u32::MAX, u32::MAX)] {
        assert_eq!(Surface::<Xrgb8888>::new(size), Err(Error::TooLarge(size)));
    }
    assert_eq!(Surface::with_format(PixelFormat::Indexed8, (1, 1)), Err(Error::NotAColorFormat));
}

#[test]
fn a_crop_moves_the_origin_and_a_clip_does_not() {
    let (picture, rect) = (ascii(&["abc", "def"]), Rect::new(1, -1, 9, 2));
    assert_eq!(picture.clip(rect).visible(), Rect::new(1, 0, 2, 1));
    assert_eq!(picture.crop(rect).visible(), Rect::new(0, 1, 2, 1));
    assert_eq!([(0, 1), (0, 2)].map(|at| picture.crop(rect).get(at)), [Some(b'b'), None]);
    assert_eq!(picture.translate((2, 1)).row(0), Some(&b"def"[..]));
}

#[test]
fn bands_are_disjoint_and_at_least_a_row_tall() {
    for (height, rows) in [(0, ["a", "b", "c"]), (2, ["a", "a", "b"]), (u32::MAX, ["a"; 3])] {
        assert_draws(&rows, |screen| {
            screen.bands(height).zip(b'a'..).for_each(|(mut band, mark)| band.clear(mark))
        });
    }
}

#[test]
fn strips_add_up_to_the_frame() {
    let (frame, mut sent) = (ascii(&["ab", "cd", "ef", "gh", "ij"]), Vec::new());
    ascii(&["..", ".."]).strips(5, |mut strip| {
        strip.blit(&frame, (0, 0));
        sent.extend_from_slice(strip.bytes());
    });
    assert_eq!(sent, b"abcdefghij");
}
