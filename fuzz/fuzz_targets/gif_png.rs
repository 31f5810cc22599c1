//! The making of whole frames from GIF and APNG patches.

#![no_main]

use libfuzzer_sys::{Corpus, fuzz_target};

fuzz_target!(|bytes: &[u8]| -> Corpus {
    if !matches!(bytes, [b'G', b'I', b'F', ..] | [0x89, b'P', b'N', b'G', ..]) {
        return Corpus::Reject;
    }
    rasterbob_fuzz::read(bytes);
    Corpus::Keep
});
