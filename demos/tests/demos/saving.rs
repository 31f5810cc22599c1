//! `--out` keeps time, says what it cannot keep, fails early, and leaves nothing behind.

use std::fs;
use std::time::Duration;

use rasterbob::io::{self, AnimationWriter, FileFormat, load_animation};
use rasterbob::{Color, Rgba8888, Surface};

use crate::support::{ANIS, FACES, Folder, VIEWER, WALKER};

const MILLISECONDS: [u128; 4] = [300, 10, 300, 300];

fn with_film(name: &str) -> Folder {
    let folder = Folder::new();
    let mut film = AnimationWriter::create(folder.path(name), Duration::ZERO).unwrap();
    for (red, milliseconds) in (0..).zip(MILLISECONDS) {
        let frame = Surface::<Rgba8888>::from_fn((2, 2), |_| Color::rgba(red, 0, 0, 200)).unwrap();
        film.push_for(&frame, Duration::from_millis(milliseconds as u64)).unwrap();
    }
    film.finish().unwrap();
    folder
}

fn milliseconds(folder: &Folder, name: &str) -> Vec<u128> {
    load_animation(folder.path(name))
        .unwrap()
        .frames
        .iter()
        .map(|it| it.duration.as_millis())
        .collect()
}

#[test]
fn a_gif_keeps_the_time_with_no_frame_repeated_and_says_what_it_lost() {
    let folder = with_film("a.png");
    let said = folder.run(VIEWER, "a.png --out a.gif");
    assert_eq!(milliseconds(&folder, "a.gif"), [300, 20, 290, 300]);
    assert!(
        said.contains("translucent") && said.contains("20 ms") && said.lines().count() == 2,
        "{said}"
    );
}

#[test]
fn an_animation_is_not_lost_in_silence() {
    let folder = with_film("a.png");
    assert!(folder.run(VIEWER, "a.png --out b.png").contains("only the first frame"));
    assert_eq!(folder.run(VIEWER, "a.png --out ./a.png"), "");
    assert_eq!(milliseconds(&folder, "a.png"), MILLISECONDS);
}

#[test]
fn a_missing_folder_is_reported_before_the_frames_are_made() {
    for name in ["a.png", "a.gif"] {
        Folder::new().refuses(ANIS, &format!("--frames 4000000000 --out no/{name}"), &["no/a."]);
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_recording_leaves_the_old_file_and_no_other() {
    for name in ["a.gif", "a.apng"] {
        let folder = Folder::new();
        folder.write(name, "old");
        let mut demo =
            folder.command(ANIS, &format!("--frames 4000000000 --out {name}")).spawn().unwrap();
        crate::desktop::wait_for("frames to be written", || {
            let mut open = std::fs::read_dir(format!("/proc/{}/fd", demo.id())).ok()?.flatten();
            let is_draft =
                |path| std::fs::read_link(path).is_ok_and(|it| it.starts_with(folder.path("")));
            open.find(|it| {
                is_draft(it.path()) && std::fs::metadata(it.path()).is_ok_and(|it| it.len() > 0)
            })
        });
        demo.kill().and_then(|()| demo.wait()).unwrap();
        assert_eq!(
            (folder.names(), std::fs::read(folder.path(name)).unwrap()),
            (vec![name.into()], b"old".into())
        );
    }
}

#[cfg(target_os = "linux")]
#[test]
fn an_interrupted_still_leaves_no_hidden_file() {
    let folder = Folder::new();
    let mut demo = folder.command(FACES, "--size 3000x3000 --out o.bmp").spawn().unwrap();
    while folder.names().is_empty() && demo.try_wait().unwrap().is_none() {}
    demo.kill().and_then(|()| demo.wait()).unwrap();
    assert_eq!(folder.names(), ["o.bmp"]);
    assert_eq!(folder.colors("o.bmp").dimensions(), (3000, 3000));
}

#[test]
fn a_source_that_cannot_be_written_back_whole_is_not_replaced() {
    let red = Surface::<Rgba8888>::from_fn((2, 2), |_| Color::RED).unwrap();
    let [png, bmp, gif] =
        [FileFormat::Png, FileFormat::Bmp, FileFormat::Gif].map(|it| io::encode(it, &red).unwrap());
    let before_end = |file: &[u8], end: usize, extra: &[u8]| {
        [&file[..file.len() - end], extra, &file[file.len() - end..]].concat()
    };
    let film = fs::read(with_film("a.png").path("a.png")).unwrap();
    for (name, file, flags, loss) in [
        ("a.png", include_bytes!("faults/deep.png").to_vec(), "", "16 bits"),
        ("a.png", before_end(&png, 12, b"\0\0\0\x03tEXta\0b\xdc\x49\xa2\x3b"), "", "tEXt"),
        ("a.png", before_end(&png, 0, b"more"), "", "what follows"),
        ("a.png", film.clone(), "--frames 2", "animation"),
        ("a.gif", film, "", "beside its pixels"),
        ("a.png", bmp.clone(), "", "beside its pixels"),
        ("a.bmp", before_end(&bmp, 0, b"a colour profile"), "", "beside its pixels"),
        ("a.gif", before_end(&gif, 1, b"\x21\xfe\x04note\0"), "", "beside its pixels"),
    ] {
        let folder = Folder::new();
        folder.write(name, &file);
        folder.refuses(VIEWER, &format!("{name} {flags} --out ./{name}"), &[name, loss, "--out"]);
        assert_eq!(fs::read(folder.path(name)).unwrap(), file);
    }
}

#[test]
fn a_source_that_holds_only_pixels_is_converted_in_place() {
    let folder = Folder::new();
    let grey = image::RgbImage::from_pixel(2, 2, [7; 3].into());
    grey.save(folder.path("a.png")).unwrap();
    folder.run(VIEWER, "a.png --out a.bmp");
    for name in ["a.png", "a.bmp"] {
        folder.run(VIEWER, &format!("{name} --depth 8 --out {name}"));
        assert_eq!(folder.indices(name).1.colors(), [Color::hex(0x070707)]);
    }
}

#[test]
fn no_demo_writes_over_a_picture_or_a_palette_that_it_read() {
    let folder = Folder::new();
    folder.write("a.png", rasterbob_assets::WALKER_LANDSCAPES[0]);
    for (demo, flags) in [
        (ANIS, "--texture a.png"),
        (FACES, "--sprite a.png"),
        (WALKER, "--landscapes a.png a.png a.png"),
        (VIEWER, "--palette a.png"),
    ] {
        folder.refuses(demo, &format!("{flags} --out ./a.png"), &["a.png: it is an input"]);
    }
    assert_eq!(fs::read(folder.path("a.png")).unwrap(), rasterbob_assets::WALKER_LANDSCAPES[0]);
}
