//! What is done around the `image` crate for JPEG and TGA.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !matches!(bytes, [0xff, 0xd8, ..] | [_, 0 | 1, 1..=3 | 9..=11, ..]) {
        return Corpus::Reject;
    }
    rasterbob_fuzz::read(bytes);
    Corpus::Keep
});
