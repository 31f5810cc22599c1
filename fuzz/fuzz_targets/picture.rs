//! The readers of all picture formats, and the naming of those that are not read.

#![no_main]

libfuzzer_sys::fuzz_target!(|bytes: &[u8]| rasterbob_fuzz::read(bytes));
