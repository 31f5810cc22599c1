//! JPEG and TGA.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rasterbob_core::{Color, Size};
use rasterbob_io::decode;

use crate::support::*;

/// Two by two, with the bottom row first unless the flags say otherwise.
fn tga(kind: u8, (bits, flags): (u8, u8), map: &[u8], data: &[u8]) -> Vec<u8> {
    let (has_map, len) = (u8::from(!map.is_empty()), map.len() as u8 / 3);
    let header =
        [2, has_map, kind, 0, 0, len, 0, 24 * has_map, 0, 0, 0, 0, 2, 0, 2, 0, bits, flags];
    [&header[..], b"id", map, data].concat()
}

/// 16x8, with a red left half and a blue right one.
fn jpeg(exif: &[u8]) -> Vec<u8> {
    let pixels = (0..16 * 8).flat_map(|at| if at % 16 < 8 { [255, 0, 0] } else { [0, 0, 255] });
    let mut file = Vec::new();
    let mut encoder = JpegEncoder::new_with_quality(&mut file, 100);
    encoder.set_exif_metadata(exif.into()).unwrap();
    encoder.write_image(&Vec::from_iter(pixels), 16, 8, ExtendedColorType::Rgb8).unwrap();
    file
}

fn mapped_runs() -> Vec<u8> {
    tga(9, (8, 0), &[0, 0, 255, 255, 0, 0, 255, 0, 0], &[0x82, 2, 0, 0])
}

pub(crate) fn samples() -> Vec<Vec<u8>> {
    vec![mapped_runs(), tga(2, (24, 0), &[], &[7; 12]), jpeg(&[])]
}

#[test]
fn a_mapped_tga_keeps_its_indices() {
    assert_eq!(
        indexed(&decode(&mapped_runs()).unwrap()),
        (&[2, 0, 2, 2][..], &[RED, BLUE, BLUE][..])
    );
}

#[test]
fn a_tga_has_alpha_unless_it_says_none_and_has_only_zeros() {
    let first = |flags, alpha| {
        colors(&decode(&tga(10, (32, flags), &[], &[0x83, 3, 2, 1, alpha])).unwrap())[0]
    };
    let alphas = [first(8, 9), first(0, 9), first(8, 0), first(0, 0)];
    assert_eq!(alphas, [9, 9, 0, 255].map(|alpha| Color::rgba(1, 2, 3, alpha)));
}

#[test]
fn a_jpeg_is_turned_as_the_camera_says() {
    let clockwise = b"II*\0\x08\0\0\0\x01\0\x12\x01\x03\0\x01\0\0\0\x06\0\0\0\0\0\0\0";
    for (exif, size, last_red) in
        [(&[][..], Size::new(16, 8), 119), (clockwise, Size::new(8, 16), 63)]
    {
        let picture = decode(&jpeg(exif)).unwrap();
        let is_red = |color: &Color| color.r > 250 && color.b < 5;
        assert_eq!(
            (picture.size(), colors(&picture).iter().rposition(is_red)),
            (size, Some(last_red))
        );
    }
}
