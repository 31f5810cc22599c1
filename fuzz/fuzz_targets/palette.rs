//! The readers of palette files.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| match rasterbob_fuzz::LOADER.decode_palette(bytes) {
    Ok(palette) => assert!(!palette.is_empty()),
    Err(error) => assert_eq!(error.to_string().lines().count(), 1),
});
