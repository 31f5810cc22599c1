//! A file that another names must be a regular file. The caller's own may be a pipe.

use std::process::Command;
use std::{fs, io, thread};

use rasterbob_core::{Rgba8888, Surface};
use rasterbob_io::{ErrorKind, load_atlas, load_font, save};
use tempfile::TempDir;

use crate::support::*;

const ATLAS: &str = r#"{"frames": {"a": {"frame": {"x": 0, "y": 0, "w": 1, "h": 1}}},
    "meta": {"image": "PICTURE"}}"#;
const FONT: &str = "common lineHeight=1 base=1\npage id=0 file=\"PICTURE\"\n\
    char id=65 x=0 y=0 width=1 height=1 xoffset=0 yoffset=0 xadvance=1 page=0\n";

fn folder_with_a_pipe() -> TempDir {
    let folder = tempfile::tempdir().unwrap();
    assert!(Command::new("mkfifo").arg(folder.path().join("pipe")).status().unwrap().success());
    folder
}

#[test]
fn a_named_pipe_or_folder_is_refused() {
    let (folder, kind) = (folder_with_a_pipe(), ErrorKind::Io(io::ErrorKind::InvalidInput));
    let path = folder.path().join("file");
    fs::create_dir(folder.path().join("folder")).unwrap();
    for name in ["pipe", "folder"] {
        let words = format!("{name}: not a regular file");
        fs::write(&path, ATLAS.replace("PICTURE", name)).unwrap();
        assert_refused(load_atlas(&path), kind, &words);
        fs::write(&path, FONT.replace("PICTURE", name)).unwrap();
        assert_refused(load_font(&path), kind, &words);
    }
}

#[test]
fn the_callers_file_may_be_a_pipe_and_a_named_one_a_link() {
    let folder = folder_with_a_pipe();
    let path = |name| folder.path().join(name);
    save(path("a.png"), &Surface::<Rgba8888>::from_fn((1, 1), |_| RED).unwrap()).unwrap();
    std::os::unix::fs::symlink("a.png", path("link")).unwrap();
    let pipe = path("pipe");
    thread::spawn(|| fs::write(pipe, ATLAS.replace("PICTURE", "link")).unwrap());
    assert_eq!(colors(&load_atlas(path("pipe")).unwrap().frames[0].picture), [RED]);
}
