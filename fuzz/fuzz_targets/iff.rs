//! The IFF reader.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !matches!(bytes, [b'F', b'O', b'R', b'M', ..]) {
        return Corpus::Reject;
    }
    rasterbob_fuzz::read(bytes);
    Corpus::Keep
});
