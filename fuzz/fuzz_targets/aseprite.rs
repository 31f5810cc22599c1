//! The Aseprite reader.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !matches!(bytes, [_, _, _, _, 0xe0, 0xa5, ..]) {
        return Corpus::Reject;
    }
    rasterbob_fuzz::read(bytes);
    Corpus::Keep
});
