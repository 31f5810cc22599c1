//! Files that are cut off, scrambled, foreign, missing or too large.

use std::{fs, io};

use rasterbob_core::PixelFormat;
use rasterbob_io::{ErrorKind, FileFormat, Loader, decode, decode_animation, encode, load};

use crate::support::*;
use crate::{aseprite, bmp, iff, jpeg_tga, patches, pcx};

fn samples() -> Vec<Vec<u8>> {
    let mut files =
        [aseprite::samples(), bmp::samples(), iff::samples(), patches::samples(), pcx::samples()]
            .concat();
    files.extend(jpeg_tga::samples());
    let mut rng = fastrand::Rng::with_seed(1);
    for depth in [PixelFormat::Indexed8, PixelFormat::Rgb565, PixelFormat::Rgba8888] {
        let picture = noise(&mut rng, depth, (5, 3));
        let formats = [FileFormat::Png, FileFormat::Bmp, FileFormat::Gif];
        files.extend(formats.map(|format| encode(format, &picture).unwrap()));
    }
    files
}

#[test]
fn a_cut_off_file_is_an_error_unless_all_its_pixels_are_there() {
    for (number, file) in samples().iter().enumerate() {
        let (first, all) = (decode(file).unwrap(), decode_animation(file).unwrap());
        for len in 0..file.len() {
            let place = format!("sample {number} cut to {len} of {}", file.len());
            assert!(decode(&file[..len]).ok().is_none_or(|cut| cut == first), "{place}");
            match decode_animation(&file[..len]) {
                // That cannot be told from a GIF with no trailer.
                Ok(cut) if file.starts_with(b"GIF") && file[len - 1..=len] == [0, 0x21] => {
                    assert!(all.frames.starts_with(&cut.frames), "{place}");
                }
                Ok(cut) => assert!(cut == all && file.len() - len <= 20, "{place}"),
                Err(_) if len < 18 => {}
                Err(error) => assert!(error.to_string().contains("cut off"), "{place}: {error}"),
            }
        }
    }
}

#[test]
fn scrambled_files_give_a_picture_or_one_line() {
    let loader = Loader::new().max_pixels(1 << 12).max_total_pixels(1 << 14);
    let mut rng = fastrand::Rng::with_seed(2);
    for sample in samples() {
        for _ in 0..1500 {
            let mut file = sample.clone();
            for _ in 0..rng.usize(1..4) {
                file[rng.usize(..sample.len())] = [0, 1, 128, 255, rng.u8(..)][rng.usize(..5)];
            }
            match loader.decode_animation(&file) {
                Ok(animation) => assert!(animation.frames[0].picture.size().area() <= 1 << 12),
                Err(error) => assert_eq!(error.to_string().lines().count(), 1, "{error}"),
            }
        }
    }
}

#[test]
fn every_format_keeps_to_the_limits() {
    for file in samples() {
        let size = decode(&file).unwrap().size();
        let side = size.width.max(size.height);
        assert!(Loader::new().max_side(side).max_pixels(size.area()).decode(&file).is_ok());
        for loader in [Loader::new().max_side(side - 1), Loader::new().max_pixels(size.area() - 1)]
        {
            assert_refused(loader.decode(&file), ErrorKind::TooLarge, "past the limit");
        }
    }
}

#[test]
fn foreign_formats_are_named() {
    for (start, name) in [
        (&b"RIFF\0\0\0\0WEBPVP8 "[..], "WebP"),
        (b"8BPS\0\x01", "PSD"),
        (b"gimp xcf v011", "XCF"),
        (b"P6\n1 1\n255\n...", "Netpbm"),
        (b"version https://git-lfs", "Git LFS"),
        (b"hello", "not a PNG"),
    ] {
        assert_refused(decode(start), ErrorKind::Unsupported, name);
    }
    assert_refused(decode(&[]), ErrorKind::Malformed, "empty");
}

#[test]
fn errors_name_the_file_and_content_beats_the_name() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("art.png");
    assert_refused(load(&path), ErrorKind::Io(io::ErrorKind::NotFound), "art.png: ");

    let file = &pcx::samples()[0];
    fs::write(&path, file).unwrap();
    assert_eq!(load(&path).unwrap(), decode(file).unwrap());
    let limited = |len: usize| Loader::new().max_file_bytes(len as u64).load(&path);
    assert!(limited(file.len()).is_ok());
    assert_refused(limited(file.len() - 1), ErrorKind::TooLarge, "art.png: the file is longer");

    fs::write(&path, &file[..130]).unwrap();
    assert_refused(load(&path), ErrorKind::Malformed, "art.png: the file is cut off");
    assert_eq!(load(&path).unwrap_err().path(), Some(&*path));
}
