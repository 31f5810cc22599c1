//! JPEG and TGA.

use image::codecs::jpeg::JpegEncoder;
use image::{ExtendedColorType, ImageEncoder};
use rasterbob_core::{Color, Size};
use rasterbob_io::{ErrorKind, decode, load};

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

/// The file with an extension area that says what its alpha means.
fn extended(file: Vec<u8>, meaning: u8) -> Vec<u8> {
    let area = [&[0xef, 1][..], &[0; 492], &[meaning]].concat();
    [&file, &area, &(file.len() as u64).to_le_bytes()[..], b"TRUEVISION-XFILE.\0"].concat()
}

#[test]
fn a_tgas_extension_area_says_what_its_alpha_means() {
    let read = |name| colors(&load(fault(name)).unwrap());
    assert_eq!(read("tga-no-alpha.tga"), [RED, LIME]);
    assert_eq!(read("tga-1555.tga"), [RED, LIME.with_alpha(0)]);

    let (stored, opaque) = (Color::rgba(51, 20, 0, 51), Color::rgb(51, 20, 0));
    let mut mapped = tga(9, (8, 0), &[0, 20, 51, 51], &[0x83, 0]);
    mapped[7] = 32;
    for file in [tga(10, (32, 8), &[], &[0x83, 0, 20, 51, 51]), mapped] {
        let first = |meaning| colors(&decode(&extended(file.clone(), meaning)).unwrap())[0];
        let right = [opaque, opaque, opaque, stored, Color::rgba(255, 100, 0, 51)];
        assert_eq!([0, 1, 2, 3, 4].map(first), right);
    }
}

#[test]
fn a_tga_of_16_bits_has_the_alpha_bit_that_it_states_and_uses() {
    let alphas =
        |file: Vec<u8>| Vec::from_iter(colors(&decode(&file).unwrap()).iter().map(|it| it.a));
    let file = |flags, high| tga(10, (16, flags), &[], &[0x82, 0, high, 0, 0, 0x7c]);
    assert_eq!(alphas(file(1, 0xfc)), [255, 0, 255, 255]);
    assert_eq!(alphas(extended(file(0, 0xfc), 3)), [255, 0, 255, 255]);
    for opaque in [file(0, 0xfc), file(1, 0x7c), extended(file(1, 0xfc), 2)] {
        assert_eq!(alphas(opaque), [255; 4]);
    }
    let mut mapped = tga(9, (8, 1), &[0, 0xfc, 0, 0x7c], &[0x82, 0, 0, 1]);
    (mapped[5], mapped[7]) = (2, 16);
    assert_eq!(alphas(mapped), [255, 0, 255, 255]);
}

#[test]
fn a_jpeg_of_another_process_or_of_too_much_work_is_refused_by_its_headers() {
    let file = jpeg(&[]);
    let place = |marker| file.windows(2).position(|pair| pair == [0xff, marker]).unwrap();
    let with = |at: usize, bytes: &[u8]| {
        let mut file = file.clone();
        file[place(0xc0) + at..][..bytes.len()].copy_from_slice(bytes);
        decode(&file)
    };
    for (marker, name) in
        [(0xc3, "lossless"), (0xc5, "hierarchical"), (0xc9, "arithmetic"), (0xf7, "JPEG-LS")]
    {
        assert_refused(with(1, &[marker]), ErrorKind::Unsupported, name);
    }
    assert_refused(with(4, &[12]), ErrorKind::Unsupported, "12 bits");
    assert_refused(with(5, &[32, 0, 32, 0]), ErrorKind::Malformed, "too short for 8192x8192");

    let (headers, scan) = file[..file.len() - 2].split_at(place(0xda));
    let scans = [headers, &scan.repeat(101), &[0xff, 0xd9]].concat();
    assert_refused(decode(&scans), ErrorKind::Unsupported, "over 100 scans");
}
