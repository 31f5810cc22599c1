//! Running a demo in an empty folder, and reading what it wrote with other people's decoders.

use std::fs::{self, File};
use std::io::BufReader;
use std::path::PathBuf;
use std::process::{Command, Output};

use image::codecs::{gif::GifDecoder, png::PngDecoder};
use image::{AnimationDecoder, RgbaImage};
use rasterbob::{Indexed8, Palette, Surface, io};
use tempfile::TempDir;

pub(crate) const ANIS: &str = env!("CARGO_BIN_EXE_anis");
pub(crate) const FACES: &str = env!("CARGO_BIN_EXE_faces");
pub(crate) const VIEWER: &str = env!("CARGO_BIN_EXE_viewer");
pub(crate) const WALKER: &str = env!("CARGO_BIN_EXE_walker");

/// A demo's current folder. It vanishes when dropped.
pub(crate) struct Folder(TempDir);

impl Folder {
    pub(crate) fn new() -> Self {
        Self(TempDir::new().unwrap())
    }

    pub(crate) fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub(crate) fn write(&self, name: &str, contents: impl AsRef<[u8]>) {
        fs::write(self.path(name), contents).unwrap();
    }

    pub(crate) fn names(&self) -> Vec<String> {
        let entries = fs::read_dir(&self.0).unwrap();
        entries.map(|entry| entry.unwrap().file_name().into_string().unwrap()).collect()
    }

    /// The demo with no display. The arguments are split at spaces.
    pub(crate) fn command(&self, demo: &str, arguments: &str) -> Command {
        let mut command = Command::new(demo);
        command.args(arguments.split_whitespace()).current_dir(&self.0);
        for name in ["DISPLAY", "WAYLAND_DISPLAY", "WAYLAND_SOCKET", "RASTERBOB_PRESENTER"] {
            command.env_remove(name);
        }
        command
    }

    /// Runs a demo that must succeed, and returns all that it printed.
    #[track_caller]
    pub(crate) fn run(&self, demo: &str, arguments: &str) -> String {
        let output = self.command(demo, arguments).output().unwrap();
        assert!(output.status.success(), "{arguments}: {}", printed(&output));
        printed(&output)
    }

    /// Runs a demo that must fail cleanly, with a message that holds each of `words`.
    #[track_caller]
    pub(crate) fn refuses(&self, demo: &str, arguments: &str, words: &[&str]) {
        let output = self.command(demo, arguments).output().unwrap();
        let message = String::from_utf8_lossy(&output.stderr);
        assert!(matches!(output.status.code(), Some(1 | 2)), "{arguments}: {output:?}");
        assert!(words.iter().all(|word| message.contains(word)), "{arguments}: {message}");
    }

    pub(crate) fn colors(&self, name: &str) -> RgbaImage {
        image::open(self.path(name)).unwrap().into_rgba8()
    }

    pub(crate) fn indices(&self, name: &str) -> (Surface<Indexed8>, Palette) {
        io::load(self.path(name)).unwrap().into_indexed().expect("an indexed picture")
    }

    /// The frames of a GIF or an APNG.
    pub(crate) fn frames(&self, name: &str) -> Vec<image::Frame> {
        let file = BufReader::new(File::open(self.path(name)).unwrap());
        let frames = match name.ends_with(".gif") {
            true => GifDecoder::new(file).unwrap().into_frames(),
            false => PngDecoder::new(file).unwrap().apng().unwrap().into_frames(),
        };
        frames.collect_frames().unwrap()
    }
}

fn printed(output: &Output) -> String {
    String::from_utf8_lossy(&[&output.stdout[..], &output.stderr].concat()).into_owned()
}
