//! The reader of JSON atlases.

#![no_main]

use rasterbob_fuzz::{LOADER, read_named};

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| {
    if let Some(atlas) = read_named(bytes, |path| LOADER.load_atlas(path)) {
        assert!(atlas.tags.iter().all(|tag| !atlas.frames[tag.frames.clone()].is_empty()));
    }
});
