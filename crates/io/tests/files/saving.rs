//! What is written reads back the same, here and in the `image` crate.

use std::{fs, io};

use rasterbob_core::{
    AnyView, Color, Indexed8, Palette, Picture, PixelFormat, Rect, Rgba8888, Surface, View,
};
use rasterbob_io::{ErrorKind, FileFormat, decode, encode, save};

use crate::support::*;

const FORMATS: [FileFormat; 3] = [FileFormat::Png, FileFormat::Bmp, FileFormat::Gif];

#[test]
fn png_and_bmp_keep_every_format_at_every_width() {
    let mut rng = fastrand::Rng::with_seed(1);
    for (&depth, width) in
        PixelFormat::ALL.iter().flat_map(|depth| (1..=5).map(move |w| (depth, w)))
    {
        let picture = noise(&mut rng, depth, (width, 3));
        for format in [FileFormat::Png, FileFormat::Bmp] {
            let file = encode(format, &picture).unwrap();
            assert_eq!(colors(&decode(&file).unwrap()), colors(&picture), "{format:?} {depth:?}");
            // `image` rounds five or six bits, where we repeat them.
            let slack = u8::from(format == FileFormat::Bmp && depth.bits_per_pixel() == 16);
            let (theirs, ours) = (colors_by_image(&file), colors(&picture));
            let [theirs, ours] = [&theirs, &ours].map(|c| bytemuck::cast_slice::<_, u8>(c));
            assert_eq!(theirs.len(), ours.len());
            assert!(theirs.iter().zip(ours).all(|(a, b)| a.abs_diff(*b) <= slack), "{depth:?}");
        }
    }
}

#[test]
fn bmp_keeps_sixteen_bits() {
    for depth in [PixelFormat::Rgb565, PixelFormat::Rgb555] {
        let picture = noise(&mut fastrand::Rng::with_seed(2), depth, (7, 5));
        assert_eq!(decode(&encode(FileFormat::Bmp, &picture).unwrap()).unwrap(), picture);
    }
}

#[test]
fn indices_and_unused_or_equal_entries_are_kept() {
    let palette = Palette::new(&[RED, RED, BLUE, WHITE, BLACK, LIME, RED, BLACK]);
    let sheet = View::<Indexed8>::constant(&[9, 9, 9, 9, 1, 0, 9, 6, 2], 3);
    for format in FORMATS {
        let file = encode(format, (sheet.clip(Rect::new(1, 1, 2, 2)), &palette)).unwrap();
        assert_eq!(indexed(&decode(&file).unwrap()), (&[1, 0, 6, 2][..], palette.colors()));
        assert_eq!(colors_by_image(&file), [RED, RED, RED, BLUE]);
    }
}

#[test]
fn a_clipped_view_is_saved_from_its_own_corner() {
    let Picture::Color(whole) =
        noise(&mut fastrand::Rng::with_seed(3), PixelFormat::Rgb888, (9, 9))
    else {
        panic!()
    };
    let part = whole.translate((20, -5)).clip(Rect::new(-18, 8, 4, 3));
    for format in FORMATS {
        assert_eq!(colors(&decode(&encode(format, part).unwrap()).unwrap()), colors(part));
    }
}

#[test]
fn indices_past_the_palette_are_black() {
    for (format, palette) in FORMATS.iter().flat_map(|&f| [(f, &[][..]), (f, &[BLACK])]) {
        let file = encode(format, (View::constant(&[0, 200], 2), &Palette::new(palette))).unwrap();
        assert_eq!(indexed(&decode(&file).unwrap()).0, [0, 200]);
        assert_eq!(colors_by_image(&file), [BLACK; 2]);
    }
}

#[test]
fn palette_alpha_is_kept_as_far_as_the_format_can() {
    let entries = [RED, LIME.with_alpha(127), BLUE.with_alpha(128), WHITE.with_alpha(0)];
    let palette = Palette::new(&entries);
    let picture = AnyView::Indexed(View::constant(&[0, 1, 2, 3], 4), &palette);
    for (format, expected) in [
        (FileFormat::Png, entries),
        (FileFormat::Gif, [RED, LIME.with_alpha(0), BLUE, LIME.with_alpha(0)]),
    ] {
        let file = encode(format, picture).unwrap();
        assert_eq!(colors(&decode(&file).unwrap()), expected);
        assert!(colors_by_image(&file).into_iter().map(seen).eq(expected.map(seen)));
    }
}

#[test]
fn bmp_refuses_a_palette_with_alpha_and_the_old_file_stays() {
    let folder = tempfile::tempdir().unwrap();
    let path = folder.path().join("a.bmp");
    fs::write(&path, "old").unwrap();
    for alpha in [0, 254] {
        let palette = Palette::new(&[RED, BLUE.with_alpha(alpha)]);
        let picture = AnyView::Indexed(View::constant(&[0, 1], 2), &palette);
        assert_refused(encode(FileFormat::Bmp, picture), ErrorKind::InvalidInput, "transparency");
        assert_refused(save(&path, picture), ErrorKind::InvalidInput, "a.bmp: a BMP would lose");
    }
    assert_eq!(fs::read(&path).unwrap(), b"old");
}

/// Whatever another thread can see is what an interrupted process could leave.
#[cfg(target_os = "linux")]
#[test]
fn no_file_has_a_name_before_it_is_whole() {
    let folder = tempfile::tempdir().unwrap();
    let (path, picture) = (folder.path().join("a.bmp"), Surface::<Rgba8888>::new((1500, 1500)));
    let picture = picture.unwrap();
    let whole = encode(FileFormat::Bmp, &picture).unwrap().len() as u64;
    for is_new in [true, false] {
        std::thread::scope(|scope| {
            let saver = scope.spawn(|| save(&path, &picture).unwrap());
            while !saver.is_finished() {
                for entry in fs::read_dir(&folder).unwrap().flatten() {
                    assert!(entry.path() == path || !is_new, "{entry:?}");
                    assert_eq!(entry.metadata().map_or(whole, |file| file.len()), whole);
                }
            }
        });
        assert_eq!(fs::read_dir(&folder).unwrap().count(), 1);
    }
}

#[test]
fn gif_is_exact_for_255_colours_and_transparency() {
    let color = |x: i32| Color::rgba(x as u8, 7, !x as u8, if x == 40 { 0 } else { 255 });
    let picture = Surface::<Rgba8888>::from_fn((256, 2), |at| color(at.x)).unwrap();
    let file = encode(FileFormat::Gif, &picture).unwrap();
    assert_eq!(looks(&decode(&file).unwrap()), looks(&picture));
    assert_eq!(colors_by_image(&file), looks(&picture));
}

#[test]
fn a_failed_save_leaves_the_folder_as_it_was() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let [dot, empty] = [1, 0].map(|side| Surface::<Rgba8888>::new((side, side)).unwrap());
    fs::write(path("old.png"), "old").unwrap();
    fs::create_dir(path("folder.png")).unwrap();

    assert_refused(save(path("old.png"), &empty), ErrorKind::InvalidInput, "old.png: ");
    assert_refused(save(path("a.jpg"), &dot), ErrorKind::Unsupported, "a.jpg: the name must end");
    let io = ErrorKind::Io;
    assert_refused(save(path("no/a.png"), &dot), io(io::ErrorKind::NotFound), "a.png: ");
    assert_refused(save(path("folder.png"), &dot), io(io::ErrorKind::InvalidInput), "folder.png: ");
    let mut locked = fs::metadata(path("old.png")).unwrap().permissions();
    locked.set_readonly(true);
    fs::set_permissions(path("old.png"), locked).unwrap();
    assert_refused(save(path("old.png"), &dot), io(io::ErrorKind::PermissionDenied), "read-only");

    assert_eq!(fs::read(path("old.png")).unwrap(), b"old");
    assert_eq!(fs::read_dir(&folder).unwrap().count(), 2);
}

#[cfg(unix)]
#[test]
fn saving_keeps_links_and_gives_ordinary_permissions() {
    use std::os::unix::fs::{PermissionsExt, symlink};
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    let mode = |name| fs::metadata(path(name)).unwrap().permissions().mode() & 0o777;
    let dot = Surface::<Rgba8888>::new((1, 1)).unwrap();
    fs::write(path("plain"), "old").unwrap();
    save(path("NEW.BMP"), &dot).unwrap();
    assert_eq!(mode("NEW.BMP"), mode("plain"));

    fs::set_permissions(path("plain"), fs::Permissions::from_mode(0o640)).unwrap();
    symlink("plain", path("link.png")).unwrap();
    save(path("link.png"), &dot).unwrap();
    assert_eq!((rasterbob_io::load(path("plain")).unwrap(), mode("plain")), (dot.into(), 0o640));
    assert!(path("link.png").is_symlink());
}

#[cfg(unix)]
#[test]
fn a_dangling_link_gets_its_target_and_a_circle_is_refused() {
    let folder = tempfile::tempdir().unwrap();
    let path = |name| folder.path().join(name);
    for (link, target) in [("a.png", "b"), ("b", "new"), ("loop.png", "loop.png")] {
        std::os::unix::fs::symlink(target, path(link)).unwrap();
    }
    let dot = Surface::<Rgba8888>::new((1, 1)).unwrap();
    save(path("a.png"), &dot).unwrap();
    assert!(path("a.png").is_symlink() && path("b").is_symlink() && path("new").is_file());
    assert_refused(
        save(path("loop.png"), &dot),
        ErrorKind::Io(io::ErrorKind::InvalidInput),
        "circle",
    );
}
