//! `--out` keeps time, says what it cannot keep, fails early, and leaves nothing behind.

use std::time::Duration;

use rasterbob::io::{AnimationWriter, load_animation};
use rasterbob::{Color, Rgba8888, Surface};

use crate::support::{ANIS, Folder, VIEWER};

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
