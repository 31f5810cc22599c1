//! What the fuzz targets share.

use rasterbob_io::{FileFormat, Loader, encode};

/// Small limits keep each run short, so that a slow or greedy one shows a missing check.
pub const LOADER: Loader = Loader::new().max_pixels(1 << 14).max_total_pixels(1 << 16);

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
    let saved = encode(FileFormat::Bmp, first).unwrap();
    assert!(LOADER.decode(&saved).unwrap().format() == first.format());
}
