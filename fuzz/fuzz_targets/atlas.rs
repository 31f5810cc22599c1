//! The readers of all atlas formats.

#![no_main]

use rasterbob_fuzz::{LOADER, read_named};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(atlas) = read_named(bytes, |path| LOADER.load_atlas(path)) {
        assert!(atlas.tags.iter().all(|tag| !atlas.frames[tag.frames.clone()].is_empty()));
        assert!(atlas.slices.iter().all(|slice| !atlas.frames[slice.frames.clone()].is_empty()));
    }
});
