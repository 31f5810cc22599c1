//! The PCX reader.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !matches!(bytes, [0x0a, ..]) {
        return Corpus::Reject;
    }
    rasterbob_fuzz::read(bytes);
    Corpus::Keep
});
