//! What the fuzz targets share.

use std::fs;
use std::path::Path;
use std::sync::LazyLock;

use rasterbob_io::{FileFormat, Loader, encode};
use tempfile::TempDir;

/// Small limits keep each run short, so that a slow or greedy one shows a missing check.
pub const LOADER: Loader = Loader::new()
    .max_pixels(1 << 14)
    .max_total_pixels(1 << 16)
    .max_file_bytes(1 << 20)
    .max_memory_bytes(1 << 23);

/// Reads a file, and checks what the interface promises of the result.
pub fn read(bytes: &[u8]) {
    let animation = match LOADER.decode_animation(bytes) {
        Ok(animation) => animation,
        Err(error) => return assert_eq!(error.to_string().lines().count(), 1),
    };
    let first = &animation.frames[0].picture;
    assert_eq!(LOADER.decode(bytes).as_ref(), Ok(first));
    assert!(animation.frames.iter().all(|frame| frame.picture.size() == first.size()));
    for tag in &animation.tags {
        assert!(!animation.frames[tag.frames.clone()].is_empty());
    }
    let fits_bmp = FileFormat::Bmp.losses(first).is_empty();
    let saved = encode(if fits_bmp { FileFormat::Bmp } else { FileFormat::Png }, first).unwrap();
    assert!(LOADER.decode(&saved).unwrap().format() == first.format());
}

/// Reads a file that may name others, of which `a.png` is there. An error must be one line.
pub fn read_named<T>(bytes: &[u8], read: impl Fn(&Path) -> rasterbob_io::Result<T>) -> Option<T> {
    static FOLDER: LazyLock<TempDir> = LazyLock::new(|| {
        let folder = TempDir::new().unwrap();
        fs::write(folder.path().join("a.png"), include_bytes!("../../assets/art/coin.png"))
            .unwrap();
        folder
    });
    let path = FOLDER.path().join("file");
    fs::write(&path, bytes).unwrap();
    read(&path).inspect_err(|error| assert_eq!(error.to_string().lines().count(), 1)).ok()
}
