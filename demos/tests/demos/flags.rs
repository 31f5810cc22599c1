//! The flags and messages that the runner gives every demo.

use std::fs;

use crate::support::{Folder, VIEWER};

#[test]
fn a_bad_flag_is_named_with_its_cause() {
    let folder = Folder::new();
    for (arguments, words) in [
        ("--frames 0", ["--frames", "0"]),
        ("--frames -3", ["--frames", "-3"]),
        ("--size 640", ["--size", "640x480"]),
        ("--size 0x10", ["--size", "from 1 to"]),
        ("--size 99999999999x1", ["--size", "16384"]),
        ("--size 16000x16000", ["--size", "megapixels"]),
        ("--keys right", ["--keys", "right:120"]),
        ("--keys right:-1", ["--keys", "right:-1"]),
        ("--keys rihgt:5", ["--keys", "'rihgt' is not the name of a key"]),
        ("--seed x", ["--seed", "x"]),
        ("--threads 0", ["--threads", "0"]),
        ("--scale 0", ["--scale", "0"]),
        ("--colour red", ["--colour", "unexpected"]),
        ("--out shot.jpg --frames 4000000000", ["shot.jpg", ".png"]),
        ("--out missing/shot.png", ["missing/shot.png", "os error"]),
        ("--out missing/film.gif", ["missing/film.gif", "os error"]),
    ] {
        folder.refuses(VIEWER, arguments, &words);
    }
    assert_eq!(folder.names(), [""; 0]);
}

#[test]
fn help_describes_the_demo_and_every_common_flag() {
    let help = Folder::new().run(VIEWER, "--help");
    assert!(help.starts_with("Shows a picture") && help.contains("Usage: viewer"), "{help}");
    for flag in ["--out", "--frames", "--keys", "--size", "--seed", "--threads", "--scale"] {
        assert!(help.contains(flag), "{flag}");
    }
}

#[test]
fn a_failed_run_leaves_the_old_file() {
    let folder = Folder::new();
    folder.write("old.png", "precious");
    folder.refuses(VIEWER, "missing.png --out old.png", &["missing.png"]);
    assert_eq!(fs::read(folder.path("old.png")).unwrap(), b"precious");
}
