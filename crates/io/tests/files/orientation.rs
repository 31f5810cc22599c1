//! Exif's orientations, which are held to the `image` crate's.

use image::codecs::png::PngEncoder;
use image::metadata::Orientation;
use image::{DynamicImage, ExtendedColorType, ImageEncoder, RgbImage};
use rasterbob_core::{Color, Indexed8, Palette, Size, Surface};
use rasterbob_io::{FileFormat, decode, encode};

use crate::support::*;

/// With another field before the orientation, in both orders of bytes.
fn exifs(number: u8) -> [Vec<u8>; 2] {
    let little = b"II*\0\x08\0\0\0\x02\0\0\x01\x03\0\x01\0\0\0\x03\0\0\0\x12\x01\x03\0\x01\0\0\0";
    let big = b"MM\0*\0\0\0\x08\0\x02\x01\0\0\x03\0\0\0\x01\0\x03\0\0\x01\x12\0\x03\0\0\0\x01\0";
    [&little[..], big].map(|start| [start, &[number, 0, 0, 0, 0, 0, 0, 0]].concat())
}

fn png(image: &RgbImage, exif: Vec<u8>) -> Vec<u8> {
    let mut file = Vec::new();
    let mut encoder = PngEncoder::new(&mut file);
    encoder.set_exif_metadata(exif).unwrap();
    encoder.write_image(image, image.width(), image.height(), ExtendedColorType::Rgb8).unwrap();
    file
}

#[test]
fn a_png_is_turned_as_its_exif_says() {
    let stored = RgbImage::from_fn(3, 2, |x, y| [x as u8, y as u8, 9].into());
    for number in 0..=9 {
        let mut right = DynamicImage::from(stored.clone());
        right
            .apply_orientation(Orientation::from_exif(number).unwrap_or(Orientation::NoTransforms));
        for exif in exifs(number) {
            let picture = decode(&png(&stored, exif)).unwrap();
            assert_eq!(picture.size(), Size::new(right.width(), right.height()));
            let right = Vec::from_iter(right.to_rgba8().pixels().map(|it| Color::from(it.0)));
            assert_eq!(colors(&picture), right, "{number}");
        }
    }
}

#[test]
fn indices_stay_so_and_the_exif_may_follow_them() {
    let [exif, _] = exifs(6);
    let (len, other) = (exif.len(), png(&RgbImage::new(1, 1), exif));
    let chunk = &other[other.windows(4).position(|it| it == b"eXIf").unwrap() - 4..][..len + 12];
    let indices = Surface::<Indexed8>::from_fn((2, 2), |at| (at.x + 2 * at.y) as u8).unwrap();
    let file = encode(FileFormat::Png, (&indices, &Palette::new(&[RED; 4]))).unwrap();
    let (pixels, end) = file.split_at(file.len() - 12);
    assert_eq!(indexed(&decode(&[pixels, chunk, end].concat()).unwrap()).0, [2, 0, 3, 1]);
}
